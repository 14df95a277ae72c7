"""What a puzzle turns on. Each measure takes a best solution, and is 0 if the idea is absent."""

from itertools import accumulate, pairwise

from termgames.engine.grid import DIRECTIONS
from termgames.games.snake.puzzle_search import solve


def par(puzzle):
    steps = solve(puzzle, puzzle.start, 60_000).steps
    return steps and len(steps)


def positions(puzzle, steps):
    return list(accumulate(steps, puzzle.after, initial=puzzle.start))


def nearest_first(puzzle):
    """The steps of somebody who always goes for the nearest fruit; None if that fails."""
    position = puzzle.start
    count = 0
    while position.fruit:
        seen = {position}
        edge = [position]
        left = len(position.fruit)
        while not (bitten := [each for each in edge if len(each.fruit) < left]):
            ways = ((p, way) for p in edge for way in DIRECTIONS if not puzzle.obstacle(p, way))
            edge = [p for p in dict.fromkeys(puzzle.after(*way) for way in ways) if p not in seen]
            seen.update(edge)
            count += 1
            if not edge:
                return None
        position = bitten[0]
    return count


def order(puzzle, steps):
    """Going for the nearest fruit is not the shortest way."""
    greedy = nearest_first(puzzle)
    return 2 if greedy is None else max(0, greedy - len(steps)) // 2


def pose(puzzle, steps):
    """The body itself ends on the rings, and getting into that shape takes extra steps."""
    last = positions(puzzle, steps)[-1]
    return (
        (puzzle.rings <= set(last.snake.cells()))
        * (len(steps) - par(puzzle._replace(rings=frozenset())))
        // 2
    )


def drop(puzzle, steps):
    """Blocks end up on rings."""
    return 2 * len(puzzle.rings & positions(puzzle, steps)[-1].blocks)


def chase(puzzle, steps):
    """The head enters the cell that the tail is leaving."""
    snakes = [position.snake for position in positions(puzzle, steps)]
    return sum(after.head == before.cells()[-1] for before, after in pairwise(snakes))


def restraint(puzzle, steps):
    """A bite is there for the taking, and would lose the puzzle."""
    count = 0
    for position in positions(puzzle, steps)[:-1]:
        ways = (way for way in DIRECTIONS if not puzzle.obstacle(position, way))
        for after in (puzzle.after(position, way) for way in ways):
            count += after.fruit < position.fruit and solve(puzzle, after, 60_000).steps is None
    return count


def everything(puzzle, steps):
    """Two blocks on rings, and either of the other tricks."""
    return drop(puzzle, steps) >= 4 and chase(puzzle, steps) + restraint(puzzle, steps)


IDEAS = {each.__name__: each for each in (order, pose, drop, chase, restraint, everything)}
