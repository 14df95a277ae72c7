"""`termgames arena`."""

import json
import os
import secrets
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AbstractContextManager
from functools import partial
from hashlib import sha256
from itertools import permutations
from typing import NamedTuple

from tqdm import tqdm

from termgames.arena.entrants import Entrant, entrants_from
from termgames.arena.processes import Limits, build
from termgames.arena.reports import OutFolder
from termgames.arena.rounds import Played, Terms, play
from termgames.arena.standings import Row, Standings, faults, table
from termgames.arena.workers import Workers, local, on_cluster
from termgames.engine.driver import adapter_for
from termgames.engine.options import MAX_TURNS, PLAYERS, RIVALS, SEED, SKILL, Number
from termgames.engine.simulation import Simulation
from termgames.engine.work import TQDM_FORMAT, with_progress
from termgames.errors import BadInput, Failure
from termgames.i18n import N_, _
from termgames.play.progress import options_from
from termgames.session import Session
from termgames.ui import flags
from termgames.ui.flags import Offer, TableCommand, added_by_define, operands, switch
from termgames.ui.parser import Parser
from termgames.ui.streams import print_csv

ARENA_ROUNDS = Number("rounds", "", N_("how many seeds everybody plays"), 10, 1, 10**6)
ARENA_SEED = Number("seed", "", N_("the first seed (default: a fresh one)"), 0, SEED.low, SEED.high)
MOVE_MS = Number("move-ms", "", N_("the CPU time for one answer"), 1000, 1, 3_600_000)
MEMORY_MB = Number("memory-mb", "", N_("the memory for one bot"), 512, 32, 10**6)
JOBS = Number("jobs", "", N_("rounds at once (default: one for each core)"), 0, 1, 60)


class ArenaCommand(TableCommand):
    game = added_by_define("")
    bots = operands(
        "BOT", N_('a file, a class as a folder or a zip, "NAME=COMMAND", or easy, normal or hard')
    )
    unconfined = switch(N_("run the bots with your own rights"))
    scheduler = flags.text(N_("ADDRESS"), N_("run on that Dask cluster"))
    out = flags.text(
        N_("FOLDER"), N_("keep reports and replays there, and play only what it lacks")
    )

    @classmethod
    def define(cls, parser: Parser, offer: Offer) -> None:
        which = parser.add_subparsers(dest="game", metavar=_("GAME"), required=True)
        for spec in offer.games.values():
            own = which.add_parser(spec.name, help=_(spec.tagline), description=_(spec.tagline))
            own.add_options(each for each in spec.options if each not in (PLAYERS, RIVALS, SKILL))
            own.add_options([ARENA_ROUNDS, ARENA_SEED, MOVE_MS, MEMORY_MB, MAX_TURNS, JOBS])
            super().define(own, offer)

    def run(self, session: Session) -> int:
        self.check_format()
        spec = session.games[self.game]
        options = options_from(spec, self.choices(spec.options), session)
        entrants = entrants_from(self.bots)
        mode = spec.mode_of(options)
        _check(entrants, is_versus=bool(mode.seats))
        trial = with_progress(Simulation.starting(spec, options, 0))
        adapter_for(trial, 0)  # Some modes refuse bots.
        limits = Limits(self.value(MOVE_MS), self.value(MEMORY_MB), is_confined=not self.unconfined)
        terms = Terms.of(spec, options, limits, self.choice(MAX_TURNS))
        try:
            with self._workers(entrants) as workers:
                standings = self._compete(workers, terms, entrants, _(spec.title))
        except BrokenExecutor:
            raise Failure(_("a worker was killed: with --out, the same command goes on")) from None
        self._print(standings, mode.winnable)
        return 0

    def _workers(self, entrants: Sequence[Entrant]) -> AbstractContextManager[Workers]:
        tools = {tool: each.name for each in entrants for tool in each.tools}
        if self.scheduler is not None:
            return on_cluster(self.scheduler, tools, not self.unconfined)
        return local(self.choice(JOBS) or _cores(), tools, not self.unconfined)

    def _compete(
        self, workers: Workers, terms: Terms, entrants: list[Entrant], title: str
    ) -> Standings:
        seed, out = self._seed_and_folder(terms)
        seeds = [(seed + number) % (SEED.high + 1) for number in range(self.value(ARENA_ROUNDS))]
        digests = {each.name: each.digest for each in entrants}
        built = {each.name: each for each in _built(workers, entrants, terms.limits)}
        is_versus = bool(terms.seats)
        standings = Standings({name: each.note for name, each in built.items()}, is_versus)
        playing = [each for each in built.values() if not each.note]
        _play(workers, terms, partial(_rounds, seeds, playing, digests, is_versus), standings, out)
        for line in faults(standings):
            print(line, file=sys.stderr)
        if out:
            for row in standings.rows():
                entrant = built[row.name]
                if entrant.command or entrant.note:
                    out.write_report(entrant, row, title)
        return standings

    def _seed_and_folder(self, terms: Terms) -> tuple[int, OutFolder | None]:
        """The first seed is the one that was given, or the folder's, or else a fresh one."""
        given = self.choice(ARENA_SEED)
        # A fresh seed is too large to guess, and leaves room for the seeds that follow it.
        if given is None:
            seed = SEED.high // 2 + secrets.randbelow(SEED.high // 4)
        else:
            seed = given
        out = None
        if self.out is not None:
            out = OutFolder(self.out, terms, seed, given is not None)
            seed = out.seed
        if given is None:
            print(_("Seed {seed}", seed=seed), file=sys.stderr)
        return seed, out

    def _print(self, standings: Standings, is_winnable: bool) -> None:
        rows = [row._asdict() for row in standings.rows()]
        if self.json:
            print("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")
        elif self.csv:
            print_csv(Row._fields, rows, for_excel=self.excel)
        else:
            print(*table(standings, is_winnable), sep="\n")


