"""A round being played."""

from termgames.canvas import Canvas
from termgames.i18n import N_, _
from termgames.round import Round
from termgames.run import RESIGN
from termgames.screen import Move, Pop, Push, Replace, Screen
from termgames.screens.chrome import HELP
from termgames.screens.help import HelpScreen
from termgames.screens.pause import PauseScreen
from termgames.screens.results import ResultsScreen
from termgames.screens.stage import Stage

_KEYS = ("p", N_("pause")), HELP, ("q", N_("leave"))


class PlayScreen(Screen):
    def __init__(self, round: Round) -> None:
        super().__init__(round.session)
        self.round, self._run = round, round.run
        self._stage = Stage(round.run, round.table.label(round.run.spec))
        self._pause_on_entry = round.resumed and round.run.spec.real_time
        self._last_tick = 0

    def enter(self, now: int) -> Move:
        self._last_tick = now
        if self._pause_on_entry:
            self._pause_on_entry = False
            return self._pause()
        return self._settle()

    def tick(self, now: int) -> Move:
        self._run.elapse(now - self._last_tick)
        self._last_tick = now
        return self._settle()

    def interrupt(self) -> Move:
        self._put_aside()
        return self._pause() if self._run.spec.real_time else None

    def key(self, key: str) -> Move:
        if key in ("p", "esc"):
            return self._pause()
        if key == "?":
            self._pause_on_entry = self.live
            self.round.save()
            return Push(HelpScreen(self.session, self._run.spec))
        if key == "q":
            self._put_aside()
            return Pop()
        if key == "r":
            return self._restart()
        if action := self._stage.view.action(key):
            self._run.act(action)
        return self._settle()

    def size(self) -> tuple[int, int]:
        return self._stage.size()

    def draw(self, canvas: Canvas) -> None:
        best = self.round.best_before
        corner = "" if best is None else _("Best {score}", score=best)
        self._card_area = self._stage.draw(canvas, [*self._stage.view.keys(), *_KEYS], corner)

    def _settle(self) -> Move:
        # Before the frame is drawn: a guess that the player has seen answered is never lost.
        self.round.checkpoint()
        run = self._run
        self.live = run.wake_at is not None
        self.wake_at = None if run.wake_at is None else self._last_tick + run.wake_at - run.now
        if run.over:
            self.session.parting_words.pop("saved", None)
            return Replace(ResultsScreen(self.round, self._stage, self._again))
        return None

    def _pause(self) -> Move:
        self.round.save()
        return Push(PauseScreen(self.session, self._run.spec, lambda: self._card_area))

    def _put_aside(self) -> None:
        self.round.save()
        if self.round.receipt and not self.round.receipt.closed_elsewhere:
            self.session.parting_words["saved"] = _("Your round is saved: Continue brings it back.")

    def _restart(self) -> Move:
        if self._run.begun:
            self._run.act(RESIGN)
            self._settle()
        return self._again()

    def _again(self) -> Move:
        return Replace(PlayScreen(self.round.again()))
