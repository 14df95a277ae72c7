"""Running a record again under its own rules: as a replay, or as a ghost beside a round."""

from __future__ import annotations

import math
from collections.abc import Mapping

from termgames.engine.driver import Driver, Recording
from termgames.engine.game import Result
from termgames.engine.options import Options
from termgames.engine.record import Record
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.work import Work, finish
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.text import fit

SLICE_MS = 2000  # Playing can be stopped after each stretch of this much game time.
SNAPSHOT_MS = 20_000  # Seeking back replays no more than this.
LONGEST_STEP_MS = 3000  # No timer is further away than this.
OUTCOMES = {"win": N_("win"), "loss": N_("loss"), "draw": N_("draw"), None: N_("unfinished")}


class Playback:
    """A record being played again. Raises BadInput if this version cannot play it."""

    def __init__(self, record: Record, games: Mapping[str, GameSpec]) -> None:
        self.spec, options = _spec_and_options(record, games)
        self.record = record._replace(options=dict(options))
        self._actions = list(record.actions())
        self._snapshots: list[tuple[Simulation, int]] = []  # There is one for each SNAPSHOT_MS.
        self._go_on_from(Simulation(self.spec, self.spec.check(options), record.seed, record.rules))

    @classmethod
    def opening(cls, record: Record, games: Mapping[str, GameSpec]) -> Work[Playback]:
        """Open a record, after the long work that its round may start with."""
        spec, options = _spec_and_options(record, games)
        yield from spec.mode_of(options).preparing(options, record.seed)
        return cls(record, games)

    def play_to(self, ms: int) -> None:
        """Play forwards to a game time."""
        self._driver.play_to(min(ms, self.record.end))

    def playing(self) -> Work[None]:
        """Go to the end in short slices, and yield how much is done after each."""
        for ms in range(self.simulation.now + SLICE_MS, self.record.end, SLICE_MS):
            self.play_to(ms)
            yield ms / self.record.end
        self.to_end()

    def seeking(self, ms: int) -> Work[None]:
        """Go to any time, in slices. It keeps snapshots on the way, for going back."""
        ms = max(0, min(ms, self.record.end))
        nearest = min(ms // SNAPSHOT_MS, len(self._snapshots) - 1)
        if nearest >= 0 and not nearest * SNAPSHOT_MS <= self.simulation.now <= ms:
            snapshot, played = self._snapshots[nearest]
            self._go_on_from(snapshot.copy(), played)
        start = self.simulation.now
        first_stop = math.ceil(start / SLICE_MS) * SLICE_MS
        for stop in range(first_stop, ms + 1, SLICE_MS):
            self.play_to(stop)
            if stop == len(self._snapshots) * SNAPSHOT_MS and not self.simulation.over:
                self._snapshots.append((self.simulation.copy(), self._recording.played))
            yield (stop - start) / max(1, ms - start)
        self.play_to(ms)

    def to_end(self) -> Simulation:
        """Play to the end, and return the simulation, ready to go on."""
        self.play_to(self.record.end)
        self.simulation.log = self.record.log
        return self.simulation

    @property
    def next_change(self) -> int:
        """The game time of the next timer or action."""
        times = [self.record.end]
        if self.simulation.wake_at is not None:
            times.append(self.simulation.wake_at)
        if self._recording.played < len(self._actions):
            times.append(self._actions[self._recording.played].ms)
        return min(times)

    @property
    def next_step(self) -> int:
        """The game time at which something next moves: a timer if one is set, or else an action."""
        due = self.simulation.wake_at
        return self.next_change if due is None else min(due, self.record.end)

    def step_before(self, ms: int) -> int:
        """The game time of the last step before that time. This moves the playback."""
        action = max((each.ms for each in self._actions if each.ms < ms), default=0)
        finish(self.seeking(ms - LONGEST_STEP_MS))
        latest = action if action <= self.simulation.now else 0
        while self.simulation.now < (step := self.next_step) < ms and not self.simulation.over:
            latest = step
            self.play_to(latest)
        return latest

    def flaw(self) -> str:
        """The first place where the record is not what the rules give; "" if there is none."""
        simulation = self.to_end()
        claim = self.record
        if self._recording.refused is not None:
            return _("{action} is refused by the rules", action=self._name(self._recording.refused))
        if self._recording.played < len(self._actions):
            message = _("{action} comes after the end, at {ms} ms")
            return message.format(action=self._name(self._recording.played), ms=simulation.now)
        if claim.outcome and not simulation.over:
            return _("the replay claims another end: at {ms} ms the round goes on", ms=claim.end)
        if simulation.now != claim.end:
            message = _("the replay claims another end: {claim} ms, not {ms} ms")
            return message.format(claim=claim.end, ms=simulation.now)
        if simulation.game.results() != claim.results:
            return _("the replay claims another result: {result}", result=in_words(claim.results))
        return ""

    def _go_on_from(self, simulation: Simulation, played: int = 0) -> None:
        self.simulation = simulation
        self._recording = Recording(self._actions, played)
        self._driver = Driver(simulation, [self._recording] * len(simulation.game.results()))

    def _name(self, index: int) -> str:
        ms, text, _seat = self._actions[index]
        return _("action {number} ('{text}' at {ms} ms)", number=index + 1, text=text, ms=ms)


def _spec_and_options(record: Record, games: Mapping[str, GameSpec]) -> tuple[GameSpec, Options]:
    if record.game not in games:
        raise BadInput(_("there is no game called '{name}'", name=fit(record.game, 24)))
    spec = games[record.game]
    options = spec.restore(record.options)
    if not 1 <= record.rules <= spec.mode_of(options).rules_version:
        raise BadInput(_("it was played under rules that need a newer termgames"))
    return spec, options


def in_words(results: tuple[Result, ...]) -> str:
    text = _("{outcome}, score {score}")
    return "; ".join(text.format(outcome=_(OUTCOMES[r.outcome]), score=r.score) for r in results)


class Ghost:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback

    def keep_up_with(self, runner: Simulation) -> int:
        """Go to the same time into the same lap, whenever each of the two began it.

        Returns how far the ghost's clock is then ahead of the runner's.
        """
        playback = self.playback
        ghost = self.playback.simulation
        lap = runner.game.lap
        if not runner.mode.timed:
            # With no clock to share, the view picks a moment from the ghost's moves.
            playback.to_end()
        elif lap:
            while self._goes_on and (ghost.game.lap or (0, 0))[0] < lap.number:
                playback.play_to(playback.next_change)
            own = ghost.game.lap
            if own and own.number == lap.number:
                until = own.began + runner.now - lap.began
                while self._goes_on and ghost.game.lap == own and playback.next_change <= until:
                    playback.play_to(playback.next_change)
                return own.began - lap.began
        return 0

    @property
    def _goes_on(self) -> bool:
        ghost = self.playback.simulation
        return not ghost.over and ghost.now < self.playback.record.end
