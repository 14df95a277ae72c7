"""Rules in motion: the game clock and the action log."""

from __future__ import annotations

from termgames.engine.game import Game, Rival, Rng
from termgames.engine.options import MOST_SEATS, Options, SeatOptions
from termgames.engine.record import FAULT, FAULTS, FORFEIT, MAX_MS, LogEntry, Record
from termgames.engine.spec import GameSpec
from termgames.engine.work import Work

RESIGN = "resign"
MAX_LOG = 2**22  # A log may have this many characters.
# After a hitch, time jumps no further than this, so that the player is not killed unseen.
MAX_CATCH_UP_MS = 100


class Simulation:
    """A game's rules with a clock and a log: a round, apart from who plays and stores it."""

    def __init__(self, spec: GameSpec, options: Options, seed: int, rules: int = 0) -> None:
        """Start a round under that version of the rules, or else the newest."""
        self.spec = spec
        self.options = options
        self.seed = seed
        self.mode = spec.mode_of(options)
        self.rules = rules or self.mode.rules_version
        self.game = self.mode.code.rules[self.rules - 1](options, Rng(seed))
        self.now = 0
        self.log = ""
        self.resigned = False
        self.fault = ""  # A bot has lost by this one of FAULTS.
        self.rivals: dict[int, Rival[Game]] = {}

    @classmethod
    def starting(
        cls, spec: GameSpec, options: Options, seed: int, rules: int = 0
    ) -> Work[Simulation]:
        """Start a round, after the long work that it may need. Raises BadInput for bad options."""
        yield from spec.mode_of(options).preparing(options, seed)
        return cls(spec, spec.check(options), seed, rules)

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
            self.advance(self.now + min(ms, self.game.longest_thought_ms))
        else:
            self.advance(min(self.now + ms, self.wake_at + MAX_CATCH_UP_MS))
        if self.now == MAX_MS or len(self.log) > MAX_LOG:
            self.act(RESIGN)  # A longer record could not be replayed.

    def advance(self, to: int) -> None:
        """Run every timer up to a game time. The clock stops where the round ends."""
        game = self.game
        to = min(to, MAX_MS)
        while game.outcome is None:
            if (due := game.wake_at) is None or due > to:
                self.now = to
                return
            game.wake(due)
            self.now = due
            if self.rivals and game.wake_at != due:
                self._ask_rivals()

    def seat_rival(self, seat: int, skill: str = "") -> None:
        rng = Rng(self.seed * MOST_SEATS + seat + len(self.log) + 1)
        assert self.mode.code.rival
        assert isinstance(self.options, SeatOptions)
        self.rivals[seat] = self.mode.code.rival(self.game, seat, skill or self.options.skill, rng)

    def _ask_rivals(self) -> None:
        chosen = [(rival.choose(self.now), seat) for seat, rival in self.rivals.items()]
        for action, seat in chosen:  # No rival may see another's action before it has chosen.
            if action:
                self.act(action, seat)

    def act(self, action: str, seat: int = 0) -> bool:
        """Give the rules an action, and log it if they take it."""
        if taken := self.apply(action, seat):
            self.log += LogEntry(self.now, action, seat).line
        return taken

    def apply(self, action: str, seat: int = 0) -> bool:
        if self.over:
            return False
        if action.startswith(FAULT) and action.removeprefix(FAULT) in FAULTS:
            self.fault = action.removeprefix(FAULT)
            if self.mode.seats:
                return self.apply(FORFEIT, seat)
            self.game.resign()
        elif action == RESIGN and seat == 0:
            self.resigned = True
            self.game.resign()
        elif self.game.act_for(seat, action, self.now):
            self.advance(self.now)
        else:
            return False
        return True

    def copy(self) -> Simulation:
        """A simulation in the same state, whose game goes its own way."""
        from copy import copy, deepcopy  # Most rounds are never copied.

        twin = copy(self)
        # The members of a set never change, and deepcopy would be slow to visit each of them.
        sets = (each for each in vars(self.game).values() if isinstance(each, set))
        twin.game = deepcopy(self.game, {id(each): each.copy() for each in sets})
        return twin

    def forecast(self) -> Simulation:
        """A copy to run ahead with. It has no log and no rivals."""
        twin = self.copy()
        twin.log = ""
        twin.rivals = {}
        twin.game.is_forecast = self.rules == self.mode.rules_version
        return twin

    def record(self) -> Record:
        name = self.spec.name
        results = self.game.results()
        return Record(name, self.rules, dict(self.options), self.seed, self.log, self.now, results)
