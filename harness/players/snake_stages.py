"""Two players of Snake's stages."""

from termgames.engine.grid import DIRECTIONS, around, beside, find, flood
from termgames.games.snake.field import Snake

ROOM = 40  # cells
TIMEOUT = 60  # steps without a bite, after which it takes more and more risk


class Greedy:
    """Takes a shortest way to the food that it last saw, and thinks of nothing else."""

    def choose(self, state, keys_since):
        you = state["you"]
        snake = Snake(you["x"], you["y"], int(you["d"]))
        self.floor = set(find(state["rows"], ".")) - set(state.get("rising", ()))
        self.visited = []
        for key in keys_since:
            self.visited.append((snake.moved(key).head, snake.cells()[-1]))
            snake = snake.moved(key)
        self.snake = snake
        self.body = snake.cells()
        goal = self.goal(state)
        free = self.floor - set(self.body[:-1])
        ahead = next(iter(snake.steps()), "right")
        ways = [way for way in DIRECTIONS if beside(snake.head, way) in free]
        steps = flood(goal, lambda cell: free.intersection(around(cell))) if goal else {}
        return min(
            ways,
            key=lambda way: (self.risk(way), steps.get(beside(snake.head, way), 999), way != ahead),
            default=ahead,
        )

    def goal(self, state):
        """None once its own keys have taken it there, until it sees the next."""
        food = next(iter(state["food"]), None)
        return None if any(head == food for head, _tail in self.visited) else food

    def risk(self, way):
        return 0


class Planner(Greedy):
    """Turns for the next food as it bites, takes golden fruit, and never shuts itself in."""

    food = None
    waited = 0

    def goal(self, state):
        food, *bonus = state["food"]
        trail = state["trail"]
        for head, tail in self.visited:
            if head == food:
                food = state["next_food"]
                trail = trail + 1 + state["stage"] // 2
            bonus = [cell for cell in bonus if cell != head]
            if trail:
                self.floor.discard(tail)
                trail -= 1
        self.floor -= set(self.body[::-1][:trail])
        self.waited = self.waited + 1 if food == self.food else 0
        self.food = food
        self.trail = trail
        self.next_trail = 1 + state["stage"] // 2
        return bonus[0] if bonus else food

    def risk(self, way):
        """How much room it would lack, as its body moves out of the way."""
        head = beside(self.snake.head, way)
        stays = self.trail + self.next_trail * (head == self.food)
        leaves = {cell: at if at > stays else 999 for at, cell in enumerate(self.body[::-1], 1)}
        edge = {head}
        seen = {head}
        step = 1
        while edge and len(seen) < ROOM:
            step += 1
            near = {each for cell in edge for each in around(cell)} & self.floor
            edge = {cell for cell in near - seen if leaves.get(cell, 0) <= step}
            seen |= edge
        return max(0, ROOM - len(seen) - max(0, self.waited - TIMEOUT))
