"""Lists of the player's own rounds: unfinished ones to continue, finished ones to watch."""

import time
from collections.abc import Callable
from functools import cache, partial

from termgames.drawing.canvas import Canvas
from termgames.engine.keys import DISCARD
from termgames.i18n import N_, _, date, local_day
from termgames.play.playing import play
from termgames.play.round import Kind
from termgames.play.stored import discard, resuming
from termgames.scores.tables import PAGE_ROWS, mode_played, watch
from termgames.session import Session
from termgames.store.rounds import ALL, Listing, seating_of
from termgames.ui.dialogs import ConfirmScreen
from termgames.ui.rows import LazyRows, Row, RowsScreen
from termgames.ui.screen import Controls, Navigation, Pop, Push, Replace


def in_words(session: Session, listing: Listing) -> tuple[str, str]:
    """What was played and against whom; and the score, with its unit."""
    spec = session.games[listing.game]
    mode = mode_played(spec, listing)
    what = listing.table.label(spec)
    rivals = []
    if listing.kind == Kind.CHALLENGE.value:
        rivals = [listing.rival or _("a friend")]
    if mode.seats:
        if listing.table.settings.get("players"):
            nameless = _("a friend")
        else:
            nameless = _("the computer")
        seating = seating_of(session.database, listing)
        what = _(mode.label)
        rivals = list(dict.fromkeys(name or nameless for name, _o in seating))
    if rivals:
        what = _("{what} against {rivals}", what=what, rivals=", ".join(rivals))
    return f"{_(spec.title)}: {what}", mode.score_in_words(listing.score)


class HistoryScreen(RowsScreen):
    # A long history takes time to count, so that waits until the player goes far into it.
    most_counted = 4 * PAGE_ROWS

    def row_controls(self) -> Controls:
        return [control.then(self._count_on) for control in super().row_controls()]

    def _count_on(self, navigation: Navigation) -> Navigation:
        if self.most_counted != ALL and self.cursor >= self.most_counted - PAGE_ROWS:
            has_gone_to_the_end = self.cursor == len(self.rows) - 1
            self.most_counted = ALL
            self.refresh()
            if has_gone_to_the_end:
                self.cursor = len(self.rows) - 1
        return navigation

    def rows_for(
        self,
        count: int,
        read: Callable[[int, int], list[Listing]],
        choose: Callable[[Listing], Navigation],
    ) -> LazyRows:
        """A row for each of that many rounds. `read` gives a page of them, when it is wanted."""
        self._page_at = cache(lambda skip: read(PAGE_ROWS, skip))
        return LazyRows(count, lambda index: self._row(self.listing_at(index), choose))

    def listing_at(self, index: int) -> Listing | None:
        """None if the round is damaged, or has been removed meanwhile."""
        offset = index % PAGE_ROWS
        listings = self._page_at(index - offset)
        return listings[offset] if offset < len(listings) else None

    def _row(self, listing: Listing | None, choose: Callable[[Listing], Navigation]) -> Row:
        if listing is None:
            return Row("")
        if listing.game in self.session.games:
            what, score = in_words(self.session, listing)
        else:
            what = listing.game
            score = str(listing.score)
        hour = time.strftime("%H:%M", time.localtime(listing.saved))
        when = f"{date(local_day(listing.saved))} {hour}"
        return Row(
            what,
            partial(choose, listing),
            score,
            note=", ".join([f"ID {listing.id}", when, *listing.remarks]),
            detail=when,
            can_shorten=True,
        )


class ReplaysScreen(HistoryScreen):
    choose_hint = N_("replay")
    when_empty = N_("No finished round yet"), N_("Finish a round, and you can watch it here.")

    def make_rows(self) -> LazyRows:
        rounds = self.session.rounds
        count = rounds.count(unfinished=False, most=self.most_counted)
        return self.rows_for(count, rounds.finished, partial(watch, self.session))

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, "termgames", _("Replays"))


class ContinueScreen(HistoryScreen):
    choose_hint = N_("resume")
    when_empty = N_("No unfinished round"), N_("Leave a round, and it waits for you here.")

    def make_rows(self) -> LazyRows:
        rounds = self.session.rounds
        count = rounds.count(unfinished=True, most=self.most_counted)
        return self.rows_for(count, rounds.unfinished, self._resume)

    def more_controls(self) -> Controls:
        return [DISCARD.does(self._ask_to_discard)] if self.rows else []

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, "termgames", _("Continue"))

    def _resume(self, listing: Listing) -> Navigation:
        return play(resuming(self.session, listing), Replace, N_("Loading"))

    def _ask_to_discard(self) -> Navigation:
        listing = self.listing_at(self.cursor)
        if listing is None:
            return None
        then = partial(self._discard, listing)
        cost = _("It goes for good, and counts as a loss.")
        return Push(ConfirmScreen(self.session, _("Discard?"), cost, _("Yes, discard"), then))

    def _discard(self, listing: Listing) -> Navigation:
        discard(self.session, listing)
        self.session.exit_messages.pop("saved", None)
        self.refresh()
        return None if self.rows else Pop()
