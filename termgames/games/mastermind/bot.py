"""What a bot sees of Mastermind."""

from termgames.engine.bot import BotLink, State
from termgames.errors import BadInput
from termgames.games.mastermind.codes import spell
from termgames.games.mastermind.rules import Guessing, Mastermind
from termgames.i18n import _


class MastermindLink(BotLink[Mastermind]):
    def __init__(self, game: Mastermind) -> None:
        if not isinstance(game, Guessing) or game.awaits != "guess":
            raise BadInput(_("a bot can only guess the computer's secret"))
        super().__init__(game)

    def state(self) -> State:
        game = self.game
        turns = [[spell(guess), *answer] for guess, answer in game.turns]
        return game.shape._asdict() | {"turns": turns, "attempts_left": game.attempts_left}

    def objection(self, action: str) -> str | None:
        verb, _space, code = action.partition(" ")
        try:
            if verb == "guess":
                self.game.shape.parse(code)
        except BadInput as error:
            return str(error)
        return "" if action == "hint" else None
