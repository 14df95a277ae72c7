"""A round in a player's hands: a simulation, and its place in the store."""

import json
import os
import time

from termgames.engine.ghost import Ghost
from termgames.engine.options import Values
from termgames.engine.playback import Playback
from termgames.engine.record import Record
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.player import daily
from termgames.player.kinds import RANKED, Kind, Policy, policy
from termgames.player.session import Session
from termgames.store import records
from termgames.store.listings import Listing
from termgames.store.saving import Receipt, Save
from termgames.store.tables import TableKey

CHECKPOINT_MS = 1500
RESULT_TIMEOUT = 0.05  # These seconds are enough for another player's write, and too few to notice.


class Round:
    """A round that is being played here, and is saved as it goes."""

    def __init__(
        self, session: Session, simulation: Simulation, kind: Kind, day: str | None = None
    ) -> None:
        self.session, self.simulation, self.kind, self.day = session, simulation, kind, day
        self.spec, self.mode = simulation.spec, simulation.mode
        self.people = simulation.options["players"] if self.mode.seats else 1
        simulation.seat_rivals(self.people)
        self.table = TableKey.of(self.spec, simulation.options, day, simulation.rules)
        self.best_before = session.scores.best(self.table) if self.policy.stored else None
        self.resumed = self._is_rated = False
        self.ghost: Ghost | None = None
        self.receipt: Receipt | None = None
        self._token = os.urandom(12).hex()
        self._saved = simulation.now, len(simulation.log), False
        if self.policy.stored:
            session.database.prepare(to_write=True)

    @classmethod
    def new(cls, session: Session, spec: GameSpec, options: Values, seed: int | None) -> "Round":
        if seed is not None:
            return cls(session, Simulation(spec, options, seed), Kind.SEEDED)
        session.next_seed = session.next_seed or fresh_seed()
        simulation = Simulation(spec, options, session.next_seed)
        session.next_seed = None
        return cls(session, simulation, Kind.FREE)

    @classmethod
    def against(cls, session: Session, record: Record) -> "Round":
        """A race against a record's ghost, on the same seed and under the same rules."""
        playback = Playback(record, session.games)
        simulation = Simulation(playback.spec, playback.record.options, record.seed, record.rules)
        round = cls(session, simulation, Kind.SEEDED)
        round.ghost = Ghost(playback)
        return round

    @classmethod
    def daily(cls, session: Session, spec: GameSpec, day: str) -> "Round":
        """That day's round: the one under way, if there is one."""
        if session.is_guest:
            raise Failure(_("the daily round is not for guests: connect with a key"))
        if listing := session.dailies.under_way(spec.name, day):
            return cls.resume(session, listing, load(session, listing))
        seed = session.venue.daily_seed(spec.name, day, session.database)
        choices = daily.twist(spec, day).choices_for(seed)
        for option in spec.options:
            if option.is_personal:
                own = session.venue.personal_number(f"{spec.name} {day}", session.database)
                choices = {**choices, option.name: own}
        simulation = Simulation(spec, spec.prepare(choices, session.library), seed)
        round = cls(session, simulation, Kind.PAST if day < daily.today() else Kind.DAILY, day)
        if round.policy.stored_unplayed:
            round._write()
        return round

    @classmethod
    def resume(cls, session: Session, listing: Listing, playback: Playback) -> "Round":
        simulation = playback.to_end()
        if simulation.over:
            raise BadInput(_("that round has been finished in another terminal"))
        round = cls(session, simulation, Kind(listing.kind), listing.day)
        round.resumed = simulation.begun
        round.receipt, round._token = Receipt(listing.id), listing.token
        if ghost := records.ghost_of(session.database, listing):
            round.ghost = Ghost(Playback(ghost, session.games))
        return round

    def again(self) -> "Round":
        if self.ghost:
            return Round.against(self.session, self.ghost.playback.record)
        if self.day:
            return Round.daily(self.session, self.spec, self.day)
        seed = self.simulation.seed if self.policy.repeatable else None
        return Round.new(self.session, self.spec, self.simulation.options, seed)

    @property
    def policy(self) -> Policy:
        return policy(self.kind, self.day, self.mode, self.session)

    @property
    def place(self) -> int | None:
        """The round's place on its table, once it is there."""
        receipt = self.receipt
        return self.session.scores.place_of(receipt.id) if receipt and receipt.ranked else None

    @property
    def at_stake(self) -> bool:
        simulation = self.simulation
        return simulation.begun and (self.policy.always_at_stake or simulation.game.at_stake())

    def checkpoint(self) -> None:
        """Save if it is due: at once for a game that waits, now and then for one that runs."""
        simulation, (saved_at, saved_log, _over) = self.simulation, self._saved
        if simulation.wake_at is None:
            if simulation.over or len(simulation.log) != saved_log:
                self.save()
        elif simulation.now - saved_at >= CHECKPOINT_MS or (simulation.log and not saved_log):
            self.save()

    def save(self) -> None:
        state = self.simulation.now, len(self.simulation.log), self.simulation.over
        if self.simulation.begun and state != self._saved:
            self._saved = state
            self._write()

    def rate(self) -> bool:
        """Store a finished round's skill once the coach has it. Returns True at that moment."""
        if self._is_rated or not self.policy.stored:
            return False
        if (skill := self.mode.skill_of(self.simulation.game)) is not None:
            self._is_rated = True
            self.session.rounds.set_skill(self._token, skill)
        return self._is_rated

    def _write(self) -> None:
        session, game, policy = self.session, self.simulation.game, self.policy
        if not policy.stored or session.player is None:
            return
        save = Save(
            token=self._token,
            is_new=self.receipt is None,
            record=self.simulation.record(),
            ghost=json.dumps(self.ghost.playback.record) if self.ghost else None,
            kind=self.kind.value,
            table_key=self.table.text,
            day=self.day,
            player=session.player,
            name=session.name,
            time=time.time(),
            resumed=self.resumed,
            assisted=game.assisted,
            winnable=self.mode.winnable,
            tally=game.tally,
            given_up=self.simulation.resigned,
            visibility=policy.visibility,
            retry_visibility=policy.retry_visibility,
            max_rounds=session.venue.max_rounds,
        )
        timeout = RESULT_TIMEOUT if self.simulation.wake_at is None else 0
        session.unsaved[self._token] = save
        session.database.write(self._token, save.write, self._acknowledge, timeout)

    def _acknowledge(self, receipt: Receipt) -> None:
        self.receipt = receipt
        self.session.unsaved.pop(self._token, None)


def load(session: Session, listing: Listing) -> Playback:
    return Playback(records.load(session.database, listing), session.games)


def load_to_watch(session: Session, listing: Listing) -> Playback:
    """Load a round for its replay. Raises BadInput if it is still secret."""
    playback = load(session, listing)
    check_watchable(_policy_of(session, listing, playback))
    return playback


def check_watchable(policy: Policy) -> None:
    if not policy.watchable:
        raise BadInput(_("replays of the daily round stay hidden until the day is over"))


def discard(session: Session, listing: Listing) -> None:
    """Delete an unfinished round. One that could be ranked ends a run of wins, as a loss would."""
    try:
        playback = load(session, listing)
        competes = _policy_of(session, listing, playback).visibility is RANKED
        as_loss = competes and bool(playback.record.log) and playback.simulation.mode.winnable
    except BadInput:  # A round that cannot be played must still be able to go.
        as_loss = False
    session.rounds.discard(listing, as_loss)


def _policy_of(session: Session, listing: Listing, playback: Playback) -> Policy:
    return policy(Kind(listing.kind), listing.day, playback.simulation.mode, session)
