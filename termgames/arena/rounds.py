"""One round of an arena, as a job that any computer can run, and the journal of those done."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from tempfile import TemporaryDirectory
from typing import NamedTuple

from termgames.arena.entrants import Entrant
from termgames.arena.processes import BotProcess
from termgames.engine import replay_file
from termgames.engine.bot import Bot, Fault, State
from termgames.engine.driver import Computer, Driver, Seat
from termgames.engine.game import Outcome
from termgames.engine.options import Options, Seats
from termgames.engine.simulation import Simulation
from termgames.engine.spec import Checked, Code, GameSpec, Mode
from termgames.errors import BadInput, Failure
from termgames.files import cause_of, write_file
from termgames.i18n import _
from termgames.text import to_ascii


# One round of an arena. It is a job that any process on any computer can run.
class Terms(NamedTuple):
    """What is the same in every round. It has only what can be sent to another process."""

    game: str
    options: Options
    move_ms: int
    max_turns: int | None
    rules: int
    seats: Seats | None
    load_code: Callable[[], Code[Checked]]

    @classmethod
    def of(cls, spec: GameSpec, options: Options, move_ms: int, max_turns: int | None) -> "Terms":
        mode = spec.mode_of(options)
        rest = mode.rules_version, mode.seats, mode.load_code
        return cls(spec.name, options, move_ms, max_turns, *rest)

    def simulation(self, seed: int, names: list[str]) -> Simulation:
        mode = Mode("", "", "", type(self.options), self.load_code, seats=self.seats)
        options = self.options.but({"names": names})
        return Simulation(GameSpec(self.game, "", "", [mode]), options, seed, self.rules)


class Job(NamedTuple):
    terms: Terms
    seed: int
    entrants: tuple[Entrant, ...]  # There is one for each seat.
    brings_files: bool = False  # It runs on a computer that lacks the bots' files.
    wants_replay: bool = False


class SeatResult(NamedTuple):
    outcome: Outcome
    score: int
    fault: str = ""
    detail: str = ""  # This is a junk line, or why it did not start.
    errors: str = ""  # This is the end of its standard error.


def play(job: Job) -> tuple[list[SeatResult], str]:
    """Play a round, and return each seat's result, and the replay if it is wanted."""
    simulation = job.terms.simulation(job.seed, [each.name for each in job.entrants])
    with ExitStack() as stack:
        seats: list[Seat] = [
            _Program(each, job, stack) if each.command else Computer(each.name.split()[0])
            for each in job.entrants
        ]
        Driver(simulation, seats).run()
        programs = [seat for seat in seats if isinstance(seat, _Program)]
        for program in programs:
            program.finish()
        faults = {each.number: fault for each in programs if (fault := each.faulty_result())}
    # A seat with a fault has lost, with no score, even if the fault came after the end.
    results = [
        faults.get(seat) or SeatResult("win" if faults else outcome or "loss", score)
        for seat, (outcome, score) in enumerate(simulation.game.results())
    ]
    return results, replay_file.as_text(simulation.record()) if job.wants_replay else ""


class _Program(Bot):
    """A bot in a process of its own, which ends when the stack does."""

    def __init__(self, entrant: Entrant, job: Job, stack: ExitStack) -> None:
        super().__init__(self._ask_process, job.terms.max_turns, is_strict=True)
        self._process: BotProcess | None = None
        folder = stack.enter_context(TemporaryDirectory()) if job.brings_files else ""
        try:
            process = BotProcess(entrant.words(folder), job.terms.move_ms)
            self._process = stack.enter_context(closing(process))
        except Fault as fault:
            self.fault = fault

    def finish(self) -> None:
        try:
            if self._process and not self.fault:
                self._process.finish(self.result())
        except Fault as fault:
            self.fault = fault

    def faulty_result(self) -> SeatResult | None:
        if not self.fault:
            return None
        errors = self._process.errors if self._process else ""
        return SeatResult("loss", 0, self.fault.cause, self.fault.detail, errors)

    def _ask_process(self, state: State) -> str:
        return self._process.ask(state) if self._process else ""


NAME = "arena.log"


class Journal:
    """A file whose first line names an arena, and whose other lines hold a round each."""

    def __init__(self, folder: str, terms: Terms, seed: int, entrants: Sequence[Entrant]) -> None:
        self._folder, self._path = folder, os.path.join(folder, NAME)
        command = terms.game, terms.rules, terms.options, terms.move_ms, terms.max_turns
        heading = hashlib.sha256(repr((command, seed, entrants)).encode()).hexdigest() + "\n"
        try:
            os.makedirs(folder, exist_ok=True)
            if not os.path.exists(self._path):
                write_file(self._path, heading)
            self._file = open(self._path, "r+b")  # noqa: SIM115
        except OSError as error:
            raise Failure(f"{folder}: {cause_of(error)}") from None
        if self._file.readline() != heading.encode():
            self.close()
            message = _("{folder} holds an arena with other bots or flags: choose another folder")
            raise BadInput(message.format(folder=folder))

    def earlier(self) -> Iterator[list[SeatResult]]:
        """The results of an earlier run. A line that it left unfinished is dropped."""
        while True:
            start, line = self._file.tell(), self._file.readline()
            try:
                results = [SeatResult(*each) for each in json.loads(line[: line.index(b"\n")])]
            except (TypeError, ValueError):
                self._file.truncate(self._file.seek(start))
                return
            yield results

    def add(self, job: Job, results: Sequence[SeatResult], replay: str, number: int) -> None:
        names = "-".join(re.sub(r"\W", "_", to_ascii(each.name)) for each in job.entrants)
        write_file(os.path.join(self._folder, f"{number:05}-{names}-{job.seed}.json"), replay)
        self._file.write(json.dumps(results).encode() + b"\n")
        self._file.flush()

    def close(self) -> None:
        self._file.close()
