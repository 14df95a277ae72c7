"""Mastermind's modes. Each function here imports a mode's code when it is needed."""

from termgames.drawing.canvas import Canvas
from termgames.engine.levels import Course
from termgames.engine.options import Seats
from termgames.engine.spec import Code, Mode
from termgames.games.mastermind.options import (
    CHAPTERS,
    ENTRY,
    AnsweringOptions,
    BoardOptions,
    CourseOptions,
    DuelOptions,
    MastermindOptions,
    ShapeOptions,
    SoloOptions,
)
from termgames.i18n import N_


def _solo() -> Code[SoloOptions]:
    from termgames.games.mastermind.bots import GuessingAdapter
    from termgames.games.mastermind.coach import SoloCoach
    from termgames.games.mastermind.guessing_view import GuessingView
    from termgames.games.mastermind.line_mode import play
    from termgames.games.mastermind.rules import Solo, check

    return Code(
        [Solo, Solo],
        GuessingView,
        check=check,
        coach=SoloCoach,
        bot=GuessingAdapter,
        line_mode=play,
    )


def _draw_board(canvas: Canvas, options: ShapeOptions, whole: bool) -> None:
    from termgames.games.mastermind.art import draw_poster

    draw_poster(canvas, options, whole)


SOLO = Mode(
    "solo",
    N_("Solo"),
    N_("Crack the secret row of coloured pegs."),
    SoloOptions,
    _solo,
    help=N_(
        "Find the secret row. A black key peg is a right colour in the right place, and a white "
        "one a right colour elsewhere. Fewer guesses score more, and the table ranks ten games in "
        "a row."
    ),
    timed=False,
    rules_version=2,  # Only its table differs from that of version 1.
    series=10,
    poster=_draw_board,
)


def _course() -> Code[CourseOptions]:
    from termgames.games.mastermind.bots import GuessingAdapter
    from termgames.games.mastermind.coach import PuzzleCoach
    from termgames.games.mastermind.guessing_view import CourseView
    from termgames.games.mastermind.line_mode import play
    from termgames.games.mastermind.rules import CoursePuzzle

    return Code([CoursePuzzle], CourseView, coach=PuzzleCoach, bot=GuessingAdapter, line_mode=play)


def _draw_course(canvas: Canvas, options: CourseOptions, whole: bool) -> None:
    from termgames.games.mastermind.guessing_view import draw_poster

    draw_poster(canvas, options, whole)


COURSE = Mode(
    "course",
    N_("Course"),
    N_("Puzzles, from a single deduction up."),
    CourseOptions,
    _course,
    help=N_(
        "Exactly one secret fits the given rows. A black key peg is a right colour in the right "
        "place, and a white one a right colour elsewhere. The first try earns three stars."
    ),
    why_unused=N_("each puzzle of the course has its own"),
    winnable=False,
    course=Course(ENTRY, CHAPTERS),
    timed=False,
    poster=_draw_course,
)


def _puzzle() -> Code[BoardOptions]:
    from termgames.games.mastermind.bots import GuessingAdapter
    from termgames.games.mastermind.coach import PuzzleCoach
    from termgames.games.mastermind.codes import shape_of
    from termgames.games.mastermind.guessing_view import PuzzleView
    from termgames.games.mastermind.line_mode import play
    from termgames.games.mastermind.rules import Puzzle, preparing

    return Code(
        [Puzzle],
        PuzzleView,
        check=shape_of,
        preparing=preparing,
        coach=PuzzleCoach,
        bot=GuessingAdapter,
        line_mode=play,
    )


PUZZLE = Mode(
    "puzzle",
    N_("Puzzle"),
    N_("No luck: only one secret fits the given rows."),
    BoardOptions,
    _puzzle,
    help=N_(
        "Exactly one secret fits the given rows. A black key peg is a right colour in the right "
        "place, and a white one a right colour elsewhere. Wrong tries and time cost points."
    ),
    own_flag=N_("some rows are answered, and only one secret fits them"),
    timed=False,
    poster=_draw_board,
)


