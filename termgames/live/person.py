"""Somebody who asks for a seat."""

from typing import NamedTuple

from termgames.store.names import MAX_NAME
from termgames.text import fit


class Person(NamedTuple):
    player: int | None  # A guest has no player ID.
    name: str
    identity: str  # A seat goes back to whoever has the same.
    watchable: bool
    max_rounds: int | None

    @classmethod
    def from_json(cls, fields: object) -> "Person | None":
        match fields:
            case [
                int() | None as player,
                str(name),
                str(identity),
                bool(watchable),
                int() | None as most,
            ]:
                return cls(player, fit(name, MAX_NAME) or "?", identity[:64], watchable, most)
        return None
