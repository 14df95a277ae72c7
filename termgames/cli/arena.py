"""`termgames arena`."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing
from itertools import islice, permutations

from termgames.arena import executors, report
from termgames.arena.entrants import Entrant, entrants_from
from termgames.arena.journal import Journal
from termgames.arena.rounds import Job, SeatResult, Terms, play
from termgames.arena.standings import Row, Standings
from termgames.cli.csv_output import print_csv
from termgames.cli.flags import options_from
from termgames.cli.grammar import ARENA_ROUNDS, ARENA_SEED, JOBS, MOVE_MS
from termgames.engine.options import MAX_TURNS, SEED, Values
from termgames.engine.progress_bar import progress_bar
from termgames.engine.simulation import Simulation
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.player.session import Session


def run(arguments: Namespace, session: Session) -> int:
    spec, given = session.games[arguments.game], vars(arguments)
    if "excel" in given and "csv" not in given:
        raise BadInput(_("--excel goes with --csv"))
    options, entrants = options_from(spec, given, session), entrants_from(arguments.bots)
    is_versus = bool(spec.mode_of(options).seats)
    _check(entrants, is_versus)
    spec.mode_of(options).bot(Simulation(spec, options, 0).game, 0)  # Some modes refuse bots.
    terms = Terms.of(
        spec, options, given.get(MOVE_MS.name, MOVE_MS.default), given.get(MAX_TURNS.name)
    )
    standings = Standings([each.name for each in entrants], is_versus)
    try:
        for job, results in _played(terms, entrants, is_versus, given):
            standings.add(job.seed, [each.name for each in job.entrants], results)
    except BrokenExecutor:
        raise Failure(_("a worker was killed: with --out, the same command goes on")) from None
    for line in report.faults(standings):
        print(line, file=sys.stderr)
    rows = [row._asdict() for row in standings.rows()]
    if "json" in given:
        print("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")
    elif "csv" in given:
        print_csv(Row._fields, rows, for_excel="excel" in given)
    else:
        print(*report.table(standings), sep="\n")
    return 0


def _check(entrants: Sequence[Entrant], is_versus: bool) -> None:
    if is_versus and len(entrants) < 2:
        raise BadInput(_("versus needs two bots: add easy, normal or hard"))
    if not (is_versus or all(each.command for each in entrants)):
        raise BadInput(_("easy, normal and hard play only with --mode versus"))


def _played(
    terms: Terms, entrants: Sequence[Entrant], is_versus: bool, given: Values
) -> Iterator[tuple[Job, list[SeatResult]]]:
    """Every round with its results, in a fixed order. A pair plays a seed from both seats."""
    first, count = (given.get(each.name, each.default) for each in (ARENA_SEED, ARENA_ROUNDS))
    address, folder = given.get("scheduler"), given.get("out")
    # This computer's workers find the files where they are.
    light = entrants if address else [each._replace(files=()) for each in entrants]
    seatings = list(permutations(light, 2 if is_versus else 1))

    def jobs(skip: int = 0) -> Iterator[Job]:
        seeds = (seed % (SEED.high + 1) for seed in range(first, first + count))
        every = (
            Job(terms, seed, seats, bool(address), bool(folder))
            for seed in seeds
            for seats in seatings
        )
        return islice(every, skip, None)

    with ExitStack() as stack:
        journal = folder and stack.enter_context(closing(Journal(folder, terms, first, entrants)))
        done, total = 0, count * len(seatings)
        for earlier in zip(jobs(), journal.earlier() if journal else (), strict=False):
            done += 1
            yield earlier
        workers = min(given.get(JOBS.name) or _cores(), max(1, total - done))
        pool = stack.enter_context(
            executors.on_cluster(address) if address else executors.local(workers)
        )
        show = stack.enter_context(progress_bar())
        played = zip(jobs(done), executors.in_order(*pool, play, jobs(done)), strict=True)
        for number, (job, (results, replay)) in enumerate(played, done + 1):
            if journal:
                journal.add(job, results, replay, number)
            show((number - done) / (total - done))
            yield job, results


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else min(60, os.cpu_count() or 1)
