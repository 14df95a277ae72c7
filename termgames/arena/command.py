"""`termgames arena`."""

import json
import os
import secrets
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager, ExitStack

from termgames.arena.contest import Contest, Out, built, try_languages
from termgames.arena.entrants import Entrant, named_apart, read_field, skeleton_entrant
from termgames.arena.gradebook import Gradebook, read_gradebook
from termgames.arena.journal import journal_in
from termgames.arena.processes import Limits
from termgames.arena.reports import Reports
from termgames.arena.rounds import Terms
from termgames.arena.scales import HOMEWORK, Scale, parse_scale
from termgames.arena.skeletons import LANGUAGES
from termgames.arena.standings import Row, Standings
from termgames.arena.table import faults, table
from termgames.arena.workers import Workers, local, on_cluster
from termgames.engine.driver import adapter_for
from termgames.engine.options import MAX_TURNS, PLAYERS, RIVALS, SEED, SKILL, Number, Options
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.work import with_progress
from termgames.errors import BadInput, Failure
from termgames.i18n import N_, _
from termgames.play.progress import options_from
from termgames.session import Session
from termgames.ui import flags
from termgames.ui.flags import Offer, TableCommand, added_by_define, operands, switch
from termgames.ui.parser import Parser
from termgames.ui.streams import print_csv, tell

ARENA_ROUNDS = Number("rounds", "", N_("how many seeds everybody plays"), 10, 1, 10**6)
ARENA_SEED = Number("seed", "", N_("the first seed (default: a fresh one)"), 0, SEED.low, SEED.high)
MOVE_MS = Number("move-ms", "", N_("the CPU time for one answer"), 1000, 1, 3_600_000)
MEMORY_MB = Number("memory-mb", "", N_("the memory for one bot"), 512, 32, 10**6)
JOBS = Number("jobs", "", N_("rounds at once (default: one for each core)"), 0, 1, 60)


