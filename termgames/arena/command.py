"""`termgames arena`."""

import json
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing
from itertools import islice, permutations

from tqdm import tqdm

from termgames.arena.bot_command import add_versus
from termgames.arena.entrants import Entrant, entrants_from
from termgames.arena.processes import in_order, local, on_cluster
from termgames.arena.rounds import Job, Journal, SeatResult, Terms, play
from termgames.arena.standings import Row, Standings, faults, table
from termgames.engine.bot import adapter_for
from termgames.engine.options import MAX_TURNS, PLAYERS, RIVALS, SEED, SKILL, Number
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.work import BAR
from termgames.errors import BadInput, Failure
from termgames.i18n import N_, _
from termgames.play.progress import options_from
from termgames.session import Session
from termgames.ui.parser import Flags, Parser, Run
from termgames.ui.streams import print_csv

ARENA_ROUNDS = Number("rounds", "", N_("how many seeds everybody plays"), 10, 1, 10**6)
ARENA_SEED = Number("seed", "", N_("the first seed"), 1, SEED.low, SEED.high)
MOVE_MS = Number("move-ms", "", N_("the time for one answer"), 1000, 1, 3_600_000)
JOBS = Number("jobs", "", N_("rounds at once (default: one for each core)"), 0, 1, 60)


def define_arena(parser: Parser, games: Mapping[str, GameSpec]) -> Run:
    which = parser.add_subparsers(dest="game", metavar=_("GAME"), required=True)
    for spec in games.values():
        arena = which.add_parser(spec.name, help=_(spec.tagline), description=_(spec.tagline))
        help = _('a file, a folder, "NAME=COMMAND", or easy, normal or hard')
        arena.add_argument("bots", nargs="+", metavar="BOT", help=help)
        own = (option for option in spec.options if option not in (PLAYERS, RIVALS, SKILL))
        arena.add_options([*own, ARENA_ROUNDS, ARENA_SEED, MOVE_MS, MAX_TURNS, JOBS])
        add_versus(arena, spec)
        arena.add_argument("--scheduler", metavar=_("ADDRESS"), help=_("run on that Dask cluster"))
        help = _("keep the replays there, and go on from there after a stop")
        arena.add_argument("--out", metavar=_("FOLDER"), help=help)
        arena.add_formats()
    return _arena


def _arena(flags: Flags, session: Session) -> int:
    spec = session.games[flags["game"]]
    if "excel" in flags and "csv" not in flags:
        raise BadInput(_("--excel goes with --csv"))
    options, entrants = options_from(spec, flags, session), entrants_from(flags["bots"])
    is_versus = bool(spec.mode_of(options).seats)
    _check(entrants, is_versus)
    adapter_for(Simulation(spec, options, 0), 0)  # Some modes refuse bots.
    terms = Terms.of(
        spec, options, flags.get(MOVE_MS.name, MOVE_MS.default), flags.get(MAX_TURNS.name)
    )
    standings = Standings([each.name for each in entrants], is_versus)
    try:
        for job, results in _played(terms, entrants, is_versus, flags):
            standings.add(job.seed, [each.name for each in job.entrants], results)
    except BrokenExecutor:
        raise Failure(_("a worker was killed: with --out, the same command goes on")) from None
    for line in faults(standings):
        print(line, file=sys.stderr)
    rows = [row._asdict() for row in standings.rows()]
    if "json" in flags:
        print("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")
    elif "csv" in flags:
        print_csv(Row._fields, rows, for_excel="excel" in flags)
    else:
        print(*table(standings), sep="\n")
    return 0


def _check(entrants: Sequence[Entrant], is_versus: bool) -> None:
    if is_versus and len(entrants) < 2:
        raise BadInput(_("versus needs two bots: add easy, normal or hard"))
    if not (is_versus or all(each.command for each in entrants)):
        raise BadInput(_("easy, normal and hard play only with --mode versus"))


def _played(
    terms: Terms, entrants: Sequence[Entrant], is_versus: bool, flags: Flags
) -> Iterator[tuple[Job, list[SeatResult]]]:
    """Every round with its results, in a fixed order. A pair plays a seed from both seats."""
    first, count = (flags.get(each.name, each.default) for each in (ARENA_SEED, ARENA_ROUNDS))
    address, folder = flags.get("scheduler"), flags.get("out")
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
        workers = min(flags.get(JOBS.name) or _cores(), max(1, total - done))
        pool = stack.enter_context(on_cluster(address) if address else local(workers))
        # With `disable` as None, there is a bar only on a terminal.
        bar = stack.enter_context(
            tqdm(total=total, initial=done, leave=False, delay=0.1, disable=None, bar_format=BAR)
        )
        played = zip(jobs(done), in_order(*pool, play, jobs(done)), strict=True)
        for number, (job, (results, replay)) in enumerate(played, done + 1):
            if journal:
                journal.add(job, results, replay, number)
            bar.update()
            yield job, results


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else min(60, os.cpu_count() or 1)