def _check(entrants: Sequence[Entrant], is_versus: bool) -> None:
    if is_versus and len(entrants) < 2:
        raise BadInput(_("versus needs two bots: add easy, normal or hard"))
    if not (is_versus or all(each.command or each.note for each in entrants)):
        raise BadInput(_("easy, normal and hard play only with --mode versus"))


def _built(workers: Workers, entrants: Sequence[Entrant], limits: Limits) -> list[Entrant]:
    building = {e.name: workers.executor.submit(build, e, limits) for e in entrants if e.build}
    return [building[each.name].result() if each.build else each for each in entrants]


class _Round(NamedTuple):
    seed: int
    seats: tuple[Entrant, ...]
    key: str  # The key changes with any file of the round's bots.
    replay: str  # Each bot's own folder has the replay under this name.


def _rounds(
    seeds: Sequence[int], entrants: Sequence[Entrant], digests: Mapping[str, str], is_versus: bool
) -> Iterator[_Round]:
    """Every round, in a fixed order. A pair plays each seed from both seats."""
    for number, seed in enumerate(seeds, 1):
        for seats in permutations(entrants, 2 if is_versus else 1):
            names = [each.name for each in seats]
            key = f"{seed} {names} {''.join(digests[name][:24] for name in names)}"
            # A hash tells a student's matches on one seed apart, and does not name the classmate.
            match = f"-{sha256(repr((seed, names)).encode()).hexdigest()[:8]}" * is_versus
            yield _Round(seed, seats, key, f"round-{number}{match}.json")


def _play(
    workers: Workers,
    terms: Terms,
    rounds: Callable[[], Iterator[_Round]],
    standings: Standings,
    out: OutFolder | None,
) -> None:
    """Play the rounds that the journal lacks, and add them all to the table."""
    shared: dict[str, Entrant] = {}

    def submit(round: _Round, executor: Executor) -> Future[Played]:
        for each in (each for each in round.seats if each.name not in shared):
            shared[each.name] = workers.share(each)
        return executor.submit(play, terms, round.seed, *(shared[e.name] for e in round.seats))

    lacking = (each for each in rounds() if not (out and out.earlier(each.key)))
    new = workers.in_order(partial(submit, round) for round in lacking)
    total = sum(1 for _round in rounds())
    # With `disable` as None, there is a bar only on a terminal.
    for round in tqdm(
        rounds(), total=total, leave=False, delay=0.1, disable=None, bar_format=TQDM_FORMAT
    ):
        if not (results := out.earlier(round.key) if out else None):
            played = next(new)
            results = played.results
            if out:
                out.keep(round.key, round.seats, played, round.replay)
        standings.add(round.seed, [each.name for each in round.seats], results)
        if out:
            out.note(round.seats, results, round.replay)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(60, os.cpu_count() or 1)
