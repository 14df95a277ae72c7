"""What a bot sees of Mastermind."""

from collections.abc import Callable
from typing import NoReturn, TypeVar

from termgames.engine.adapter import BotAdapter, State
from termgames.engine.game import Game
from termgames.errors import BadInput
from termgames.games.mastermind.codes import Code, Shape, Turn, spell
from termgames.games.mastermind.rules import Guessing
from termgames.i18n import _


def board_state(shape: Shape, turns: list[Turn], attempts_left: int) -> State:
    rows = [[spell(guess), *answer] for guess, answer in turns]
    return shape._asdict() | {"turns": rows, "attempts_left": attempts_left}


def guess_refusal(action: str, shape: Shape, check: Callable[[Code], object] = tuple) -> str | None:
    verb, _space, code = action.partition(" ")
    try:
        if verb == "guess":
            check(shape.parse(code))
    except BadInput as error:
        return str(error)
    return "" if action == "hint" else None


G = TypeVar("G", bound=Guessing)


class GuessingAdapter(BotAdapter[G]):
    def state(self) -> State:
        game = self.game
        twists = {"strict": game.is_strict, "evil": game.is_evil}
        state = board_state(game.shape, game.turns, game.attempts_left)
        return state | {name: True for name, is_on in twists.items() if is_on}

    def actions(self) -> list[str]:
        return ["guess CODE"]

    def refusal(self, action: str) -> str | None:
        return guess_refusal(action, self.game.shape, self.game.check_guess)


def refuse(game: Game, seat: int) -> NoReturn:
    raise BadInput(_("a bot can only guess the computer's secret"))
