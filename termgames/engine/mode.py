"""A mode is one way to play a game. Its declaration is all that the framework knows of it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from termgames.engine.course import Course
from termgames.engine.keys import Command
from termgames.engine.levels import LevelFormat, LevelOption
from termgames.engine.options import Option, Options, Values
from termgames.engine.seating import Seats
from termgames.i18n import N_, ngettext
from termgames.lazy import Lazy
from termgames.text import spell_stars

if TYPE_CHECKING:
    from termgames.drawing.canvas import Canvas
    from termgames.engine.bot import BotAdapter
    from termgames.engine.game import Game
    from termgames.engine.maker import Maker
    from termgames.engine.rng import Rng
    from termgames.engine.view import Chart, View, XRay


class Making(NamedTuple):
    """How players make a mode's levels."""

    noun: str  # This is what one is called, such as "Snake level".
    option: LevelOption
    maker: Callable[[LevelFormat], "Maker"]

    def new_maker(self) -> "Maker":
        return self.maker(self.option.format)


class Mode(NamedTuple):
    """One way to play a game. Give its code as `Lazy`, and declaring it loads nothing.

    docs/adding-a-game.md describes each field.
    """

    name: str  # Records and flags hold this, so it never changes.
    label: str
    note: str
    rules: Sequence[Callable[[Any, "Rng"], "Game"]]  # There is one for each version, from 1 on.
    view: Callable[[Any, Any], "View[Any]"]
    help: str = ""
    keys: Sequence[Command] = ()
    own_flag: str = ""  # With this help text, --NAME selects the mode.
    typed_as: str = ""  # The command line takes this too, where `name` is not the label's word.
    is_extra: bool = False  # The menu keeps it behind More.

    options: Sequence[Option] = ()
    why_unused: str = N_("this mode does not use it")  # This is said of the other modes' options.
    check: Callable[[Any], object] | None = None  # It raises BadInput for options that clash.

    timed: bool = True  # The game goes on while the player does nothing.
    ranked: bool = True
    stored: bool = True
    winnable: bool = True  # If not, its rounds leave a run of wins as it is.
    has_ghosts: bool = False

    poster: Callable[["Canvas", Any, bool], None] | None = None
    bot: Callable[[Any, int], "BotAdapter[Any]"] = Lazy(__package__, ".bot:BotAdapter")
    seats: Seats | None = None  # Only a match has these.
    course: Course | None = None
    making: Making | None = None
    xray: Callable[[Any], "XRay"] | None = None  # It shows how a game's algorithms work.
    review: Callable[[Any], Sequence[str]] | None = None  # It gives a coach's paragraphs.
    review_chart: Callable[[Any], "Chart"] | None = None  # It gives what the coach leads with.
    skill: Callable[[Any], int | None] | None = None  # It rates a round, in percent.
    line_mode: Callable[..., None] | None = None

    @property
    def rules_version(self) -> int:
        """The version that new rounds are played under."""
        return len(self.rules)

    def new_game(self, values: Values, rng: "Rng", version: int) -> "Game":
        return self.rules[version - 1](Options(**values), rng)

    def new_view(self, game: "Game", values: Values) -> "View[Any]":
        return self.view(game, Options(**values))

    def draw_poster(self, canvas: "Canvas", values: Values, whole: bool = False) -> None:
        """Draw a picture of a round with these options. Without `whole`, a part may do."""
        if self.poster:
            self.poster(canvas, Options(**values), whole)
            return
        from termgames.engine.rng import Rng  # The menu starts faster without `random`.

        self.new_view(self.new_game(values, Rng(1), self.rules_version), values).draw(canvas, 0)

    def review_of(self, game: "Game") -> Sequence[str]:
        return self.review(game) if self.review else ()

    def skill_of(self, game: "Game") -> int | None:
        return self.skill(game) if self.skill else None

    def short_score(self, score: int) -> str:
        return spell_stars(score) if self.course and score else str(score)

    def score_in_words(self, score: int) -> str:
        if self.course:
            return ngettext("{count} star", "{count} stars", score)
        return ngettext("{count} point", "{count} points", score)
