"""Players of Corre Berg's course: one runs to the nearest coin, and one tries many orders.

Both start a moment late, as a person would. python -m harness.players.berg_course writes the best
runs that it finds to the file that the tests replay.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from heapq import heappop, heappush

from harness.helpers import ROOT, new_run
from termgames.engine.grid import DIRECTIONS, beside, manhattan
from termgames.games import berg
from termgames.games.berg.course_maps import MAPS
from termgames.games.berg.race import STEP_MS

LATE_MS = 300
BEAM = 12
# The lessons of these races tell the player to start with a blue coin, so their runs do.
BLUE_FIRST = "blue-first", "break-the-pair", "leave-the-loners"
RUNS = ROOT / "tests" / "games" / "berg" / "course_runs.json"


def start(entry):
    run = new_run(berg.SPEC, mode="course", entry=entry)
    run.act("start"), run.act("start")
    run.advance(LATE_MS)
    return run


def way_to(game, goals, heading):
    """The first step to the nearest goal, with the fewest turns, and out of Bill's reach."""
    queue = [(0, 0, game.berg.cell, heading, "")]
    seen = set()
    while queue:
        steps, turns, cell, facing, first = heappop(queue)
        if cell in goals:
            return first
        if cell not in seen:
            seen.add(cell)
            for way in DIRECTIONS:
                ahead = beside(cell, way)
                if game.terrain.walkable(ahead) and manhattan(ahead, game.bill.cell) > 1:
                    heappush(queue, (steps + 1, turns + (way != facing), ahead, way, first or way))
    return None


def run_to(run, goals):
    """Run until one of those coins has gone."""
    heading = run.log.split()[-1]
    while not run.over and goals <= run.game.coins:
        heading = way_to(run.game, goals, heading) or "stop"
        run.act(heading)
        run.advance(run.now + 1)
        run.advance((run.game.berg.due or run.now + STEP_MS) - 1)
        if heading != "stop" and run.game.berg.rested_at <= run.now and not run.over:
            run.advance(run.now + 1)
    return run


def nearest_coin(entry):
    run = start(entry)
    while not run.over:
        run_to(run, set(run.game.coins))
    return run


def best_order(entry):
    def promise(run):
        game = run.game
        return game.bob_coins + 9 * game.caught_for_good, run.now

    beam = [start(entry)]
    ended = [nearest_coin(entry)]
    if entry in BLUE_FIRST:
        beam = [run_to(start(entry), {coin}) for coin in beam[0].game.blue]
        ended = []
    while beam:
        runs = [run_to(run.copy(), {coin}) for run in beam for coin in sorted(run.game.coins)]
        ended += [run for run in runs if run.over]
        distinct = {
            (frozenset(r.game.coins), r.game.berg.cell): r
            for r in sorted(runs, key=promise, reverse=True)
        }
        beam = sorted((run for run in distinct.values() if not run.over), key=promise)[:BEAM]
    return max(ended, key=lambda run: (run.game.berg_coins, -len(run.log)))


def _best_log(entry):
    return best_order(entry).log.splitlines()


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        logs = dict(zip(MAPS, pool.map(_best_log, MAPS), strict=True))
    RUNS.write_text(
        "{\n" + ",\n".join(json.dumps({name: log})[1:-1] for name, log in logs.items()) + "\n}\n"
    )
