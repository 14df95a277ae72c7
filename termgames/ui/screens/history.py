"""Lists of the player's own rounds: unfinished ones to continue, finished ones to watch."""

import time
from collections.abc import Callable
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED
from termgames.engine.view import KeyHints
from termgames.i18n import N_, _
from termgames.player.round import discard
from termgames.player.session import Session
from termgames.store.listings import Listing
from termgames.text import fit, pad
from termgames.ui.screen import Navigation, Pop, Replace
from termgames.ui.screens.chrome import BACK, page
from termgames.ui.screens.play import resuming
from termgames.ui.screens.rows import Row, RowsScreen
from termgames.ui.screens.scores import watch


class HistoryScreen(RowsScreen):
    def rows_for(
        self, listings: list[Listing], choose: Callable[[Listing], Navigation]
    ) -> list[Row]:
        self.listings = [listing for listing in listings if listing.game in self.session.games]
        rows = []
        for listing in self.listings:
            spec = self.session.games[listing.game]
            what = fit(f"{_(spec.title)}: {listing.table.label(spec)}", 36)
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(listing.saved))
            label = f"{listing.id:>6} {pad(what, 36)} {listing.score:6} {listing.marks}"
            rows.append(Row(label, partial(choose, listing), when))
        return rows

    def draw_page(self, canvas: Canvas, title: str, keys: KeyHints) -> None:
        box = page(canvas, title, [("↑↓", N_("row")), *keys, BACK]).frame()
        box.put(2, 0, f"{'ID':>6} {pad(_('Round'), 36)} {_('Score'):>6}", MUTED)
        self.draw_rows(box.region(0, 1, box.width, box.height))
        if not self.rows:
            box.center(box.height // 2, _("Finish a round, and you can watch it here."), MUTED)


class ReplaysScreen(HistoryScreen):
    def make_rows(self) -> list[Row]:
        return self.rows_for(self.session.rounds.finished(), partial(watch, self.session))

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, _("Replays"), [("Enter", N_("view replay"))])


class ContinueScreen(HistoryScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._confirming = False

    def make_rows(self) -> list[Row]:
        return self.rows_for(self.session.rounds.unfinished(), self._resume)

    def key(self, key: str) -> Navigation:
        confirming, self._confirming = self._confirming, False
        if key not in ("d", "delete") or not self.rows:
            return super().key(key)
        if not confirming:
            self._confirming = True
            return None
        discard(self.session, self.listings[self.cursor])
        self.session.parting_words.pop("saved", None)
        self.refresh()
        return None if self.rows else Pop()

    def draw(self, canvas: Canvas) -> None:
        meaning = N_("again, to discard it for good") if self._confirming else N_("discard")
        self.draw_page(canvas, _("Continue"), [("Enter", N_("resume")), ("d", meaning)])

    def _resume(self, listing: Listing) -> Navigation:
        return Replace(resuming(self.session, listing))
