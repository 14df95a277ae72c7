"""`termgames arena`."""

import json
import os
import secrets
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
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
from termgames.engine.spec import GameSpec
from termgames.engine.work import BAR, with_progress
from termgames.errors import BadInput, Failure
from termgames.i18n import N_, _
from termgames.play.progress import options_from
from termgames.session import Session
from termgames.ui.parser import Flags, Parser, Run
from termgames.ui.streams import print_csv

ARENA_ROUNDS = Number("rounds", "", N_("how many seeds everybody plays"), 10, 1, 10**6)
ARENA_SEED = Number("seed", "", N_("the first seed (default: a fresh one)"), 0, SEED.low, SEED.high)
MOVE_MS = Number("move-ms", "", N_("the CPU time for one answer"), 1000, 1, 3_600_000)
MEMORY_MB = Number("memory-mb", "", N_("the memory for one bot"), 512, 32, 10**6)
JOBS = Number("jobs", "", N_("rounds at once (default: one for each core)"), 0, 1, 60)


def define_arena(parser: Parser, games: Mapping[str, GameSpec]) -> Run:
    which = parser.add_subparsers(dest="game", metavar=_("GAME"), required=True)
    for spec in games.values():
        arena = which.add_parser(spec.name, help=_(spec.tagline), description=_(spec.tagline))
        help = _('a file, a class as a folder or a zip, "NAME=COMMAND", or easy, normal or hard')
        arena.add_argument("bots", nargs="+", metavar="BOT", help=help)
        own = (option for option in spec.options if option not in (PLAYERS, RIVALS, SKILL))
        arena.add_options([*own, ARENA_ROUNDS, ARENA_SEED, MOVE_MS, MEMORY_MB, MAX_TURNS, JOBS])
        help = _("run the bots with your own rights")
        arena.add_argument("--unconfined", action="store_true", help=help)
        arena.add_argument("--scheduler", metavar=_("ADDRESS"), help=_("run on that Dask cluster"))
        help = _("keep reports and replays there, and play only what it lacks")
        arena.add_argument("--out", metavar=_("FOLDER"), help=help)
        arena.add_formats()
    return _arena


def _arena(flags: Flags, session: Session) -> int:
    spec = session.games[flags["game"]]
    if "excel" in flags and "csv" not in flags:
        raise BadInput(_("--excel goes with --csv"))
    options = options_from(spec, flags, session)
    entrants = entrants_from(flags["bots"])
    is_versus = bool(spec.mode_of(options).seats)
    _check(entrants, is_versus)
    trial = with_progress(Simulation.starting(spec, options, 0))
    adapter_for(trial, 0)  # Some modes refuse bots.
    move_ms, memory_mb = (flags.get(each.name, each.default) for each in (MOVE_MS, MEMORY_MB))
    limits = Limits(move_ms, memory_mb, is_confined="unconfined" not in flags)
    terms = Terms.of(spec, options, limits, flags.get(MAX_TURNS.name))
    tools = {tool: each.name for each in entrants for tool in each.tools}
    try:
        with (
            on_cluster(flags["scheduler"], tools, limits.is_confined)
            if "scheduler" in flags
            else local(flags.get(JOBS.name) or _cores(), tools, limits.is_confined)
        ) as workers:
            seed = flags.get("seed", SEED.high // 2 + secrets.randbelow(SEED.high // 4))
            out = OutFolder(flags["out"], terms, seed, "seed" in flags) if "out" in flags else None
            seed = out.seed if out else seed
            if "seed" not in flags:
                print(_("Seed {seed}", seed=seed), file=sys.stderr)
            count = flags.get(ARENA_ROUNDS.name, ARENA_ROUNDS.default)
            seeds = [(seed + number) % (SEED.high + 1) for number in range(count)]
            digests = {each.name: each.digest for each in entrants}
            entrants = _built(workers, entrants, limits)
            standings = Standings({each.name: each.note for each in entrants}, is_versus)
            playing = [each for each in entrants if not each.note]
            rounds = partial(_rounds, seeds, playing, digests, is_versus)
            _play(workers, terms, rounds, standings, out)
    except BrokenExecutor:
        raise Failure(_("a worker was killed: with --out, the same command goes on")) from None
    for line in faults(standings):
        print(line, file=sys.stderr)
    for row in standings.rows() if out else ():
        entrant = next(each for each in entrants if each.name == row.name)
        if out and (entrant.command or entrant.note):
            out.write_report(entrant, row, _(spec.title))
    rows = [row._asdict() for row in standings.rows()]
    if "json" in flags:
        print("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")
    elif "csv" in flags:
        print_csv(Row._fields, rows, for_excel="excel" in flags)
    else:
        print(*table(standings, spec.mode_of(options).winnable), sep="\n")
    return 0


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
    key: str  # It changes with any file of its bots.
    replay: str  # This is the name of its replay in each of its bots' own folders.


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
    for round in tqdm(rounds(), total=total, leave=False, delay=0.1, disable=None, bar_format=BAR):
        if not (results := out.earlier(round.key) if out else None):
            results = (played := next(new)).results
            if out:
                out.keep(round.key, round.seats, played, round.replay)
        standings.add(round.seed, [each.name for each in round.seats], results)
        if out:
            out.note(round.seats, results, round.replay)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else min(60, os.cpu_count() or 1)
