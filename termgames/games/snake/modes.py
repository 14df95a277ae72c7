"""Snake's modes. Each function here imports a mode's code when it is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgames.drawing.canvas import Canvas
from termgames.engine.levels import Course
from termgames.engine.options import Seats
from termgames.engine.spec import Code, Making, Mode
from termgames.games.snake import keys
from termgames.games.snake.options import (
    CHAPTERS,
    LEVEL,
    PUZZLE,
    TRIAL,
    TRIAL_CHAPTERS,
    BoardOptions,
    PuzzleOptions,
    TrialOptions,
    VersusOptions,
)
from termgames.i18n import N_

if TYPE_CHECKING:
    from termgames.engine.maker import Maker


def _stages() -> Code[BoardOptions]:
    from termgames.games.snake.bots import StagesAdapter
    from termgames.games.snake.realtime import lay_out, preparing
    from termgames.games.snake.stages import Stages, StagesV1
    from termgames.games.snake.stages_view import new_view

    return Code([StagesV1, Stages], new_view, check=lay_out, preparing=preparing, bot=StagesAdapter)


def _draw_stages(canvas: Canvas, options: BoardOptions, whole: bool) -> None:
    from termgames.games.snake.art import draw_stages

    draw_stages(canvas, options, whole)


def _level_maker() -> Maker:
    from termgames.games.snake.makers import LevelMaker

    return LevelMaker(LEVEL.format)


STAGES = Mode(
    "fixed",
    N_("Stages"),
    N_("You never grow, but the board closes in."),
    BoardOptions,
    _stages,
    help=N_(
        "Eat, and keep clear of walls, blocks and your body. Each bite leaves blocks, and every "
        "10 bring new walls. A food scores up to 20 times your multiplier, which a shortest way "
        "raises. The small dot is the next food."
    ),
    typed_as="stages",
    winnable=False,
    has_ghosts=True,
    rules_version=2,
    poster=_draw_stages,
    making=Making(N_("Snake level"), LEVEL, _level_maker),
)


def _puzzles() -> Code[PuzzleOptions]:
    from termgames.games.snake.puzzle import PuzzleAdapter, PuzzleGame, level_of, preparing
    from termgames.games.snake.puzzle_view import PuzzleView

    return Code([PuzzleGame], PuzzleView, check=level_of, preparing=preparing, bot=PuzzleAdapter)


def _draw_puzzle(canvas: Canvas, options: PuzzleOptions, whole: bool) -> None:
    from termgames.games.snake.puzzle_view import draw_poster

    draw_poster(canvas, options, whole)


def _puzzle_maker() -> Maker:
    from termgames.games.snake.makers import PuzzleMaker

    return PuzzleMaker(PUZZLE.format)


PUZZLES = Mode(
    "puzzle",
    N_("Puzzles"),
    N_("No clock: eat every fruit and cover every ring."),
    PuzzleOptions,
    _puzzles,
    help=N_(
        "One arrow is one step. Eat every fruit, and cover every ring with your body or with the "
        "block that each bite leaves behind your tail. Par earns three stars."
    ),
    keys=[keys.UNDO, keys.REDO, keys.HINT],
    why_unused=N_("a puzzle has its own"),
    timed=False,
    winnable=False,
    has_ghosts=True,
    course=Course(PUZZLE, CHAPTERS),
    poster=_draw_puzzle,
    making=Making(N_("Snake puzzle"), PUZZLE, _puzzle_maker),
)


def _trials() -> Code[TrialOptions]:
    from termgames.games.snake.bots import StagesAdapter
    from termgames.games.snake.stages import Trial
    from termgames.games.snake.stages_view import TrialView

    return Code([Trial], TrialView, bot=StagesAdapter)


def _draw_trial(canvas: Canvas, options: TrialOptions, whole: bool) -> None:
    from termgames.games.snake.stages_view import draw_poster

    draw_poster(canvas, options, whole)


TRIALS = Mode(
    "trial",
    N_("Trials"),
    N_("Half a minute on one stage: score as much as you can."),
    TrialOptions,
    _trials,
    help=N_(
        "You have half a minute, and the same food every time. Shortest ways raise your "
        "multiplier, and points earn stars."
    ),
    why_unused=N_("a trial has its own"),
    winnable=False,
    has_ghosts=True,
    course=Course(TRIAL, TRIAL_CHAPTERS),
    poster=_draw_trial,
)


def _classic() -> Code[BoardOptions]:
    from termgames.games.snake.bots import RealTimeAdapter
    from termgames.games.snake.realtime import Classic, ClassicV1, lay_out, preparing
    from termgames.games.snake.realtime_view import ClassicView

    return Code(
        [ClassicV1, Classic], ClassicView, check=lay_out, preparing=preparing, bot=RealTimeAdapter
    )


def _draw_classic(canvas: Canvas, options: BoardOptions, whole: bool) -> None:
    from termgames.games.snake.art import draw_classic

    draw_classic(canvas, options, whole)


CLASSIC = Mode(
    "classic",
    N_("Classic"),
    N_("Grow with every bite, until you fill the board."),
    BoardOptions,
    _classic,
    help=N_(
        "Each food scores 10, and makes the snake longer. Keep clear of the walls and your body, "
        "and fill the board to win."
    ),
    winnable=False,  # Filling the board is too rare to count.
    has_ghosts=True,
    rules_version=2,
    poster=_draw_classic,
)


def _versus() -> Code[VersusOptions]:
    from termgames.games.snake.versus import (
        SnakeMatch,
        SnakeMatchV1,
        SnakeRival,
        VersusAdapter,
        lay_out,
    )
    from termgames.games.snake.versus_view import SnakeMatchView

    return Code(
        [SnakeMatchV1, SnakeMatch],
        SnakeMatchView,
        check=lay_out,
        bot=VersusAdapter,
        rival=SnakeRival,
    )


def _draw_versus(canvas: Canvas, options: VersusOptions, whole: bool) -> None:
    from termgames.games.snake.art import draw_versus

    draw_versus(canvas, options, whole)


VERSUS = Mode(
    "versus",
    N_("Versus"),
    N_("Outlast a friend on this keyboard, or the computer."),
    VersusOptions,
    _versus,
    help=N_(
        "The last snake alive wins a heat, and three heats the match. If you crash while others "
        "play on, you are a phantom: eat two fruits to come back."
    ),
    why_unused=N_("a match has its own"),
    ranked=False,
    winnable=False,
    rules_version=2,
    poster=_draw_versus,
    seats=Seats(),
)


def _practice() -> Code[BoardOptions]:
    from termgames.games.snake.bots import RealTimeAdapter
    from termgames.games.snake.realtime import Practice, lay_out, preparing
    from termgames.games.snake.realtime_view import PracticeView

    return Code([Practice], PracticeView, check=lay_out, preparing=preparing, bot=RealTimeAdapter)


def _draw_practice(canvas: Canvas, options: BoardOptions, whole: bool) -> None:
    from termgames.games.snake.art import draw_practice

    draw_practice(canvas, options, whole)


PRACTICE = Mode(
    "practice",
    N_("Practice"),
    N_("No crashes, and the snake shown as three numbers."),
    BoardOptions,
    _practice,
    help=N_("Each food scores 10. A move that would crash is refused, and nothing is stored."),
    ranked=False,
    stored=False,
    is_extra=True,
    winnable=False,
    has_ghosts=True,
    poster=_draw_practice,
)


MODES = STAGES, PUZZLES, TRIALS, CLASSIC, VERSUS, PRACTICE
