"""A round is its record: a save is an unfinished one, and a replay a finished one."""

from collections.abc import Iterator
from typing import NamedTuple

from termgames.rules import Options, Outcome

MAX_HOURS = 24
MAX_MS = MAX_HOURS * 3_600_000


class Record(NamedTuple):
    game: str
    rules: int
    options: Options
    seed: int
    log: str  # a line per action; as text it stays small, and is saved as it is
    end: int
    outcome: Outcome | None
    score: int

    def actions(self) -> Iterator[tuple[int, str]]:
        for line in self.log.splitlines():
            ms, _, action = line.partition(" ")
            yield int(ms), action


def log_line(ms: int, action: str) -> str:
    return f"{ms} {action}\n"
