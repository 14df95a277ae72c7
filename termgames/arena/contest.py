"""Playing an arena's rounds: which there are, on which seeds, and which need playing."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from hashlib import sha256
from itertools import permutations
from typing import NamedTuple

from tqdm import tqdm

from termgames.arena.entrants import Entrant, skeleton_entrant
from termgames.arena.journal import Journal
from termgames.arena.processes import build
from termgames.arena.reports import Reports
from termgames.arena.rounds import Played, SeatResult, Terms, play, trial
from termgames.arena.standings import Standings
from termgames.arena.workers import Workers
from termgames.engine.options import SEED
from termgames.engine.work import TQDM_FORMAT
from termgames.errors import Failure
from termgames.i18n import _
from termgames.text import fit


class Out(NamedTuple):
    """The folder of --out."""

    journal: Journal
    reports: Reports


class _Round(NamedTuple):
    number: int
    seed: int
    seats: tuple[Entrant, ...]
    key: str
    version: str
    replay: str  # Each bot's own folder has the replay under this name.


def try_languages(workers: Workers, terms: Terms, entrants: Sequence[Entrant]) -> None:
    """Raise Failure unless the skeleton of each language in use runs on every worker."""
    for language in sorted({language for each in entrants for language in each.languages}):
        if not (skeleton := skeleton_entrant(terms.game, language)):
            continue
        for place, errors in workers.on_each(partial(trial, terms, skeleton)).items():
            if errors:
                message = _(
                    "even the {language} skeleton fails here, so nobody is graded: put the real "
                    "program first on PATH, and no shim, or install it again ({error})"
                )
                cause = message.format(language=skeleton.name, error=_first_error(errors))
                raise Failure(f"{place}: {cause}" if place else cause)


def built(workers: Workers, terms: Terms, entrants: Sequence[Entrant]) -> list[Entrant]:
    """The entrants, each with what its build has made, or with why it has failed."""
    jobs = {e.name: workers.executor.submit(build, e, terms.limits) for e in entrants if e.build}
    ready = []
    for entrant in entrants:
        if entrant.build:
            entrant = jobs[entrant.name].result()
            if not entrant.command:
                error = _first_error(entrant.errors) or _("it is over a limit")
                entrant = entrant._replace(problem=_("it does not build: {error}", error=error))
        ready.append(entrant)
    return ready


def _first_error(errors: str) -> str:
    named = (line for line in errors.splitlines() if "error" in line.lower())
    return fit(" ".join(next(named, errors).split()), 160)


class Contest:
    def __init__(
        self,
        terms: Terms,
        entrants: Sequence[Entrant],
        digests: Mapping[str, str],
        seeds: Mapping[str, int],
        count: int,
    ) -> None:
        """Each bot plays `count` seeds from its own first one. `seeds` has the latest deal last."""
        self._terms = terms
        self._entrants = [each for each in entrants if not each.problem]
        self._digests = digests
        self._seeds = seeds
        self._dealt = {name: order for order, name in enumerate(seeds)}
        self._count = count

    def play(self, workers: Workers, standings: Standings, out: Out | None) -> None:
        """Play the rounds that the journal lacks, and add them all to the table."""
        shared: dict[str, Entrant] = {}

        def submit(round: _Round, executor: Executor) -> Future[Played]:
            for each in round.seats:
                if each.name not in shared:
                    shared[each.name] = workers.share(each)
            seats = [shared[each.name] for each in round.seats]
            return executor.submit(play, self._terms, round.seed, *seats)

        def earlier(round: _Round) -> list[SeatResult] | None:
            return out.journal.earlier(round.key, round.version) if out else None

        lacking = (round for round in self._rounds() if not earlier(round))
        new = workers.in_order(partial(submit, round) for round in lacking)
        total = sum(1 for _round in self._rounds())
        # With `disable` as None, there is a bar only on a terminal.
        bar = partial(tqdm, leave=False, delay=0.1, disable=None, bar_format=TQDM_FORMAT)
        for round in bar(self._rounds(), total=total):
            if not (results := earlier(round)):
                played = next(new)
                results = played.results
                if out:
                    out.reports.write_replays(round.seats, played, round.replay)
                    out.journal.keep(round.key, round.version, results)
            standings.add(round.number, round.seed, [each.name for each in round.seats], results)
            if out:
                out.reports.add(round.seats, results, round.replay)

    def _rounds(self) -> Iterator[_Round]:
        """Every round, in a fixed order. A pair plays each seed from both seats."""
        is_versus = bool(self._terms.seats)
        for number in range(1, self._count + 1):
            for seats in permutations(self._entrants, 2 if is_versus else 1):
                names = [each.name for each in seats]
                newest = max(names, key=self._dealt.__getitem__)
                seed = (self._seeds[newest] + number - 1) % (SEED.high + 1)
                version = " ".join([str(seed), *(self._digests[name] for name in names)])
                replay = f"round-{number}"
                if is_versus:  # A hash tells a student's matches apart, and names no classmate.
                    replay += f"-{sha256(repr((seed, names)).encode()).hexdigest()[:8]}"
                yield _Round(number, seed, seats, f"{number} {names}", version, f"{replay}.json")
