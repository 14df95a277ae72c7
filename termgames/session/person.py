"""Somebody who calls a room, and how the room can tell who they are.

A caller shows a key, and their identity is its hash. So an identity can be listed in the open, and
still nobody can claim another's. A player's key comes from their database's secret salt, which
makes it the same on every visit, and lets a referee on that database check whose it is.
"""

from __future__ import annotations

import hashlib
import hmac
import json
import secrets
from typing import NamedTuple


class Person(NamedTuple):
    name: str
    key: str
    player: int | None = None  # A player has an ID in their own database. A guest has none.
    login: str = ""  # Outside an arcade, this tells apart the people who share a data folder.
    watchable: bool = True
    max_rounds: int | None = None

    @property
    def identity(self) -> str:
        return hashlib.sha256(self.key.encode()).hexdigest()[:20]

    def with_key(self, salt: bytes | None, scope: str) -> Person:
        """This person with their key for one scope, such as an invite. A guest keeps their own."""
        if salt is None or self.player is None:
            return self
        claim = json.dumps(["seat", scope, self.player, self.login]).encode()
        return self._replace(key=hmac.digest(salt, claim, "sha256")[:16].hex())

    def is_player_of(self, salt: bytes | None, scope: str) -> bool:
        """Whether the key proves that this is the player that they say, of that database."""
        rightful = self._replace(key="").with_key(salt, scope).key
        return bool(rightful) and hmac.compare_digest(self.key, rightful)


def random_key() -> str:
    return secrets.token_hex(16)
