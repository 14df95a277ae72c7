"""A game is a list of modes, with what they have in common."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from termgames.engine.keys import Command
from termgames.engine.mode import Mode
from termgames.engine.options import Choice, FlagChoice, Option, Options, Values
from termgames.engine.seating import SEAT_OPTIONS
from termgames.errors import BadInput
from termgames.files import Library
from termgames.i18n import N_, _
from termgames.text import fit


class Tool(NamedTuple):
    """A command under the game's own, such as `mastermind solve`."""

    name: str
    help: str
    operand: str
    operand_help: str
    run: Callable[[Any, str | None, Library], None]  # It gets the options and the operand.
    options: Sequence[Option] = ()


class Twist(NamedTuple):
    """What one weekday's daily round is like."""

    text: str
    choices: Values = MappingProxyType({})  # In text, {seed} stands for the day's seed.

    def choices_for(self, seed: int) -> Values:
        return {
            name: choice.format(seed=seed) if isinstance(choice, str) else choice
            for name, choice in self.choices.items()
        }


class GameSpec:
    """The declaration of a game. The first mode is the default, and must stay first.

    `help`, `keys` and `options` are those of every mode, and each mode's own are added to them.
    A record keeps a value for every option of the game, whichever mode it is of.
    """

    def __init__(
        self,
        name: str,
        title: str,
        tagline: str,
        modes: Sequence[Mode],
        help: Sequence[str] = (),
        keys: Sequence[Command] = (),
        options: Sequence[Option] = (),
        mode_key: str = "mode",  # This names the option that holds the mode's name.
        mode_help: str = N_("which mode to play"),
        presets: Mapping[str, Values] = MappingProxyType({}),  # They go from easy to hard.
        daily: Sequence[Twist] = (Twist(N_("the standard round")),),  # Monday's comes first.
        tally_label: str = "",  # This names the histogram of `Game.tally`.
        dialogue: Callable[..., None] | None = None,  # It is a --plain that plays no round.
        tools: Sequence[Tool] = (),
    ) -> None:
        self.name, self.title, self.tagline, self.modes = name, title, tagline, modes
        self.presets, self.daily, self.tally_label = presets, daily, tally_label
        self.dialogue, self.tools = dialogue, tools
        self.help = [*help, *(mode.help for mode in modes if mode.help)]
        self.keys = list(dict.fromkeys([*keys, *(key for mode in modes for key in mode.keys)]))
        self.versus = next((mode for mode in modes if mode.seats), None)
        # Each entry of the course is a mode and one of its levels.
        self.course = [
            (mode, level) for mode in modes if mode.course for level in mode.course.levels
        ]
        self.has_line_mode = bool(dialogue) or any(mode.line_mode for mode in modes)
        self._mode_option = _mode_option(mode_key, mode_help, modes)
        self._common_options = self._mode_option, *options
        of_modes = dict.fromkeys(option for mode in modes for option in mode.options)
        of_seats = SEAT_OPTIONS if self.versus else ()
        self.options = [self._mode_option, *of_modes, *of_seats, *options]

    def mode_of(self, choices: Values) -> Mode:
        name = choices.get(self._mode_option.name)
        return next((mode for mode in self.modes if mode.name == name), self.modes[0])

    def choice_of(self, mode: Mode) -> Values:
        """The choice that selects a mode."""
        return {self._mode_option.name: mode.name}

    def why_ignored(self, option: Option, options: Values) -> str:
        """Why an option has no effect beside these others; "" if it has one."""
        mode = self.mode_of(options)
        of_seats = SEAT_OPTIONS if mode.seats else ()
        if option not in (*self._common_options, *mode.options, *of_seats):
            return option.purpose or mode.why_unused
        return option.why_ignored(options)

    def load(self, choices: Values, library: Library) -> Values:
        """The value of every option: the choices made, and defaults for the rest."""
        options: dict[str, Any] = {}
        for option in self.options:
            if self.why_ignored(option, options):
                options[option.name] = option.original
            else:
                options[option.name] = option.load(
                    choices.get(option.name, option.default), library
                )
        return options

    def check(self, options: Values) -> None:
        """Raise BadInput unless a round can be played with these options."""
        mode = self.mode_of(options)
        if mode.seats:
            mode.seats.check(options)
        if mode.check:
            mode.check(Options(**options))

    def prepare(self, choices: Values, library: Library) -> Values:
        """Load the options, and check them."""
        options = self.load(choices, library)
        self.check(options)
        return options

    def restore(self, stored: Any) -> Values:
        """Check and complete a record's options, which may be old or edited by hand."""
        if not isinstance(stored, dict):
            raise BadInput(_("the field '{name}' is missing or invalid", name="options"))
        options = {each.name: stored.get(each.name, each.original) for each in self.options}
        for name in stored.keys() - options.keys():
            raise BadInput(_("its option '{name}' needs a newer termgames", name=fit(name, 24)))
        for option in self.options:
            value = options[option.name]
            is_unused = value == option.original and self.why_ignored(option, options)
            if not (is_unused or option.is_value(value)):
                raise BadInput(_("the option '{name}' is missing or invalid", name=option.name))
        self.check(options)
        return options

    def table_settings(self, options: Values) -> Values:
        """The settings that name a score table: those that differ from their original values."""
        scored = [option for option in self.options if option.scored]
        values = ((option, option.table_value(options[option.name])) for option in scored)
        return {option.name: value for option, value in values if value != option.original}

    def describe(self, settings: Values) -> str:
        """A table's settings in words, naming those that differ from today's defaults."""
        values = [(option, settings.get(option.name, option.original)) for option in self.options]
        unusual = [(o, value) for o, value in values if o.scored and value != o.default]
        in_use = *self._common_options, *self.mode_of(settings).options
        return ", ".join(o.describe(v) for o, v in unusual if o in in_use or o.name in settings)


def _mode_option(name: str, help: str, modes: Sequence[Mode]) -> Option:
    labels = {mode.name: mode.label for mode in modes}
    flags = {mode.name: mode.own_flag for mode in modes if mode.own_flag}
    declared = name, N_("Mode"), help, modes[0].name, labels
    option = FlagChoice(*declared, flags) if flags else Choice(*declared)
    option.spellings = {mode.name: mode.typed_as for mode in modes if mode.typed_as}
    return option if len(modes) > 1 else option.hidden()
