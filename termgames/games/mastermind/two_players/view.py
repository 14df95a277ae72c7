"""The two-player mode on the screen: the set-up, and then an ordinary round."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import CARD_SIZE
from termgames.drawing.style import PRIZE, SELECTED, STRONG
from termgames.engine.keys import CONFIRM, MOVE
from termgames.engine.view import Controls
from termgames.games.mastermind import keys
from termgames.games.mastermind.board.editor import CodeEditor
from termgames.games.mastermind.board.layout import SECRET_ROW
from termgames.games.mastermind.board.view import BoardContents
from termgames.games.mastermind.codes import spell
from termgames.games.mastermind.options import MAX_ATTEMPTS, MastermindOptions
from termgames.games.mastermind.solo.view import GuessingView
from termgames.games.mastermind.two_players.rules import TwoPlayers, parse_attempts
from termgames.i18n import N_, _


class TwoPlayersView(GuessingView[TwoPlayers]):
    def __init__(self, game: TwoPlayers, options: MastermindOptions) -> None:
        super().__init__(game, options)
        self._attempts, self._typed = game.attempts, ""
        self._attempts_touched = self._handing_over = False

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
        code, self.editor = self.editor.code(), CodeEditor(self.game.shape)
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
        self._typed, self._attempts_touched = self._typed[-1:] + digit, True
        self._attempts = parse_attempts(self._typed) or self._attempts

    def _step_attempts(self, way: str) -> None:
        self._typed, self._attempts_touched = "", True
        stepped = self._attempts + (1 if way in ("up", "right") else -1)
        self._attempts = max(1, min(MAX_ATTEMPTS, stepped))

    def _hand_over(self) -> str:
        self._handing_over = True
        return f"attempts {self._attempts}"

    def _take_over(self, digit: str | None = None) -> None:
        self._handing_over = False
        if digit:
            self.editor.type(digit)
