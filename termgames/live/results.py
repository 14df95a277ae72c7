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
    """A win goes on the table only against other people, and not if the computer got it."""
    seats = {
        p.identity: seat for seat, p in reversed(list(enumerate(people))) if p.player is not None
    }
    record, table, database = (
        simulation.record(),
        TableKey.of(simulation.spec, simulation.options),
        Database(home),
    )
    saves = [
        Save(
            token=os.urandom(12).hex(),
            record=record,
            seat=seat,
            kind="match",
            table_key=table.text,
            player=person.player or 0,
            name=person.name,
            time=time.time(),
            beat_people=present[seat] and record.results[seat].outcome == "win"
            if len(seats) > 1
            else None,
            max_rounds=person.max_rounds,
        )
        for seat, person in enumerate(people)
        if seat in seats.values()
    ]
    for save in saves:
        database.write(save.token, save.write, patience=1)
    for save in saves:
        if database.is_waiting(save.token):
            spill.spill(save, database)
    database.close()
