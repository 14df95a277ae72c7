"""`termgames mastermind solve`."""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from termgames.errors import BadInput
from termgames.games.mastermind.codes import Code, Turn, answer, shape_of, spell
from termgames.games.mastermind.solver import DEFAULT_STRATEGY, MAX_EXACT_CODES, STRATEGIES, Solver
from termgames.i18n import _
from termgames.rules import Options

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

BAR_WIDTH = 40
QUIET_SECONDS = 0.5  # a run that ends sooner needs no progress bar


def add_arguments(parser: ArgumentParser) -> None:
    target = parser.add_mutually_exclusive_group(required=True)
    target.add_argument(
        "secret", nargs="?", default=None, metavar="SECRET", help=_("a code, such as 1234")
    )
    target.add_argument("--all", action="store_true", help=_("play every secret, and count"))
    parser.add_argument(
        "--strategy",
        choices=STRATEGIES,
        default=DEFAULT_STRATEGY,
        help=_("most-parts: the most groups; knuth: the smallest worst group"),
    )


def run(options: Options, arguments: Namespace) -> None:
    shape = shape_of(options)
    solver = Solver(shape, arguments.strategy, patient=True)
    if arguments.secret is None:
        _solve_all(solver)
        return
    try:
        secret = shape.parse(arguments.secret)
    except BadInput as error:
        raise BadInput(f"SECRET: {error}") from None
    _solve(solver, secret)


def _solve(solver: Solver, secret: Code) -> None:
    turns: list[Turn] = []
    while (not turns or turns[-1].guess != secret) and (advice := solver.advise(turns)):
        turns.append(Turn(advice.guess, answer(secret, advice.guess)))
        note = _(" (from a sample)") if advice.sampled else ""
        print(f"{len(turns)}. {spell(advice.guess)}  {turns[-1].answer}{note}")
    print(_("Solved on guess {count}", count=len(turns)))


def _solve_all(solver: Solver) -> None:
    secrets = len(solver.codes)
    if not solver.exact:
        message = _("this board is too large for --all: {count} secrets, and the limit is {limit}")
        raise BadInput(message.format(count=secrets, limit=MAX_EXACT_CODES))
    histogram = Counter(_with_progress(solver.play_all(), secrets))
    for guesses, count in sorted(histogram.items()):
        bar = "#" * -(-count * BAR_WIDTH // max(histogram.values()))
        print(f"{guesses:2} {count:5} {bar}")
    total = sum(guesses * count for guesses, count in histogram.items())
    message = _("{count} secrets: total {total}, mean {mean:.3f}, worst {worst}")
    print(message.format(count=secrets, total=total, mean=total / secrets, worst=max(histogram)))


def _with_progress(results: Iterator[int], total: int) -> Iterator[int]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield from results
        return
    next_report, line = time.monotonic() + QUIET_SECONDS, ""
    for done, result in enumerate(results, 1):
        if time.monotonic() >= next_report:
            next_report = time.monotonic() + 0.1
            line = f"[{'#' * (done * BAR_WIDTH // total):<{BAR_WIDTH}}] {done * 100 // total}%"
            print(line, end="\r", file=sys.stderr, flush=True)
        yield result
    if line:
        print(" " * len(line), end="\r", file=sys.stderr, flush=True)
