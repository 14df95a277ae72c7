"""A Mastermind bot: it guesses the first code that fits every answer so far."""

import json
import sys
from itertools import permutations, product


def answer(secret, guess):
    black = sum(hidden == guessed for hidden, guessed in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(color), guess.count(color)) for color in set(guess))
    return [black, shared - black]


def choose(state):
    colors = "1234567890"[: state["colors"]]
    pegs = state["pegs"]
    turns = state["turns"] + state.get("seen", [])
    codes = product(colors, repeat=pegs) if state["repeats"] else permutations(colors, pegs)
    fitting = (code for code in codes if all(answer(code, guess) == pegs for guess, *pegs in turns))
    return "guess " + "".join(next(fitting))


if __name__ == "__main__":
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "state":
            print(choose(message), flush=True)
