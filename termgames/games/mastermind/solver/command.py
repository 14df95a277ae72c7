"""`termgames mastermind solve`."""

from termgames.engine.work import finish, with_progress
from termgames.errors import BadInput
from termgames.games.mastermind.codes import Code, Turn, answer, shape_of, spell
from termgames.games.mastermind.options import SolveOptions
from termgames.games.mastermind.solver.greedy import MAX_EXACT_CODES, Solver
from termgames.games.mastermind.solver.perfect import PerfectSolver
from termgames.i18n import _, ngettext

BAR_WIDTH = 40


def run(options: SolveOptions, code: str | None) -> None:
    shape = shape_of(options)
    if (code is None) != options.all:
        raise BadInput(_("either SECRET or --all is required, and not both"))
    try:
        secret = None if code is None else shape.parse(code)
    except BadInput as error:
        raise BadInput(f"{_('SECRET')}: {error}") from None
    is_perfect = options.strategy == "optimal"
    solver = PerfectSolver(shape) if is_perfect else Solver(shape, options.strategy, patient=True)
    if secret:
        _solve(solver, secret, options.explain)
    else:
        _solve_all(solver)


def _solve(solver: Solver, secret: Code, explain: bool) -> None:
    turns: list[Turn] = []
    while (not turns or turns[-1].guess != secret) and (
        suggestion := with_progress(solver.suggesting(turns))
    ):
        turns.append(Turn(suggestion.guess, answer(secret, suggestion.guess)))
        note = _(" (from a sample)") if suggestion.sampled else ""
        if explain:
            left = len(finish(solver.narrowing(turns)))
            note += "  " + ngettext("{count} secret remains", "{count} secrets remain", left)
        print(f"{len(turns)}. {spell(suggestion.guess)}  {turns[-1].answer}{note}")
    print(_("Solved on guess {count}", count=len(turns)))


def _solve_all(solver: Solver) -> None:
    secrets = len(solver.codes)
    if not solver.exact:
        message = _("this board is too large for --all: {count} secrets, and the limit is {limit}")
        raise BadInput(message.format(count=secrets, limit=MAX_EXACT_CODES))
    histogram = with_progress(solver.playing_all())
    for guesses, count in sorted(histogram.items()):
        bar = "#" * -(-count * BAR_WIDTH // max(histogram.values()))
        print(f"{guesses:2} {count:5} {bar}")
    total = sum(guesses * count for guesses, count in histogram.items())
    message = _("{count} secrets: total {total}, mean {mean:.3f}, worst {worst}")
    print(message.format(count=secrets, total=total, mean=total / secrets, worst=max(histogram)))
