"""Score tables and a player's totals, on the screen."""

from collections.abc import Callable
from functools import cache, partial

from termgames import days
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Line, draw_lines, meter, note
from termgames.drawing.style import GOOD, MUTED, PLAIN, PRIZE, SELECTED, STRONG, Look
from termgames.engine import keys
from termgames.engine.keys import STATISTICS, TABLE
from termgames.engine.spec import GameSpec, Mode
from termgames.i18n import N_, _, date, local_day, ngettext
from termgames.play import progress
from termgames.play.replay import ReplayScreen
from termgames.play.stored import loading_to_watch
from termgames.session import Session
from termgames.store.players import MAX_NAME
from termgames.store.rounds import Listing, TableKey
from termgames.text import fit, width
from termgames.ui.page import draw_empty, frame, page
from termgames.ui.rows import LazyRows, Row, RowsScreen
from termgames.ui.screen import Controls, Navigation, Pop, Push, Wait

MAX_BARS = 10
RECENT = 10


def draw_statistics(box: Canvas, session: Session, spec: GameSpec) -> None:
    totals = session.statistics.totals(spec.name)
    lines = [Line(_("Rounds"), totals.rounds)]
    if spec.modes[0].winnable:
        lines += [
            Line(_("Wins"), totals.wins),
            Line(_("Wins in a row"), totals.streak),
            Line(_("Longest run"), totals.best_streak),
        ]
    won, played = session.statistics.matches(spec.name, session.name)
    if played:
        lines.append(Line(_("Matches won"), _("{wins} of {matches}", wins=won, matches=played)))
    if skills := session.statistics.skills(spec.name, 2 * RECENT):
        earlier = skills[:-RECENT]
        recent = skills[-RECENT:]
        lines.append(Line(_("Skill, last {count}", count=len(recent)), _average(recent), GOOD))
        if earlier:
            lines.append(Line(_("Skill before"), _average(earlier)))
        lines.append(note(_trend(skills[-box.width :], box.look), GOOD))
    draw_lines(box, lines)
    if histogram := session.statistics.histogram(spec.name):
        y = len(lines) + (box.height > len(lines) + MAX_BARS // 2)
        box.put(0, y, _(spec.tally_label), STRONG)
        _draw_histogram(box.region(0, y + 1, box.width, MAX_BARS), histogram)


def _average(skills: list[int]) -> str:
    return f"{sum(skills) // len(skills)}%"


def _trend(skills: list[int], look: Look) -> str:
    """A bar for each round, from 60% to 100%."""
    bars = "▁▂▃▄▅▆▇█" if look.charset == "full" else "__..--^^"
    return "".join(bars[max(0, min(7, (skill - 61) // 5))] for skill in skills)


def _draw_histogram(canvas: Canvas, histogram: dict[int, int]) -> None:
    last = canvas.height
    bars = {str(tally): histogram.get(tally, 0) for tally in range(1, last)}
    bars[f"{last}+"] = sum(count for tally, count in histogram.items() if tally >= last)
    for y, (label, count) in enumerate(bars.items()):
        canvas.pair(y, f"{label:>3}", count, MUTED)
        meter(canvas.region(4, y, canvas.width - 11, 1), 0, count, max(bars.values()), GOOD)


PAGE_ROWS = 50
REFRESH_MS = 2000
TWO_COLUMNS = 76  # From this width on, the statistics stand beside the table.
WIDEST = 100


def watch(session: Session, listing: Listing) -> Navigation:
    loading = loading_to_watch(session, listing)
    return Wait(loading, lambda playback: Push(ReplayScreen(session, playback, listing.name)))


def mode_played(spec: GameSpec, listing: Listing) -> Mode:
    if listing.day:
        return spec.mode_of(spec.twist(listing.day, listing.table.edition).choices)
    return spec.mode_of(listing.table.settings)


def total_in_words(spec: GameSpec, listing: Listing) -> str:
    """A row of a table, with its unit."""
    if listing.games:
        games = ngettext("{count} game", "{count} games", listing.games)
        return _("{total} in {games}", total=listing.total, games=games)
    return mode_played(spec, listing).score_in_words(listing.score)


class ScoresScreen(RowsScreen):
    choose_hint = N_("replay")

    def __init__(self, session: Session, first: TableKey | None = None) -> None:
        super().__init__(session)
        self.refresh_ms = REFRESH_MS if session.venue.shared else None
        self._wide = True
        self._statistics_instead = False
        game = first.game if first else next(iter(session.games))
        self._open(session.games[game])
        if first and first not in self._tables:
            self._tables.insert(0, first)
        self._index = self._tables.index(first) if first else 0

    def make_rows(self) -> LazyRows:
        session = self.session
        table = self._table
        self._own_result = " · ".join(filter(None, (session.own_place(table), self._own_best())))
        page_at = cache(lambda skip: session.scores.top_with_places(table, skip, PAGE_ROWS))

        def row(index: int) -> Row:
            for place, listing in page_at(index - index % PAGE_ROWS)[index % PAGE_ROWS :]:
                is_own = session.venue.shared and listing.name == session.name
                return Row(
                    f"{place:2} {listing.name}",
                    partial(watch, session, listing),
                    total_in_words(self._spec, listing),
                    note=", ".join([listing.name, *listing.remarks]) if listing.remarks else "",
                    style=PRIZE if is_own else PLAIN,
                    detail=date(local_day(listing.saved)),
                    can_shorten=True,
                )
            return Row("")  # The round has been removed meanwhile.

        return LazyRows(session.scores.size(table, -1 if session.venue.shared else PAGE_ROWS), row)

    def controls(self) -> Controls:
        return [
            keys.NEXT.does(self._next_game, N_("game")),
            STATISTICS.does(self._toggle_statistics, "" if self._wide else None),
            keys.LEFT_RIGHT.each(self._turn, N_("table")),
            *self.row_controls(),
            TABLE.does(self._list_tables, N_("all tables")),
            *self.exit_controls(),
        ]

    def draw(self, canvas: Canvas) -> None:
        corner = f"{self._index + 1}/{len(self._tables)}"
        body = page(canvas, _("Scores"), corner, rows=len(self.rows) + 1, columns=WIDEST)
        self._draw_tabs(body.region(0, 0, body.width, 1))
        body = body.region(0, 1, body.width, body.height)
        self._wide = body.width >= TWO_COLUMNS
        if self._wide:
            split = body.width * 2 // 3
        else:
            split = 0 if self._statistics_instead else body.width
        if split:
            self._draw_table(body.region(0, 0, split, body.height))
        if split < body.width:
            content = frame(body.region(split, 0, body.width, body.height), _("Your statistics"))
            draw_statistics(content, self.session, self._spec)

    @property
    def _table(self) -> TableKey:
        return self._tables[self._index]

    def _own_best(self) -> str:
        best = self.session.scores.best(self._table)
        return "" if best is None else _("Your best: {score}", score=best)

    def _open(self, spec: GameSpec) -> None:
        self._spec = spec
        standard = TableKey.of(spec, spec.load({}, self.session.library))
        # Only an arcade has a table for the day. At home, the league and the calendar stand for it.
        shown = (None, days.today()) if self.session.venue.shared else (None,)
        tables = [each for each in self.session.tables(spec) if each.day in shown]
        self._tables = tables or [standard]

    def _show(self, index: int) -> Navigation:
        self._index = index % len(self._tables)
        self.cursor = 0
        self._statistics_instead = False
        self.refresh()
        return None

    def _turn(self, way: str) -> Navigation:
        return self._show(self._index + (1 if way == "right" else -1))

    def _next_game(self) -> Navigation:
        specs = list(self.session.games.values())
        statistics = self._statistics_instead
        self._open(specs[(specs.index(self._spec) + 1) % len(specs)])
        self._show(0)
        self._statistics_instead = statistics
        return None

    def _toggle_statistics(self) -> None:
        self._statistics_instead = not self._statistics_instead

    def _list_tables(self) -> Navigation:
        labels = [table.label(self._spec) for table in self._tables]
        return Push(TablesScreen(self.session, labels, self._show))

    def _draw_tabs(self, row: Canvas) -> None:
        tabs = [(f" {_(spec.title)} ", spec is self._spec) for spec in self.session.games.values()]
        if sum(width(text) + 1 for text, _current in tabs) > row.width:
            tabs = [tab for tab in tabs if tab[1]]
        x = 1
        for text, current in tabs:
            x = row.put(x, 0, text, SELECTED if current else MUTED) + 1

    def _draw_table(self, region: Canvas) -> None:
        heading = self._table.label(self._spec)
        if not self.rows:
            how = _(
                "Play {game} from the menu, and your best rounds stand here.",
                game=_(self._spec.title),
            )
            what = progress.no_best_yet(self.session, self._spec)
            draw_empty(frame(region, heading), what, how)
            return
        note = self.rows[self.cursor].note
        style = MUTED if note else PRIZE
        self.draw_rows(frame(region, heading, note or self._own_result, style, note_rows=1))


class TablesScreen(RowsScreen):
    def __init__(
        self, session: Session, labels: list[str], show: Callable[[int], Navigation]
    ) -> None:
        super().__init__(session)
        self._labels = labels
        self._show = show

    def make_rows(self) -> list[Row]:
        return [
            Row(label, partial(Pop, partial(self._show, index)), can_shorten=True)
            for index, label in enumerate(self._labels)
        ]

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, _("Scores"), _("All tables"))


def draw_leaders(canvas: Canvas, session: Session, turn: int) -> None:
    """Draw a game's table: today's daily round if it has scores, or else its first.

    Each `turn` shows another game.
    """
    specs = list(session.games.values())
    spec = specs[turn % len(specs)]
    tables = session.tables(spec)
    table = max(tables, key=lambda each: each.day == days.today(), default=None)
    title = _(spec.title) + (f": {table.label(spec)}" if table else "")
    box = canvas.middle(60, 24).box(fit(title, 32))
    rows = session.scores.top_with_places(table)[: box.height] if table else []
    gap = int(box.height > 20)
    for y, (place, row) in enumerate(rows):
        name = f"{place:2} {fit(row.name, MAX_NAME)}"
        box.pair(gap + y * (1 + gap), name, row.total, PRIZE)
    if not rows:
        box.center(box.height // 2, _("No score yet"), MUTED)
