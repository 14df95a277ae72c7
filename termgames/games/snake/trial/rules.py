"""A trial: one stage, with its walls up from the start, against the clock."""

from termgames.engine.course import stars_for
from termgames.engine.grid import Cell
from termgames.engine.rng import Rng
from termgames.games.snake.arena import Field, shared_field
from termgames.games.snake.encoding import Snake
from termgames.games.snake.options import BoardOptions, TrialOptions
from termgames.games.snake.realtime.rules import Bite
from termgames.games.snake.stages.rules import Stages
from termgames.games.snake.stages.walls import walls_of
from termgames.games.snake.trial.chapters import GOALS

TRIAL_MS = 30_000
WIDTH, HEIGHT, LENGTH, RUN_UP = 28, 18, 8, 2


def lay_out(stage: int) -> tuple[Field, Snake]:
    """A stage's field, and a snake on the straight lane that is nearest to the middle row."""
    field = shared_field(WIDTH, HEIGHT, frozenset(walls_of(stage, WIDTH, HEIGHT)))
    rows = sorted(range(HEIGHT), key=lambda y: abs(y - HEIGHT // 2))
    heads = ((x, y) for y in rows for x in range(LENGTH, WIDTH))
    lane = range(1 - LENGTH, 1 + RUN_UP)
    head = next((x, y) for x, y in heads if all(field.is_floor((x + step, y)) for step in lane))
    return field, Snake.straight(head, LENGTH)


def stage_of(options: TrialOptions) -> int:
    return 1 + list(GOALS).index(options.entry)


class Trial(Stages):
    """Its score is its stars, which its points earn."""

    points = 0
    star_at = 0  # This is when the latest star was earned.

    def __init__(self, options: TrialOptions, rng: Rng) -> None:
        self.stage, self.goals = stage_of(options), GOALS[options.entry]
        super().__init__(BoardOptions({}), Rng(self.stage))
        self.tally = None

    @property
    def step_ms(self) -> int:
        return self._first_step_ms

    @property
    def ends_at(self) -> int | None:
        return self.lap.began + TRIAL_MS if self.lap else None

    @property
    def cause(self) -> str:
        return super().cause if self.bump else "time"

    @property
    def merit(self) -> tuple[int, ...]:
        return (self.points,)

    def wake(self, now: int) -> None:
        super().wake(now)
        if self.outcome or now >= (self.ends_at or now) or self.food is None:
            self.outcome = "win" if self.score else "loss"

    def _lay_out(self, options: BoardOptions) -> tuple[Field, Snake]:
        self.length = LENGTH
        return lay_out(self.stage)

    def _score(self, points: int, now: int) -> None:
        self.bite = Bite(now, self.snake.head, points)
        self.points += points
        if (stars := stars_for(self.points, self.goals)) > self.score:
            self.score, self.star_at = stars, now

    def _next_stage(self, now: int) -> None:
        """Clear the blocks, and stay on this stage."""
        self.eaten_in_stage = self.trail = 0
        self.blocks = set()

    def _walls_of(self, stage: int) -> set[Cell]:
        return set()
