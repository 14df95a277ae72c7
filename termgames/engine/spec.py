"""A game and its modes, as they are declared. docs/contributors.md adds one, step by step."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar, cast

from termgames.engine.keys import Command
from termgames.engine.levels import Course, LevelOption, stars_for
from termgames.engine.options import (
    SEAT_OPTIONS,
    AnyOption,
    Choice,
    FlagChoice,
    Options,
    OptionsT,
    SeatOptions,
    Seats,
    Values,
    require_known,
)
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.files import Library
from termgames.i18n import N_, _, ngettext
from termgames.text import fit, spell_stars

if TYPE_CHECKING:
    from termgames.drawing.canvas import Canvas
    from termgames.engine.adapter import BotAdapter
    from termgames.engine.game import Game, Rival, Rng
    from termgames.engine.maker import Maker
    from termgames.engine.prompter import Prompter
    from termgames.engine.view import Coach, View, XRay


G = TypeVar("G", bound="Game")
T = TypeVar("T")


def _widened(part: object) -> T:  # type: ignore[type-var]
    """A mode's part, as the framework holds it: for any `Game` and any `Options`.

    The constructors below check that a mode's parts fit each other. Each part is then only ever
    given that mode's own game and options.
    """
    return cast(T, part)


class Code(Generic[OptionsT]):
    """A mode's rules, and all else that works on their game."""

    def __init__(
        self,
        rules: Sequence[Callable[[OptionsT, Rng], G]],  # There is one for each version, from 1 on.
        view: Callable[[G, OptionsT], View[G]],
        *,
        # `check` raises BadInput for a clash. No progress bar shows, so it must be quick.
        check: Callable[[OptionsT], object] | None = None,
        # `preparing` does the long work for these options and this seed, ahead of the rules.
        preparing: Callable[[OptionsT, int], Work[object]] | None = None,
        bot: Callable[[G, int], BotAdapter[G]] | None = None,  # A bot sees its seat through this.
        # The computer plays a match with this.
        rival: Callable[[G, int, str, Rng], Rival[G]] | None = None,
        xray: Callable[[G], XRay] | None = None,  # An X-ray shows an algorithm, step by step.
        coach: Callable[[G], Coach] | None = None,  # A coach reviews a finished round.
        # `line_mode` plays the round for --plain.
        line_mode: Callable[[G, OptionsT, Callable[[str], bool], Prompter], None] | None = None,
    ) -> None:
        self.rules: Sequence[Callable[[Options, Rng], Game]] = _widened(rules)
        self.view: Callable[[Game, Options], View[Game]] = _widened(view)
        self.check: Callable[[Options], object] | None = _widened(check)
        self.preparing: Callable[[Options, int], Work[object]] | None = _widened(preparing)
        self.bot: Callable[[Game, int], BotAdapter[Game]] | None = _widened(bot)
        self.rival: Callable[[Game, int, str, Rng], Rival[Game]] | None = _widened(rival)
        self.xray: Callable[[Game], XRay] | None = _widened(xray)
        self.coach: Callable[[Game], Coach] | None = _widened(coach)
        self.line_mode: Callable[[Game, Options, Callable[[str], bool], Prompter], None] | None = (
            _widened(line_mode)
        )


class Making:
    """How players make a mode's levels. `noun` is what one is called, such as "Snake level"."""

    def __init__(self, noun: str, option: LevelOption, new_maker: Callable[[], Maker]) -> None:
        self.noun = noun
        self.option = option
        self.new_maker = new_maker


