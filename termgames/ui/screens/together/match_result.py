"""The end of a match across terminals."""

from collections.abc import Callable

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import draw_card
from termgames.engine import keys
from termgames.engine.playback import Playback
from termgames.i18n import N_
from termgames.player.session import Session
from termgames.ui.commands import TABLE, WATCH
from termgames.ui.screen import Controls, Navigation, Pop, Push, Screen
from termgames.ui.screens.play.replay import ReplayScreen
from termgames.ui.screens.play.scene import Scene
from termgames.ui.screens.scores.wins import WinsScreen


class MatchResultScreen(Screen):
    def __init__(self, session: Session, scene: Scene, rematch: Callable[[], Navigation]) -> None:
        super().__init__(session)
        self._scene, self._rematch = scene, rematch

    def controls(self) -> Controls:
        return [
            keys.CONFIRM.does(self._rematch, N_("rematch"), guarded=True),
            WATCH.does(self._replay),
            TABLE.does(lambda: Push(WinsScreen(self.session, self._scene.simulation.spec))),
            keys.BACK.does(Pop, "", guarded=True),
            keys.LEAVE.does(Pop),
        ]

    def draw(self, canvas: Canvas) -> None:
        draw_card(
            self._scene.draw(canvas).frame(style=self._scene.result_style),
            self._scene.result_lines(),
        )

    def _replay(self) -> Navigation:
        playback = Playback(self._scene.simulation.record(), self.session.games)
        return Push(ReplayScreen(self.session, playback))
