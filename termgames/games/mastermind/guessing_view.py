"""Mastermind on the screen, in each mode in which a player guesses alone."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import CARD_SIZE, Line
from termgames.drawing.style import BAD, GOOD, MUTED, PRIZE, SELECTED, STRONG
from termgames.engine.game import Rng
from termgames.engine.keys import CONFIRM, MOVE
from termgames.engine.levels import MOST_STARS
from termgames.engine.view import Action, Controls, Tip
from termgames.engine.work import Work
from termgames.games.mastermind import keys, wording
from termgames.games.mastermind.art import SECRET_ROW, Board, Marks
from termgames.games.mastermind.board_view import BoardContents, BoardView, CodeEditor
from termgames.games.mastermind.coach import (
    NOTICEABLE_GUESSES,
    costliest,
    exact_skill,
    label,
    of_last_board,
)
from termgames.games.mastermind.codes import Shape, refuse_repeat, spell
from termgames.games.mastermind.options import (
    CHAPTERS,
    MAX_ATTEMPTS,
    CourseOptions,
    MastermindOptions,
)
from termgames.games.mastermind.rules import (
    RUNGS,
    CoursePuzzle,
    Guessing,
    Ladder,
    Puzzle,
    TwoPlayers,
    parse_attempts,
)
from termgames.games.mastermind.wording import Hints
from termgames.i18n import N_, _, ngettext
from termgames.text import clock, spell_stars

G = TypeVar("G", bound=Guessing)


def _has_answer(game: Guessing, kind: int) -> bool:
    return len(game.turns) > game.given and game.turns[-1].answer[kind] > 0


class GuessingView(BoardView[G]):
    tips = (
        Tip("white", partial(_has_answer, kind=1), N_("White: right colour, wrong place")),
        Tip("black", partial(_has_answer, kind=0), N_("Black: one is in its place, but which?")),
    )

    hint_key = keys.HINT
    scores_at_the_end = True

    def __init__(self, game: G, options: MastermindOptions) -> None:
        super().__init__(game, options)
        self._hint = ""
        self._copied = 0
        self._hints: Hints | None = None

    def play_controls(self) -> Controls:
        return [
            keys.SUBMIT.does(self.submit),
            *self.editor.controls(),
            keys.HINT.does(self._give_hint),
            keys.MARK.does(self._mark),
            keys.COPY.does(self._copy_a_row, None if self.game.turns else ""),
            keys.HOLD.does(self.editor.hold),
        ]

    @property
    def marks(self) -> Marks:
        return self.game.marks

    def result_facts(self) -> Sequence[tuple[str, object]]:
        game = self.game
        guesses = self.guesses_used()
        skill = exact_skill(game)
        return [guesses] if skill is None else [guesses, (_("Skill"), f"{skill}%")]

    def distance_to(self, target: int) -> str:
        left = self.game.guesses_for(target)
        return ngettext("{count} guess left", "{count} guesses left", left) if left > 0 else ""

    def guesses_used(self) -> tuple[str, object]:
        game = self.game
        return _("Guesses"), f"{len(game.turns) - game.given}/{game.attempts - game.given}"

    def advice(self) -> str:
        return costliest(self.game)

    def summary(self) -> str:
        return wording.summary(self.game)

    def grid_caption(self) -> str:
        return wording.summary(self.game, with_pegs=False)

    def grid(self) -> Sequence[str]:
        game = self.game
        return [
            turn.answer.pegs(game.shape.pegs, ("+", "~", "-")) for turn in game.turns[game.given :]
        ][-12:]

    def submit(self) -> str:
        code = self.editor.code()
        refuse_repeat(code, self.game.turns)
        self.game.check_guess(code)
        self._hint = ""
        self._copied = 0
        self.editor.next_row()
        return f"guess {spell(code)}"

    def active_row(self) -> int:
        return len(self.game.turns)

    def instruction(self) -> str:
        return self._hint or self.task()

    def task(self) -> str:
        """What the player is to do, for when there is no hint to show."""
        twists = wording.twists(self.game)
        return twists or _("Find the secret. Pick colours with the arrows, digits or mouse.")

    def draw_active(self, board: Board, y: int) -> None:
        self.editor.draw(board, y)
        self.draw_submit(board, y)

    def draw_note(self, board: Board, y: int, row: int) -> None:
        if found := of_last_board(self.game):
            lesson = found[row]
            board.put(
                board.note_at,
                y,
                label(lesson),
                GOOD if lesson.won or lesson.cost < NOTICEABLE_GUESSES else BAD,
            )

    def _give_hint(self) -> Work[Action]:
        self._hints = self._hints or Hints(self.game.shape, self.game.is_strict)
        self._hint, guess = yield from self._hints.next(self.game.turns)
        if guess:
            self.editor.fill(guess)
        return "hint"

    def _mark(self) -> str | None:
        if (peg := self.editor.latest()) is None:
            self._hint = _("Put a peg in a hole, and then mark it: out, in, or blank again.")
            return None
        return f"mark {spell(peg)}"

    def _copy_a_row(self) -> None:
        """Copy an earlier row into the editor. Each press goes one row further up."""
        if turns := self.game.turns:
            self._copied = self._copied % len(turns) + 1
            self.editor.fill(turns[-self._copied].guess)


class LadderView(GuessingView[Ladder]):
    def __init__(self, game: Ladder, options: MastermindOptions) -> None:
        super().__init__(game, options)
        self._climbed_to: Shape | None = None

    def play_controls(self) -> Controls:
        self._follow_the_rung()
        if not self._cracked_rung():
            return super().play_controls()
        onward = keys.SUBMIT.does(self._climb, N_("next rung"), guarded=True)
        return [onward, *(each.then(self._climb) for each in self.editor.controls())]

    @property
    def contents(self) -> BoardContents:
        return self._cracked_rung() or super().contents

    def facts(self) -> list[Line]:
        rung = Line(_("Rung"), f"{self.game.rung}/{RUNGS}", priority=1)
        return [*super().facts(), rung, Line(_("Score"), self.game.score, priority=2)]

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return [(_("Rungs cracked"), f"{len(self.game.climbed)}/{RUNGS}")]

    def instruction(self) -> str:
        if self._cracked_rung():
            return wording.new_rung(self.game)
        return super().instruction()

    def task(self) -> str:
        if not self.game.climbed:
            return super().task()
        return wording.twists(self.game) or wording.board(self.game.shape)

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        self._follow_the_rung()
        return super().draw(canvas, now)

    def _follow_the_rung(self) -> None:
        """Start a new row and new hints when the board changes."""
        if self.editor.shape != self.game.shape:
            self.editor = CodeEditor(self.game.shape)
            self._hints = None

    def _cracked_rung(self) -> BoardContents | None:
        """The board that was just cracked, which stays in sight until the player goes on."""
        game = self.game
        if game.turns or game.outcome or not game.climbed:
            return None
        if game.shape == self._climbed_to or self.editor.latest():
            return None
        shape, turns = game.climbed[-1]
        return BoardContents(shape, max(len(turns), game.attempts), turns, turns[-1].guess, None)

    def _climb(self, _action: object = None) -> None:
        self._climbed_to = self.game.shape


class TwoPlayersView(GuessingView[TwoPlayers]):
    def __init__(self, game: TwoPlayers, options: MastermindOptions) -> None:
        super().__init__(game, options)
        self._attempts = game.attempts
        self._typed = ""
        self._attempts_touched = False
        self._handing_over = False

    def play_controls(self) -> Controls:
        if self.game.awaits == "secret":
            return [*self.editor.controls(), keys.SUBMIT.does(self.submit, N_("confirm"))]
        if self.game.awaits == "attempts":
            return [
                keys.TYPE.each(self._type_attempts),
                MOVE.each(self._step_attempts, N_("change")),
                CONFIRM.does(self._hand_over, N_("confirm"), guarded=not self._attempts_touched),
            ]
        if self._handing_over:
            return [CONFIRM.does(self._take_over, N_("start")), keys.TYPE.each(self._take_over)]
        return super().play_controls()

    @property
    def contents(self) -> BoardContents:
        if self.game.awaits == "secret" and not self.game.outcome:
            return super().contents._replace(
                secret=(None,) * self.game.shape.pegs, active=SECRET_ROW
            )
        return super().contents

    def submit(self) -> str:
        if self.game.awaits != "secret":
            return super().submit()
        code = self.editor.code()
        self.editor = CodeEditor(self.game.shape)
        return f"secret {spell(code)}"

    def task(self) -> str:
        if self.game.awaits == "secret":
            return _("Player 1: set the secret while the other looks away.")
        return super().task()

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        if self.game.awaits != "attempts" and not self._handing_over:
            return super().draw(canvas, now)
        box = canvas.middle(50, 8).box()
        if self._handing_over:
            box.center(1, _("The secret is hidden"), PRIZE)
            box.paragraph(3, _("Player 2: press Enter, and guess it."), centered=True)
        else:
            box.center(1, _("Player 1: how many attempts?"), STRONG)
            box.center(3, f" ◄ {self._attempts:2} ► ", SELECTED)
        return canvas.middle(*CARD_SIZE)

    def _type_attempts(self, digit: str) -> None:
        self._typed = self._typed[-1:] + digit
        self._attempts_touched = True
        self._attempts = parse_attempts(self._typed) or self._attempts

    def _step_attempts(self, way: str) -> None:
        self._typed = ""
        self._attempts_touched = True
        stepped = self._attempts + (1 if way in ("up", "right") else -1)
        self._attempts = max(1, min(MAX_ATTEMPTS, stepped))

    def _hand_over(self) -> str:
        self._handing_over = True
        return f"attempts {self._attempts}"

    def _take_over(self, digit: str | None = None) -> None:
        self._handing_over = False
        if digit:
            self.editor.type(digit)


class GivenRowsView(GuessingView[G]):
    """The view of a round that starts with answered rows."""

    def advice(self) -> str:
        return ""

    def draw_note(self, board: Board, y: int, row: int) -> None:
        if row < self.game.given:
            board.put(board.note_at, y, _("given"), MUTED)


class PuzzleView(GivenRowsView[Puzzle]):
    def result_facts(self) -> Sequence[tuple[str, object]]:
        if self.game.outcome != "win":
            return [self.guesses_used()]
        return [self.guesses_used(), (_("Time"), clock(1000 * self.game.seconds))]

    def task(self) -> str:
        return _("Only one secret fits these rows. Wrong tries and time cost points.")


class CourseView(GivenRowsView[CoursePuzzle]):
    def __init__(self, game: CoursePuzzle, options: CourseOptions) -> None:
        super().__init__(game, options)
        self._idea = next(each.idea for each in CHAPTERS if options.entry in each.levels)

    def verdict(self) -> tuple[str, str]:
        if self.game.outcome == "win":
            return super().verdict()
        return _("Out of attempts"), _("Check each try against every row.")

    @property
    def contents(self) -> BoardContents:
        """A puzzle that was not solved keeps its secret, for another go."""
        contents = super().contents
        if self.game.outcome == "win":
            return contents
        return contents._replace(secret=None)

    def score(self) -> tuple[str, object]:
        return _("Stars"), spell_stars(self.game.score)

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return [self.guesses_used()]

    def next_star(self) -> str:
        is_short = self.game.score < MOST_STARS
        return _("Three stars: the first try, with no hint") if is_short else ""

    def task(self) -> str:
        return f"{_('Only one secret fits.')} {_(self._idea)}"


def draw_poster(canvas: Canvas, options: CourseOptions, whole: bool) -> None:
    puzzle = CoursePuzzle(options, Rng(0))
    board = Board(canvas, puzzle.shape.pegs, puzzle.given, puzzle.given)
    if board.note_at <= canvas.width:
        board.place(canvas)
        board.draw_secret(None)
        for slot, turn in enumerate(puzzle.turns[: board.visible]):
            board.draw_row(slot, slot + 1, turn)
