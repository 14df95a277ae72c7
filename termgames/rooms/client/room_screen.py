"""A room: who is in it, who is ready, what is played next, and how the evening stands."""

from collections import deque
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import GOOD, MUTED, PLAIN, PRIZE, STRONG, Style
from termgames.engine import keys
from termgames.engine.keys import SHARE, START_NOW, TABLE, WATCH
from termgames.engine.levels import LevelOption
from termgames.engine.options import AnyOption
from termgames.engine.playback import Playback
from termgames.engine.simulation import Simulation
from termgames.engine.view import NOTICEABLE_ROUND_TRIP_MS, round_trip_text
from termgames.errors import BadInput, Failure
from termgames.i18n import N_, _, ngettext
from termgames.play.replay import ReplayScreen
from termgames.play.round import features_of
from termgames.play.scene import Scene
from termgames.rooms.client.attendance import ClientAttendance
from termgames.rooms.client.match_screen import MatchScreen
from termgames.rooms.client.round import ClientRound
from termgames.rooms.shared.messages import Away, Choose, Link, Ready, RoomState, Start, Status
from termgames.rooms.shared.options import match_options, room_options
from termgames.session import Session
from termgames.text import fit, width, wrap
from termgames.ui.page import header
from termgames.ui.rows import Row, RowsScreen
from termgames.ui.screen import Controls, Copy, Navigation, Pop, Push, Screen, fail_with

STATUSES: dict[Status, str] = {
    "here": N_("not ready"), "ready": N_("ready"), "away": N_("away"),
    "playing": N_("playing"), "watching": N_("watching"),
}  # fmt: skip


