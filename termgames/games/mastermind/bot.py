"""What a bot sees of Mastermind."""

from typing import Any

from termgames.engine.bot import BotLink, MatchLink, State
from termgames.engine.game import Game
from termgames.errors import BadInput
from termgames.games.mastermind.codes import Shape, Turn, spell
from termgames.games.mastermind.duel import rules
from termgames.games.mastermind.duel.rules import Duel
from termgames.games.mastermind.solo.rules import Guessing
from termgames.i18n import _


def _board(shape: Shape, turns: list[Turn], attempts_left: int) -> State:
    rows = [[spell(guess), *answer] for guess, answer in turns]
    return shape._asdict() | {"turns": rows, "attempts_left": attempts_left}


def _objection(action: str, shape: Shape) -> str | None:
    verb, _space, code = action.partition(" ")
    try:
        if verb == "guess":
            shape.parse(code)
    except BadInput as error:
        return str(error)
    return "" if action == "hint" else None


class GuessingLink(BotLink[Guessing]):
    def state(self) -> State:
        return _board(self.game.shape, self.game.turns, self.game.attempts_left)

    def objection(self, action: str) -> str | None:
        return _objection(action, self.game.shape)


class DuelLink(MatchLink[Duel]):
    def state(self) -> State:
        game = self.game
        others = {"others": [[turn.answer for turn in game.turns[1]]]}
        return (
            _board(game.shape, game.turns[0], rules.MOST_ROWS - game.row) | others | super().state()
        )

    def objection(self, action: str) -> str | None:
        return _objection(action, self.game.shape)


def new_link(game: Game) -> BotLink[Any]:
    if isinstance(game, Duel):
        return DuelLink(game)
    if not isinstance(game, Guessing) or game.awaits != "guess":
        raise BadInput(_("a bot can only guess the computer's secret"))
    return GuessingLink(game)
