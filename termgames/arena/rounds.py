"""One round of an arena. It is a job that any process on any computer can run."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from termgames import __version__
from termgames.arena.entrants import Entrant
from termgames.arena.processes import MAX_ERRORS, BotProcess, Limits, build, check_computer
from termgames.engine.adapter import State
from termgames.engine.bot import Bot, Fault
from termgames.engine.driver import Computer, Driver, Seat
from termgames.engine.game import Outcome
from termgames.engine.options import MAX_SEAT_NAME, Options, Seats
from termgames.engine.record import Record
from termgames.engine.replay_file import Remark
from termgames.engine.simulation import Simulation
from termgames.engine.spec import Code, GameSpec, Mode
from termgames.errors import Failure
from termgames.i18n import _

MAX_REMARKS = 2000  # A replay keeps the standard error of this many moves, the last ones.
MAX_REMARK = 300
TRIAL_TURNS = 3


class Terms(NamedTuple):
    """What is the same in every round. It has only what can be sent to another process."""

    game: str
    options: Options
    limits: Limits
    max_turns: int | None
    rules: int
    seats: Seats | None
    load_code: Callable[[], Code[Options]]
    version: str = __version__

    @classmethod
    def of(cls, spec: GameSpec, options: Options, limits: Limits, max_turns: int | None) -> Terms:
        mode = spec.mode_of(options)
        rest = mode.rules_version, mode.seats, mode.load_code
        return cls(spec.name, options, limits, max_turns, *rest)

    def simulation(self, seed: int, names: list[str]) -> Simulation:
        mode = Mode(
            "",
            "",
            "",
            type(self.options),
            self.load_code,
            rules_version=self.rules,
            seats=self.seats,
        )
        options = self.options
        if self.seats:
            options = options.but({"names": [name[:MAX_SEAT_NAME] for name in names]})
        return Simulation(GameSpec(self.game, "", "", [mode]), options, seed, self.rules)


class SeatResult(NamedTuple):
    outcome: Outcome
    score: int
    cause: str = ""  # One fixed word says what ended the round.
    fault: str = ""
    answer: str = ""  # At a fault, this is what the bot answered, or why it did not start.
    errors: str = ""  # A fault also keeps the end of the bot's standard error.
    state: str = ""  # A fault also keeps the last state that the bot was sent.
    answers: int = 0  # Up to its fault, the bot had printed this many lines.
    was_waiting: bool = False  # Its time ran out while it used no CPU.


class Played(NamedTuple):
    results: list[SeatResult]
    record: Record
    remarks: list[Remark]


def play(terms: Terms, seed: int, *entrants: Entrant) -> Played:
    """Play a round, with one entrant in each seat. Raises Failure if this computer is unfit."""
    if terms.version != __version__:
        raise Failure(
            _("{place} needs termgames {version}", place=_("a worker"), version=terms.version)
        )
    check_computer({}, terms.limits.is_confined)
    simulation = terms.simulation(seed, [each.name for each in entrants])
    with ExitStack() as stack:
        seats = [_seat_for(each, terms, stack) for each in entrants]
        driver = Driver(simulation, seats)
        driver.run()
        results = [
            SeatResult(outcome or "loss", score, driver.cause(seat))
            for seat, (outcome, score) in enumerate(simulation.game.results())
        ]
        programs = [seat for seat in seats if isinstance(seat, _Program)]
        for program in programs:
            results[program.number] = program.finish(results[program.number])
    remarks = sorted(remark for program in programs for remark in program.remarks)
    return Played(results, simulation.record(), remarks)


def trial(terms: Terms, skeleton: Entrant) -> str:
    """Build a skeleton, and play a few moves. Returns what went wrong, if anything did."""
    limits = terms.limits._replace(move_ms=max(terms.limits.move_ms, Limits().move_ms))
    if skeleton.build:
        skeleton = build(skeleton, limits)
        if not skeleton.command:
            return skeleton.errors or "?"
    seats = [skeleton] * (2 if terms.seats else 1)
    for result in play(terms._replace(limits=limits, max_turns=TRIAL_TURNS), 0, *seats).results:
        if result.fault:
            return result.errors or result.answer or result.fault
    return ""


def _seat_for(entrant: Entrant, terms: Terms, stack: ExitStack) -> Seat:
    if entrant.command:
        return _Program(entrant, terms, stack)
    skill = entrant.name.split()[0]  # A second rival of one skill has a number after it.
    return Computer(skill)


class _Program(Bot):
    """A bot in a process of its own, which ends when the stack does."""

    def __init__(self, entrant: Entrant, terms: Terms, stack: ExitStack) -> None:
        super().__init__(self._ask_process, terms.max_turns, is_strict=True)
        self.remarks: deque[Remark] = deque(maxlen=MAX_REMARKS)
        self._process: BotProcess | None = None
        self._last_state: State = {}
        self._errors = ""
        self._answers = 0
        try:
            self._process = stack.enter_context(BotProcess(entrant, terms.limits))
        except Fault as fault:
            self.fault = fault

    def move(self) -> None:
        if self.fault and self.fault.cause == "limit" and self.driver.final.mode.seats:
            self.driver.given_up[self.number] = "limit"
            self.driver.adjourn()
        super().move()

    def finish(self, result: SeatResult) -> SeatResult:
        """Let it end. A fault has lost the round with no score, but the limit of turns is none."""
        fault = self.fault
        if fault and fault.cause != "limit":
            state = json.dumps(self._last_state) if self._last_state else ""
            return SeatResult(
                outcome="loss",
                score=0,
                cause=fault.cause,
                fault=fault.cause,
                answer=fault.detail,
                errors=self._errors,
                state=state,
                answers=self._answers,
                was_waiting=bool(self._process and self._process.was_waiting),
            )
        if self._process:
            self._process.finish(self.result())
        return result

    def _ask_process(self, state: State) -> str:
        if not self._process:
            return ""
        self._last_state = state
        try:
            line = self._process.ask(state)
        finally:
            if errors := self._process.take_errors():
                self._errors = (self._errors + errors)[-MAX_ERRORS:]
                now = self.driver.final.now
                self.remarks.append(Remark(now, self.number, errors.strip()[-MAX_REMARK:]))
        self._answers += 1
        return line
