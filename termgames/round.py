"""A round in a player's hands: a run, and its place in the store."""

import time

from termgames import daily
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.rng import fresh_seed
from termgames.rules import Options
from termgames.run import Playback, Run
from termgames.session import Session
from termgames.spec import GameSpec
from termgames.store import saving
from termgames.store.listings import Listing
from termgames.store.tables import Table

CHECKPOINT_MS = 1500
RESULT_PATIENCE = 0.05  # seconds: long enough for another player's write, too short to notice


class Round:
    def __init__(
        self, session: Session, run: Run, day: str | None = None, seed_chosen: bool = False
    ) -> None:
        self.session, self.run, self.seed_chosen = session, run, seed_chosen
        self.table = Table.of(run.spec, run.options, day)
        self.best_before = session.progress.best(self.table)
        self.resumed = False
        self.receipt: saving.Receipt | None = None
        self._saved = run.now, len(run.log), False
        self._too_late = False

    @classmethod
    def new(cls, session: Session, spec: GameSpec, options: Options, seed: int | None) -> "Round":
        run = Run(spec, options, fresh_seed() if seed is None else seed)
        return cls(session, run, seed_chosen=seed is not None)

    @classmethod
    def daily(cls, session: Session, spec: GameSpec) -> "Round":
        """Today's round: the one under way, if there is one."""
        if session.is_guest:
            raise Failure(_("the daily round is not for guests: connect with a key"))
        day = daily.today()
        for listing in session.rounds.unfinished():
            if (listing.game, listing.day) == (spec.name, day):
                return cls.resume(session, listing)
        seed = daily.public_seed(spec.name, day)
        if session.visit:
            if (secret := daily.secret_seed(spec.name, day, session.database)) is None:
                raise Failure(session.database.fault)
            seed = secret
        round = cls(session, Run(spec, spec.prepare(spec.daily, session.library), seed), day)
        if session.visit:
            round._write()  # seeing the board is the start of the first try
        return round

    @classmethod
    def resume(cls, session: Session, listing: Listing) -> "Round":
        run = Playback(session.rounds.load(listing), session.games).to_end()
        if run.over:
            raise BadInput(_("that round has been finished in another terminal"))
        round = cls(session, run, listing.day, bool(listing.seed_chosen))
        round.resumed = run.begun
        round.receipt = saving.Receipt(listing.id)
        # Once its day is over, anybody can watch how an arcade's daily round goes.
        round._too_late = bool(
            session.visit and listing.day and not daily.is_secret(session, listing.day)
        )
        return round

    def again(self) -> "Round":
        run = self.run
        if self.table.day:
            return Round.daily(self.session, run.spec)
        seed = run.seed if self.seed_chosen else None
        return Round.new(self.session, run.spec, run.options, seed)

    @property
    def stored(self) -> bool:
        return self.run.spec.stored(self.run.options) and not self.session.is_guest

    @property
    def ranked(self) -> bool:
        """Whether it competes, as far as can be told without the store."""
        rehearsable = self.session.visit is not None and (self.seed_chosen or self._too_late)
        return self.stored and self.run.spec.ranked(self.run.options) and not rehearsable

    def checkpoint(self) -> None:
        """Save if it is due: at once for a game that waits, now and then for one that runs."""
        saved_at, saved_log, _over = self._saved
        if self.run.wake_at is None:
            if self.run.over or len(self.run.log) != saved_log:
                self.save()
        elif self.run.now - saved_at >= CHECKPOINT_MS or (self.run.log and not saved_log):
            self.save()

    def save(self) -> None:
        state = self.run.now, len(self.run.log), self.run.over
        if self.run.begun and state != self._saved:
            self._saved = state
            self._write()

    def _write(self) -> None:
        session, game = self.session, self.run.game
        if not self.stored or session.player is None:
            return
        save = saving.Save(
            record=self.run.record(),
            table=self.table,
            player=session.player,
            name=session.name,
            time=time.time(),
            seed_chosen=self.seed_chosen,
            resumed=self.resumed,
            assisted=game.assisted,
            tally=game.tally,
            ranked=self.ranked,
            first_try_only=session.visit is not None,
            max_rounds=session.visit and session.visit.max_rounds,
        )
        session.database.write(
            self,
            lambda sql: saving.write(sql, self.receipt and self.receipt.id, save),
            done=self._acknowledge,
            patience=RESULT_PATIENCE if self.run.wake_at is None else 0,
        )

    def _acknowledge(self, receipt: saving.Receipt) -> None:
        self.receipt = receipt
