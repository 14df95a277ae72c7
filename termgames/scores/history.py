"""Lists of the player's own rounds: unfinished ones to continue, finished ones to watch."""

import time
from collections.abc import Callable
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED
from termgames.engine.keys import DISCARD
from termgames.i18n import N_, _, date, local_day
from termgames.play.playing import play
from termgames.play.round import Kind
from termgames.play.stored import discard, resuming
from termgames.scores.tables import mode_played, watch
from termgames.session import Session
from termgames.store.rounds import Listing, seating_of
from termgames.ui.dialogs import ConfirmScreen
from termgames.ui.page import page
from termgames.ui.rows import LazyRows, Row, RowsScreen
from termgames.ui.screen import Controls, Navigation, Pop, Push, Replace


def in_words(session: Session, listing: Listing) -> tuple[str, str]:
    """What was played and against whom; and the score, with its unit."""
    spec = session.games[listing.game]
    mode, what = mode_played(spec, listing), listing.table.label(spec)
    rivals = [listing.rival or _("a friend")] if listing.kind == Kind.CHALLENGE.value else []
    if mode.seats:
        nameless = _("a friend") if listing.table.settings.get("players") else _("the computer")
        seating = seating_of(session.database, listing)
        what, rivals = _(mode.label), list(dict.fromkeys(name or nameless for name, _o in seating))
    if rivals:
        what = _("{what} against {rivals}", what=what, rivals=", ".join(rivals))
    return f"{_(spec.title)}: {what}", mode.score_in_words(listing.score)


class HistoryScreen(RowsScreen):
    def rows_for(
        self, listings: list[Listing], choose: Callable[[Listing], Navigation]
    ) -> LazyRows:
        self.listings = [listing for listing in listings if listing.game in self.session.games]
        shown = self.listings
        return LazyRows(len(shown), lambda n: self._row(shown[n], partial(choose, shown[n])))

    def draw_page(self, canvas: Canvas, title: str) -> None:
        box = page(canvas, title).box()
        if not self.rows:
            text = _("Finish a round, and you can watch it here.")
            box.paragraph(box.height // 2, text, MUTED, centered=True)
            return
        self.draw_rows(box.region(0, 0, box.width, box.height - 1))
        box.put(2, box.height - 1, self.rows[self.cursor].note, MUTED)

    def _row(self, listing: Listing, choose: Callable[[], Navigation]) -> Row:
        what, score = in_words(self.session, listing)
        hour = time.strftime("%H:%M", time.localtime(listing.saved))
        when = f"{date(local_day(listing.saved))} {hour}"
        return Row(
            what,
            choose,
            f"{score} {listing.marks:2}",
            note=f"ID {listing.id}, {when}",
            detail=when,
            can_shorten=True,
        )


class ReplaysScreen(HistoryScreen):
    choose_hint = N_("replay")

    def make_rows(self) -> LazyRows:
        return self.rows_for(self.session.rounds.finished(), partial(watch, self.session))

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, _("Replays"))


class ContinueScreen(HistoryScreen):
    choose_hint = N_("resume")

    def make_rows(self) -> LazyRows:
        return self.rows_for(self.session.rounds.unfinished(), self._resume)

    def more_controls(self) -> Controls:
        return [DISCARD.does(self._ask_to_discard)] if self.rows else []

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, _("Continue"))

    def _resume(self, listing: Listing) -> Navigation:
        return play(resuming(self.session, listing), Replace, N_("Loading"))

    def _ask_to_discard(self) -> Navigation:
        then = partial(self._discard, self.listings[self.cursor])
        cost = _("It goes for good, and counts as a loss.")
        return Push(ConfirmScreen(self.session, _("Discard?"), cost, _("Yes, discard"), then))

    def _discard(self, listing: Listing) -> Navigation:
        discard(self.session, listing)
        self.session.exit_messages.pop("saved", None)
        self.refresh()
        return None if self.rows else Pop()
