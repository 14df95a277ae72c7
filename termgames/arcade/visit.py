"""All that differs for a player who has come to an arcade."""

import hmac
import os
import re
import secrets
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from termgames import days
from termgames.arcade.door import LINK_LETTERS, digest, spelt
from termgames.engine.prompter import Prompter
from termgames.engine.spec import DAILY_EDITION
from termgames.errors import Failure, StoreFailure
from termgames.i18n import N_, _
from termgames.session.venue import LINK_MINUTES, Venue
from termgames.store.dailies import host_salt
from termgames.store.database import Database
from termgames.store.players import Player, Players
from termgames.store.settings import Settings

_TURNED_AWAY = N_("Too many new players this hour: you are a guest for now.")
_LINK_CODE = re.compile(r"[A-Za-z0-9]{4}(-[A-Za-z0-9]{4}){2}")


class VisitLimits(NamedTuple):
    """The limits and the language that the host has set for visits."""

    idle_seconds: int = 600
    max_rounds: int = 500
    max_new_players: int | None = None  # The limit is for one address, in an hour.
    language: str | None = None


class Visit(Venue):
    """One connection to an arcade."""

    shared = True
    owns_files = False
    may_use_network = False

    def __init__(self, fingerprints: Sequence[str], limits: VisitLimits, origin: str = "") -> None:
        """Start a visit. A guest has no fingerprints."""
        self.idle_ms = 1000 * limits.idle_seconds
        self.max_rounds = limits.max_rounds
        self.language = limits.language
        self._fingerprints = fingerprints
        self._limits = limits
        self._origin = origin
        self._player: Player | None = None
        self._has_space = True
        # Each of these is given the player's name.
        self.on_known: Callable[[str], None] = lambda name: None
        self.on_banned: Callable[[str], None] = lambda name: None

    def recognise(self, database: Database) -> int | None:
        players = Players(database)
        known = filter(None, map(players.with_key, reversed(self._fingerprints)))
        self._player = player = next(known, None)
        if player and player.banned:
            self.on_banned(player.name)
            raise Failure(_("Sorry, you are banned from this arcade."))
        if player and not players.with_key(self._fingerprints[0]):
            # The player then stays known when their certificate is renewed.
            with suppress(Failure):
                players.add_key(player, self._fingerprints[0])
        self._has_space = bool(player) or self._admits_a_newcomer(database)
        if player:
            self.on_known(player.name)
        return player.id if player else None

    def is_newcomer(self) -> bool:
        return bool(self._fingerprints and not self._player and self._has_space)

    def name(self, settings: Settings) -> str:
        return self._player.name if self._player else _("Guest")

    def login(self, name: str) -> str:
        return ""

    def rename(self, name: str, database: Database, settings: Settings) -> None:
        """Set the player's name. A newcomer may give a link code in its place."""
        players = Players(database)
        if self._player:
            players.rename(self._player, name)
        elif _LINK_CODE.fullmatch(name):
            players.take_link(digest(name), self._fingerprints[0])
        elif self._admits_a_newcomer(database):
            players.register(self._fingerprints[0], name, self._hashed_origin(database))
        else:
            raise Failure(_(_TURNED_AWAY))
        self.recognise(database)

    def notice(self) -> str:
        return _(_TURNED_AWAY) if self._fingerprints and not self._has_space else ""

    def link_code(self, database: Database) -> str:
        assert self._player
        if not any(map(Players(database).with_key, self._fingerprints)):
            raise Failure(_("the host has ended the use of this key"))
        code = spelt(secrets.token_bytes(LINK_LETTERS))
        Players(database).offer_link(self._player, digest(code), 60 * LINK_MINUTES)
        return code

    def _admits_a_newcomer(self, database: Database) -> bool:
        """Whether a new player may register.

        Each address has a limit, so none can use up the rest.
        """
        most = self._limits.max_new_players
        if most is None or not self._fingerprints or not os.path.exists(database.path):
            return True
        from_there, in_all = Players(database).arrivals(self._hashed_origin(database))
        return from_there < most and in_all < 10 * most

    def _hashed_origin(self, database: Database) -> str:
        database.prepare()
        return str(_secret_number(f"from {self._origin}", database, size=4))

    def daily_seed(self, game: str, day: str, database: Database) -> int:
        """The day's seed. It is this host's own, so nobody can try the round at home first."""
        return _secret_number(days.round_name(game, day, DAILY_EDITION), database, size=6)

    def personal_number(self, topic: str, database: Database) -> int:
        return 1 + _secret_number(f"{topic} {self._player and self._player.id}", database, size=4)

    def is_secret_day(self, day: str | None) -> bool:
        return day is not None and day >= days.today()

    def prompter(self) -> Prompter:
        """A prompter that ends the visit when the player has been idle for too long."""
        assert sys.platform != "win32"

        def give_up(number: int, frame: object) -> None:
            raise Failure(_("You were idle for too long. See you soon!"))

        signal.signal(signal.SIGALRM, give_up)
        signal.alarm(self._limits.idle_seconds)
        return Prompter(on_answer=lambda: signal.alarm(self._limits.idle_seconds))


def _secret_number(topic: str, database: Database, size: int) -> int:
    if (salt := host_salt(database)) is None:
        raise StoreFailure(database.fault)
    return int.from_bytes(hmac.digest(salt, topic.encode(), "sha256")[:size], "big")
