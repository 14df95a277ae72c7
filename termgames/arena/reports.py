"""The folder of --out: the replays, each student's report, and the journal for a later run."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct
from msgspec.json import decode, encode

from termgames.arena.entrants import Entrant
from termgames.arena.rounds import Played, SeatResult, Terms
from termgames.arena.standings import Row, fault_in_words
from termgames.arena.submissions import JOURNAL
from termgames.engine import replay_file
from termgames.engine.playback import OUTCOMES
from termgames.errors import BadInput, Failure
from termgames.files import cause_of, write_file
from termgames.i18n import N_, _, decimal
from termgames.text import printable

FAULTS_IN_FULL = 3  # A report gives the details of this many faults.
_CURES = {
    "start": N_("Hand in source code, or a `run` that works on the teacher's computer."),
    "crash": N_(
        "Read its standard error. It must go on reading lines until the input ends, and it can "
        "use only its own files, with no network."
    ),
    "timeout": N_(
        "Flush the output after each answer, and end each with a newline. Answer every state, "
        "with an empty line if you have no move. If it does all that, it thinks too long."
    ),
    "junk": N_(
        "Print only the action. Send debug prints to standard error, and give `input` no prompt."
    ),
    "flood": N_("Print one short line for each state, and write no large files."),
    "refused": N_("Read `refused` in the state, and try something else."),
    "memory": N_("Keep less in memory."),
    "children": N_("Start fewer processes."),
}


class _Heading(Struct):
    terms: str
    seed: int


class _Line(Struct):
    round: str  # A round is known by a hash of its seed and of all that its bots have handed in.
    results: list[SeatResult]


class OutFolder:
    """A round is played only if the journal lacks it, so a changed submission is played again."""

    def __init__(self, folder: str, terms: Terms, seed: int, is_seed_given: bool) -> None:
        """Open the folder. Unless the seed was given, that of an earlier run takes its place."""
        self._folder = Path(folder)
        path = os.path.join(folder, JOURNAL)
        same = terms.game, terms.rules, terms.options, terms.limits, terms.max_turns
        heading = _Heading(hashlib.sha256(repr(same).encode()).hexdigest(), seed)
        self._earlier: dict[str, list[SeatResult]] = {}
        self._rounds: dict[str, list[tuple[str, SeatResult]]] = defaultdict(list)
        try:
            os.makedirs(folder, exist_ok=True)
            if not os.path.exists(path):
                write_file(path, encode(heading).decode())
            first, *lines = Path(path).read_bytes().splitlines() or [b""]
        except OSError as error:
            raise Failure(f"{folder}: {cause_of(error)}") from None
        stored = _Heading("", 0)
        with suppress(DecodeError):
            stored = decode(first, type=_Heading)
        if stored.terms != heading.terms or (is_seed_given and stored.seed != seed):
            message = _("{folder} holds an arena with other flags: choose another folder")
            raise BadInput(message.format(folder=folder))
        self.seed = stored.seed
        latest: dict[str, str] = {}  # Only the latest version of a round still has its replays.
        for text in lines:
            with suppress(DecodeError):  # A run that was killed may have left half a line.
                line = decode(text, type=_Line)
                name = line.round.rpartition(" ")[0]
                self._earlier.pop(latest.get(name, ""), None)
                latest[name] = line.round
                self._earlier[line.round] = line.results

    def earlier(self, round: str) -> list[SeatResult] | None:
        return self._earlier.get(round)

    def keep(self, round: str, seats: Sequence[Entrant], played: Played, replay: str) -> None:
        """Store a round: whole for the teacher, and for each student without their classmate."""
        record = played.record
        names = "-".join(each.file_name for each in seats)
        self._write(f"{names}-{record.seed}.json", replay_file.as_text(record, played.remarks))
        for seat, entrant in enumerate(seats):
            if entrant.command:
                shown = [_as_seen_by(entrant, other)[:64] for other in seats]
                options = {**record.options, **({"names": shown} if len(seats) > 1 else {})}
                remarks = [each for each in played.remarks if each.seat == seat]
                text = replay_file.as_text(record._replace(options=options), remarks)
                self._write(f"{entrant.file_name}/{replay}", text)
        try:
            with open(self._folder / JOURNAL, "ab") as journal:
                # Each line starts afresh, in case a killed run has left half of one.
                journal.write(
                    b"\n" + json.dumps({"round": round, "results": played.results}).encode()
                )
        except OSError as error:
            raise Failure(f"{self._folder}: {cause_of(error)}") from None

    def note(self, seats: Sequence[Entrant], results: Sequence[SeatResult], replay: str) -> None:
        """Add a round to the reports of its bots."""
        for entrant, result in zip(seats, results, strict=True):
            rivals = [_as_seen_by(entrant, other) for other in seats if other is not entrant]
            against = _(", against {rival}", rival=rivals[0]) if rivals else ""
            self._rounds[entrant.name].append((replay + against, result))

    def write_report(self, entrant: Entrant, row: Row, title: str) -> None:
        text = "\n".join(map(printable, self._report(entrant, row, title))) + "\n"
        self._write(f"{entrant.file_name}/report.txt", text)

    def _report(self, entrant: Entrant, row: Row, title: str) -> Iterator[str]:
        yield from (f"{entrant.name}: {title}", "")
        if row.note:
            yield from (_("It could not be run: {note}", note=row.note), *_indented(entrant.errors))
        if row.rating is None:
            yield _("Mark: a mean score of {mean}", mean=decimal(row.mean, 2))
        else:
            yield _("Mark: a rating of {rating}", rating=decimal(row.rating, 0))
        rounds = self._rounds[entrant.name]
        if rounds:
            yield from ("", _("To watch a round, run: termgames replay FILE"))
        for label, result in rounds:
            ending = f"{_(OUTCOMES[result.outcome])}, {result.cause}"
            yield f"  {label}: {_('Score')} {result.score} ({ending})"
        for label, result in [each for each in rounds if each[1].fault][:FAULTS_IN_FULL]:
            yield from ("", f"{label}: {fault_in_words(result)}")
            for heading, text in [
                (_("The last state:"), result.state),
                (_("What it answered:"), result.answer or _("nothing")),
                (_("Its standard error:"), result.errors or _("nothing")),
                (_("The usual cure:"), _(_CURES[result.fault])),
            ]:
                yield from (f"  {heading}", *_indented(text)) if text else ()

    def _write(self, name: str, text: str) -> None:
        try:
            path = self._folder / name
            path.parent.mkdir(exist_ok=True)
        except OSError as error:
            raise Failure(f"{self._folder}: {cause_of(error)}") from None
        write_file(str(path), text)


def _as_seen_by(student: Entrant, other: Entrant) -> str:
    if other.name == student.name or not other.command:
        return other.name
    return _("a classmate")


def _indented(text: str) -> Iterator[str]:
    return (f"    {line}" for line in text.splitlines())
