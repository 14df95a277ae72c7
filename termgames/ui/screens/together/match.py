"""A match across terminals: its room and its heats."""

from collections.abc import Callable
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BAD, MUTED, PRIZE, inverted
from termgames.engine import keys
from termgames.engine.match_view import SEAT_STYLES
from termgames.engine.spec import GameSpec
from termgames.engine.view import NOTICEABLE_ROUND_TRIP_MS, Action, round_trip_text
from termgames.errors import Failure
from termgames.i18n import N_, _
from termgames.live.follower import Follower
from termgames.player import seats
from termgames.player.session import Session
from termgames.text import fit
from termgames.ui.screen import Controls, Navigation, Pop, Push, Replace, Unchanged, fail_with
from termgames.ui.screens.common.header import page
from termgames.ui.screens.common.help import HelpScreen
from termgames.ui.screens.play.scene import Scene
from termgames.ui.screens.together.following import FollowingScreen
from termgames.ui.screens.together.match_result import MatchResultScreen

SILENCE_SECONDS = 1.5  # A referee speaks far more often.
CHECK_MS = 450


class MatchScreen(FollowingScreen):
    follower: Follower

    def __init__(self, session: Session, spec: GameSpec, code: str = "", expected: int = 0) -> None:
        super().__init__(session, seats.join(session, spec, code, expected))
        self._spec, self._code = spec, code
        self._scene: Scene | None = None
        self._told_link = 0, 0

    @property
    def prevents_idling(self) -> bool:
        return self.live

    def enter(self, now: int) -> Navigation:
        return self.tick(now)

    def tick(self, now: int) -> Navigation:
        follower, simulation = self.follower, self.follower.simulation
        if simulation and not self._scene:
            self._scene = Scene(simulation, _("Match"))
            self._scene.view.seats = (follower.seat or 0,)
        if self._scene and (timeline := follower.timeline):
            self._scene.follow(timeline.shown)
            self._scene.view.round_trip = self.link.round_trip
            self.moment = timeline.now, timeline.wake_at or timeline.now + 1
        if self._told_link != (
            link := (round(self.link.round_trip, -1), round(self.link.slowest_round_trip, -1))
        ):
            self._told_link = link
            follower.send(link=link)
        if self._scene and self._scene.simulation.over:
            people = len(self._scene.simulation.options["names"]) - len(follower.away)
            rematch = partial(self._rematch, people)
            return Replace(MatchResultScreen(self.session, self._scene, rematch))
        if not follower.connection.is_open or (
            simulation and follower.silent_for > SILENCE_SECONDS
        ):
            follower.catch_up()  # It may be this process that stood still.
            if not follower.connection.is_open or follower.silent_for > SILENCE_SECONDS:
                return Pop(fail_with(Failure(_("the match is off: its referee has gone"))))
        self.live = simulation is not None
        self.wake_at = now + CHECK_MS
        return None

    def interrupt(self) -> Navigation:
        self.follower.send(away=True)
        return None

    def typed(self, key: str) -> Navigation:
        return self._act(None)

    def clicked(self, target: Callable[[], object]) -> Navigation:
        target()
        return self._act(None)

    def controls(self) -> Controls:
        leave = [
            keys.HELP.does(self._help),
            keys.BACK.does(self._leave, ""),
            keys.LEAVE.does(self._leave),
        ]
        if not self._scene:
            return [keys.CONFIRM.does(lambda: self.follower.send(start=True), N_("start")), *leave]
        view = self._scene.view
        return [*(control.then(self._act) for control in view.controls()), *view.toggles(), *leave]

    def draw(self, canvas: Canvas) -> None:
        if not self._scene:
            self._draw_room(page(canvas, _(self._spec.title)))
            return
        self._scene.draw(canvas, _stand_ins(self.follower))
        if self.follower.seat in self.follower.away:
            canvas.bar(0, _("Press a key to take your seat back"), inverted(BAD))

    def _draw_room(self, body: Canvas) -> None:
        assert self._spec.versus and self._spec.versus.seats
        names, most = self.follower.room, self._spec.versus.seats.most
        box = body.middle(52, 2 * most + 9).frame(_("Waiting"), PRIZE, margin=2)
        pitch = 1 + (box.height > 2 * most + 5)
        for seat, style in zip(range(most), SEAT_STYLES, strict=False):
            name, taken = (names[seat], True) if seat < len(names) else (_("free"), False)
            box.put(0, 1 + pitch * seat, f"{seat + 1} {fit(name, 20)}", style if taken else MUTED)
            if taken and (ms := self.follower.round_trips[seat]) >= NOTICEABLE_ROUND_TRIP_MS:
                box.put(box.width - 7, 1 + pitch * seat, f"{round_trip_text(ms):>7}", MUTED)
        how = (
            _("Enter starts now.")
            if len(names) > 1
            else _("Enter starts now, against the computer.")
        )
        room = f" --room {self._code}" if self._code else ""
        y = box.paragraph(2 + pitch * most - (pitch - 1), how)
        box.paragraph(
            y + pitch - 1,
            _("Others join with:") + f"\ntermgames match {self._spec.name}{room}",
            MUTED,
        )

    def _act(self, action: Action) -> Navigation:
        if isinstance(action, str):
            self.follower.send(act=action, at=self.seen_at)
            return Unchanged()  # Nothing changes until the referee answers.
        self.follower.send(away=False)
        return None

    def _help(self) -> Navigation:
        self.interrupt()
        return Push(HelpScreen(self.session, self._spec))

    def _leave(self) -> Navigation:
        self.follower.send(leave=True)
        return Pop()

    def _rematch(self, people: int) -> Navigation:
        room = self._code or self.follower.advert.id  # Only those who played know its ID.
        return Replace(MatchScreen(self.session, self._spec, room, max(1, people)))


def _stand_ins(follower: Follower) -> str:
    numbers = ", ".join(str(seat + 1) for seat in follower.away)
    return numbers and _("The computer plays for {seats}", seats=numbers)
