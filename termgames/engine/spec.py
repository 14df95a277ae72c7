"""Everything that the framework knows about a game before it loads the game's code."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from termgames.engine.keys import Command
from termgames.engine.kit import Kit
from termgames.engine.modes import Mode, Twist
from termgames.engine.options import Option, Values
from termgames.engine.seating import Versus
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
    shared: Sequence[Option] = ()  # those of the game's options that it takes
    flags: Sequence[Option] = ()


class GameSpec(NamedTuple):
    name: str
    title: str
    tagline: str
    help: Sequence[str]  # paragraphs
    keys: Sequence[Command]
    kit: Callable[[], Kit[Any, Any]]  # loads the code
    real_time: Callable[[Values], bool] = lambda options: True
    options: Sequence[Option] = ()
    modes: Sequence[Mode] = ()
    rules_version: Callable[[Values], int] = lambda options: 1  # the newest, for these options
    ranked: Callable[[Values], bool] = lambda options: True
    winnable: Callable[[Values], bool] = lambda options: True  # or it can only be lost, in the end
    stored: Callable[[Values], bool] = lambda options: True
    versus: Versus | None = None
    presets: Mapping[str, Values] = MappingProxyType({})  # named choices, from easy to hard
    daily: Sequence[Twist] = (Twist(N_("the standard round")),)  # from Monday on, and round again
    personal: str = ""  # the option that gives each visitor a daily round of their own
    tally_label: str = ""  # names the histogram of Game.tally
    has_ghosts: bool = False  # its views draw one
    has_line_mode: bool = False
    rounds_in_lines: bool = False  # its line mode plays the same rounds as the screen
    tools: Sequence[Tool] = ()

    def load(self, choices: Values, library: Library) -> Values:
        """The value of every option: the choices made, and defaults for the rest."""
        options: dict[str, Any] = {}
        for option in self.options:
            choice = choices.get(option.name, option.default)
            idle = option.overruled(options)
            options[option.name] = option.original if idle else option.load(choice, library)
        return options

    def mode_of(self, choices: Values) -> Mode | None:
        """The last that fits, since a later mode may narrow an earlier one."""
        chosen = {each.name: choices.get(each.name, each.default) for each in self.options}
        return next((m for m in reversed(self.modes) if m.choices.items() <= chosen.items()), None)

    def prepare(self, choices: Values, library: Library) -> Values:
        """Options that the rules can play with. Raises BadInput if there are none."""
        options = self.load(choices, library)
        self.check(options)
        return options

    def check(self, options: Values) -> None:
        if self.versus and self.is_match(options):
            self.versus.check(options)
        self.kit().check(options)

    def is_match(self, options: Values) -> bool:
        return bool(self.versus and self.versus.is_on(options))

    def has_ghost(self, options: Values) -> bool:
        return self.has_ghosts and not self.is_match(options)

    def plays_in_lines(self, options: Values) -> bool:
        """Whether the line mode plays the same round as the screen would."""
        return self.rounds_in_lines and not self.is_match(options)

    def restore(self, stored: Any) -> Values:
        """The options of a record, which may be old, and which anybody may have edited."""
        if not isinstance(stored, dict):
            raise BadInput(_("the field '{name}' is missing or invalid", name="options"))
        options = {each.name: stored.get(each.name, each.original) for each in self.options}
        for name in stored.keys() - options.keys():
            raise BadInput(_("its option '{name}' needs a newer termgames", name=fit(name, 24)))
        for option in self.options:
            value = options[option.name]
            if not (
                option.is_value(value) or (value == option.original and option.overruled(options))
            ):
                raise BadInput(_("the option '{name}' is missing or invalid", name=option.name))
        self.check(options)
        return options

    def brief(self, options: Values) -> Values:
        """What sets these options apart as far as scores go, whatever today's defaults are."""
        briefs = {each.name: each.brief(options[each.name]) for each in self.options if each.scored}
        originals = {each.name: each.original for each in self.options}
        return {name: brief for name, brief in briefs.items() if brief != originals[name]}

    def describe(self, brief: Values) -> str:
        """The same in words, which name what differs from today's defaults, if anything does."""
        values = [(option, brief.get(option.name, option.original)) for option in self.options]
        parts = [o.describe(value) for o, value in values if o.scored and value != o.default]
        return ", ".join(parts)
