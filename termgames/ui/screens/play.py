"""A round being played."""

from termgames.drawing.canvas import Canvas
from termgames.engine.simulation import RESIGN
from termgames.i18n import N_, _
from termgames.player.round import Round, load
from termgames.player.session import Session
from termgames.store.listings import Listing
from termgames.ui.screen import Navigation, Pop, Push, Replace, Screen
from termgames.ui.screens.chrome import HELP
from termgames.ui.screens.help import HelpScreen
from termgames.ui.screens.pause import PauseScreen
from termgames.ui.screens.results import ResultsScreen
from termgames.ui.screens.scene import Scene

_KEYS = ("p", N_("pause")), HELP, ("q", N_("leave"))


class PlayScreen(Screen):
    def __init__(self, round: Round) -> None:
        super().__init__(round.session)
        self.round, self._run = round, round.simulation
        self._scene = Scene(round.simulation, round.table.label(round.simulation.spec))
        self._pause_on_entry = round.resumed and round.simulation.spec.real_time
        self._last_tick = 0

    def enter(self, now: int) -> Navigation:
        self._last_tick = now
        if self._pause_on_entry:
            self._pause_on_entry = False
            return self._pause()
        return self._settle()

    def tick(self, now: int) -> Navigation:
        self._run.elapse(now - self._last_tick)
        self._last_tick = now
        return self._settle()

    def interrupt(self) -> Navigation:
        self._put_aside()
        return self._pause() if self._run.spec.real_time else None

    def key(self, key: str) -> Navigation:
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
        if action := self._scene.view.action(key):
            self._run.act(action)
        return self._settle()

    def size(self) -> tuple[int, int]:
        return self._scene.size()

    def draw(self, canvas: Canvas) -> None:
        best = self.round.best_before
        corner = "" if best is None else _("Best {score}", score=best)
        self._card_area = self._scene.draw(canvas, [*self._scene.view.keys(), *_KEYS], corner)

    def _settle(self) -> Navigation:
        # Before the frame is drawn: a guess that the player has seen answered is never lost.
        self.round.checkpoint()
        run = self._run
        self.live = run.wake_at is not None
        self.wake_at = None if run.wake_at is None else self._last_tick + run.wake_at - run.now
        if run.over:
            self.session.parting_words.pop("saved", None)
            return Replace(ResultsScreen(self.round, self._scene, self._again))
        return None

    def _pause(self) -> Navigation:
        self.round.save()
        return Push(PauseScreen(self.session, self._run.spec, lambda: self._card_area))

    def _put_aside(self) -> None:
        self.round.save()
        if self.round.receipt and not self.round.receipt.closed_elsewhere:
            self.session.parting_words["saved"] = _("Your round is saved: Continue brings it back.")

    def _restart(self) -> Navigation:
        if self._run.begun:
            self._run.act(RESIGN)
            self._settle()
        return self._again()

    def _again(self) -> Navigation:
        return Replace(PlayScreen(self.round.again()))


def resuming(session: Session, listing: Listing) -> Screen:
    return PlayScreen(Round.resume(session, listing, load(session, listing)))
