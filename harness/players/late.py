"""Playing through the bot protocol, as late as a person would see things."""

from collections import deque

from harness.helpers import new_run
from termgames.player.bot import BotRound

REACTION_MS = 250


def play(spec, choices, seed, make_player, limit_ms=3_600_000):
    """The player gets a state that is 250 ms old, and the keys that it has pressed since."""
    round, player = BotRound(new_run(spec, seed, **choices)), make_player()
    history = deque()
    while not round.simulation.over and round.simulation.now < limit_ms:
        history.append([round.state(), ""])
        now = history[-1][0]["time"]
        while len(history) > 1 and history[1][0]["time"] <= now - REACTION_MS:
            history.popleft()
        history[-1][1] = player.choose(history[0][0], [key for _state, key in history][:-1])
        round.answer(history[-1][1])
    return round.simulation
