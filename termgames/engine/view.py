"""The base of every game's view."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Line
from termgames.drawing.style import MUTED
from termgames.engine.game import Game, Outcome
from termgames.engine.keys import Command, Control
from termgames.engine.options import Options
from termgames.engine.work import Work
from termgames.i18n import _, ngettext

G = TypeVar("G", bound=Game)
G_contra = TypeVar("G_contra", bound=Game, contravariant=True)
# A key gives an action, perhaps with the seat that it is for, or None if it only changes the view.
Action = str | tuple[int, str] | None
# A control may need long work to find its action, as a hint does.
Controls = Sequence[Control[Action | Work[Action]]]


NOTICEABLE_ROUND_TRIP_MS = 40


def round_trip_text(ms: int) -> str:
    return f"{round(ms, -1)} ms"


def lead_in_words(lead: int) -> str:
    if lead > 0:
        return _("{points} ahead", points=lead)
    if lead:
        return _("{points} behind", points=-lead)
    return _("level with the ghost")


class Tip(Generic[G_contra]):
    """A line that explains a rule, the first time that it matters."""

    def __init__(self, name: str, applies: Callable[[G_contra], object], text: str) -> None:
        self.name = name  # The names of those that a player has seen are stored.
        self.applies = applies
        self.text = text


class Chart(NamedTuple):
    """What a coach leads with: a sentence, and a bar for each move."""

    sentence: str
    caption: str
    bars: Sequence[tuple[str, int, str]]  # Each has a label, a count and a remark.


class Coach(ABC):
    """What there is to say of a finished round."""

    @abstractmethod
    def reviewing(self) -> Work[tuple[Chart | None, Sequence[str]]]:
        """The chart to lead with, if there is one, and the paragraphs with the figures."""

    def skill(self) -> int | None:
        """How well it was played, in percent; None if that is not rated, or not known yet."""
        return None


class View(ABC, Generic[G]):
    """Shows a game and turns keys into its actions. Owns cursors and toggles, never rules.

    A replay replaces `game` when it seeks, so a view keeps nothing that depends on its state.
    """

    tips: Sequence[Tip[G]] = ()
    hint_key: Command | None = None  # Pressing it makes the round an assisted one.
    scores_at_the_end = False  # A score is then not gathered, but slips out of reach.

    def __init__(self, game: G, options: Options) -> None:
        self.game = game
        # A watcher plays no seat at this screen.
        self.seats: tuple[int, ...] = (0,)
        self.ghost: G | None = None  # A ghost is an earlier round, drawn beside the game.
        self.ghost_lead = 0  # The ghost's clock is this far ahead of the game's.
        self.round_trip = 0  # The player's link takes this many milliseconds.

    def link_lines(self) -> list[Line]:
        """The round trip for a panel, if it is long enough to matter."""
        if self.round_trip < NOTICEABLE_ROUND_TRIP_MS:
            return []
        return [Line(_("Link"), round_trip_text(self.round_trip), MUTED, priority=2)]

    @abstractmethod
    def controls(self) -> Controls:
        """The controls that work now, the most useful first."""

    def frame_time(self, due: int) -> int:
        """When to show the change that is due at that game time. It may wait for the next."""
        return due

    def toggles(self) -> Sequence[Control[None]]:
        """The controls that also work in a replay, and after the end."""
        return ()

    @abstractmethod
    def draw(self, canvas: Canvas, now: int) -> Canvas:
        """Draw the game, and return the region that the result card may cover."""

    @abstractmethod
    def verdict(self) -> tuple[str, str]:
        """The headline of a finished round, and what ended it."""

    @property
    def outcome(self) -> Outcome | None:
        """The outcome for whoever is looking at this view."""
        return self.game.outcome

    def score(self) -> tuple[str, object]:
        return _("Score"), self.game.score

    def against_ghost(self, ghost: G) -> str:
        return lead_in_words(self.game.score - ghost.score)

    def result_facts(self) -> Sequence[tuple[str, object]]:
        """Labelled facts for the result card."""
        return ()

    def advice(self) -> str:
        """What a coach would say of a finished round, in a sentence or two."""
        return ""

    def distance_to(self, target: int) -> str:
        """How far off a score is, in words; "" once it is reached, or out of reach."""
        missing = target - self.game.score
        return (
            ngettext("{count} point to go", "{count} points to go", missing) if missing > 0 else ""
        )

    def next_star(self) -> str:
        """In a course, what the next star takes; "" if there is none."""
        return ""

    def grid(self) -> Sequence[str]:
        """A finished round as rows of squares, giving nothing away: + is good, ~ fair, - bad."""
        return ()

    def grid_caption(self) -> str:
        return self.summary()

    def summary(self) -> str:
        """A few words on a finished round that give nothing away."""
        return ""


def in_rows(squares: str, across: int = 10, most_rows: int = 6) -> list[str]:
    """Squares for `View.grid`, broken into rows. Only the last rows are kept."""
    return [squares[start : start + across] for start in range(0, len(squares), across)][
        -most_rows:
    ]


class XRay(ABC):
    """A look into an algorithm, step by step, on a game that stands still."""

    step = 0

    @property
    @abstractmethod
    def last_step(self) -> int: ...

    @abstractmethod
    def controls(self) -> Sequence[Control[None]]: ...

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @property
    @abstractmethod
    def title(self) -> str: ...
