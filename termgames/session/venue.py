"""Where the player is. This is their own computer; an arcade overrides what differs there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from termgames import days
from termgames.engine.spec import DAILY_EDITION, GameSpec
from termgames.store.database import Database
from termgames.store.players import MAX_NAME
from termgames.store.schema import OWNER
from termgames.store.settings import Settings
from termgames.terminal import user
from termgames.text import fit

if TYPE_CHECKING:
    from termgames.engine.prompter import Prompter

LINK_MINUTES = 10


class Venue:
    """The player's own computer. `Visit` overrides what differs in an arcade."""

    shared = False  # Other people compete on its tables.
    owns_files = True  # The player may name, write and be told of this computer's files.
    may_use_network = True
    # Players who have chosen no language get this one, or else the system's.
    language: str | None = None
    idle_ms: int | None = None
    max_rounds: int | None = None

    def recognise(self, database: Database) -> int | None:
        """The player's ID; None for somebody of whom nothing is stored."""
        return OWNER

    def is_newcomer(self) -> bool:
        """Whether the player has still to choose a name."""
        return False

    def name(self, settings: Settings) -> str:
        """The name that this login has chosen. Up to version 2, all logins shared one."""
        chosen = settings.get(f"name of {user.login_name()}") or settings.get("name")
        return fit(str(chosen or user.login_name()), MAX_NAME)

    def login(self, name: str) -> str:
        """What tells apart the people who are one player to the database."""
        return f"{user.login_name()} {name}"

    def rename(self, name: str, database: Database, settings: Settings) -> None:
        settings.set(f"name of {user.login_name()}", name)

    def notice(self) -> str:
        """What the player should be told on coming in."""
        return ""

    def link_code(self, database: Database) -> str:
        """A new code with which another key becomes this player. Only an arcade has these."""
        raise NotImplementedError

    def daily_seed(self, game: str, day: str, database: Database) -> int:
        return days.public_seed(game, day, DAILY_EDITION)

    def personal_number(self, topic: str, database: Database) -> int:
        """A number that differs from other players' here; 0 where there are no others."""
        return 0

    def is_secret_day(self, day: str | None) -> bool:
        """Whether the seed and the replays of that day's round are still secret."""
        return False

    def prompter(self) -> Prompter:
        from termgames.engine.prompter import Prompter  # The full screen never needs it.

        return Prompter()


# An arcade runs its visitor's command through such a function.
Admit = Callable[[Sequence[str], Sequence[GameSpec], Venue], int]
