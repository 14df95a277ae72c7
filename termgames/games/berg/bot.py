"""The parts of a bot's state that Corre Berg's modes share."""

from termgames.engine.bot import State
from termgames.engine.grid import DIRECTIONS, Cell
from termgames.games.berg.race.base import Race
from termgames.games.berg.runner import Runner
from termgames.games.berg.versus.rules import BergMatch
from termgames.i18n import _


def board_state(race: Race | BergMatch, you: Cell, others: list[Cell], coins: int) -> State:
    return {
        "rows": race.terrain.ground_rows(),
        "coins": sorted(race.coins),
        "blue": race.blue,
        "you": you,
        "bill": race.bill.cell,
        "bob": race.bob.cell,
        "others": others,
        "your_coins": coins,
        "bobs_coins": race.bob_coins,
    }


def legal_moves(runner: Runner) -> list[str]:
    return [*filter(runner.is_open, DIRECTIONS), "stop"]


def move_refusal(action: str, runner: Runner) -> str | None:
    if action in DIRECTIONS and not runner.is_open(action):
        return _("that way is blocked")
    return "" if action in (*DIRECTIONS, "start", "stop") else None
