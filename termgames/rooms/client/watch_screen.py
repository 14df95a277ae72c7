"""Watching rounds as they are played."""

from collections.abc import Container, Sequence
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import draw_card
from termgames.drawing.style import ACCENT, MUTED, STRONG
from termgames.engine import keys
from termgames.i18n import N_, _
from termgames.play.scene import Scene
from termgames.rooms.client import presence
from termgames.rooms.client.attendance import watch
from termgames.rooms.client.client import RoomClient
from termgames.rooms.shared.adverts import Advert
from termgames.scores.tables import draw_leaders
from termgames.session import Session
from termgames.store.players import MAX_NAME
from termgames.text import fit
from termgames.ui.page import page
from termgames.ui.rows import Row, RowsScreen, grouped
from termgames.ui.screen import Controls, Navigation, Pop, Replace, Screen

LOOK_MS = 200  # A named player is looked for this often.
END_MS = 3000
TABLE_MS = 6000
DULL_MS = 15_000  # A round with no move for this long is dull.
TURN_MS = 60_000  # While there are other rounds, a solo one is shown for this long.


class WatchScreen(Screen):
    """A live round on show.

    With a name it stays with that player, and without it follows the action.
    """

    def __init__(self, session: Session, name: str = "", first: Advert | None = None) -> None:
        super().__init__(session)
        self._name = name
        self._advert = first
        self.client = first and watch(session, first)
        self._last_heard = 0, 0  # The count of messages last grew to this number, at this time.
        self._scene: Scene | None = None
        self._last_shown_at: dict[str, int] = {}
        self._since = 0
        self._tables_until = 0
        self._now = 0
        self._ended_at: int | None = None

    @property
    def sockets(self) -> Sequence[int]:
        return self.client.sockets if self.client else ()

    def serve(self, ready: Container[int]) -> None:
        if self.client and self.client.connection.fileno() in ready:
            self.client.catch_up()

    def close(self) -> None:
        if self.client:
            self.client.connection.close()

    @property
    def prevents_idling(self) -> bool:
        return True

    def enter(self, now: int) -> Navigation:
        self._since = now
        return self.tick(now)

    def tick(self, now: int) -> Navigation:
        client = self.client
        self._now = now
        if client and client.round:
            self._scene = self._scene or Scene(client.round.shown, "")
            self._scene.view.seats = ()
            self._scene.follow(client.round.shown)
        if client and client.messages != self._last_heard[0]:
            self._last_heard = client.messages, now
        if client and self._has_had_its_time(client, now):
            self._move_on(tables_ms=0 if self._name else TABLE_MS)
        if not self.client and now >= self._tables_until:
            self._find_a_round(now)
        self.wake_at = now + (LOOK_MS if self._name and not self._scene else 1000)
        return None

    def controls(self) -> Controls:
        return [
            *([] if self._name else [keys.NEXT.does(self._move_on)]),
            keys.CONFIRM.does(lambda: Replace(LiveRoundsScreen(self.session)), N_("list")),
            *(self._scene.view.toggles() if self._scene else ()),
            keys.BACK.does(Pop),
            keys.LEAVE.does(Pop, ""),
        ]

    def draw(self, canvas: Canvas) -> None:
        if not (self._scene and self._advert):
            body = page(canvas, _("Watching"), fit(self._name, MAX_NAME), rows=20)
            tables = body.region(0, 0, body.width, body.height - 1)
            draw_leaders(tables, self.session, turn=self._now // TABLE_MS)
            if self._now >= self._tables_until:
                body.center(body.height - 1, _("Waiting for a round to watch"), MUTED)
            return
        area = self._scene.draw(canvas, f"{_('Watching')} {', '.join(self._advert.names)}")
        canvas.hotspots.clear()
        if self._scene.simulation.over:
            draw_card(area.box(style=ACCENT), self._scene.result_lines())

    @property
    def _shown_id(self) -> str:
        return self._advert.id if self._advert else ""

    def _has_had_its_time(self, client: RoomClient, now: int) -> bool:
        if not client.connection.is_open:
            if self._ended_at is None:
                self._ended_at = now
            is_over = self._scene and self._scene.simulation.over
            # A named player's next round cuts the result short.
            others = self._name and [each for each in self._choices() if each.id != self._shown_id]
            return not is_over or now >= self._ended_at + END_MS or bool(others)
        is_stale = now > self._last_heard[1] + DULL_MS or now > self._since + TURN_MS
        return (
            not self._name
            and bool(self._advert and self._advert.state == "solo")
            and is_stale
            and len(self._choices()) > 1
        )

    def _choices(self) -> list[Advert]:
        found = presence.watchable(self.session)
        return [advert for advert in found if not self._name or is_in(self._name, advert)]

    def _move_on(self, tables_ms: int = 0) -> None:
        self.close()
        self.client = None
        self._scene = None
        self._ended_at = None
        self._tables_until = self.wake_at = self._now + tables_ms

    def _find_a_round(self, now: int) -> None:
        choices = self._choices()
        self._last_shown_at = {
            advert.id: self._last_shown_at.get(advert.id, -1) for advert in choices
        }
        if advert := min(choices, key=lambda advert: self._last_shown_at[advert.id], default=None):
            self._advert = advert
            self.client = watch(self.session, advert)
            self._since = self._last_shown_at[advert.id] = now


class LiveRoundsScreen(RowsScreen):
    choose_hint = N_("watch")
    refresh_ms = 1000

    def make_rows(self) -> list[Row]:
        session = self.session
        note = _("Show one round after another, as on a projector.")
        follow = Row(
            _("Follow the action"), lambda: Replace(WatchScreen(session)), note=note, style=STRONG
        )
        rounds = [
            Row(presence.describe(session, advert), partial(self._watch, advert), can_shorten=True)
            for advert in presence.watchable(session)
        ]
        return grouped([follow], rounds or [Row(_("Nobody is playing now."), style=MUTED)])

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, "termgames", _("Watch"))

    def _watch(self, advert: Advert) -> Navigation:
        return Replace(WatchScreen(self.session, advert.names[0], advert))


def is_in(name: str, advert: Advert) -> bool:
    return name.casefold() in map(str.casefold, advert.names)
