"""Mastermind's code."""

from typing import Any

from termgames.engine.game import Game
from termgames.engine.kit import Kit
from termgames.engine.rng import Rng
from termgames.engine.view import View
from termgames.errors import BadInput
from termgames.games.mastermind import line_mode, review, solve_command
from termgames.games.mastermind.answering_view import AnsweringView
from termgames.games.mastermind.bot import new_link
from termgames.games.mastermind.codes import shape_of
from termgames.games.mastermind.duel import Duel
from termgames.games.mastermind.duel_view import DuelView
from termgames.games.mastermind.guessing_view import GuessingView
from termgames.games.mastermind.optimal import is_feasible
from termgames.games.mastermind.options import MastermindOptions
from termgames.games.mastermind.poster import draw_poster
from termgames.games.mastermind.rival import DuelRival
from termgames.games.mastermind.rules import Answering, Guessing, new_game
from termgames.i18n import _


def _check(options: MastermindOptions) -> None:
    if not is_feasible(shape_of(options)) and options.strategy == "optimal":
        raise BadInput(_("this board is too large for --strategy optimal"))


def _new_game(options: MastermindOptions, rng: Rng, version: int) -> Game:
    return Duel(options, rng) if options.opponent == "versus" else new_game(options, rng, version)


def _new_view(game: Game, options: MastermindOptions) -> View[Any]:
    if isinstance(game, Guessing):
        return GuessingView(game)
    if isinstance(game, Answering):
        return AnsweringView(game, options.strategy)
    assert isinstance(game, Duel)
    return DuelView(game)


KIT: Kit[MastermindOptions, Any] = Kit(
    MastermindOptions,
    _new_game,
    _new_view,
    _check,
    draw_poster,
    bot_link=new_link,
    rival=DuelRival,
    review=review.paragraphs,
    skill=review.skill,
    line_mode=line_mode.play,
    tools={"solve": solve_command.run},
)
