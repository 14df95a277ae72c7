"""A mode is one way to play a game. Its declaration is all that the framework knows of it.

The declaration is small, so that the menu starts quickly. A function in it imports the mode's code
when a round needs that. docs/adding-a-game.md describes each field.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from termgames.engine.course import Course
from termgames.engine.keys import Command
from termgames.engine.levels import LevelOption
from termgames.engine.options import Options, OptionsT
from termgames.engine.seating import Seats
from termgames.engine.work import Work
from termgames.i18n import N_, ngettext
from termgames.text import spell_stars

if TYPE_CHECKING:
    from termgames.drawing.canvas import Canvas
    from termgames.engine.bot import BotAdapter
    from termgames.engine.game import Game
    from termgames.engine.maker import Maker
    from termgames.engine.prompter import Prompter
    from termgames.engine.rival import Rival
    from termgames.engine.rng import Rng
    from termgames.engine.view import Coach, View, XRay

G = TypeVar("G", bound="Game")
# `Code` and `Mode` check that their parts fit each other as they are made. The framework then holds
# every mode alike, so in what it holds the types of the game and of the options are left open.
Checked = Any


class Code(Generic[OptionsT]):
    """A mode's rules, and all else that works on their game."""

    def __init__(
        self,
        rules: Sequence[Callable[[OptionsT, Rng], G]],  # There is one for each version, from 1 on.
        view: Callable[[G, OptionsT], View[G]],
        *,
        check: Callable[[OptionsT], object] | None = None,  # It raises BadInput for a clash.
        # It does the long work for these options and this seed, so that the rules find it done.
        preparing: Callable[[OptionsT, int], Work[object]] | None = None,
        bot: Callable[[G, int], BotAdapter[G]] | None = None,
        rival: Callable[[G, int, str, Rng], Rival[G]] | None = None,
        forecast: type[Game] | None = None,  # These rules run ahead of a late key. See `Timeline`.
        xray: Callable[[G], XRay] | None = None,
        coach: Callable[[G], Coach] | None = None,
        line_mode: Callable[[G, OptionsT, Callable[[str], object], Prompter], None] | None = None,
    ) -> None:
        self.rules: Sequence[Callable[[Checked, Rng], Game]] = rules
        self.view: Callable[[Checked, Checked], View[Checked]] = view
        self.check: Callable[[Checked], object] | None = check
        self.preparing: Callable[[Checked, int], Work[object]] | None = preparing
        self.bot: Callable[[Checked, int], BotAdapter[Checked]] | None = bot
        self.rival: Callable[[Checked, int, str, Rng], Rival[Checked]] | None = rival
        self.forecast: type[Game] | None = forecast
        self.xray: Callable[[Checked], XRay] | None = xray
        self.coach: Callable[[Checked], Coach] | None = coach
        self.line_mode: (
            Callable[[Checked, Checked, Callable[[str], object], Prompter], None] | None
        ) = line_mode


class Making:
    """How players make a mode's levels. `noun` is what one is called, such as "Snake level"."""

    def __init__(self, noun: str, option: LevelOption, new_maker: Callable[[], Maker]) -> None:
        self.noun, self.option, self.new_maker = noun, option, new_maker


class Mode:
    def __init__(
        self,
        name: str,  # Records and flags hold this, so it never changes.
        label: str,
        note: str,
        options: type[OptionsT],
        code: Callable[[], Code[OptionsT]],
        *,
        rules_version: int = 1,  # New rounds are played under this one, which is the last.
        poster: Callable[[Canvas, OptionsT, bool], None] | None = None,
        help: str = "",
        keys: Sequence[Command] = (),
        own_flag: str = "",  # With this help text, --NAME selects the mode.
        typed_as: str = "",  # The command line takes this too, where `name` is an older word.
        is_extra: bool = False,  # The menu keeps it behind More.
        why_unused: str = N_("this mode does not use it"),  # It is said of other modes' options.
        timed: bool = True,  # The game goes on while the player does nothing.
        ranked: bool = True,
        stored: bool = True,
        winnable: bool = True,  # If not, its rounds leave a run of wins as it is.
        has_ghosts: bool = False,
        seats: Seats | None = None,  # Only a match has these.
        course: Course | None = None,
        making: Making | None = None,
    ) -> None:
        self.name, self.label, self.note, self.help = name, label, note, help
        self.options_type: type[Options] = options
        self.options = list(options.declared.values())
        self.load_code: Callable[[], Code[Checked]] = code
        self._poster: Callable[[Canvas, Checked, bool], None] | None = poster
        self.rules_version, self.keys, self.why_unused = rules_version, keys, why_unused
        self.own_flag, self.typed_as, self.is_extra = own_flag, typed_as, is_extra
        self.timed, self.ranked, self.stored, self.winnable = timed, ranked, stored, winnable
        self.has_ghosts, self.seats, self.course, self.making = has_ghosts, seats, course, making

    @cached_property
    def code(self) -> Code[Checked]:
        return self.load_code()

    def preparing(self, options: Options, seed: int) -> Work[None]:
        """Do the long work that a round with these options and this seed starts with."""
        if self.code.preparing:
            yield from self.code.preparing(options, seed)

    def draw_poster(self, canvas: Canvas, options: Options, whole: bool = False) -> None:
        """Draw a picture of a round with these options. Without `whole`, a part may do."""
        if self._poster:
            self._poster(canvas, options, whole)
            return
        from termgames.engine.rng import Rng  # The menu starts faster without `random`.

        self.code.view(self.code.rules[-1](options, Rng(1)), options).draw(canvas, 0)

    def short_score(self, score: int) -> str:
        return spell_stars(score) if self.course and score else str(score)

    def score_in_words(self, score: int) -> str:
        if self.course:
            return ngettext("{count} star", "{count} stars", score)
        return ngettext("{count} point", "{count} points", score)
