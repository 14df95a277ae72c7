"""The league of daily rounds, as text and on the screen."""

import datetime

from termgames import days
from termgames.daily.standings import Entry, standings
from termgames.drawing.style import ACCENT, MUTED, PLAIN, PRIZE
from termgames.engine import keys
from termgames.i18n import N_, _, date, place_among
from termgames.session import Session
from termgames.store.players import MAX_NAME
from termgames.text import fit, pad, wrap
from termgames.ui.page import table_lines
from termgames.ui.reading import ReadingScreen, Text
from termgames.ui.screen import Controls, Navigation, Replace

UNCHECKED = N_("? came without its moves, and is not checked")


def league_entries(session: Session, since: str, until: str) -> list[Entry]:
    return standings(session.database, since, until, session.name)


def league_heading() -> str:
    return f"{'':21}{_('Points'):>7}{_('Firsts'):>7}{_('Rounds'):>9}"


def league_line(entry: Entry) -> str:
    name = pad(fit(entry.name, MAX_NAME), MAX_NAME)
    mark = " ?" if entry.checked < entry.rounds else ""
    return f"{entry.place:4} {name}{entry.points:7}{entry.firsts:7}{entry.rounds:9}{mark}"


class LeagueScreen(ReadingScreen):
    def __init__(self, session: Session, monday: str) -> None:
        super().__init__(session, _("League"), _("Week of {day}", day=date(monday)))
        self._monday = datetime.date.fromisoformat(monday)
        self._entries = league_entries(session, monday, str(self._monday + datetime.timedelta(6)))
        self.note = _(
            "Each daily round earns a point for every player whom you beat or tie, and one more."
        )

    def controls(self) -> Controls:
        return [keys.LEFT_RIGHT.each(self._turn, N_("week")), *super().controls()]

    def text(self, columns: int) -> Text:
        if not self._entries:
            how = _("Nobody has a result for this week. Play Today, or paste a friend's message.")
            return [[(line, MUTED)] for line in wrap(how, columns)]
        own = next((entry for entry in self._entries if entry.id == self.session.player), None)
        rows = [["", _("Points"), _("Firsts"), _("Rounds")]]
        for entry in self._entries:
            mark = " ?" if entry.checked < entry.rounds else ""
            numbers = entry.points, entry.firsts, entry.rounds
            rows.append([f"{entry.place:2} {entry.name}{mark}", *map(str, numbers)])
        heading, *lines = table_lines(rows, columns)
        text: Text = [[(heading, MUTED)]]
        for entry, line in zip(self._entries, lines, strict=True):
            text.append([(line, ACCENT if entry is own else PLAIN)])
        place_text = place_among(own.place, len(self._entries)) if own else _("not played")
        text += [], [(f"{self.session.name}: {place_text}", PRIZE)]
        if any(entry.checked < entry.rounds for entry in self._entries):
            text += ([(line, MUTED)] for line in wrap(_(UNCHECKED), columns))
        return text

    def _turn(self, way: str) -> Navigation:
        monday = str(self._monday + datetime.timedelta(7 if way == "right" else -7))
        if "2000" < monday <= days.today():
            return Replace(LeagueScreen(self.session, monday))
        return None
