"""The title screen, and what it shows beside the selected entry."""

from collections.abc import Callable
from functools import partial

from termgames import days
from termgames.drawing.canvas import Canvas
from termgames.drawing.style import GOOD, PLAIN, PRIZE, STRONG, Style
from termgames.engine import keys
from termgames.engine.keys import OPTIONS, Command
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _
from termgames.menu.preview import Page, Preview, draw_preview, game
from termgames.play import progress
from termgames.play.progress import marks
from termgames.rooms.client import presence
from termgames.session import Session
from termgames.store.settings import LAST_GAME, OPEN_WEEK
from termgames.text import fit, width, wrap
from termgames.ui.page import draw_logo, header, logo_width
from termgames.ui.rows import Row, RowsScreen, grouped
from termgames.ui.screen import Controls, Navigation, Pop, Push

TWO_COLUMNS = 70
POLL_MS = 2000  # The menu polls only while others are about. Alone, it never wakes.
LARGEST = 180, 60
_INTO_GAME = Command((keys.RIGHT,), N_("modes"))
TWO_COLUMNS_HEIGHT = 19


def _open_page(session: Session, page: Page) -> Navigation:
    from termgames.menu.pages import (  # The first frame needs none of the pages.
        open_page,
    )

    return open_page(session, page)


def _preview_of(session: Session, page: Page) -> Preview:
    from termgames.menu.pages import preview_of

    return preview_of(session, page)


def _play(session: Session, spec: GameSpec) -> Navigation:
    from termgames.menu.modes import play_at_once

    return play_at_once(session, spec)


