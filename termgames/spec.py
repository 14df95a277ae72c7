"""Everything that the framework knows about a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import MappingProxyType

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.light import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from termgames.canvas import Canvas
    from termgames.files import Library
    from termgames.options import Option
    from termgames.prompter import Prompter
    from termgames.rng import Rng
    from termgames.rules import Game, Options
    from termgames.view import KeyHints, View


class Tool(NamedTuple):
    """A command under the game's own, such as `mastermind solve`."""

    name: str
    help: str
    options: Sequence[Option]
    add_arguments: Callable[[ArgumentParser], None]
    run: Callable[[Options, Namespace], None]


class GameSpec(NamedTuple):
    name: str
    title: str
    tagline: str
    help: Sequence[str]  # paragraphs
    keys: KeyHints
    rules: Callable[[Options, Rng], Game]
    view: Callable[[Any, Options], View[Any]]
    real_time: bool
    rules_version: int = 1
    options: Sequence[Option] = ()
    check: Callable[[Options], object] = lambda options: None  # raises BadInput
    ranked: Callable[[Options], bool] = lambda options: True
    stored: Callable[[Options], bool] = lambda options: True
    daily: Options = MappingProxyType({})  # choices that replace the defaults in the daily round
    tally_label: str = ""  # names the histogram of Game.tally
    poster: Callable[[Canvas], None] = lambda canvas: None  # the menu's preview, 44x9
    line_mode: Callable[[Options, Rng, Prompter], None] | None = None
    tools: Sequence[Tool] = ()

    def load(self, choices: Options, library: Library) -> Options:
        """The value of every option: the choices made, and defaults for the rest."""
        options = {
            option.name: option.load(choices.get(option.name, option.default), library)
            for option in self.options
        }
        return options | {o.name: o.default for o in self.options if not o.applies(options)}

    def prepare(self, choices: Options, library: Library) -> Options:
        """Options that the rules can play with. Raises BadInput if there are none."""
        options = self.load(choices, library)
        self.check(options)
        return options

    def restore(self, stored: Any) -> Options:
        """The options of a record, which anybody may have edited."""
        for option in self.options:
            if not (isinstance(stored, dict) and option.accepts(stored.get(option.name))):
                raise BadInput(_("the option '{name}' is missing or invalid", name=option.name))
        options = {option.name: stored[option.name] for option in self.options}
        self.check(options)
        return options

    def brief(self, options: Options) -> Options:
        """What sets these options apart from the defaults, as far as scores go."""
        briefs = {each.name: each.brief(options[each.name]) for each in self.options if each.scored}
        return {name: brief for name, brief in briefs.items() if brief is not None}

    def describe(self, brief: Options) -> str:
        parts = [each.describe(brief[each.name]) for each in self.options if each.name in brief]
        return ", ".join(parts) or _("Standard")
