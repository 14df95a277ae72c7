"""A greedy player and a planner for each daily round that can be simulated."""

from harness.players import berg_race, berg_tour, late, mastermind_ladder, snake_stages

GREEDY_MEMORY = 2  # In Mastermind, the greedy player heeds only this many of its last answers.
PLAYERS = {
    "fixed": (snake_stages.Greedy, snake_stages.Planner),
    "tour": (berg_tour.Greedy, berg_tour.Planner),
    "race": (berg_tour.Greedy, berg_race.Planner),
}


def can_be_simulated(twist):
    """A puzzle is scored by a person's thinking, which no simulation stands for."""
    return "puzzle" not in twist.choices.values()


def play(spec, twist, is_planner, seed):
    choices = dict(twist.choices)
    if spec.name == "mastermind":
        return mastermind_ladder.guess_through(seed, 0 if is_planner else GREEDY_MEMORY, **choices)
    return late.play(spec, choices, seed, PLAYERS[spec.mode_of(choices).name][is_planner])