def _ladder() -> Code[MastermindOptions]:
    from termgames.games.mastermind.bots import GuessingAdapter
    from termgames.games.mastermind.coach import LadderCoach
    from termgames.games.mastermind.guessing_view import LadderView
    from termgames.games.mastermind.line_mode import play
    from termgames.games.mastermind.rules import Ladder, LadderV1

    return Code(
        [LadderV1, Ladder], LadderView, coach=LadderCoach, bot=GuessingAdapter, line_mode=play
    )


def _draw_ladder(canvas: Canvas, options: MastermindOptions, whole: bool) -> None:
    from termgames.games.mastermind.art import draw_ladder

    draw_ladder(canvas, options, whole)


LADDER = Mode(
    "ladder",
    N_("Ladder"),
    N_("Ten ever harder boards, on one purse of guesses."),
    MastermindOptions,
    _ladder,
    help=N_(
        "Crack ten boards, the last five evil. Two spare guesses go along to the next. A black "
        "key peg is a right colour in the right place, and a white one a right colour elsewhere. "
        "Rungs and spare guesses score."
    ),
    own_flag=N_("climb ever harder boards, on one purse of guesses"),
    why_unused=N_("each rung has its own"),
    winnable=False,
    timed=False,
    rules_version=2,
    poster=_draw_ladder,
)


def _versus() -> Code[DuelOptions]:
    from termgames.games.mastermind.codes import shape_of
    from termgames.games.mastermind.duel import Duel, DuelAdapter, DuelRival, DuelV1
    from termgames.games.mastermind.duel_view import DuelView

    return Code([DuelV1, Duel], DuelView, check=shape_of, bot=DuelAdapter, rival=DuelRival)


VERSUS = Mode(
    "versus",
    N_("Versus"),
    N_("One secret, and a rival: crack it first."),
    DuelOptions,
    _versus,
    help=N_(
        "You both guess one secret, and cracking it first wins the heat. A black key peg is a "
        "right colour in the right place, and a white one a right colour elsewhere. Whoever sends "
        "a row first also sees the rival's."
    ),
    why_unused=N_("a match has its own"),
    ranked=False,
    rules_version=2,
    poster=_draw_board,
    seats=Seats(most=2, share_keyboard=False),
)


def _two_players() -> Code[BoardOptions]:
    from termgames.games.mastermind.bots import refuse
    from termgames.games.mastermind.coach import SoloCoach
    from termgames.games.mastermind.codes import shape_of
    from termgames.games.mastermind.guessing_view import TwoPlayersView
    from termgames.games.mastermind.line_mode import play
    from termgames.games.mastermind.rules import TwoPlayers

    return Code(
        [TwoPlayers], TwoPlayersView, check=shape_of, coach=SoloCoach, bot=refuse, line_mode=play
    )


TWO_PLAYERS = Mode(
    "two-player",
    N_("Two players"),
    N_("One sets the secret, and the other guesses."),
    BoardOptions,
    _two_players,
    help=N_(
        "One sets the secret, and the other finds it. A black key peg is a right colour in the "
        "right place, and a white one a right colour elsewhere. Fewer guesses score more."
    ),
    own_flag=N_("one player sets the secret, and the other guesses"),
    ranked=False,
    timed=False,
    poster=_draw_board,
)


def _answering() -> Code[AnsweringOptions]:
    from termgames.games.mastermind.answering_view import AnsweringView
    from termgames.games.mastermind.bots import refuse
    from termgames.games.mastermind.line_mode import play
    from termgames.games.mastermind.rules import Answering, check_answering

    return Code([Answering], AnsweringView, check=check_answering, bot=refuse, line_mode=play)


def _draw_answering(canvas: Canvas, options: AnsweringOptions, whole: bool) -> None:
    from termgames.games.mastermind.art import draw_answering

    draw_answering(canvas, options, whole)


ANSWERING = Mode(
    "computer",
    N_("You answer"),
    N_("Think of a secret, and answer the computer."),
    AnsweringOptions,
    _answering,
    help=N_(
        "Think of a secret, and answer each guess. A black key peg is a right colour in the right "
        "place, and a white one a right colour elsewhere. There is no table."
    ),
    own_flag=N_("you think of a secret, and the computer guesses"),
    typed_as="you-answer",
    is_extra=True,
    timed=False,
    ranked=False,
    poster=_draw_answering,
)


MODES = SOLO, COURSE, PUZZLE, LADDER, VERSUS, TWO_PLAYERS, ANSWERING
