"""Watching a record."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Line, draw_card
from termgames.drawing.style import ACCENT, MUTED
from termgames.engine import keys
from termgames.engine.keys import GHOST, PLAY_PAUSE, STEP, XRAY
from termgames.engine.playback import Playback
from termgames.engine.replay_file import Remark
from termgames.engine.work import Task
from termgames.i18n import N_, _, decimal
from termgames.play.overlays import XRayScreen, coach_controls
from termgames.play.playing import play
from termgames.play.round import race_against
from termgames.play.scene import Scene
from termgames.session import Session
from termgames.text import clock, fit
from termgames.ui.screen import Controls, Navigation, Pop, Push, Replace, Screen, Wait

SPEEDS = 0.25, 0.5, 1, 2, 4, 8
FASTEST_GLIDE = 2  # At a higher speed, the steps are frequent enough by themselves.
SEEK_MS = 5000
MIN_FRAME_MS = 30
MAX_FRAME_MS = 1000  # The clock in the corner needs a frame this often.
REMARK_ROWS = {0: 0, 16: 1, 29: 3}  # From each height on, the board can spare this many rows.


class ReplayScreen(Screen):
    def __init__(
        self, session: Session, playback: Playback, player: str = "", remarks: Sequence[Remark] = ()
    ) -> None:
        super().__init__(session)
        self._playback = playback
        self._remarks = remarks
        subtitle = _("Replay: {name}", name=player) if player else _("Replay")
        self._scene = Scene(playback.simulation, subtitle)
        self._scene.view.seats = ()
        self._speed = SPEEDS.index(1)
        self._paused = False
        self._last_tick = 0

    def enter(self, now: int) -> Navigation:
        self._last_tick = now
        return self.go_to(self._position)

    def tick(self, now: int) -> Navigation:
        elapsed = now - self._last_tick
        self._last_tick = now
        if self.live:
            return self.go_to(self._position + round(elapsed * SPEEDS[self._speed]))
        return None

    def interrupt(self) -> Navigation:
        self._paused = True
        return self.go_to(self._position)

    def controls(self) -> Controls:
        end = self._playback.record.end
        has_ghost = self._playback.simulation.mode.has_ghosts
        has_xray = self._playback.simulation.mode.code.xray
        controls = [
            PLAY_PAUSE.does(self._toggle, N_("play") if self._paused else N_("pause")),
            STEP.each(self._step),
            keys.LEFT_RIGHT.each(self._seek, N_("seek")),
            *([XRAY.does(self._open_xray)] if has_xray else []),
            *coach_controls(self.session, self._scene.simulation),
            *([GHOST.does(self._race_its_ghost)] if has_ghost else []),
            keys.UP_DOWN.each(self._change_speed, N_("speed")),
            keys.RESTART.does(lambda: self.go_to(0), N_("rewind")),
            keys.ENDS.each(lambda name: self.go_to(0 if name == "home" else end)),
            *self._scene.view.toggles(),
        ]
        return [
            *controls,
            *(each.unlisted.does(self._toggle) for each in (keys.PAUSE, keys.CONFIRM)),
            keys.HELP.does(self.help),
            keys.BACK.does(Pop),
            keys.LEAVE.does(Pop, ""),
        ]

    def draw(self, canvas: Canvas) -> None:
        speed = SPEEDS[self._speed]
        if self._paused:
            state = _("Paused")
        else:
            state = f"{decimal(speed, 2 if speed < 1 else 0)}x"
        corner = f"{state}  {clock(self._position)} / {clock(self._playback.record.end)}"
        # A bot's remarks get rows of their own, but no more than the board can spare.
        rows = 0
        if self._remarks:
            rows = max(count for height, count in REMARK_ROWS.items() if canvas.height >= height)
        pace = speed if self.live and speed <= FASTEST_GLIDE else 0
        board = canvas.region(0, 0, canvas.width, canvas.height - rows)
        area = self._scene.draw(board, corner, pace)
        if self._remarks:
            rows = max(1, rows)
            self._draw_remark(canvas.region(0, canvas.height - rows, canvas.width, rows))
        canvas.hotspots.clear()
        if self._scene.simulation.over:
            card = area.box(style=ACCENT)
            draw_card(card, self.card_lines(card.width))

    def card_lines(self, columns: int) -> list[Line]:
        return self._scene.result_lines()

    @property
    def prevents_idling(self) -> bool:
        return self.live

    @property
    def _position(self) -> int:
        return self._playback.simulation.now

    def _draw_remark(self, canvas: Canvas) -> None:
        """Show what the bots wrote as they chose their latest move."""
        end = bisect_right(self._remarks, self._position, key=attrgetter("ms"))
        latest = [
            each
            for each in self._remarks[max(0, end - 4) : end]
            if each.ms == self._remarks[end - 1].ms
        ]
        lines = [line for each in latest for line in each.text.splitlines()][-canvas.height :]
        for y, line in enumerate(lines):
            canvas.put(
                0, y, fit(f"{clock(latest[0].ms)} stderr: {line.strip()}", canvas.width), MUTED
            )

    def _race_its_ghost(self) -> Navigation:
        return play(race_against(self.session, self._playback.record), Replace)

    def _toggle(self) -> Navigation:
        self._paused = not self._paused
        return self.go_to(self._position)

    def _step(self, name: str) -> Navigation:
        playback = self._playback
        self._paused = True
        is_on = name == "step-on"
        return self.go_to(playback.next_step if is_on else playback.step_before(self._position))

    def _open_xray(self) -> Navigation:
        self.interrupt()
        return Push(XRayScreen(self.session, self._playback.simulation))

    def _seek(self, way: str) -> Navigation:
        jump = min(SEEK_MS, max(1000, self._playback.record.end // 10))
        return self.go_to(self._position + (jump if way == "right" else -jump))

    def _change_speed(self, way: str) -> Navigation:
        self._speed = max(0, min(self._speed + (1 if way == "up" else -1), len(SPEEDS) - 1))
        return self.go_to(self._position)

    def go_to(self, position: int) -> Navigation:
        playback = self._playback
        seeking = Task(playback.seeking(position))
        seeking.run_slice()
        self._scene.follow(playback.simulation)
        if not seeking.is_done:
            return Wait(seeking.waiting(), lambda _done: self.go_to(self._position), N_("Seeking"))
        running = self._position < playback.record.end and not playback.simulation.over
        self.live = running and not self._paused
        wait = (playback.next_change - self._position) / SPEEDS[self._speed]
        wait = min(MAX_FRAME_MS, max(MIN_FRAME_MS, round(wait)))
        self.wake_at = self._last_tick + wait if self.live else None
        return None
