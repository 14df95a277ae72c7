"""A simple Corre Berg player, with a person's reaction time."""

from collections import deque

from harness.helpers import new_run
from termgames.engine.grid import DIRECTIONS, around, beside, flood, manhattan
from termgames.games import berg

REACTION_MS = 250
GLANCE_MS = 25
WARY_CELLS = 2


class SimplePlayer:
    """Runs for the nearest coin, and keeps clear of Bill.

    He knows where he is himself, but sees Bill and the coins as they were 250 ms ago,
    and presses one key in that time at most.
    """

    def __init__(self, game):
        self._game = game
        self._walkable = game.terrain.reachable(game.berg.cell)
        self._seen = deque(maxlen=REACTION_MS // GLANCE_MS + 1)
        self._heading = None
        self._considered = None
        self._pressed_at = -REACTION_MS

    def glance(self, now):
        """Call this every GLANCE_MS. Returns the direction to press, if any."""
        game = self._game
        self._seen.append((game.bill.cell, frozenset(game.coins)))
        if now < self._pressed_at + REACTION_MS:
            return None
        situation = game.berg.cell, *self._seen[0]
        if situation == self._considered:
            return None
        self._considered = situation
        direction = self._choose(*situation)
        if direction is None or (direction == self._heading and game.berg.due is not None):
            return None
        self._heading = direction
        self._pressed_at = now
        return direction

    def _choose(self, berg, bill, coins):
        safe = {cell for cell in self._walkable if manhattan(cell, bill) > WARY_CELLS}

        def exits(cell):
            return [way for way in around(cell) if way in safe]

        # Straight on comes first, so that a tie needs no key.
        ways = sorted(DIRECTIONS, key=lambda way: way != self._heading)
        ways = [way for way in ways if beside(berg, way) in self._walkable]
        coin = next((cell for cell in flood(berg, exits) if cell in coins and cell != berg), None)
        if coin is None:
            return max(ways, key=lambda way: manhattan(beside(berg, way), bill), default=None)
        steps = flood(coin, exits)
        return min(ways, key=lambda way: steps.get(beside(berg, way), len(steps)))


def play(run, moves=True):
    """Play a round to its end, and return its outcome."""
    player = SimplePlayer(run.game)
    run.act("start")
    run.act("start")
    while not run.over:
        if moves and not run.game.caught_for_good and (direction := player.glance(run.now)):
            run.act(direction)
        run.advance(run.now + GLANCE_MS)
    return run.game.outcome


def wins(map_name, difficulty, seeds, moves=True):
    runs = (new_run(berg.SPEC, seed, map=map_name, difficulty=difficulty) for seed in range(seeds))
    return sum(play(run, moves) == "win" for run in runs)
