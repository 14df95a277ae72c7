"""Writing a finished match into each player's history."""

import os
import time
from collections.abc import Sequence

from termgames.engine.simulation import Simulation
from termgames.live.person import Person
from termgames.store import spill
from termgames.store.database import Database
from termgames.store.saving import Save
from termgames.store.tables import TableKey


def store_match(
    home: str, simulation: Simulation, people: Sequence[Person], present: Sequence[bool]
) -> None:
    """Store a match for each of its players.

    A win goes on the table only against other people, and only for somebody who is there at the
    end.
    """
    record, database = simulation.record(), Database(home)
    table = TableKey.of(simulation.spec, simulation.options)
    seats: dict[str, int] = {}  # Somebody who plays two seats gets the first.
    for seat, person in enumerate(people):
        if person.player is not None:
            seats.setdefault(person.identity, seat)

    def save_for(seat: int) -> Save:
        person, has_won = people[seat], present[seat] and record.results[seat].outcome == "win"
        return Save(
            token=os.urandom(12).hex(),
            record=record,
            seat=seat,
            kind="match",
            table_key=table.text,
            player=person.player or 0,
            name=person.name,
            time=time.time(),
            won_against_people=has_won if len(seats) > 1 else None,
            max_rounds=person.max_rounds,
        )

    saves = list(map(save_for, seats.values()))
    for save in saves:
        database.write(save.token, save.write, timeout=1)
    for save in saves:
        if database.is_waiting(save.token):
            spill.spill(save, database)
    database.close()
