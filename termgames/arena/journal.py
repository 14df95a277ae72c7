"""What a folder of --out remembers for a later run: who plays on which seeds, and how it went."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import DecodeError, Struct
from msgspec.json import decode, encode

from termgames.arena.archives import JOURNAL
from termgames.arena.rounds import SeatResult, Terms
from termgames.errors import BadInput, Failure
from termgames.files import cause_of, write_file
from termgames.i18n import _

# The teacher's computer may be behind these faults, as when it lacks a library.
_PLAYED_AGAIN = "start", "crash"


class _Heading(Struct):
    terms: str
    seed: int


class _Deal(Struct, tag=True):
    """These bots play from this seed on, for as long as their work has these digests."""

    seed: int
    digests: Mapping[str, str]


class _Result(Struct, tag=True):
    round: str
    version: str  # The version changes with the seed, and with any file of the round's bots.
    results: list[SeatResult]


class Journal:
    def __init__(self, path: Path, lines: list[bytes]) -> None:
        self._path = path
        self._deals: list[_Deal] = []
        # Only the latest version of a round still has its replays.
        self._results: dict[str, _Result] = {}
        for text in lines:
            with suppress(DecodeError):  # A run that was killed may have left half a line.
                line = decode(text, type=_Deal | _Result)
                if isinstance(line, _Deal):
                    self._deals.append(line)
                else:
                    self._results[line.round] = line

    def deal(self, digests: Mapping[str, str], seed: int, is_given: bool) -> dict[str, int]:
        """Each bot's first seed, with the latest deal last.

        Work that is new or has changed gets `seed`, as replays may have shown the earlier ones.
        """
        seeds: dict[str, int] = {}
        for deal in [] if is_given else self._deals:
            for name, digest in deal.digests.items():
                seeds.pop(name, None)
                if digests.get(name) == digest:
                    seeds[name] = deal.seed
        if new := {name: digest for name, digest in digests.items() if name not in seeds}:
            self._append(_Deal(seed, new))
        return seeds | dict.fromkeys(new, seed)

    def earlier(self, round: str, version: str) -> list[SeatResult] | None:
        """A round's results from an earlier run, unless it is to be played again."""
        known = self._results.get(round)
        if not known or known.version != version:
            return None
        if any(each.fault in _PLAYED_AGAIN for each in known.results):
            return None
        return known.results

    def keep(self, round: str, version: str, results: list[SeatResult]) -> None:
        self._append(_Result(round, version, results))

    def _append(self, line: _Deal | _Result) -> None:
        try:
            with open(self._path, "ab") as journal:
                # Each line starts afresh, in case a killed run has left half of one.
                journal.write(b"\n" + encode(line))
        except OSError as error:
            raise Failure(f"{self._path.parent}: {cause_of(error)}") from None


@contextmanager
def journal_in(folder: str, terms: Terms, seed: int, is_seed_given: bool) -> Iterator[Journal]:
    """Have a folder's journal, and keep any other run out of the folder meanwhile."""
    path = Path(folder, JOURNAL)
    same = terms.game, terms.rules, terms.options, terms.limits, terms.max_turns
    heading = _Heading(hashlib.sha256(repr(same).encode()).hexdigest(), seed)
    lock = FileLock(Path(folder, "arena.lock"), timeout=0)
    try:
        os.makedirs(folder, exist_ok=True)
        lock.acquire()
        if not path.exists():
            write_file(str(path), encode(heading).decode())
        first, *lines = path.read_bytes().splitlines() or [b""]
    except Timeout:
        raise Failure(_("another arena is using {folder}", folder=folder)) from None
    except OSError as error:
        raise Failure(f"{folder}: {cause_of(error)}") from None
    try:
        stored = _Heading("", 0)
        with suppress(DecodeError):
            stored = decode(first, type=_Heading)
        if stored.terms != heading.terms or (is_seed_given and stored.seed != seed):
            message = _("{folder} holds an arena with other flags: choose another folder")
            raise BadInput(message.format(folder=folder))
        yield Journal(path, lines)
    finally:
        lock.release()
