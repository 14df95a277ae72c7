"""One round of an arena. It is a job that any process on any computer can run."""

import json
from contextlib import ExitStack, closing
from tempfile import TemporaryDirectory
from typing import NamedTuple, cast

from termgames.arena.entrants import Entrant
from termgames.arena.process import BotProcess, Fault
from termgames.engine import replay_file
from termgames.engine.game import Outcome
from termgames.engine.match import FORFEIT, Match
from termgames.engine.mode import Mode
from termgames.engine.options import Values
from termgames.engine.seating import Skill
from termgames.engine.simulation import RESIGN, Simulation
from termgames.engine.spec import GameSpec
from termgames.player.bot import BotRound, BotSeat


class Terms(NamedTuple):
    """What is the same in every round."""

    game: str
    options: Values
    move_ms: int
    max_turns: int | None
    mode: Mode  # It has only what a round needs, so that it can be sent to another process.

    @classmethod
    def of(cls, spec: GameSpec, options: Values, move_ms: int, max_turns: int | None) -> "Terms":
        mode = spec.mode_of(options)._replace(options=(), course=None, making=None)
        return cls(spec.name, options, move_ms, max_turns, mode)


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
    round = _Round(job)
    with round.processes_running():
        if isinstance(round.simulation.game, Match):
            round.play_match(round.simulation.game)
        else:
            round.play_alone()
    replay = replay_file.as_text(round.simulation.record()) if job.wants_replay else ""
    return round.results(), replay


class _Round:
    """A round, with a process for each seat that a program plays."""

    def __init__(self, job: Job) -> None:
        self._job, terms = job, job.terms
        spec = GameSpec(terms.game, "", "", [terms.mode])
        names = {"names": [each.name for each in job.entrants]} if len(job.entrants) > 1 else {}
        self.simulation = Simulation(spec, {**terms.options, **names}, job.seed)
        self._processes: dict[int, BotProcess] = {}
        self._faults: dict[int, Fault] = {}

    def processes_running(self) -> ExitStack:
        with ExitStack() as stack:
            for seat, entrant in enumerate(self._job.entrants):
                if entrant.command:
                    folder = (
                        stack.enter_context(TemporaryDirectory()) if self._job.brings_files else ""
                    )
                    try:
                        process = BotProcess(entrant.words(folder), self._job.terms.move_ms)
                        self._processes[seat] = stack.enter_context(closing(process))
                    except Fault as fault:
                        self._faults[seat] = fault
            return stack.pop_all()

    def play_alone(self) -> None:
        bot = BotRound(self.simulation, self._job.terms.max_turns)
        while not (self.simulation.over or self._faults):
            line = self._ask(bot)
            if not self._faults:
                bot.answer(line)
                self._note_junk(bot, line)
        if bot.cause:
            self._faults.setdefault(0, Fault(bot.cause))
        self.simulation.act(RESIGN)
        self._finish(bot)

    def play_match(self, game: Match) -> None:
        simulation, max_turns = self.simulation, self._job.terms.max_turns
        bots = [BotSeat(simulation, seat, max_turns) for seat in self._processes]
        for seat, entrant in enumerate(self._job.entrants):
            if not entrant.command:
                simulation.seat_rival(seat, cast(Skill, entrant.name.split()[0]))
        simulation.act("start")
        while not (simulation.over or self._faults):
            move_count = game.move_count
            simulation.advance(game.wake_at or 0)
            if game.move_count != move_count and not simulation.over:
                # All are asked before any is heard, so that none has seen another's action.
                for bot, line in [(bot, self._ask(bot)) for bot in bots if game.can_move(bot.seat)]:
                    self._take(bot, line)
        for seat in self._faults:
            simulation.act(FORFEIT, seat)
        for bot in bots:
            self._finish(bot)

    def results(self) -> list[SeatResult]:
        """A seat with a fault has lost, with no score, even if the fault came after the end."""
        results = []
        for seat, (outcome, score) in enumerate(self.simulation.game.results()):
            if fault := self._faults.get(seat):
                errors = self._processes[seat].errors if seat in self._processes else ""
                results.append(SeatResult("loss", 0, fault.cause, fault.detail, errors))
            else:
                results.append(SeatResult("win" if self._faults else outcome or "loss", score))
        return results

    def _ask(self, bot: BotSeat) -> str:
        try:
            return self._processes[bot.seat].ask(json.dumps(bot.state()))
        except Fault as fault:
            self._faults[bot.seat] = fault
            return ""

    def _take(self, bot: BotSeat, line: str) -> None:
        if line == RESIGN:
            self.simulation.act(FORFEIT, bot.seat)
            return
        bot.take(line)
        self._note_junk(bot, line)
        if bot.is_out_of_turns and not self.simulation.over:
            self._faults.setdefault(bot.seat, Fault("limit"))

    def _note_junk(self, bot: BotSeat, line: str) -> None:
        if bot.has_sent_junk:
            self._faults[bot.seat] = Fault("junk", line[:60])

    def _finish(self, bot: BotSeat) -> None:
        if bot.seat not in self._faults:
            try:
                self._processes[bot.seat].finish(json.dumps(bot.result()))
            except Fault as fault:
                self._faults[bot.seat] = fault