class Mode:
    """One way to play a game. This declaration is all that the framework knows of it.

    A declaration is small, so that the menu starts quickly. `code` imports the rest for a round.
    """

    def __init__(
        self,
        name: str,  # Records and flags hold this, so it never changes.
        label: str,
        note: str,  # The menu shows this line about it.
        options: type[OptionsT],
        code: Callable[[], Code[OptionsT]],
        *,
        rules_version: int = 1,  # New rounds are played under this one, which is the last.
        # The poster is the mode's picture in the menu. Without one, the view draws a new round.
        poster: Callable[[Canvas, OptionsT, bool], None] | None = None,
        help: str = "",  # The help gives the mode's aim, and how it is scored.
        keys: Sequence[Command] = (),  # Settings can rebind these, besides the game's.
        own_flag: str = "",  # With this help text, --NAME selects the mode.
        typed_as: str = "",  # The command line takes this too, where `name` is an older word.
        is_extra: bool = False,  # Only the options and the flags offer it.
        why_unused: str = N_("this mode does not use it"),  # Another mode's flag gets this answer.
        timed: bool = True,  # The game goes on while the player does nothing.
        ranked: bool = True,  # A ranked mode has score tables.
        series: int = 1,  # A table ranks the total of this many rounds in a row.
        stored: bool = True,
        winnable: bool = True,  # If not, its rounds leave a run of wins as it is.
        has_ghosts: bool = False,  # The view can draw an earlier round beside this one.
        seats: Seats | None = None,  # Only a match has these, and `SeatOptions`.
        course: Course | None = None,  # With chapters of the course, it scores in stars.
        making: Making | None = None,  # With this, the editor makes its levels.
    ) -> None:
        self.name = name
        self.label = label
        self.note = note
        self.help = help
        self.options_type: type[Options] = options
        self.options = list(options.declared.values())
        self.load_code: Callable[[], Code[Options]] = _widened(code)
        self._poster: Callable[[Canvas, Options, bool], None] | None = _widened(poster)
        self.rules_version = rules_version
        self.keys = keys
        self.why_unused = why_unused
        self.own_flag = own_flag
        self.typed_as = typed_as
        self.is_extra = is_extra
        self.timed = timed
        self.ranked = ranked
        self.stored = stored
        self.winnable = winnable
        self.series = series
        self.has_ghosts = has_ghosts
        self.seats = seats
        self.course = course
        self.making = making

    @cached_property
    def code(self) -> Code[Options]:
        code = self.load_code()
        if len(code.rules) != self.rules_version:
            raise ValueError(f"the mode {self.name!r} needs one class of rules for each version")
        return code

    def preparing(self, options: Options, seed: int) -> Work[None]:
        """Do the long work that a round with these options and this seed starts with."""
        if self.code.preparing:
            yield from self.code.preparing(options, seed)

    def draw_poster(self, canvas: Canvas, options: Options, whole: bool = False) -> None:
        """Draw a picture of a round with these options. Without `whole`, a part may do."""
        if self._poster:
            self._poster(canvas, options, whole)
            return
        from termgames.engine.game import Rng

        self.code.view(self.code.rules[-1](options, Rng(1)), options).draw(canvas, 0)

    def short_score(self, score: int) -> str:
        return spell_stars(score) if self.course and score else str(score)

    def score_in_words(self, score: int) -> str:
        if self.seats:
            return ngettext("{count} heat", "{count} heats", score)
        if self.course:
            return ngettext("{count} star", "{count} stars", score)
        return ngettext("{count} point", "{count} points", score)


class Tool:
    """A command under the game's own, such as `mastermind solve`. It has one operand."""

    def __init__(
        self,
        name: str,
        help: str,
        operand: str,
        operand_help: str,
        options: type[OptionsT],
        run: Callable[[OptionsT, str | None, Library], None],
    ) -> None:
        self.name = name
        self.help = help
        self.operand = operand
        self.operand_help = operand_help
        self.options: type[Options] = options
        self.run: Callable[[Options, str | None, Library], None] = _widened(run)


# Each change to the rounds that a day deals, or to their targets, makes a new edition.
DAILY_EDITION = 2


