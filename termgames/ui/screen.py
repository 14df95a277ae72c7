"""What a screen is, and how it asks to change the stack."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from termgames.drawing.canvas import Canvas
from termgames.engine.keys import Control
from termgames.errors import Failure
from termgames.player.round import Round
from termgames.player.session import Session

LEAST_SIZE = 40, 16


class Screen(ABC):
    """Any method may raise Failure: the player is shown its message, and nothing else changes."""

    overlay = False  # it is drawn over the screen underneath
    typing = False  # it wants every key that its controls leave, as typed, and pastes too
    live = False  # a round is running on it, in real time
    wake_at: int | None = None  # when it next needs a tick

    def __init__(self, session: Session) -> None:
        self.session = session

    def enter(self, now: int) -> "Navigation":
        """It has come to the top of the stack."""
        return None

    def tick(self, now: int) -> "Navigation":
        """Time has passed. Comes before every key."""
        return None

    @property
    def sockets(self) -> Sequence[int]:
        return ()

    @property
    def prevents_idling(self) -> bool:
        """Whether looking at it, with no key, is no idleness."""
        return False

    def serve(self, ready: Container[int]) -> None:
        """Some sockets can be read. This comes even while another screen covers it."""
        return

    def close(self) -> None:
        """It has left the stack."""
        return

    def interrupt(self) -> "Navigation":
        """The player may not be watching, or the program is about to end."""
        return None

    def typed(self, key: str) -> "Navigation":
        return None

    def clicked(self, target: Callable[[], object]) -> "Navigation":
        """`target` is what was given to `Canvas.put` as `click`."""
        return None

    @abstractmethod
    def controls(self) -> "Controls":
        """Its keys, in the order of the footer. The first that has a key gets it."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw on all but the footer's row."""


class Push(NamedTuple):
    screen: Screen


class Replace(NamedTuple):
    screen: Screen


class Pop(NamedTuple):
    then: Callable[[], "Navigation"] | None = None  # what the screen underneath does next


class Play(NamedTuple):
    """For the screens that a round's own screen leads to, and which so cannot import it."""

    round: Round
    on_top: bool = False  # otherwise it replaces the screen that asks


class Unchanged(NamedTuple):
    """The key has changed nothing that is shown, so no frame need be drawn for it."""


class Copy(NamedTuple):
    text: str  # for the clipboard


class Quit(NamedTuple):
    then_run: Callable[[], None]  # once the terminal is restored


Navigation = Push | Replace | Pop | Play | Copy | Unchanged | Quit | None
Controls = Sequence[Control[Navigation]]


def fail_with(error: Failure) -> Callable[[], Navigation]:
    """For `Pop`, so that the screen underneath shows the message."""

    def fail() -> Navigation:
        raise error

    return fail
