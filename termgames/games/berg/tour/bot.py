"""What a bot sees of a tour."""

from termgames.engine.bot import State
from termgames.games.berg.race.bot import RaceAdapter
from termgames.games.berg.tour.rules import Heat, Tour


class TourAdapter(RaceAdapter[Tour]):
    @property
    def race(self) -> Heat:
        return self.game.race

    def state(self) -> State:
        heat = self.race
        return super().state() | {
            "heat": heat.number,
            "lives": self.game.lives,
            "star": heat.star,
            "chain": heat.chain,
            "chain_until": heat.chain_until,
            "frozen_until": heat.frozen_until,
        }
