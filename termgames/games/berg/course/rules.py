"""A race of the course. Its score is its stars, which Berg's coins earn."""

from termgames.engine.course import stars_for
from termgames.engine.rng import Rng
from termgames.games.berg.course.maps import MAPS
from termgames.games.berg.options import CourseOptions
from termgames.games.berg.race.base import Pace, Pickup, Race
from termgames.games.berg.terrain import Terrain

PACE = Pace(bill_ms=290, bob_ms=255)


class CourseRace(Race):
    star_at = 0  # This is when the latest star was earned.

    def __init__(self, options: CourseOptions, rng: Rng) -> None:
        self.note, self.goals, drawing = MAPS[options.entry]
        terrain = Terrain(drawing.split())
        super().__init__(terrain, terrain.drawn_coins(), PACE, glides=True)

    def at_stake(self) -> bool:
        return False

    def _caught(self, now: int) -> None:
        self.caught_for_good = True
        self._finish()

    def _taken(self, pickup: Pickup) -> None:
        if (stars := stars_for(self.berg_coins, self.goals)) > self.score:
            self.score, self.star_at = stars, pickup.at
        if stars == stars_for(self.berg_coins + len(self.coins), self.goals):
            self._finish()  # No further star can be had.

    def _finish(self) -> None:
        self.outcome = "win" if self.score else "loss"