def draw_people(box: Canvas, room: RoomState, seats: int) -> None:
    advice = wrap(_advice(room), box.width)[: max(0, box.height - len(room.people))]
    pitch = 2 if 2 * len(room.people) + len(advice) + 1 < box.height else 1
    for index, each in enumerate(room.people[: box.height]):
        y = pitch * index + pitch - 1
        status = _(STATUSES[each.status])
        wins = ""
        if room.matches:
            wins = ngettext("{count} win", "{count} wins", each.wins)
        is_far = each.round_trip >= NOTICEABLE_ROUND_TRIP_MS and not wins
        middle = round_trip_text(each.round_trip) if is_far else wins
        right = box.width - max(width(_(text)) for text in STATUSES.values())
        name = fit(f"{index + 1} {each.name}", right - width(middle) - 3)
        box.put(0, y, name, STRONG if index == room.you else PLAIN)
        box.put(right - width(middle) - 2, y, middle, PRIZE if each.wins else MUTED)
        box.put(box.width - width(status), y, status, GOOD if each.status == "ready" else MUTED)
    for index in range(len(room.people), min(seats, (box.height - len(advice)) // pitch)):
        box.put(0, pitch * index + pitch - 1, f"{index + 1} {_('free')}", MUTED)
    for y, line in enumerate(advice, box.height - len(advice)):
        box.put(0, y, line, MUTED)


def _advice(room: RoomState) -> str:
    if len(room.people) == 1:
        return _("Wait for a friend, or press Enter to play the computer.")
    if room.people[room.you].status == "ready":
        return _("It starts when everybody is ready.")
    return _("Press Enter when you are ready.")


SILENCE_MS = 5000  # A referee speaks twice a second.
DEAD_LINK_MS = 2000  # A terminal that has not answered for this long no longer counts as present.
SIDE_BY_SIDE = 72
LEAST_POSTER_ROWS = 6


class RoomScreen(RowsScreen):
    is_guarded_from_the_start = True

    def __init__(self, session: Session, attendance: ClientAttendance) -> None:
        super().__init__(session)
        self._attendance = attendance
        self._client = attendance.client
        self._last_shown_round: ClientRound | None = None
        self._last_heard = 0, 0  # The count of messages last grew to this number, at this time.
        self._told_link = 0, 0
        self._invites = deque(attendance.invites)  # The first invite is the one on show.

    @property
    def sockets(self) -> Sequence[int]:
        return self._client.sockets

    def serve(self, ready: Container[int]) -> None:
        if self._client.connection.fileno() in ready:
            self.news = self._attendance.catch_up(self.link.silent_ms < DEAD_LINK_MS)
            link = round(self.link.round_trip, -1), round(self.link.slowest_round_trip, -1)
            if link != self._told_link:
                self._told_link = link
                self._client.send(Link(*link))

    def close(self) -> None:
        self.link.is_monitored = False
        self._client.connection.close()

    def enter(self, now: int) -> Navigation:
        self.link.is_monitored = True
        return self.tick(now)

    def tick(self, now: int) -> Navigation:
        client = self._client
        self.wake_at = now + 1000
        self.refresh()
        if client.round and client.round is not self._last_shown_round:
            self._last_shown_round = round = client.round
            return Push(
                MatchScreen(self.session, self._attendance, round, self._is_lost, self._ready)
            )
        if self._is_lost(now):
            return Pop(fail_with(Failure(self._parting_words())))
        if client.problem:
            problem = client.problem
            client.problem = ""
            raise BadInput(problem)
        return None

    def interrupt(self) -> Navigation:
        self._client.send(Away(is_away=True))
        return None

    def typed(self, key: str) -> Navigation:
        self._client.send(Away(is_away=False))
        return None

    def help(self) -> Navigation:
        self.interrupt()
        return super().help()

    def make_rows(self) -> list[Row]:
        room = self._attendance.room
        spec = self.session.games[room.game]
        self.help_on = (spec, spec.versus) if spec.versus else None
        game = Row(_("Game"), value=_(spec.title), adjust=self._next_game, style=STRONG)
        options = [
            Row(
                _(each.label),
                value=each.show(room.choices[each.name]),
                adjust=partial(self._step, each),
            )
            for each in room_options(spec)
        ]
        return [game, *options]

    def controls(self) -> Controls:
        room = self._attendance.room
        session = self.session
        is_ready = room.people[room.you].status == "ready"
        is_alone = len(room.people) == 1
        if is_ready:
            hint = N_("not ready")
        elif room.matches:
            hint = N_("rematch")
        else:
            hint = N_("ready")
        # A doubled Enter must neither start a match alone, nor take back the first.
        controls = [keys.CONFIRM.does(self._ready, hint, guarded=is_alone or is_ready)]
        if room.you == room.chooser and is_ready:
            controls.append(START_NOW.does(partial(self._client.send, Start())))
        if self._invites:
            controls.append(SHARE.does(self._copy))
        if len(self._invites) > 1:
            controls.append(keys.NEXT.does(partial(self._invites.rotate, -1), N_("address")))
        if room.you == room.chooser:
            controls += *self.adjust_controls(), self.move_control()
        if finished := self._finished:
            controls += [
                WATCH.does(
                    lambda: self._look_at(
                        ReplayScreen(session, Playback(finished.record(), session.games))
                    )
                ),
                TABLE.does(
                    lambda: self._look_at(features_of(session).friends_screen(session)),
                    N_("friends"),
                ),
            ]
        return [*controls, keys.HELP.does(self.help), keys.BACK.does(Pop, ""), keys.LEAVE.does(Pop)]

    def draw(self, canvas: Canvas) -> None:
        room = self._attendance.room
        played = ""
        if room.matches:
            played = ngettext("{count} match", "{count} matches", room.matches)
        body = header(canvas, _("Room"), room.code, played).middle(130, 44)
        foot = self._how_to_join(body.width)
        for y, (line, style) in enumerate(foot, body.height - len(foot)):
            body.center(y, line, style)
        body = body.region(0, 0, body.width, body.height - len(foot))
        versus = self.session.games[room.game].versus
        seats = versus.seats.most if versus and versus.seats else 0
        if body.width >= SIDE_BY_SIDE:
            half = body.width // 2
            people = body.region(0, 0, half, body.height).box(_("Waiting"), PRIZE)
            draw_people(people, room, seats)
            self._draw_choices(body.region(half, 0, body.width, body.height).box(_("Next match")))
            return
        box = body.box(_("Waiting"), PRIZE)
        rows = max(min(len(room.people) + 2, box.height - 2), box.height - len(self.rows))
        draw_people(box.region(0, 0, box.width, rows), room, seats)
        self._draw_choices(box.region(0, rows, box.width, box.height))

    @property
    def _finished(self) -> Simulation | None:
        return (
            self._last_shown_round.final
            if self._last_shown_round and self._last_shown_round.final.over
            else None
        )

    def _is_lost(self, now: int) -> bool:
        client = self._client
        if now > self._last_heard[1] + SILENCE_MS and client.connection.is_open:
            self._attendance.catch_up()  # The silence may be this process's own, if it was stopped.
        if client.messages != self._last_heard[0]:
            self._last_heard = client.messages, now
        return not client.connection.is_open or now > self._last_heard[1] + SILENCE_MS

    def _parting_words(self) -> str:
        if self._client.refusal:
            return f"{self._result_text(self._finished)} {_(self._client.refusal)}".strip()
        if salvaged := self._attendance.salvage():
            return _(
                "the referee has gone, and the match is kept: {result}",
                result=self._result_text(salvaged),
            )
        return _("the room is closed: its referee has gone")

    def _result_text(self, finished: Simulation | None) -> str:
        if not (finished and self._last_shown_round):
            return ""
        view = Scene(finished, "").view
        view.seats = () if self._last_shown_round.seat is None else (self._last_shown_round.seat,)
        headline, why = view.verdict()
        score = "" if finished.game.cause == "forfeit" else f" {view.score()[1]}"
        return f"{headline}{score}. {why}".strip()

    def _ready(self) -> Navigation:
        room = self._attendance.room
        self._client.send(Ready(room.people[room.you].status != "ready"))
        return None

    def _next_game(self, by: int) -> Navigation:
        names = [name for name, spec in self.session.games.items() if spec.versus]
        game = names[(names.index(self._attendance.room.game) + by) % len(names)]
        self._client.send(Choose(game, {}))
        return None

    def _step(self, option: AnyOption, by: int) -> Navigation:
        room = self._attendance.room
        choice = room.choices[option.name]
        if isinstance(option, LevelOption):
            # The referee reads the level, so only those on its computer can be offered.
            offered = option.choices(self.session.library)
            if not self._attendance.is_at_home:
                offered = [*option.fileless, *option.built_in()]
            place = offered.index(str(choice)) + by if choice in offered else 0
            choice = offered[place % len(offered)]
        else:
            choice = option.step(choice, by)
        self._client.send(Choose(room.game, {option.name: choice}))
        return None

    def _copy(self) -> Navigation:
        line = f"termgames join {self._invites[0][0].word}"
        self.session.exit_messages["invite"] = line
        return Copy(line)

    def _look_at(self, screen: Screen) -> Navigation:
        self.interrupt()
        return Push(screen)

    def _how_to_join(self, columns: int) -> list[tuple[str, Style]]:
        room = self._attendance.room
        if self._invites:
            invite, interface = self._invites[0]
            place = f"{invite.address} ({interface})" if interface else invite.address
            heading = _("Send your friend this line, which leads to {place}:", place=place)
            if width(heading) > columns:
                heading = _("To {place}:", place=place)
            command = f"termgames join {invite.word}"
        else:
            code = f" --room {room.code}" if room.code else ""
            heading = _("Others join with:")
            command = f"termgames match {room.game}{code}"
        return [
            (fit(heading, columns), MUTED),
            *((each, STRONG) for each in wrap(command, columns)),
        ]

    def _draw_choices(self, box: Canvas) -> None:
        room = self._attendance.room
        spec = self.session.games[self._attendance.room.game]
        top = int(box.height > len(self.rows) + 1)
        rows = box.region(0, top, box.width, len(self.rows))
        if room.you == room.chooser:
            self.draw_rows(rows)
        else:
            for y in range(min(rows.height, len(self.rows))):
                row = self.rows[y]
                rows.pair(y, row.label, fit(row.value, rows.width - width(row.label) - 1))
        picture = box.region(0, top + len(self.rows) + 1, box.width, box.height)
        if picture.height >= LEAST_POSTER_ROWS:
            picture.draw_cached(self._draw_poster, spec.name, tuple(room.choices.items()))

    def _draw_poster(
        self, canvas: Canvas, game: str, choices: tuple[tuple[str, object], ...]
    ) -> None:
        spec = self.session.games[game]
        assert spec.versus
        with suppress(BadInput):  # The level may be a file on another computer.
            options = match_options(spec, dict(choices), self.session.library)
            spec.versus.draw_poster(canvas, options, whole=True)
