"""Rules in motion: the game clock, the action log, and playing a record back."""

from collections.abc import Mapping

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.record import MAX_MS, Record, log_line
from termgames.rng import Rng
from termgames.rules import Options
from termgames.spec import GameSpec
from termgames.text import fit

RESIGN = "resign"
MAX_CATCH_UP_MS = 100  # after a hitch, so that the player is not killed unseen
MAX_THINKING_MS = 1000  # between keys, so that replays skip the long waits


class Run:
    def __init__(self, spec: GameSpec, options: Options, seed: int) -> None:
        self.spec, self.options, self.seed = spec, options, seed
        self.game = spec.rules(options, Rng(seed))
        self.now = 0
        self.log = ""
        self.resigned = False

    @property
    def begun(self) -> bool:
        return bool(self.log or (self.now and self.game.wake_at is not None) or self.over)

    @property
    def over(self) -> bool:
        return self.game.outcome is not None

    @property
    def wake_at(self) -> int | None:
        return None if self.over else self.game.wake_at

    def elapse(self, ms: int) -> None:
        """Let real time pass."""
        if self.wake_at is None:
            self.advance(min(MAX_MS, self.now + min(ms, MAX_THINKING_MS)))
        else:
            self.advance(min(MAX_MS, self.now + ms, self.wake_at + MAX_CATCH_UP_MS))
        if self.now == MAX_MS:
            self.act(RESIGN)  # a longer record could not be replayed

    def advance(self, to: int) -> None:
        """Run every timer up to a game time. The clock stops where the round ends."""
        while (due := self.wake_at) is not None and due <= to:
            self.game.wake(due)
            self.now = due
        if not self.over:
            self.now = to

    def act(self, action: str) -> None:
        if self.apply(action):
            self.log += log_line(self.now, action)

    def apply(self, action: str) -> bool:
        if self.over:
            return False
        if action == RESIGN:
            self.game.outcome, self.resigned = "loss", True
        elif self.game.act(action, self.now):
            self.advance(self.now)
        else:
            return False
        return True

    def record(self) -> Record:
        spec, game = self.spec, self.game
        return Record(
            spec.name, spec.rules_version, self.options, self.seed,
            self.log, self.now, game.outcome, game.score,
        )  # fmt: skip


class Playback:
    """A record being run again. Raises BadInput if this version cannot."""

    _next: tuple[int, str] | None  # the first action that is still to come

    def __init__(self, record: Record, games: Mapping[str, GameSpec]) -> None:
        if record.game not in games:
            raise BadInput(_("there is no game called '{name}'", name=fit(record.game, 24)))
        self.spec = games[record.game]
        if record.rules != self.spec.rules_version:
            raise BadInput(_("it was played under rules that need a newer termgames"))
        self.record = record._replace(options=self.spec.restore(record.options))
        self._rewind()

    def seek(self, ms: int) -> None:
        ms = max(0, min(ms, self.record.end))
        if ms < self.run.now:
            self._rewind()
        while self._next and self._next[0] <= ms:
            self.run.advance(self._next[0])
            self.run.apply(self._next[1])
            self._next = next(self._actions, None)
        self.run.advance(ms)

    def to_end(self) -> Run:
        """The run as it was when recorded, ready to go on."""
        self.seek(self.record.end)
        self.run.log = self.record.log
        return self.run

    @property
    def next_change(self) -> int:
        """The game time of the next timer or action."""
        times = self.run.wake_at, self._next and self._next[0], self.record.end
        return min(time for time in times if time is not None)

    def _rewind(self) -> None:
        self.run = Run(self.spec, self.record.options, self.record.seed)
        self._actions = self.record.actions()
        self._next = next(self._actions, None)
