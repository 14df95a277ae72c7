"""How much reasoning a Mastermind puzzle needs, measured on a solver that works like a person.

It keeps the colours that each hole may still have. A step looks at a few rows together, as few as
will do, and crosses out the colours that they leave no room for.
"""

from itertools import combinations, permutations, product

from termgames.games.mastermind.codes import answer


def every_code(shape):
    colors = range(shape.colors)
    return list(
        product(colors, repeat=shape.pegs) if shape.repeats else permutations(colors, shape.pegs)
    )


def grade(shape, turns):
    """The most rows that any step must hold together, and the number of steps."""
    codes = every_code(shape)
    fitting = [{code for code in codes if answer(code, guess) == pegs} for guess, pegs in turns]
    left = set(codes)
    most_rows = 0
    steps = 0
    while len(left) > 1:
        for count in range(1, len(turns) + 1):
            tries = (
                _crossed_out(left, left.intersection(*rows))
                for rows in combinations(fitting, count)
            )
            if len(best := min(tries, key=len)) < len(left):
                left = best
                most_rows = max(most_rows, count)
                steps = steps + 1
                break
        else:
            raise ValueError("more than one secret fits")
    return most_rows, steps


def _crossed_out(left, fitting):
    allowed = [set(hole) for hole in zip(*fitting, strict=True)]
    return {code for code in left if all(map(set.__contains__, allowed, code))}
