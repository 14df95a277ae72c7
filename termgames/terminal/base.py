"""What every terminal offers to the loop."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import Charset
from termgames.errors import Failure
from termgames.i18n import N_, _
from termgames.terminal.events import Event, Link, Moment


class Copied(Enum):
    """Whether a text has reached the clipboard. The value is what the player is told."""

    SURELY = N_("Copied. It is also printed when you quit.")
    PERHAPS = N_("Offered to your terminal's clipboard. It is also printed when you quit.")
    NO = N_("It is printed when you quit, for you to copy.")


class Terminal(ABC):
    """The player's terminal. A `with` block takes it over, and restores it on every way out."""

    colors: int  # The terminal is known to show this many.
    most_colors = 256  # curses can send it this many, if the player asks for them.
    charset: Charset
    link = Link()  # Unless a terminal has its own, nothing is known of it: it counts as local.

    def __enter__(self) -> Terminal:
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

    def copy(self, text: str, is_own_computer: bool) -> Copied:
        """Put text on the player's clipboard, as far as that can be done from here."""
        if is_own_computer and self._copy_by_system(text):
            return Copied.SURELY
        return Copied.PERHAPS if self.offer_copy(text) else Copied.NO

    def offer_copy(self, text: str) -> bool:
        """Offer text to the clipboard, by OSC 52. No terminal says whether it took it.

        Returns False where there is no reason to think so.
        """
        from binascii import b2a_base64

        with suppress(OSError):
            os.write(1, b"\x1b]52;c;" + b2a_base64(text.encode(), newline=False) + b"\a")
        return True

    def _copy_by_system(self, text: str) -> bool:
        """Returns whether the system's clipboard now holds the text."""
        import pyperclip  # Loading subprocess is slow.

        try:
            pyperclip.copy(text)
            is_there = pyperclip.paste().splitlines() == text.splitlines()
        except (pyperclip.PyperclipException, OSError, UnicodeError):
            return False
        if not is_there:
            self.redraw()  # A clipboard's program may have printed its error on the screen.
        return is_there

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
