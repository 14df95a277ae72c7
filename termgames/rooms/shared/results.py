"""A match's result, which the referee and each terminal both store."""

import time

from termgames.engine.match import Match
from termgames.engine.simulation import Simulation
from termgames.session.person import Person
from termgames.store.rounds import TableKey
from termgames.store.saving import Save


def cut_short(token: str) -> str:
    """The token of what a terminal keeps of a match after it has lost the referee."""
    return f"{token.removesuffix('-cut')}-cut"


def match_save(
    simulation: Simulation, seat: int, token: str, person: Person, is_rated: bool
) -> Save:
    """A seat's result. If the match is rated and was played out, it counts in the table of wins."""
    record = simulation.record()
    game = simulation.game
    assert isinstance(game, Match) and person.player is not None
    counts = is_rated and not game.was_adjourned
    return Save(
        token=token,
        replaces=cut_short(token),
        record=record,
        seat=seat,
        kind="match",
        table_key=TableKey.of(simulation.spec, simulation.options).text,
        player=person.player,
        name=person.name,
        time=time.time(),
        won_against_people=record.results[seat].outcome == "win" if counts else None,
        max_rounds=person.max_rounds,
    )
