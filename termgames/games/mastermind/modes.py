"""Mastermind's modes. The code of each is in a folder of its own."""

from functools import partial

from termgames.engine.course import Course
from termgames.engine.mode import Mode
from termgames.engine.seating import Seats
from termgames.games.mastermind.course.chapters import CHAPTERS
from termgames.games.mastermind.options import (
    ATTEMPTS,
    COLORS,
    ENTRY,
    EVIL,
    PEGS,
    REPEATS,
    STRATEGY,
    STRICT,
)
from termgames.i18n import N_
from termgames.lazy import Lazy

_code = partial(Lazy, __package__)
_BOARD = PEGS, COLORS, ATTEMPTS, REPEATS

SOLO = Mode(
    "solo",
    N_("Solo"),
    N_("Crack the secret row of coloured pegs."),
    rules=[_code(".solo.rules:Solo")],
    view=_code(".solo.view:GuessingView"),
    options=[*_BOARD, STRICT, EVIL],
    check=_code(".solo.rules:check"),
    timed=False,
    poster=_code(".board.poster:draw_poster"),
    bot=_code(".bot:GuessingAdapter"),
    review=_code(".coach.review:paragraphs"),
    review_chart=_code(".coach.review:chart"),
    skill=_code(".coach.review:skill"),
    line_mode=_code(".line_mode:play"),
)
PUZZLE = SOLO._replace(
    name="puzzle",
    label=N_("Puzzle"),
    note=N_("No luck: only one secret fits the given rows."),
    help=N_("Puzzle: exactly one secret fits the given rows. Find it on your first try."),
    own_flag=N_("some rows are answered, and only one secret fits them"),
    rules=[_code(".puzzle.rules:Puzzle")],
    view=_code(".puzzle.view:PuzzleView"),
    options=_BOARD,
    is_extra=True,
    review=_code(".coach.review:puzzle_paragraphs"),
    review_chart=_code(".coach.review:puzzle_chart"),
    skill=None,
)
COURSE = PUZZLE._replace(
    name="course",
    label=N_("Course"),
    note=N_("Puzzles, from a single deduction up."),
    help="",
    own_flag="",
    rules=[_code(".course.rules:CoursePuzzle")],
    view=_code(".course.view:CourseView"),
    options=[ENTRY],
    why_unused=N_("each puzzle of the course has its own"),
    is_extra=False,
    winnable=False,
    poster=_code(".course.view:draw_poster"),
    course=Course(ENTRY, CHAPTERS),
)
LADDER = SOLO._replace(
    name="ladder",
    label=N_("Ladder"),
    note=N_("Ever larger boards, on one purse of guesses."),
    help=N_("Ladder: ten ever larger boards, and one purse of guesses that each of them refills."),
    own_flag=N_("climb ever larger boards, on one purse of guesses"),
    rules=[_code(".ladder.rules:Ladder")],
    view=_code(".ladder.view:LadderView"),
    options=[],
    why_unused=N_("each rung has its own"),
    winnable=False,
    poster=_code(".board.poster:draw_ladder"),
    skill=None,
)
VERSUS = Mode(
    "versus",
    N_("Versus"),
    N_("One secret, and a rival: crack it first."),
    help=N_(
        "Versus: you both guess one secret. Whoever sends a row first also sees the rival's, and "
        "if you both crack it on one row, the quicker wins."
    ),
    rules=[_code(".duel.rules:DuelV1"), _code(".duel.rules:Duel")],
    view=_code(".duel.view:DuelView"),
    options=[PEGS, COLORS, REPEATS],
    why_unused=N_("a match has its own"),
    check=SOLO.check,
    ranked=False,
    poster=SOLO.poster,
    bot=_code(".duel.bot:DuelAdapter"),
    seats=Seats(_code(".duel.rival:DuelRival"), most=2, share_keyboard=False),
)
TWO_PLAYERS = SOLO._replace(
    name="two-player",
    label=N_("Two players"),
    note=N_("One sets the secret, and the other guesses."),
    own_flag=N_("one player sets the secret, and the other guesses"),
    rules=[_code(".two_players.rules:TwoPlayers")],
    view=_code(".two_players.view:TwoPlayersView"),
    options=_BOARD,
    is_extra=True,
    ranked=False,
    bot=_code(".bot:refuse"),
)
ANSWERING = Mode(
    "computer",
    N_("You answer"),
    N_("Think of a secret, and answer the computer."),
    own_flag=N_("you think of a secret, and the computer guesses"),
    rules=[_code(".answering.rules:Answering")],
    view=_code(".answering.view:AnsweringView"),
    options=[*_BOARD, STRATEGY],
    typed_as="you-answer",
    is_extra=True,
    check=_code(".answering.rules:check"),
    timed=False,
    ranked=False,
    poster=_code(".board.poster:draw_answering"),
    bot=_code(".bot:refuse"),
    line_mode=SOLO.line_mode,
)

MODES = SOLO, COURSE, PUZZLE, LADDER, VERSUS, TWO_PLAYERS, ANSWERING