class ArenaCommand(TableCommand):
    game = added_by_define("")
    bots = operands(
        "BOT", N_('a file, a project or a class, "NAME=COMMAND", or easy, normal or hard')
    )
    unconfined = switch(N_("run the bots with your own rights"))
    scheduler = flags.text(N_("ADDRESS"), N_("run on that Dask cluster"))
    out = flags.text(
        N_("FOLDER"), N_("keep reports and replays there, and play only what it lacks")
    )
    scale = flags.text(N_("SCORE:MARK,..."), N_("the marks, in place of the published scale"))
    gradebook = flags.text(N_("FILE"), N_("fill in that sheet from Canvas or Moodle"))
    column = flags.text(N_("HEADING"), N_("the gradebook's column for the marks"))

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
        adapter_for(with_progress(Simulation.starting(spec, options, 0)), 0)  # Some refuse bots.
        limits = Limits(self.value(MOVE_MS), self.value(MEMORY_MB), is_confined=not self.unconfined)
        terms = Terms.of(spec, options, limits, self.choice(MAX_TURNS))
        scale = self._scale(spec, options, session)
        gradebook = self._gradebook(spec, scale)
        entrants = self._entrants(terms, gradebook)
        try:
            with self._workers(entrants) as workers, ExitStack() as stack:
                try_languages(workers, terms, entrants)
                seed = self._first_seed()
                out = self._open_folder(terms, seed, stack)
                digests = {each.name: each.digest for each in entrants if not each.problem}
                seeds = self._deal(digests, seed, out)
                entrants = built(workers, terms, entrants)
                standings = Standings(entrants, bool(terms.seats), scale)
                contest = Contest(terms, entrants, digests, seeds, self.value(ARENA_ROUNDS))
                contest.play(workers, standings, out)
                tell(faults(standings))
                if out:
                    self._write_results(out.reports, standings, entrants, spec, gradebook)
        except BrokenExecutor:
            raise Failure(_("a worker was killed: with --out, the same command goes on")) from None
        self._print(standings, spec, options, scale)
        return 0

    def _scale(self, spec: GameSpec, options: Options, session: Session) -> Scale | None:
        """The scale that was given, or else the published one, which is for the usual options."""
        if spec.mode_of(options).seats:
            if self.scale is not None:
                raise BadInput(_("--scale has no effect: versus gives a rating, and no mark"))
            return None
        if self.scale is not None:
            return parse_scale(self.scale)
        is_usual = dict(options) == dict(spec.load({}, session.library))
        if is_usual and spec.name in HOMEWORK:
            return HOMEWORK[spec.name].scale_for(self.choice(MAX_TURNS))
        return None

    def _gradebook(self, spec: GameSpec, scale: Scale | None) -> Gradebook | None:
        if self.gradebook is None:
            if self.column is not None:
                raise BadInput(_("--column goes with --gradebook"))
            return None
        if self.out is None:
            raise BadInput(_("--gradebook needs --out FOLDER"))
        if scale is None:
            raise BadInput(_("--gradebook needs marks: play alone, with --scale or no game flags"))
        return read_gradebook(self.gradebook, self.column, usual_title=f"{spec.title} bot")

    def _entrants(self, terms: Terms, gradebook: Gradebook | None) -> list[Entrant]:
        entrants, remarks = read_field(self.bots)
        if terms.seats and len(entrants) < 2:
            raise BadInput(_("versus needs two bots: add easy, normal or hard"))
        if not terms.seats and any(each.is_computer for each in entrants):
            raise BadInput(_("easy, normal and hard play only with --mode versus"))
        if gradebook:
            entrants = named_apart(gradebook.matched(entrants))
            remarks += gradebook.remarks
        tell(remarks)
        return _with_skeletons_noted(entrants, terms.game)

    def _workers(self, entrants: Sequence[Entrant]) -> AbstractContextManager[Workers]:
        tools = {tool: each.name for each in entrants for tool in each.tools}
        if self.scheduler is not None:
            return on_cluster(self.scheduler, tools, not self.unconfined)
        return local(self.choice(JOBS) or _cores(), tools, not self.unconfined)

    def _first_seed(self) -> int:
        if (given := self.choice(ARENA_SEED)) is not None:
            return given
        # A fresh seed is too large to guess, and leaves room for the seeds that follow it.
        return SEED.high // 2 + secrets.randbelow(SEED.high // 4)

    @property
    def _is_seed_given(self) -> bool:
        return self.choice(ARENA_SEED) is not None

    def _open_folder(self, terms: Terms, seed: int, stack: ExitStack) -> Out | None:
        if self.out is None:
            return None
        journal = stack.enter_context(journal_in(self.out, terms, seed, self._is_seed_given))
        return Out(journal, Reports(self.out))

    def _deal(self, digests: dict[str, str], seed: int, out: Out | None) -> dict[str, int]:
        """Each bot's first seed. Those that were not given are printed."""
        seeds = dict.fromkeys(digests, seed)
        if out:
            seeds = out.journal.deal(digests, seed, self._is_seed_given)
        if not self._is_seed_given:
            tell(_("Seed {seed}", seed=each) for each in dict.fromkeys(seeds.values()))
        return seeds

    def _write_results(
        self,
        reports: Reports,
        standings: Standings,
        entrants: Sequence[Entrant],
        spec: GameSpec,
        gradebook: Gradebook | None,
    ) -> None:
        assert self.out is not None
        rows = {row.name: row for row in standings.rows()}
        for entrant in entrants:
            if not entrant.is_computer:
                reports.write_report(entrant, rows[entrant.name], _(spec.title))
        if gradebook:
            tell(gradebook.write(self.out, {row.id: row.mark or 0 for row in rows.values()}))
            gradebook.write_feedback(self.out, {e.id: reports.feedback(e) for e in entrants})

    def _print(
        self, standings: Standings, spec: GameSpec, options: Options, scale: Scale | None
    ) -> None:
        rows = [row._asdict() for row in standings.rows()]
        if self.json:
            print("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")
            return
        if self.csv:
            print_csv(Row._fields, rows, for_excel=self.excel)
            return
        print(*table(standings, spec.mode_of(options).winnable), sep="\n")
        if scale and self.scale is None:
            rounds = HOMEWORK[spec.name].rounds
            turns = HOMEWORK[spec.name].max_turns
            if self.value(ARENA_ROUNDS) < rounds or self.choice(MAX_TURNS) != turns:
                words = f"--rounds {rounds} --max-turns {turns}"
                print("\n" + _("For the mark that a homework would get, add: {flags}", flags=words))


def _with_skeletons_noted(entrants: Sequence[Entrant], game: str) -> list[Entrant]:
    """Say which have changed nothing. They are not also called copies of each other."""
    skeletons = filter(None, (skeleton_entrant(game, language) for language in LANGUAGES))
    codes = {each.code for each in skeletons}
    remark = _("it is the unchanged skeleton")
    return [
        each._replace(code="", remarks=(*each.remarks, remark)) if each.code in codes else each
        for each in entrants
    ]


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(60, os.cpu_count() or 1)
