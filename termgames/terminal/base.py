"""What every terminal offers to the loop."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import Charset
from termgames.errors import Failure
from termgames.i18n import _
from termgames.terminal.events import Event, Link, Moment


class Terminal(ABC):
    """The player's terminal. A `with` block takes it over, and restores it on every way out."""

    colors: int
    charset: Charset
    link = Link()  # Unless a terminal has its own, nothing is known of it: it counts as local.

    def __enter__(self) -> "Terminal":
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def now(self) -> int:
        """The time in milliseconds.

        It stands still while the player cannot be seeing the screen.
        """

    @abstractmethod
    def size(self) -> tuple[int, int]: ...

    @abstractmethod
    def show(self, canvas: Canvas, moment: Moment | None = None) -> None:
        """Put a frame on the screen, sending only what changed.

        `moment` says where a running round stands in it, and comes back with late keys.
        """

    @abstractmethod
    def wait(self, until: int | None, live: bool, sockets: Sequence[int] = ()) -> list[Event]:
        """Sleep until something happens. `live` says that a round is running in real time."""

    @abstractmethod
    def redraw(self) -> None:
        """Send the whole of the next frame."""

    def copy(self, text: str) -> bool:
        """Offer text to the clipboard, by OSC 52. No terminal says whether it took it.

        Returns False where there is no reason to think so.
        """
        from binascii import b2a_base64

        with suppress(OSError):
            os.write(1, b"\x1b]52;c;" + b2a_base64(text.encode(), newline=False) + b"\a")
        return True

    @abstractmethod
    def announce(self, news: str) -> None:
        """Ring the bell, and put the news in the window's title. No news puts the title back."""

    @abstractmethod
    def suspend(self) -> None:
        """Give the terminal back to the shell until the player returns."""


class NoTerminal(Failure):
    def __init__(self) -> None:
        super().__init__(
            _("this needs a full-screen terminal: connect with ssh -t, or play with --plain")
        )
