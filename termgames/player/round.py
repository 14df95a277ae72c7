"""A round in a player's hands: a simulation, and its place in the store."""

import json
import os
import time
from typing import TYPE_CHECKING

from termgames.engine.options import Values
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.player.kinds import RANKED, Kind, Policy, policy
from termgames.player.session import Session
from termgames.store.database import BRIEF_TIMEOUT
from termgames.store.saving import Receipt, Save
from termgames.store.tables import TableKey

if TYPE_CHECKING:
    from termgames.engine.ghost import Ghost
    from termgames.player.challenges import OpenChallenge
CHECKPOINT_MS = 1500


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
        self.resumed = self._is_rated = self.is_unrecorded_try = False
        self.pauses = 0
        self.ghost: Ghost | None = None
        self.challenge: OpenChallenge | None = None
        self.receipt: Receipt | None = None
        self.token = os.urandom(12).hex()
        self._saved = simulation.now, len(simulation.log), False
        if self.policy.stored:
            session.database.prepare()

    @classmethod
    def new(cls, session: Session, spec: GameSpec, options: Values, seed: int | None) -> "Round":
        if seed is not None:
            return cls(session, Simulation(spec, options, seed), Kind.SEEDED)
        session.next_seed = session.next_seed or fresh_seed()
        simulation = Simulation(spec, options, session.next_seed)
        session.next_seed = None
        return cls(session, simulation, Kind.FREE)

    @property
    def policy(self) -> Policy:
        return policy(self.kind, self.day, self.mode, self.session)

    @property
    def clock_counts(self) -> bool:
        """Whether looking at the board with the clock stopped would be unfair to others."""
        is_timed = self.mode.timed or self.simulation.game.scores_time
        return is_timed and self.policy.visibility is RANKED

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
            self.save(timeout=0)

    def save(self, timeout: float = BRIEF_TIMEOUT) -> None:
        """Save what has changed, and wait that many seconds at most to hear that it is in."""
        state = self.simulation.now, len(self.simulation.log), self.simulation.over
        # The time spent looking at a daily round counts, even before the first move.
        has_looked = self.day and self.simulation.game.scores_time and self.simulation.now
        if (self.simulation.begun or has_looked) and state != self._saved:
            self._saved = state
            self.write(timeout)
            if self.challenge and self.simulation.over:
                self.challenge.count(self.simulation)

    def rate(self) -> bool:
        """Store a finished round's skill once the coach has it. Returns True at that moment."""
        if self._is_rated or not self.policy.stored:
            return False
        if (skill := self.mode.skill_of(self.simulation.game)) is not None:
            self._is_rated = True
            self.session.rounds.set_skill(self.token, skill)
        return self._is_rated

    def write(self, timeout: float = BRIEF_TIMEOUT) -> None:
        session, game, policy = self.session, self.simulation.game, self.policy
        if not policy.stored or session.player is None:
            return
        save = Save(
            token=self.token,
            is_new=self.receipt is None,
            record=self.simulation.record(),
            ghost=json.dumps(self.ghost.playback.record) if self.ghost else None,
            challenge=self.challenge.code if self.challenge else None,
            kind=self.kind.value,
            table_key=self.table.text,
            day=self.day,
            player=session.player,
            name=session.name,
            time=time.time(),
            resumed=self.resumed,
            pauses=self.pauses,
            is_unrecorded_try=self.is_unrecorded_try,
            assisted=game.assisted,
            winnable=self.mode.winnable,
            tally=game.tally,
            given_up=self.simulation.resigned,
            visibility=policy.visibility,
            retry_visibility=policy.retry_visibility,
            max_rounds=session.venue.max_rounds,
        )
        save.hand_to(session.database, self._acknowledge, timeout)

    def _acknowledge(self, receipt: Receipt) -> None:
        self.receipt = receipt