class MenuScreen(RowsScreen):
    about = N_(
        "Pick a game and press Enter. Leave a round whenever you like: it is saved, and Continue "
        "brings it back. To open a friend's message, paste it here."
    )
    _activity = ""
    _polled_at = 0
    _today_at: int | None = None

    def make_rows(self) -> list[Row]:
        session = self.session
        self._makers: dict[str, Callable[[], Preview]] = {}
        self._previews: dict[str, Preview] = {}

        def row(page: Page, style: Style = PLAIN, value: str = "") -> Row:
            self._makers[label := _(page.value)] = partial(_preview_of, session, page)
            return Row(label, partial(_open_page, session, page), value, style=style)

        found = presence.live_adverts(session)
        self._seat = presence.held_seat(session, found)
        resume = [row(Page.REJOIN, GOOD)] if self._seat else []
        if session.rounds.unfinished(1):
            resume.append(row(Page.CONTINUE, PRIZE))
        self._specs = dict(enumerate(session.games.values(), len(resume)))
        games = []
        for spec in self._specs.values():
            self._makers[_(spec.title)] = partial(game, spec, session)
            games.append(Row(_(spec.title), partial(_play, session, spec), style=STRONG))
        day = days.today()
        streak = session.dailies.streak(day)
        self._corner = session.name
        if streak:
            self._corner = f"{_('streak {days}', days=streak)}  {session.name}"
        done = marks(session, session.dailies.results(day, day), day)
        pages = [row(Page.MAKE), row(Page.SCORES)]
        if not session.is_guest:
            self._today_at = len(resume) + len(games)
            games.append(row(Page.TODAY, PRIZE if "·" in done else STRONG, done))
            waiting = session.rounds.count_challenges()
            friends = row(Page.FRIENDS, PRIZE, str(waiting)) if waiting else row(Page.FRIENDS)
            pages = [friends, *pages, row(Page.REPLAYS)]
        self._activity = presence.activity(found)
        together = row(Page.TOGETHER, GOOD if self._activity else PLAIN)
        has_company = session.venue.shared or self._activity
        self.refresh_ms = POLL_MS if has_company or presence.seat_afar(session) else None
        return grouped(resume, games, [together, *pages, row(Page.SETTINGS), row(Page.QUIT)])

    def refresh(self) -> None:
        # Continue comes and goes at the top, and the cursor must stay on its entry.
        from_end = len(self.rows) - self.cursor if self.rows else None
        super().refresh()
        if from_end is not None:
            self.cursor = max(0, len(self.rows) - from_end)
        elif 0 in self._specs:
            last = self.session.settings.get(LAST_GAME)
            self.cursor = next((row for row, spec in self._specs.items() if spec.name == last), 0)

    def enter(self, now: int) -> Navigation:
        self._polled_at = now
        super().enter(now)
        monday = self.session.settings.get(OPEN_WEEK)
        if isinstance(monday, str) and monday < days.monday_of(days.today()):
            from termgames.menu.pages import announce_the_week

            return announce_the_week(self.session, monday)
        return None

    def tick(self, now: int) -> Navigation:
        """Look for other players now and then, on a timer or at a key, but never at every key."""
        if now < self._polled_at + POLL_MS:
            return None
        self._polled_at = now
        found = presence.live_adverts(self.session)
        has_seat = bool(presence.held_seat(self.session, found))
        has_changed = (presence.activity(found), has_seat) != (self._activity, bool(self._seat))
        self.wake_at = self.refresh_ms and now + self.refresh_ms
        return self.enter(now) if has_changed else None

    def controls(self) -> Controls:
        spec = self._specs.get(self.cursor)
        self.choose_hint = N_("play") if spec or self.cursor == self._today_at else N_("select")
        controls = list(self.row_controls())
        if spec:
            controls += self._game_controls(spec)
        if self.cursor == self._today_at:
            controls.append(_INTO_GAME.does(self._open_day, N_("results")))
        return [*controls, keys.HELP.does(self.help), keys.LEAVE.does(Pop, N_("quit"))]

    def help(self) -> Navigation:
        spec = self._specs.get(self.cursor)
        self.help_on = None
        if spec:
            self.help_on = (spec, spec.mode_of(progress.menu_choices(self.session, spec)))
        return super().help()

    def draw(self, canvas: Canvas) -> None:
        label = self.rows[self.cursor].label
        if label not in self._previews:
            self._previews[label] = self._makers[label]()
        preview = self._previews[label]
        body = header(canvas, "termgames", corner=self._corner).middle(*LARGEST)
        if self._activity:
            canvas.put(12, 0, fit(self._activity, canvas.width - width(self._corner) - 15), GOOD)
        if body.width < TWO_COLUMNS or body.height < TWO_COLUMNS_HEIGHT:
            self._draw_narrow(body, preview)
        else:
            self._draw_wide(body, label, preview)

    def _open_day(self) -> Navigation:
        from termgames.daily.screens import DayScreen

        return Push(DayScreen(self.session, days.today()))

    def _game_controls(self, spec: GameSpec) -> Controls:
        def options() -> Navigation:
            from termgames.menu.modes import OptionsScreen

            return Push(OptionsScreen(self.session, spec))

        def modes() -> Navigation:
            from termgames.menu.modes import ModesScreen

            return Push(ModesScreen(self.session, spec))

        return [
            *([_INTO_GAME.does(modes)] if len(spec.modes) > 1 else []),
            OPTIONS.does(options, "" if len(spec.modes) > 1 else None),
        ]

    def _draw_wide(self, body: Canvas, title: str, preview: Preview) -> None:
        scale = max(1, min(body.width // 50, body.height // 18, body.look.max_scale))
        logo_rows = -(-5 * scale // 2) if body.look.pixels else 3
        top = int(body.height > 20)
        body.region(0, top, body.width, logo_rows).draw_cached(draw_logo)
        if body.width > 84:
            margin = 3
        elif body.width > 78:
            margin = 1
        else:
            margin = 0
        panes = body.region(margin, logo_rows + 2 * top, body.width - 2 * margin, body.height)
        columns = max(24, panes.width // 5)
        box = panes.region(0, 0, columns, panes.height).box()
        self.draw_spread_rows(box)
        panes.region(columns, 0, panes.width, panes.height).draw_cached(
            draw_preview, title, preview
        )

    def _draw_narrow(self, body: Canvas, preview: Preview) -> None:
        free_rows = body.height - len(self.rows) - 4
        logo_rows = 1
        if free_rows >= 4 and body.width >= logo_width(body.look):
            logo_rows = 3
        rows = min(self.natural_height, body.height - logo_rows - 4)
        block = body.middle(body.width, logo_rows + rows + 6)
        gap = int(block.height > logo_rows + rows + 4)
        block.region(0, 0, block.width, logo_rows).draw_cached(draw_logo)
        self.draw_rows(block.region((block.width - 26) // 2, logo_rows + gap, 26, rows))
        lines = [*wrap(preview.text, block.width - 2), preview.progress_text][:3]
        block.paragraph(logo_rows + gap + rows + 1, "\n".join(lines), centered=True)
