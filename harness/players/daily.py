"""A greedy player and a planner for each daily round that can be simulated."""

from harness.players import berg_tour, late, mastermind_ladder, snake_stages

MINUTES = 10  # A round is given up after this long.


class ClassicPlanner(snake_stages.Planner):
    def goal(self, state):
        return super().goal({**state, "trail": 0, "stage": -2, "next_food": None})


class RacePlanner(berg_tour.Greedy):
    """Keeps further from Bill, and takes the coins that Bob is about to reach, if it can."""

    MARGIN = 3

    def goal(self, state, you, coins):
        def cost(coin):
            from_bob = abs(coin[0] - state["bob"][0]) + abs(coin[1] - state["bob"][1])
            is_contested = coin in state["blue"] and self.steps(you)[coin] < 1.8 * from_bob
            return self.steps(you)[coin] - 3 * is_contested

        return min(coins, key=cost, default=None)


def can_be_simulated(twist):
    """A puzzle is scored by a person's thinking, which no simulation stands for."""
    return "puzzle" not in twist.choices.values()


def score(spec, twist, is_planner, seed):
    choices = dict(twist.choices)
    if spec.name == "mastermind":
        memory = 0 if is_planner else 4 if choices.get("pegs") == 5 else 2
        return mastermind_ladder.guess_through(seed, memory, **choices).game.score
    players = {
        "fixed": (snake_stages.Greedy, snake_stages.Planner),
        "classic": (snake_stages.Greedy, ClassicPlanner),
        "tour": (berg_tour.Greedy, berg_tour.Planner),
        "race": (berg_tour.Greedy, RacePlanner),
    }[spec.mode_of(choices).name]
    return late.play(spec, choices, seed, players[is_planner], 60_000 * MINUTES).game.score
