"""Where the player is. This is their own computer; an arcade overrides what differs there."""

from termgames.engine.prompter import Prompter
from termgames.player import daily
from termgames.store.database import Database
from termgames.store.names import MAX_NAME
from termgames.store.players import OWNER
from termgames.store.settings import Settings
from termgames.terminal import user
from termgames.text import fit

LINK_MINUTES = 10


class Venue:
    shared = False  # whether other people compete on its tables
    owns_files = True  # whether the player may name, write and be told of this computer's files
    language: str | None = None  # for those who have chosen none; None is the system's
    idle_ms: int | None = None
    max_rounds: int | None = None

    def recognise(self, database: Database) -> int | None:
        """The player's ID; None for somebody of whom nothing is stored."""
        return OWNER

    def is_newcomer(self) -> bool:
        """Whether the player has still to choose a name."""
        return False

    def name(self, settings: Settings) -> str:
        return fit(str(settings.get("name") or user.login_name()), MAX_NAME)

    def rename(self, name: str, database: Database, settings: Settings) -> None:
        settings.set("name", name)

    def notice(self) -> str:
        """What the player should be told on coming in."""
        return ""

    def link_code(self, database: Database) -> str:
        """With which another key becomes the same player. Only where it is shared."""
        raise NotImplementedError

    def daily_seed(self, game: str, day: str, database: Database) -> int:
        return daily.public_seed(game, day)

    def personal_number(self, topic: str, database: Database) -> int:
        """One that differs from other players' here; 0 where there are none."""
        return 0

    def is_secret_day(self, day: str | None) -> bool:
        """Whether the seed and the replays of that day's round are still secret."""
        return False

    def prompter(self) -> Prompter:
        return Prompter()
