"""What a folder of --out holds for people: the replays, and each student's report."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from termgames.arena.cures import cure_for, fault_in_words
from termgames.arena.entrants import Entrant
from termgames.arena.rounds import Played, SeatResult
from termgames.arena.standings import Row
from termgames.engine import replay_file
from termgames.engine.options import MAX_SEAT_NAME
from termgames.engine.playback import OUTCOMES
from termgames.errors import Failure
from termgames.files import cause_of, write_file
from termgames.i18n import _, decimal
from termgames.text import printable

REPORT = "report.txt"
ROUNDS_IN_FULL = 3  # A report explains this many faults, and feedback has this many replays.


class _Listed(NamedTuple):
    """A round, as a report lists it."""

    replay: str
    label: str
    result: SeatResult


class Reports:
    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self._rounds: dict[str, list[_Listed]] = defaultdict(list)

    def write_replays(self, seats: Sequence[Entrant], played: Played, replay: str) -> None:
        """Store a round: whole for the teacher, and for each student without their classmate."""
        record = played.record
        names = "-".join(each.file_name for each in seats)
        self._write(f"{names}-{record.seed}.json", replay_file.as_text(record, played.remarks))
        for seat, entrant in enumerate(seats):
            if entrant.is_computer:
                continue
            options = dict(record.options)
            if len(seats) > 1:
                options["names"] = [_as_seen_by(entrant, each)[:MAX_SEAT_NAME] for each in seats]
            remarks = [each for each in played.remarks if each.seat == seat]
            text = replay_file.as_text(record._replace(options=options), remarks)
            self._write(f"{entrant.file_name}/{replay}", text)

    def add(self, seats: Sequence[Entrant], results: Sequence[SeatResult], replay: str) -> None:
        """Add a round to the reports of its bots."""
        for entrant, result in zip(seats, results, strict=True):
            rivals = [_as_seen_by(entrant, other) for other in seats if other is not entrant]
            against = _(", against {rival}", rival=rivals[0]) if rivals else ""
            self._rounds[entrant.name].append(_Listed(replay, replay + against, result))

    def write_report(self, entrant: Entrant, row: Row, title: str) -> None:
        lines = [f"{entrant.name}: {title}", "", *_summary(entrant, row)]
        lines += _rounds_in_words(self._rounds[entrant.name])
        self._write(f"{entrant.file_name}/{REPORT}", "\n".join(map(printable, lines)) + "\n")

    def feedback(self, entrant: Entrant) -> list[Path]:
        """A student's report, and the replays of their worst rounds."""
        rounds = self._rounds[entrant.name]
        worst = sorted(rounds, key=lambda each: (not each.result.fault, each.result.score))
        names = REPORT, *(each.replay for each in worst[:ROUNDS_IN_FULL])
        paths = (self._folder / entrant.file_name / name for name in names)
        return [path for path in paths if path.exists()]

    def _write(self, name: str, text: str) -> None:
        try:
            path = self._folder / name
            path.parent.mkdir(exist_ok=True)
        except OSError as error:
            raise Failure(f"{self._folder}: {cause_of(error)}") from None
        write_file(str(path), text)


def _summary(entrant: Entrant, row: Row) -> Iterator[str]:
    mean = decimal(row.mean, 2)
    if row.mark is not None:
        yield _(
            "Mark: {mark} of 100, for a mean score of {mean}", mark=decimal(row.mark), mean=mean
        )
    elif row.rating is not None:
        yield _("Mark: a rating of {rating}", rating=decimal(row.rating, 0))
    else:
        yield _("Mark: a mean score of {mean}", mean=mean)
    if entrant.file:
        yield _("The bot starts from: {file}", file=entrant.file)
    if entrant.problem:
        yield _("It could not be run: {note}", note=entrant.problem)
        yield from _indented(entrant.errors)
    for remark in entrant.remarks:
        yield _("Note: {note}", note=remark)


def _rounds_in_words(rounds: Sequence[_Listed]) -> Iterator[str]:
    with_faults = [each for each in rounds if each.result.fault]
    for _replay, label, result in with_faults[:ROUNDS_IN_FULL]:
        yield ""
        yield f"{label}: {fault_in_words(result)}"
        details = {
            _("The usual cure:"): cure_for(result),
            _("What it answered:"): result.answer or _("nothing"),
            _("Its standard error:"): result.errors or _("nothing"),
            _("The last state:"): result.state or _("nothing"),
        }
        for heading, text in details.items():
            yield f"  {heading}"
            yield from _indented(text)
    if rounds:
        yield ""
        yield _("To watch a round, run: termgames replay FILE")
    for _replay, label, result in rounds:
        ending = f"{_(OUTCOMES[result.outcome])}, {result.cause}"
        yield f"  {label}: {_('Score')} {result.score} ({ending})"


def _as_seen_by(student: Entrant, other: Entrant) -> str:
    if other.name == student.name or other.is_computer:
        return other.name
    return _("a classmate")


def _indented(text: str) -> Iterator[str]:
    return (f"    {line}" for line in text.splitlines())
