"""All that differs for a player who has come to an arcade."""

import hmac
import signal
import sys

from termgames.engine.prompter import Prompter
from termgames.errors import Failure
from termgames.i18n import _
from termgames.player import daily
from termgames.player.venue import Venue
from termgames.store.dailies import host_salt
from termgames.store.database import Database
from termgames.store.players import Player, Players
from termgames.store.settings import Settings


class Visit(Venue):
    shared = True
    owns_files = False

    def __init__(self, fingerprint: str | None, idle_seconds: int, max_rounds: int) -> None:
        self.idle_ms, self.max_rounds = 1000 * idle_seconds, max_rounds
        self._fingerprint = fingerprint  # None for a guest
        self._idle_seconds = idle_seconds
        self._player: Player | None = None

    def recognise(self, database: Database) -> int | None:
        self._player = Players(database).with_key(self._fingerprint) if self._fingerprint else None
        return self._player.id if self._player else None

    def is_newcomer(self) -> bool:
        return bool(self._fingerprint and not self._player)

    def name(self, settings: Settings) -> str:
        return self._player.name if self._player else _("Guest")

    def rename(self, name: str, database: Database, settings: Settings) -> None:
        if self._fingerprint:
            self._player = Players(database).name(self._fingerprint, name)

    def daily_seed(self, game: str, day: str, database: Database) -> int:
        """The host's own, so that nobody can try the round at home first."""
        return _secret_number(f"{game} {day}", database, size=6)

    def own_number(self, topic: str, database: Database) -> int:
        return 1 + _secret_number(f"{topic} {self._player and self._player.id}", database, size=4)

    def hides(self, day: str | None) -> bool:
        return day is not None and day >= daily.today()

    def prompter(self) -> Prompter:
        """One that minds the idle time."""
        assert sys.platform != "win32"

        def give_up(number: int, frame: object) -> None:
            raise Failure(_("You were idle for too long. See you soon!"))

        signal.signal(signal.SIGALRM, give_up)
        signal.alarm(self._idle_seconds)
        return Prompter(on_answer=lambda: signal.alarm(self._idle_seconds))


def _secret_number(topic: str, database: Database, size: int) -> int:
    if (salt := host_salt(database)) is None:
        raise Failure(database.fault)
    return int.from_bytes(hmac.digest(salt, topic.encode(), "sha256")[:size], "big")
