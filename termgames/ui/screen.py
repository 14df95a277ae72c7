"""What a screen is, and how it asks to change the stack."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from termgames.drawing.canvas import Canvas
from termgames.player.session import Session

SIZE = 80, 24


class Screen(ABC):
    """Any method may raise Failure: the player is shown its message, and nothing else changes."""

    overlay = False  # it is drawn over the screen underneath
    typing = False  # it wants capitals and pastes as they are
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

    def interrupt(self) -> "Navigation":
        """The player may not be watching, or the program is about to end."""
        return None

    def size(self) -> tuple[int, int]:
        """The columns and rows that it could use."""
        return SIZE

    @abstractmethod
    def key(self, key: str) -> "Navigation": ...

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...


class Push(NamedTuple):
    screen: Screen


class Replace(NamedTuple):
    screen: Screen


class Pop(NamedTuple):
    then_press: str = ""  # a key for the screen underneath


class Quit(NamedTuple):
    then_run: Callable[[], None]  # once the terminal is restored


Navigation = Push | Replace | Pop | Quit | None
