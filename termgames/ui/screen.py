"""What a screen is, and how it asks to change the stack."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import Protocol, cast

from termgames.drawing.canvas import Canvas
from termgames.engine.keys import Control
from termgames.engine.spec import GameSpec, Mode
from termgames.engine.work import T, Task, Work, finish
from termgames.errors import Failure
from termgames.i18n import N_, _
from termgames.session import Session
from termgames.terminal.events import Click, Link, Moment

LEAST_SIZE = 40, 16
NEAR_STEP_MS = 150  # What can show with a step that is this near needs no frame of its own.


class OpensPastes(Protocol):
    """What a screen needs from the features, which are built on top of it."""

    def open_paste(self, session: Session, text: str) -> Navigation: ...


class Screen(ABC):
    """One screen of the app.

    Any method may raise Failure: the player is shown its message, and nothing else changes.
    """

    overlay = False  # An overlay is drawn over the screen underneath.
    typing = False  # `typed` then gets every character, even one that a control has.
    is_guarded_from_the_start = False  # Guarded controls then ignore an Enter from the shell too.
    live = False  # A round is running on it, in real time.
    wake_at: int | None = None  # The loop calls `tick` at this time.

    about = ""  # The help starts with this text, or else with the aim of the mode in `help_on`.
    help_on: tuple[GameSpec, Mode] | None = None
    greeting = ""  # The app shows this as a notice, when the screen first comes up.
    news = ""  # The app announces this, with the bell and the window's title, and clears it.

    # A late key comes back with the moment of the frame it was pressed at.
    moment: Moment | None = None
    # The app sets these: the terminal's link, and the game time at which a late key was pressed.
    link: Link
    seen_at: int | None = None

    def __init__(self, session: Session) -> None:
        self.session = session

    def enter(self, now: int) -> Navigation:
        """Called when the screen comes to the top of the stack."""
        return None

    def tick(self, now: int) -> Navigation:
        """Called when time has passed, and before every key."""
        return None

    @property
    def sockets(self) -> Sequence[int]:
        return ()

    @property
    def prevents_idling(self) -> bool:
        """Whether a player who only looks at the screen still counts as active."""
        return False

    def serve(self, ready: Container[int]) -> None:
        """Called when sockets can be read, even while another screen covers this one."""
        return

    def close(self) -> None:
        """Called when the screen has left the stack."""
        return

    def interrupt(self) -> Navigation:
        """Called when the player may not be watching, or the program is about to end."""
        return None

    def typed(self, key: str) -> Navigation:
        return None

    def pasted(self, text: str) -> Navigation:
        """A friend's message opens wherever it is pasted, unless people are waiting here."""
        if self.sockets:
            return Tell(_("Leave this first, and then paste it."))
        return cast(OpensPastes, self.session.features).open_paste(self.session, text)

    def clicked(self, target: Callable[[], object], click: Click) -> Navigation:
        """Called for a click. `target` is what was given to `Canvas.put` as `click`."""
        return None

    def help(self) -> Navigation:
        """Open the help, which lists this screen's keys."""
        if self.help_on is None:
            return Help("termgames", _(self.about), self.controls())
        spec, mode = self.help_on
        title = f"{_(spec.title)}: {_(mode.label)}"
        return Help(title, _(mode.help or mode.note), self.controls())

    @abstractmethod
    def controls(self) -> Controls:
        """The screen's controls, in the order of the footer. The first that has a key gets it."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw on all but the footer's row."""


class Push:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen


class Replace:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen


class Pop:
    """Close the screen. The one underneath then does `then`."""

    def __init__(self, then: Callable[[], Navigation] | None = None) -> None:
        self.then = then


class Wait:
    """Do long work, with a progress bar if it takes a while, and then go on with its result."""

    def __init__(
        self, work: Work[T], then: Callable[[T], Navigation], title: str = N_("Thinking")
    ) -> None:
        def working() -> Work[Callable[[], Navigation]]:
            return partial(then, (yield from work))

        self.task = Task(working())
        self.title = title

    def go_on(self) -> Navigation:
        return finish(self.task.waiting())()


class Help:
    """Open a page that says what a screen is for, and lists its keys."""

    def __init__(self, title: str, about: str, controls: Controls) -> None:
        self.title = title
        self.about = about
        self.controls = controls


class Unchanged:
    """The key has changed nothing that is shown, so no frame need be drawn for it."""


class Copy:
    """Offer text to the clipboard."""

    def __init__(self, text: str) -> None:
        self.text = text


class Tell:
    """Show the player that something has worked."""

    def __init__(self, text: str) -> None:
        self.text = text


class Quit:
    """End the app, and call `then_run` once the terminal is restored."""

    def __init__(self, then_run: Callable[[], None]) -> None:
        self.then_run = then_run


Navigation = Push | Replace | Pop | Wait | Help | Copy | Tell | Unchanged | Quit | None
Controls = Sequence[Control[Navigation]]


def fail_with(error: Failure) -> Callable[[], Navigation]:
    """A `then` for `Pop`, with which the screen underneath shows an error."""

    def fail() -> Navigation:
        raise error

    return fail
