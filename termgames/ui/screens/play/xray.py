"""The screen of a mode's X-ray."""

from termgames.drawing.canvas import Canvas
from termgames.engine import keys
from termgames.engine.simulation import Simulation
from termgames.i18n import N_, _
from termgames.player.session import Session
from termgames.ui.commands import PLAY_PAUSE, STEP, XRAY
from termgames.ui.screen import Controls, Navigation, Pop, Push, Screen
from termgames.ui.screens.common.header import header
from termgames.ui.screens.common.help import KeysHelpScreen

STEP_MS, LONGEST_MS = 120, 15_000  # A long search takes several steps at a time as it plays.


class XRayScreen(Screen):
    def __init__(self, session: Session, simulation: Simulation) -> None:
        super().__init__(session)
        assert simulation.mode.code.xray
        self._xray, self._now = simulation.mode.code.xray(simulation.game), 0

    def tick(self, now: int) -> Navigation:
        xray, self._now = self._xray, now
        if self.wake_at is not None and now >= self.wake_at:
            self._go_to(xray.step + 1 + xray.last_step * STEP_MS // LONGEST_MS)
            self.wake_at = now + STEP_MS if xray.step < xray.last_step else None
        return None

    def controls(self) -> Controls:
        xray = self._xray
        own = [
            STEP.each(lambda name: self._go_to(xray.step + (1 if name == "step-on" else -1))),
            PLAY_PAUSE.does(self._toggle, N_("play") if self.wake_at is None else N_("pause")),
            *xray.controls(),
            keys.ENDS.each(lambda name: self._go_to(0 if name == "home" else xray.last_step)),
        ]
        help = KeysHelpScreen(self.session, _("X-ray"), [each.command for each in own])
        leave = (each.does(Pop, "") for each in (XRAY, keys.LEAVE))
        return [*own, *leave, keys.HELP.does(lambda: Push(help)), keys.BACK.does(Pop)]

    def draw(self, canvas: Canvas) -> None:
        xray = self._xray
        xray.draw(header(canvas, _("X-ray"), xray.title, f"{xray.step + 1}/{xray.last_step + 1}"))

    def _go_to(self, step: int) -> None:
        self._xray.step, self.wake_at = max(0, min(step, self._xray.last_step)), None

    def _toggle(self) -> None:
        if self._xray.step == self._xray.last_step:
            self._xray.step = 0
        self.wake_at = self._now + STEP_MS if self.wake_at is None else None
