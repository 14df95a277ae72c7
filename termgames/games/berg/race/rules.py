"""A single race, in both versions of its rules."""

from termgames.engine.rng import Rng
from termgames.games.berg.options import RaceOptions
from termgames.games.berg.race.base import Pace, Pickup, Race
from termgames.games.berg.race.start import lay_out

PACES = {"easy": Pace(380, 300), "normal": Pace(290, 255), "hard": Pace(195, 195)}
HELD_ON_EASY_MS = 3000
WIN_BONUS = 10
_BOB_UNOPPOSED_MS, _BOB_UNOPPOSED_STRIDE = 40, 4


class SingleRace(Race):
    """A race that ends as soon as it is decided. The winner takes the coins that are left."""

    def __init__(self, options: RaceOptions, rng: Rng) -> None:
        super().__init__(*lay_out(options, rng), PACES[options.difficulty], glides=not options.step)
        self._forgiving = options.difficulty == "easy"

    def at_stake(self) -> bool:
        return False  # A race takes seconds, and one key restarts it.

    def _caught(self, now: int) -> None:
        if self._forgiving:
            self._hold(now + HELD_ON_EASY_MS)
        else:
            self.caught_for_good, self.bill.due = True, None
            self._judge()

    def _taken(self, pickup: Pickup) -> None:
        self.score = self.berg_coins
        self._judge()

    def _judge(self) -> None:
        if self.leader == "berg":
            self.berg_coins += len(self.coins)
        elif self.leader == "bob" or self.caught_for_good:
            self.bob_coins += len(self.coins)
        elif self.coins:
            return
        self._count()

    def _count(self) -> None:
        lead = self.berg_coins - self.bob_coins
        self.outcome = "win" if lead > 0 else "loss" if lead else "draw"
        self.score = self.berg_coins + (WIN_BONUS if lead > 0 else 0)


class SingleRaceV1(SingleRace):
    """A race that goes on to the last coin. Records depend on it, so it never changes."""

    @property
    def bob_ms(self) -> int:
        return _BOB_UNOPPOSED_MS if self.caught_for_good else super().bob_ms

    def _bobs_stride(self) -> int:
        return _BOB_UNOPPOSED_STRIDE if self.caught_for_good else 1

    def _judge(self) -> None:
        if not self.coins:
            self._count()
