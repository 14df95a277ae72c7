"""A room's match, for a player or for somebody who waits for the next one."""

from collections.abc import Callable

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import draw_card
from termgames.drawing.style import BAD, inverted
from termgames.engine import keys
from termgames.engine.view import Action
from termgames.engine.work import Work
from termgames.i18n import N_, _
from termgames.play.scene import Scene
from termgames.rooms.client.attendance import ClientAttendance
from termgames.rooms.client.round import ClientRound
from termgames.rooms.shared.messages import Away
from termgames.session import Session
from termgames.terminal.events import Click
from termgames.ui.dialogs import ConfirmScreen
from termgames.ui.screen import Controls, Navigation, Pop, Push, Screen, Unchanged

SLIP_MS = 700  # An Enter that comes this soon after the end was meant for the match.
CHECK_MS = 500


class MatchScreen(Screen):
    """A match's screen. It lies over the room's, which goes on taking the messages."""

    def __init__(
        self,
        session: Session,
        attendance: ClientAttendance,
        round: ClientRound,
        is_lost: Callable[[int], bool],
        rematch: Callable[[], Navigation],
    ) -> None:
        super().__init__(session)
        self._attendance = attendance
        self._client = attendance.client
        self._round = round
        self._is_lost = is_lost
        self._rematch = rematch
        self._scene = Scene(round.shown, _("Watching") if round.seat is None else _("Match"))
        self._scene.view.seats = () if round.seat is None else (round.seat,)
        self.help_on = round.final.spec, round.final.mode
        self._ended_at: int | None = None
        self._now = 0
        self._shown_at = 0  # The frame on the screen shows this game time.

    @property
    def prevents_idling(self) -> bool:
        return self.live

    def enter(self, now: int) -> Navigation:
        return self.tick(now)

    def tick(self, now: int) -> Navigation:
        timeline = self._round.timeline
        self._now = now
        self._scene.follow(self._round.shown)
        self._scene.view.round_trip = self.link.round_trip
        self.live = not self._round.final.over
        self.moment = None
        if self.live:
            self.moment = (timeline.now, timeline.wake_at or timeline.now + 1)
        self.wake_at = now + CHECK_MS
        if self.live:
            return Pop() if self._is_lost(now) else None
        if self._ended_at is None:
            self._ended_at = now
        # The result stays until a key, or until the next match starts.
        return Pop() if self._client.round is not self._round else None

    def interrupt(self) -> Navigation:
        self._client.send(Away(is_away=True))
        return None

    def typed(self, key: str) -> Navigation:
        return self._act(None)

    def clicked(self, target: Callable[[], object], click: Click) -> Navigation:
        if click.is_right or click.is_drag:
            return None
        action = target()
        return self._act(action if isinstance(action, str) else None)

    def controls(self) -> Controls:
        view = self._scene.view
        if not self.live:
            return [
                keys.CONFIRM.does(self._ask_for_rematch, N_("rematch")),
                keys.BACK.does(Pop, N_("room")),
                keys.HELP.does(self.help),
                keys.LEAVE.does(lambda: Pop(Pop)),
            ]
        steering = view.controls() if view.seats else []
        return [
            *(control.then(self._act) for control in steering),
            *view.toggles(),
            keys.HELP.does(self._help),
            keys.BACK.does(self._ask_to_leave, ""),
            keys.LEAVE.does(self._ask_to_leave),
        ]

    def draw(self, canvas: Canvas) -> None:
        room = self._attendance.room
        round = self._round
        self._scene.follow(round.shown)
        self._shown_at = round.timeline.now
        area = self._scene.draw(canvas, self._corner() if self.live else self._who_is_ready())
        if round.shown.over:
            draw_card(area.box(style=self._scene.result_style), self._scene.result_lines())
        if not round.agrees:
            canvas.bar(0, _("Out of step with the referee"), inverted(BAD))
        elif round.seat in room.stand_ins and self.live:
            canvas.bar(0, _("Press a key to take your seat back"), inverted(BAD))

    def _who_is_ready(self) -> str:
        ready = [each.name for each in self._attendance.room.people if each.status == "ready"]
        if not ready:
            return ""
        return _("Ready for a rematch: {names}", names=", ".join(ready))

    def _corner(self) -> str:
        room = self._attendance.room
        if numbers := ", ".join(str(seat + 1) for seat in room.stand_ins):
            return _("The computer plays for {seats}", seats=numbers)
        if self._round.seat is None:
            return _("You play the next one")
        return _("{count} watching", count=room.watchers) if room.watchers else ""

    def _act(self, action: Action | Work[Action]) -> Navigation:
        if isinstance(action, str):
            self._round.act(action, self._round.seat or 0, self.seen_at or self._shown_at)
            return Unchanged()  # Nothing changes until the referee answers.
        self._client.send(Away(is_away=False))
        return None

    def _ask_for_rematch(self) -> Navigation:
        is_slip = self._ended_at is None or self._now < self._ended_at + SLIP_MS
        return None if is_slip else Pop(self._rematch)

    def _help(self) -> Navigation:
        self.interrupt()
        return self.help()

    def _ask_to_leave(self) -> Navigation:
        if self._round.seat is None:
            return Pop(Pop)
        self.interrupt()
        cost = _("If you leave now, you forfeit the match.")
        return Push(
            ConfirmScreen(
                self.session, _("Leave?"), cost, _("Yes, forfeit"), self._forfeit, _("No, play on")
            )
        )

    def _forfeit(self) -> Navigation:
        self._attendance.forfeit()
        return Pop(Pop)
