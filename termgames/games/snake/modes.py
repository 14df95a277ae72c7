"""Snake's modes. The code of each is in a folder of its own."""

from functools import partial

from termgames.engine.course import Course
from termgames.engine.mode import Making, Mode
from termgames.engine.seating import Seats
from termgames.games.snake import keys
from termgames.games.snake.options import ARENA, BOARD_OPTIONS, LEVEL, PUZZLE, SPEED, TRIAL
from termgames.games.snake.puzzle.chapters import CHAPTERS
from termgames.games.snake.trial.chapters import TRIAL_CHAPTERS
from termgames.i18n import N_
from termgames.lazy import Lazy

_code = partial(Lazy, __package__)

STAGES = Mode(
    "fixed",
    N_("Stages"),
    N_("You never grow, but the board closes in."),
    help=N_(
        "Stages: each bite leaves a trail of blocks behind your tail, and every 10 bites bring "
        "new walls. Reach the food by a shortest way to raise your multiplier. The small dot "
        "is where the next food will be, and the golden fruit does not wait."
    ),
    typed_as="stages",
    rules=[_code(".stages.rules_v1:StagesV1"), _code(".stages.rules:Stages")],
    view=_code(".stages.view:new_view"),
    options=[*BOARD_OPTIONS, SPEED],
    check=_code(".realtime.start:lay_out"),
    winnable=False,
    has_ghosts=True,
    poster=_code(".art.poster:draw_stages"),
    bot=_code(".stages.bot:StagesAdapter"),
    making=Making(N_("Snake level"), LEVEL, _code(".level_maker:LevelMaker")),
)
PUZZLES = Mode(
    "puzzle",
    N_("Puzzles"),
    N_("No clock: eat every fruit and cover every ring."),
    help=N_(
        "Puzzles: one arrow is one step. Eat every fruit, and cover every ring with your body "
        "or with the block that each bite leaves behind your tail. Par earns three stars."
    ),
    rules=[_code(".puzzle.rules:PuzzleGame")],
    view=_code(".puzzle.view:PuzzleView"),
    keys=[keys.UNDO, keys.REDO, keys.HINT],
    options=[PUZZLE],
    why_unused=N_("a puzzle has its own"),
    check=_code(".puzzle.rules:check"),
    timed=False,
    winnable=False,
    has_ghosts=True,
    poster=_code(".puzzle.art:draw_poster"),
    bot=_code(".puzzle.bot:PuzzleAdapter"),
    course=Course(PUZZLE, CHAPTERS),
    making=Making(N_("Snake puzzle"), PUZZLE, _code(".puzzle.puzzle_maker:PuzzleMaker")),
)
TRIALS = Mode(
    "trial",
    N_("Trials"),
    N_("Half a minute on one stage: score as much as you can."),
    help=N_("Trials: half a minute on one stage's walls, with the same food every time."),
    rules=[_code(".trial.rules:Trial")],
    view=_code(".trial.view:TrialView"),
    options=[TRIAL],
    why_unused=N_("a trial has its own"),
    winnable=False,
    has_ghosts=True,
    poster=_code(".trial.view:draw_poster"),
    bot=_code(".stages.bot:StagesAdapter"),
    course=Course(TRIAL, TRIAL_CHAPTERS),
)
CLASSIC = Mode(
    "classic",
    N_("Classic"),
    N_("Grow with every bite, until you fill the board."),
    help=N_("Classic: each food makes the snake longer. Fill the board to win."),
    rules=[_code(".classic.rules:ClassicV1"), _code(".classic.rules:Classic")],
    view=_code(".classic.view:ClassicView"),
    options=[*BOARD_OPTIONS, SPEED],
    check=_code(".realtime.start:lay_out"),
    winnable=False,  # Filling the board is too rare to count.
    has_ghosts=True,
    poster=_code(".art.poster:draw_classic"),
    bot=_code(".realtime.bot:RealTimeAdapter"),
)
VERSUS = Mode(
    "versus",
    N_("Versus"),
    N_("Outlast a friend on this keyboard, or the computer."),
    help=N_(
        "Versus: the last snake alive wins a heat, and three heats the match. If you crash while "
        "others play on, you are a phantom: eat two fruits to come back."
    ),
    rules=[_code(".versus.rules:SnakeMatchV1"), _code(".versus.rules:SnakeMatch")],
    view=_code(".versus.view:SnakeMatchView"),
    options=[ARENA, SPEED],
    check=_code(".versus.starts:lay_out"),
    why_unused=N_("a match has its own"),
    ranked=False,
    winnable=False,
    poster=_code(".art.poster:draw_versus"),
    bot=_code(".versus.bot:VersusAdapter"),
    seats=Seats(_code(".versus.rival:SnakeRival")),
)
PRACTICE = Mode(
    "practice",
    N_("Practice"),
    N_("No crashes, and the snake shown as three numbers."),
    help=N_("Practice: a move that would crash is refused, and nothing is stored."),
    rules=[_code(".practice.rules:Practice")],
    view=_code(".practice.view:PracticeView"),
    options=[*BOARD_OPTIONS, SPEED],
    check=_code(".realtime.start:lay_out"),
    ranked=False,
    stored=False,
    is_extra=True,
    winnable=False,
    has_ghosts=True,
    poster=_code(".art.poster:draw_practice"),
    bot=_code(".realtime.bot:RealTimeAdapter"),
)

MODES = STAGES, PUZZLES, TRIALS, CLASSIC, VERSUS, PRACTICE
