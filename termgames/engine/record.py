"""A round is stored as a record: its options, its seed and its timed actions.

A saved round is an unfinished record, and a replay is a finished one.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeGuard

from termgames.engine.game import Outcome, Result
from termgames.engine.options import Values
from termgames.i18n import N_

MAX_HOURS = 24
MAX_MS = MAX_HOURS * 3_600_000


MAX_ACTION_LENGTH = 64
# Only a referee may take an action that starts with "!".
AWAY = "!away"
BACK = "!back"
FORFEIT = "!forfeit"
ADJOURN = "!adjourn"
DEAL = "!secret"  # A heat's secret follows this word.
# A bot that has lost its round by one of these faults gets the action "!fault" with that word.
FAULT = "!fault "
FAULTS = {
    "start": N_("it did not start"),
    "crash": N_("it ended before its round did"),
    "timeout": N_("it did not answer in time"),
    "flood": N_("it wrote far too much"),
    "junk": N_("it printed a line that is no action"),
    "refused": N_("it kept trying an action that was refused"),
    "memory": N_("it used too much memory"),
    "children": N_("it started too many processes"),
}


def is_action(text: object) -> TypeGuard[str]:
    """Whether text may stand in a log. Only the rules say whether it means anything."""
    is_short = isinstance(text, str) and len(text) <= MAX_ACTION_LENGTH
    return is_short and str(text).isascii() and str(text).isprintable()


def is_players_action(text: object) -> TypeGuard[str]:
    """Whether a player or a bot may ask for this action. Only a referee's starts with "!"."""
    return is_action(text) and not text.startswith("!")


class LogEntry(NamedTuple):
    """One action in a log, with its game time and its seat."""

    ms: int
    text: str
    seat: int = 0

    @classmethod
    def from_line(cls, line: str) -> LogEntry:
        stamp, _space, text = line.partition(" ")
        ms, _colon, seat = stamp.partition(":")
        return cls(int(ms), text, int(seat or 0))

    @property
    def line(self) -> str:
        if self.seat:
            return f"{self.ms}:{self.seat} {self.text}\n"
        return f"{self.ms} {self.text}\n"


class Record(NamedTuple):
    """All that is needed to play a round again, with the result that it claims."""

    game: str
    rules: int
    options: Values
    seed: int
    log: str  # Each action is a line. As text, the log stays small and is saved as it is.
    end: int
    results: tuple[Result, ...]

    @property
    def outcome(self) -> Outcome | None:
        return self.results[0].outcome

    @property
    def score(self) -> int:
        return self.results[0].score

    def actions(self) -> Iterator[LogEntry]:
        return map(LogEntry.from_line, self.log.splitlines())
