"""Watching a record."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT
from termgames.engine.playback import Playback
from termgames.i18n import N_, _
from termgames.player.session import Session
from termgames.text import clock
from termgames.ui.screen import Navigation, Pop, Push, Screen
from termgames.ui.screens.chrome import BACK
from termgames.ui.screens.help import HelpScreen
from termgames.ui.screens.scene import Scene

SPEEDS = 0.25, 0.5, 1, 2, 4, 8
SEEK_MS = 5000
MIN_FRAME_MS = 30
MAX_FRAME_MS = 1000  # the clock in the corner
_KEYS = (
    (N_("Space"), N_("pause")),
    ("←→", N_("seek")),
    ("↑↓", N_("speed")),
    ("r", N_("rewind")),
    BACK,
)


class ReplayScreen(Screen):
    def __init__(self, session: Session, playback: Playback, player: str = "") -> None:
        super().__init__(session)
        self._playback = playback
        self._subtitle = _("Replay: {name}", name=player) if player else _("Replay")
        self._scene = Scene(playback.simulation, self._subtitle)
        self._speed = SPEEDS.index(1)
        self._paused = False
        self._position = self._last_tick = 0

    def enter(self, now: int) -> Navigation:
        self._last_tick = now
        self._go_to(self._position)
        return None

    def tick(self, now: int) -> Navigation:
        elapsed, self._last_tick = now - self._last_tick, now
        if self.live:
            self._go_to(self._position + round(elapsed * SPEEDS[self._speed]))
        return None

    def interrupt(self) -> Navigation:
        self._paused = True
        self._go_to(self._position)
        return None

    def key(self, key: str) -> Navigation:
        if key in ("esc", "q"):
            return Pop()
        if key == "?":
            return Push(HelpScreen(self.session, self._playback.spec))
        end, position = self._playback.record.end, self._position
        jump = min(SEEK_MS, max(1000, end // 10))
        targets = {"left": position - jump, "right": position + jump, "home": 0, "r": 0, "end": end}
        if key in (" ", "p", "enter"):
            self._paused = not self._paused
        elif key in ("up", "down"):
            self._speed = max(0, min(self._speed + (1 if key == "up" else -1), len(SPEEDS) - 1))
        elif key not in targets:
            self._scene.view.action(key)  # its toggles still work
        self._go_to(targets.get(key, position))
        return None

    def size(self) -> tuple[int, int]:
        return self._scene.size()

    def draw(self, canvas: Canvas) -> None:
        state = _("Paused") if self._paused else f"{SPEEDS[self._speed]}x"
        corner = f"{state}  {clock(self._position)} / {clock(self._playback.record.end)}"
        area = self._scene.draw(canvas, _KEYS, corner)
        canvas.hotspots.clear()
        if self._playback.simulation.over:
            card = area.frame(style=ACCENT)
            headline, detail = self._scene.verdict()
            card.center(0, headline, ACCENT)
            y = card.paragraph(2, detail, centered=True)
            card.pair(y + 1, _("Score"), self._playback.simulation.game.score)

    def _go_to(self, position: int) -> None:
        playback = self._playback
        self._position = max(0, min(position, playback.record.end))
        list(playback.seeking(self._position))
        if playback.simulation is not self._scene.run:
            self._scene = Scene(playback.simulation, self._subtitle)
        self.live = not self._paused and self._position < playback.record.end
        wait = (playback.next_change - self._position) / SPEEDS[self._speed]
        wait = min(MAX_FRAME_MS, max(MIN_FRAME_MS, round(wait)))
        self.wake_at = self._last_tick + wait if self.live else None
