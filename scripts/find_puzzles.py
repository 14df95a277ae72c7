"""Find puzzles with an idea: python -m scripts.find_puzzles ROOM IDEA LENGTH FRUIT RINGS PAR

ROOM is the inside of a board, with / between its rows, such as ..#../...../..#.. and PAR is the
most that is wanted. It scatters the snake, fruit and rings many times, and prints the best.
"""

from harness.players.puzzle_ideas import IDEAS, par
from scripts.scale import parser_for
from termgames.engine import grid
from termgames.engine.game import Rng
from termgames.games.snake.puzzle_board import rows_of
from termgames.games.snake.puzzle_search import empty_space, scatter, solve

MOST_POSITIONS = 40_000  # so that a hint comes at once


def moved_one(puzzle, dice):
    """A neighbour to climb to: the same, with one fruit or ring elsewhere."""
    start = puzzle.start
    cells = [(x, y) for x in range(puzzle.width) for y in range(puzzle.height)]
    taken = {*start.snake.cells(), *start.fruit, *puzzle.rings}
    old = dice.choice(sorted(start.fruit | puzzle.rings))
    new = dice.choice(
        [cell for cell in cells if puzzle.is_floor(cell) and cell not in taken] or [old]
    )
    if old in puzzle.rings:
        return puzzle._replace(rings=puzzle.rings - {old} | {new})
    return puzzle._replace(start=start._replace(fruit=start.fruit - {old} | {new}))


def merit(puzzle, idea, most):
    """How much the idea matters, and then how near the par is to the one wanted."""
    steps = solve(puzzle, puzzle.start, MOST_POSITIONS).steps
    if steps is None or len(steps) > most or not (weight := IDEAS[idea](puzzle, steps)):
        return 0
    return len(steps) + 2 * min(weight, 4)


def find(room, idea, length, fruit, rings, most, tries=400, seed=1):
    dice = Rng(seed)
    best = (0, None)
    room = empty_space(len(room[0]), len(room), grid.find(room, "#"))
    for attempt in range(tries):
        climbs = best[1] and attempt > tries // 2
        puzzle = moved_one(best[1], dice) if climbs else scatter(room, length, fruit, rings, dice)
        best = max(best, (merit(puzzle, idea, most), puzzle), key=lambda found: found[0])
    return best[1]


def drawn(puzzle):
    return "\n".join([f"d = {puzzle.start.snake.d}", "start", *rows_of(puzzle), "end"])


if __name__ == "__main__":
    parser = parser_for(__doc__, measures=False)
    parser.add_argument("room")
    parser.add_argument("idea", choices=IDEAS)
    for name in "length", "fruit", "rings", "par":
        parser.add_argument(name, type=int)
    given = parser.parse_args()
    numbers = given.length, given.fruit, given.rings, given.par
    found = find(given.room.split("/"), given.idea, *numbers)
    print(f"; par {par(found)}\n{drawn(found)}" if found else "None found.")
