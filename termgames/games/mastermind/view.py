"""Which view a round needs."""

from termgames.games.mastermind.answering_view import AnsweringView
from termgames.games.mastermind.guessing_view import GuessingView
from termgames.games.mastermind.rules import Answering, Guessing
from termgames.rules import Options


def new_view(game: Guessing | Answering, options: Options) -> GuessingView | AnsweringView:
    if isinstance(game, Answering):
        return AnsweringView(game, options)
    return GuessingView(game, options)