class Twist(NamedTuple):
    """What one weekday's daily round is like."""

    text: str
    choices: Values = MappingProxyType({})  # In text, {seed} stands for the day's seed.
    # The targets are the scores for bronze, silver and gold.
    targets: tuple[int, int, int] = 1, 2, 3
    needs_a_win: bool = False  # Without a win, no score earns a medal.
    # Where points would mean little to a player, this says what a target takes.
    target_in_words: Callable[[int], str] | None = None

    def choices_for(self, seed: int) -> Values:
        return {
            name: choice.format(seed=seed) if isinstance(choice, str) else choice
            for name, choice in self.choices.items()
        }

    def medal(self, score: int, outcome: str | None) -> int:
        """The medal that a result earns, from 0 for none to 3 for gold."""
        if self.needs_a_win and outcome != "win":
            return 0
        return stars_for(score, self.targets)


class GameSpec:
    """The declaration of a game. The first mode is the default, and must stay first.

    `keys` are those of every mode, and each mode's own are added to them.
    """

    def __init__(
        self,
        name: str,
        title: str,
        tagline: str,
        modes: Sequence[Mode],
        keys: Sequence[Command] = (),
        mode_key: str = "mode",  # Records hold the mode's name under this key.
        mode_help: str = N_("which mode to play"),
        presets: Mapping[str, Values] = MappingProxyType({}),  # Presets go from easy to hard.
        daily: Sequence[Twist] = (Twist(N_("the standard round")),),  # Monday's comes first.
        # Stored results keep the edition that they were played in. These are its weeks, from 1 on.
        earlier_dailies: Sequence[Sequence[Twist]] = (),
        after_course: Mode | None = None,  # The menu starts on the course, and later on this.
        tally_label: str = "",  # The statistics show this over the histogram of `Game.tally`.
        has_line_mode: bool = False,  # Some of its modes can be played with --plain.
        # A dialogue is a --plain with no round.
        dialogue: Callable[[Prompter], None] | None = None,
        tools: Sequence[Tool] = (),
    ) -> None:
        self.name = name
        self.title = title
        self.tagline = tagline
        self.modes = modes
        self.presets = presets
        self.daily = daily
        self._earlier_dailies = earlier_dailies
        self.tally_label = tally_label
        self.dialogue = dialogue
        self.tools = tools
        self.after_course = after_course
        self.keys = list(dict.fromkeys([*keys, *(key for mode in modes for key in mode.keys)]))
        self.versus = next((mode for mode in modes if mode.seats), None)
        # Each entry of the course is a mode and one of its levels.
        self.course = [
            (mode, level) for mode in modes if mode.course for level in mode.course.levels
        ]
        self.has_line_mode = bool(dialogue) or has_line_mode
        self._mode_option = _mode_option(mode_key, mode_help, modes)
        declared = dict.fromkeys(option for mode in modes for option in mode.options)
        self.common_options = [o for o in declared if all(o in mode.options for mode in modes)]
        # The flags come in this order: the modes' own, the seats', and those of every mode.
        in_order = sorted(declared, key=lambda o: (o in self.common_options, o in SEAT_OPTIONS))
        self.options: list[AnyOption] = [self._mode_option, *in_order]
        for choices in *presets.values(), *(twist.choices for twist in daily):
            self._require_effect(choices)

    def _require_effect(self, choices: Values) -> None:
        """Raise LookupError unless each choice is a sound one for an option of its mode."""
        options = {each.name: each for each in (self._mode_option, *self.mode_of(choices).options)}
        require_known(choices, options)
        for name, choice in choices.items():
            if not options[name].is_choice(choice):
                raise LookupError(f"the option {name!r} has no choice {choice!r}")

    def twist(self, day: str, edition: int = DAILY_EDITION) -> Twist:
        """What that day's daily round is like."""
        is_earlier = 0 < edition <= len(self._earlier_dailies)
        week = self._earlier_dailies[edition - 1] if is_earlier else self.daily
        return week[date.fromisoformat(day).weekday() % len(week)]

    def mode_of(self, choices: Values) -> Mode:
        name = choices.get(self._mode_option.name)
        return next((mode for mode in self.modes if mode.name == name), self.modes[0])

    def choice_of(self, mode: Mode) -> Values:
        """The choice that selects a mode."""
        return {self._mode_option.name: mode.name}

    def why_ignored(self, option: AnyOption, options: Values) -> str:
        """Why an option has no effect beside these others; "" if it has one."""
        mode = self.mode_of(options)
        if option is not self._mode_option and option not in mode.options:
            return option.purpose or mode.why_unused
        return option.why_ignored(options)

    def typed(self, values: Values) -> Options:
        """The options of the mode that these values name. One that is missing is the original."""
        mode = self.mode_of(values)
        return mode.options_type(values, self.choice_of(mode))

    def load(self, choices: Values, library: Library) -> Options:
        """The options of a mode: the choices that were made, and defaults for the rest.

        Choices for the game's other modes are left out. A name that no mode has is an error.
        """
        require_known(choices, [option.name for option in self.options])
        mode = self.mode_of(choices)
        if choices.get(self._mode_option.name, mode.name) != mode.name:
            raise LookupError(f"there is no mode called {choices[self._mode_option.name]!r}")
        values = dict(self.choice_of(mode))
        for option in mode.options:
            if not option.why_ignored(values):
                values[option.name] = option.load(choices.get(option.name, option.default), library)
        return self.typed(values)

    def loading(self, choices: Values, library: Library) -> Work[Options]:
        """Load the options, where one of them may take long to make."""
        for option in self.mode_of(choices).options:
            yield from option.preparing(choices.get(option.name, option.default))
        return self.load(choices, library)

    def check(self, options: Options) -> Options:
        """The options, if a round can be played with them. Otherwise it raises BadInput."""
        mode = self.mode_of(options)
        if mode.seats and isinstance(options, SeatOptions):
            mode.seats.check(options)
        if mode.code.check:
            mode.code.check(options)
        return options

    def restore(self, stored: object) -> Options:
        """A record's options, which may be old or edited by hand. Raises BadInput for a bad one."""
        if not isinstance(stored, dict):
            raise BadInput(_("the field '{name}' is missing or invalid", name="options"))
        values = {each.name: stored.get(each.name, each.original) for each in self.options}
        for name in stored.keys() - values.keys():
            raise BadInput(_("its option '{name}' needs a newer termgames", name=fit(name, 24)))
        for option in self.options:
            value = values[option.name]
            is_unused = value == option.original and self.why_ignored(option, values)
            if not (is_unused or option.is_value(value)):
                raise BadInput(_("the option '{name}' is missing or invalid", name=option.name))
        return self.typed(values)

    def table_settings(self, options: Options) -> Values:
        """The settings that name a score table: those that differ from their original values."""
        scored = [option for option in self.options if option.scored and option.name in options]
        values = ((option, option.table_value(options[option.name])) for option in scored)
        return {option.name: value for option, value in values if value != option.original}

    def describe(self, settings: Values) -> str:
        """A table's settings in words, naming those that differ from today's defaults."""
        values = [(option, settings.get(option.name, option.original)) for option in self.options]
        unusual = [(o, value) for o, value in values if o.scored and value != o.default]
        in_use = self._mode_option, *self.mode_of(settings).options
        return ", ".join(o.describe(v) for o, v in unusual if o in in_use or o.name in settings)


def _mode_option(name: str, help: str, modes: Sequence[Mode]) -> Choice:
    labels = {mode.name: mode.label for mode in modes}
    flags = {mode.name: mode.own_flag for mode in modes if mode.own_flag}
    declared = name, N_("Mode"), help, modes[0].name, labels
    option = FlagChoice(*declared, flags) if flags else Choice(*declared)
    option.spellings = {mode.name: mode.typed_as for mode in modes if mode.typed_as}
    return option if len(modes) > 1 else option.hidden()
