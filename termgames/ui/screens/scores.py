"""Score tables, and the player's statistics."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import meter
from termgames.drawing.style import GOOD, MUTED, PRIZE, SELECTED, STRONG
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _, date, local_day
from termgames.player import daily
from termgames.player.round import load_to_watch
from termgames.player.session import Session
from termgames.store.listings import Listing
from termgames.store.tables import TABLE_ROWS, TableKey
from termgames.text import fit, pad
from termgames.ui.screen import Navigation, Push
from termgames.ui.screens.chrome import BACK, page
from termgames.ui.screens.replay import ReplayScreen
from termgames.ui.screens.rows import Row, RowsScreen

TABLE_WIDTH = 52
MAX_BARS = 10
_KEYS = (
    ("←→", N_("table")),
    ("Tab", N_("game")),
    ("↑↓", N_("row")),
    ("Enter", N_("view replay")),
    BACK,
)


def watch(session: Session, listing: Listing) -> Navigation:
    return Push(ReplayScreen(session, load_to_watch(session, listing), listing.name))


class ScoresScreen(RowsScreen):
    def __init__(self, session: Session, first: TableKey | None = None) -> None:
        super().__init__(session)
        self._tables: list[TableKey] = []
        for spec in session.games.values():
            tables = session.tables(spec)
            if first and first.game == spec.name and first.text not in (t.text for t in tables):
                tables.insert(0, first)
            self._tables += tables or [TableKey(spec.name, 1, None, {})]
        keys = [table.text for table in self._tables]
        self._index = keys.index(first.text) if first else 0

    def make_rows(self) -> list[Row]:
        return [
            Row(
                f"{place:2} {pad(fit(listing.name, 16), 16)} {listing.score:6} {listing.marks}",
                partial(watch, self.session, listing),
                date(local_day(listing.saved)),
            )
            for place, listing in enumerate(self.session.scores.top(self._table), 1)
        ]

    def key(self, key: str) -> Navigation:
        if key not in ("left", "right", "tab"):
            return super().key(key)
        game = self._table.game
        for _table in self._tables:
            self._index = (self._index + (-1 if key == "left" else 1)) % len(self._tables)
            if key != "tab" or self._table.game != game:
                break
        self.cursor = 0
        self.refresh()
        return None

    def draw(self, canvas: Canvas) -> None:
        body = page(canvas, _("Scores"), _KEYS, corner=f"{self._index + 1}/{len(self._tables)}")
        spec = self.session.games[self._table.game]
        x = 1
        for each in self.session.games.values():
            x = body.put(x, 1, f" {_(each.title)} ", SELECTED if each is spec else MUTED) + 1
        title = fit(self._table.label(spec), TABLE_WIDTH - 6)
        self._draw_table(body.region(0, 2, TABLE_WIDTH, body.height).frame(title))
        side = body.region(TABLE_WIDTH, 2, body.width, body.height)
        self._draw_statistics(side.frame(_("Your statistics")), spec)

    @property
    def _table(self) -> TableKey:
        return self._tables[self._index]

    def _draw_table(self, box: Canvas) -> None:
        if not self.rows:
            box.center(box.height // 2 - 1, _("No score yet. Go and set one!"), MUTED)
            return
        self.draw_rows(box.region(0, 1, box.width, TABLE_ROWS))
        if (best := self.session.scores.best(self._table)) is not None:
            box.put(2, TABLE_ROWS + 3, _("Your best: {score}", score=best), PRIZE)
        box.put(2, box.height - 1, f"? {_('assisted')}   + {_('resumed')}", MUTED)

    def _draw_statistics(self, box: Canvas, spec: GameSpec) -> None:
        statistics, dailies = self.session.statistics, self.session.dailies
        labels = _("Rounds"), _("Wins"), _("Wins in a row"), _("Longest run"), _("Daily streak")
        values = *statistics.totals(spec.name), dailies.streak(spec.name, daily.today())
        for y, (label, value) in enumerate(zip(labels, values, strict=True), 1):
            box.pair(y, label, value)
        if histogram := statistics.histogram(spec.name):
            box.put(0, 7, _(spec.tally_label), STRONG)
            _draw_histogram(box.region(0, 8, box.width, MAX_BARS), histogram)


def _draw_histogram(canvas: Canvas, histogram: dict[int, int]) -> None:
    bars = {str(tally): histogram.get(tally, 0) for tally in range(1, MAX_BARS)}
    bars[f"{MAX_BARS}+"] = sum(count for tally, count in histogram.items() if tally >= MAX_BARS)
    for y, (label, count) in enumerate(bars.items()):
        canvas.pair(y, f"{label:>3}", count, MUTED)
        meter(canvas.region(4, y, canvas.width - 11, 1), 0, count, max(bars.values()), GOOD)
