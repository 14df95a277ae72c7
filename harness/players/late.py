"""Playing through the bot protocol, as late as a person would see things."""

from collections import deque

from harness.helpers import new_run
from termgames.engine.bot import Bot, Fault
from termgames.engine.driver import Driver

REACTION_MS = 250


def play(spec, choices, seed, make_player, limit_ms=3_600_000):
    """The player gets a state that is 250 ms old, and the keys that it has pressed since."""
    run = new_run(spec, seed, **choices)
    player = make_player()
    history = deque()

    def ask(state):
        if state["time"] >= limit_ms:
            raise Fault("limit")
        history.append([state, ""])
        while len(history) > 1 and history[1][0]["time"] <= state["time"] - REACTION_MS:
            history.popleft()
        history[-1][1] = player.choose(history[0][0], [key for _state, key in history][:-1])
        return history[-1][1]

    Driver(run, [Bot(ask)]).run()
    return run
