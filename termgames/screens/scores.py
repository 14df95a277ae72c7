"""Score tables, and the player's statistics."""

from functools import partial

from termgames import daily
from termgames.canvas import Canvas
from termgames.i18n import N_, _
from termgames.layout import meter
from termgames.screen import Move, Push
from termgames.screens.chrome import BACK, page
from termgames.screens.replay import ReplayScreen, stored_playback
from termgames.screens.rows import Row, RowsScreen
from termgames.session import Session
from termgames.spec import GameSpec
from termgames.store.listings import Listing
from termgames.store.tables import TABLE_ROWS, Table
from termgames.style import GOOD, MUTED, PRIZE, SELECTED, STRONG
from termgames.text import fit

TABLE_WIDTH = 52
MAX_BARS = 10
_KEYS = (
    ("←→", N_("table")),
    ("Tab", N_("game")),
    ("↑↓", N_("row")),
    ("Enter", N_("view replay")),
    BACK,
)


def watch(session: Session, listing: Listing) -> Move:
    return Push(ReplayScreen(session, stored_playback(session, listing), listing.name))


class ScoresScreen(RowsScreen):
    def __init__(self, session: Session, first: Table | None = None) -> None:
        super().__init__(session)
        self._tables: list[Table] = []
        for spec in session.games.values():
            tables = session.scores.tables(spec.name)
            if first and first.game == spec.name and first.key not in (t.key for t in tables):
                tables.insert(0, first)
            self._tables += tables or [Table(spec.name, spec.rules_version, None, {})]
        keys = [table.key for table in self._tables]
        self._index = keys.index(first.key) if first else 0

    def make_rows(self) -> list[Row]:
        return [
            Row(
                f"{place:2} {listing.padded_name} {listing.score:6} {listing.marks}",
                partial(watch, self.session, listing),
                listing.date,
            )
            for place, listing in enumerate(self.session.scores.top(self._table), 1)
        ]

    def key(self, key: str) -> Move:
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
    def _table(self) -> Table:
        return self._tables[self._index]

    def _draw_table(self, box: Canvas) -> None:
        if not self.rows:
            box.center(box.height // 2 - 1, _("No score yet. Go and set one!"), MUTED)
            return
        self.draw_rows(box.region(0, 1, box.width, TABLE_ROWS))
        if (best := self.session.progress.best(self._table)) is not None:
            box.put(2, TABLE_ROWS + 3, _("Your best: {score}", score=best), PRIZE)
        box.put(2, box.height - 1, f"? {_('assisted')}   + {_('resumed')}", MUTED)

    def _draw_statistics(self, box: Canvas, spec: GameSpec) -> None:
        scores = self.session.scores
        labels = _("Rounds"), _("Wins"), _("Wins in a row"), _("Longest run"), _("Daily streak")
        values = *scores.statistics(spec.name), scores.daily_streak(spec.name, daily.today())
        for y, (label, value) in enumerate(zip(labels, values, strict=True), 1):
            box.pair(y, label, value)
        if histogram := scores.histogram(spec.name):
            box.put(0, 7, _(spec.tally_label), STRONG)
            _draw_histogram(box.region(0, 8, box.width, MAX_BARS), histogram)


def _draw_histogram(canvas: Canvas, histogram: dict[int, int]) -> None:
    bars = {str(tally): histogram.get(tally, 0) for tally in range(1, MAX_BARS)}
    bars[f"{MAX_BARS}+"] = sum(count for tally, count in histogram.items() if tally >= MAX_BARS)
    for y, (label, count) in enumerate(bars.items()):
        canvas.pair(y, f"{label:>3}", count, MUTED)
        meter(canvas.region(4, y, canvas.width - 11, 1), 0, count, max(bars.values()), GOOD)
