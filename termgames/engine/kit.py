"""A game's code, with the types that tie its parts together."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from termgames.drawing.canvas import Canvas
from termgames.engine.bot import BotLink
from termgames.engine.game import Game
from termgames.engine.options import Values
from termgames.engine.prompter import Prompter
from termgames.engine.rival import Rival
from termgames.engine.rng import Rng
from termgames.engine.seating import Skill
from termgames.engine.view import View
from termgames.files import Library

Options = TypeVar("Options")
G = TypeVar("G", bound=Game)


class ToolCall(NamedTuple):
    operand: str | None
    flags: Values  # the tool's own
    library: Library


class LineRound(Generic[G]):
    """The round that a line mode plays, if it plays one."""

    def __init__(self, game: G, act: Callable[[str], object]) -> None:
        self.game, self.act = game, act


class Kit(Generic[Options, G]):
    """The framework holds options as plain values; here they take on the game's own type."""

    def __init__(
        self,
        options: Callable[..., Options],  # takes each option by name
        rules: Callable[[Options, Rng, int], G],  # the last is the version of the rules
        view: Callable[[G, Options], View[Any]],
        check: Callable[[Options], object] = lambda options: None,  # raises BadInput
        poster: Callable[[Canvas, Options, bool], None] | None = None,
        bot_link: Callable[[G], BotLink[Any]] = BotLink,
        rival: Callable[[Any, int, Skill, Rng], Rival[Any]] | None = None,
        review: Callable[[G], Sequence[str]] = lambda game: (),  # a coach's paragraphs
        skill: Callable[[G], int | None] = lambda game: None,  # a percentage
        line_mode: Callable[[Options, Prompter, Callable[[], LineRound[G]]], None] | None = None,
        tools: Mapping[str, Callable[[Options, ToolCall], None]] | None = None,
    ) -> None:
        self._typed, self._rules, self._view, self._check = options, rules, view, check
        self.bot_link, self.review, self.skill = bot_link, review, skill
        self._rival = rival
        self._line_mode, self._tools, self._poster = line_mode, tools or {}, poster

    def new_game(self, values: Values, rng: Rng, version: int) -> G:
        return self._rules(self._typed(**values), rng, version)

    def new_view(self, game: G, values: Values) -> View[Any]:
        return self._view(game, self._typed(**values))

    def rival(self, game: G, seat: int, skill: Skill, rng: Rng) -> Rival[Any]:
        assert self._rival
        return self._rival(game, seat, skill, rng)

    def check(self, values: Values) -> None:
        self._check(self._typed(**values))

    def draw_poster(self, canvas: Canvas, values: Values, whole: bool = False) -> None:
        """A picture of what these options give. Without `whole`, it may show only a part."""
        if self._poster:
            self._poster(canvas, self._typed(**values), whole)
        else:
            self.new_view(self.new_game(values, Rng(1), 1), values).draw(canvas, 0)

    def play_lines(
        self, values: Values, prompter: Prompter, begin: Callable[[], LineRound[G]]
    ) -> None:
        assert self._line_mode
        self._line_mode(self._typed(**values), prompter, begin)

    def run_tool(self, name: str, values: Values, call: ToolCall) -> None:
        self._tools[name](self._typed(**values), call)
