"""The Friends screen: the week's league, each tally, and what awaits an answer."""

from functools import partial
from typing import NamedTuple

from termgames import days
from termgames.daily.standings import Circle, Entry, people, standings, weeks_won, winners
from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, MUTED, PLAIN, PRIZE, Style
from termgames.engine import keys
from termgames.engine.keys import Control
from termgames.i18n import N_, _, date, ngettext
from termgames.session import Session
from termgames.sharing.rivals import Rival, rivals_of
from termgames.sharing.screens import opening
from termgames.store.challenges import Challenges, Letter
from termgames.store.friends import Who
from termgames.store.settings import OPEN_WEEK
from termgames.text import fit, width
from termgames.ui.page import WIDE_COLUMNS, frame, page
from termgames.ui.rows import Row, RowsScreen
from termgames.ui.screen import Controls, Navigation, Pop, Push, Screen, Wait

COLUMN = 8


class Friend(NamedTuple):
    """All that is known of one person. Somebody who was only met in a room has no key."""

    who: Who | None
    name: str
    entry: Entry | None
    rival: Rival
    weeks: int
    is_hidden: bool


def friends_of(session: Session, monday: str) -> list[Friend]:
    """The week's league in its order, then everybody else, and last those who are hidden."""
    circle = Circle(session)
    entries = {each.key: each for each in standings(session, monday, days.sunday_of(monday))}
    names: dict[Who, str] = {who: entry.name for who, entry in entries.items()}
    names |= {who: name for who, name, _fingerprint in people(session) if isinstance(who, str)}
    by_name = {name: who for who, name in names.items() if who != session.player}
    rivals = {who: Rival(name) for who, name in names.items()}
    keyless = []
    for rival in rivals_of(session):
        # An arcade's names are unique, so they tell who a sender is.
        who = by_name.get(rival.name) if session.venue.shared or not rival.key else None
        if who is None and rival.key:
            who = circle.person(rival.key)
        if who is None:
            keyless.append(rival)
        else:
            rivals.setdefault(who, Rival(rival.name)).absorb(rival)
    weeks = weeks_won(session)
    friends = [
        Friend(who, rival.name, entries.get(who), rival, weeks[who], who in circle.hidden)
        for who, rival in rivals.items()
    ]
    friends += (Friend(None, each.name, None, each, 0, is_hidden=False) for each in keyless)
    return sorted(friends, key=lambda friend: friend.is_hidden)


def end_the_week(session: Session, monday: str) -> str:
    """Close a week that is over, and say who has won it; "" if nobody has."""
    entries = standings(session, monday, days.sunday_of(monday))
    session.settings.set(OPEN_WEEK, days.monday_of(days.today()))
    won = winners((each.key, each.points) for each in entries)
    if not won:
        return ""
    names = ", ".join(each.name for each in entries if each.key in won)
    points = ngettext("{count} point", "{count} points", entries[0].points)
    return _(
        "The week of {day} goes to {names}, with {points}!",
        day=date(monday),
        names=names,
        points=points,
    )


class FriendsScreen(RowsScreen):
    about = N_(
        "A daily round earns a point for every player whom it beats or ties, and one more. A round "
        "with no score earns none. A tally is your wins and theirs, in challenges and rooms."
    )
    when_empty = (
        N_("No friend here yet"),
        N_("Play Today, and press y for your message. Paste a friend's here, and they join you."),
    )

    def __init__(self, session: Session, monday: str | None = None) -> None:
        """Show the week that starts on that Monday, or else this week."""
        super().__init__(session)
        self._monday = monday or days.monday_of(days.today())
        self._store = Challenges(session.database, session.player)
        self._friends: list[Friend] = []
        self._is_wide = True

    def make_rows(self) -> list[Row]:
        is_first_look = not self._friends
        self._friends = friends_of(self.session, self._monday)
        if is_first_look:
            waiting = (at for at, each in enumerate(self._friends) if each.rival.waiting)
            self.cursor = next(waiting, 0)
        return [self._row(friend) for friend in self._friends]

    def controls(self) -> Controls:
        friend = self._friends[self.cursor] if self._friends else None
        self.choose_hint = N_("answer") if friend and friend.rival.waiting else ""
        week = keys.LEFT_RIGHT.each(self._turn, N_("week"))
        circle: Controls = []
        if friend and friend.who is not None and not self.session.venue.shared:
            circle = self._circle_controls(friend.who)
        # The footer has room only for the first few, and an answer that is awaited goes first.
        if friend and friend.rival.waiting:
            discard = keys.DISCARD.does(partial(self._discard, friend.rival))
            return [week, *self.row_controls(), discard, *circle, *self.exit_controls()]
        return [week, *circle, *self.row_controls(), *self.exit_controls()]

    def draw(self, canvas: Canvas) -> None:
        heading = _("Week of {day}", day=date(self._monday))
        region = page(canvas, _("Friends"), rows=len(self.rows) + 1)
        if not self.rows:
            self.draw_framed(region, heading)
            return
        if self._is_wide != (region.width >= WIDE_COLUMNS):
            self._is_wide = not self._is_wide
            self.rows = [self._row(friend) for friend in self._friends]
        content = frame(region, heading, self.rows[self.cursor].note, note_rows=2)
        titles = self._cells(_("Points"), _("Weeks"), _("Tally"))
        content.put(max(0, content.width - width(titles) - 2), 0, titles, MUTED)
        self.draw_rows(content.region(0, 1, content.width, content.height))

    def _cells(self, points: str, weeks: str, tally: str) -> str:
        cells = (points, weeks, tally) if self._is_wide else (points, tally)
        return "".join(fit(cell, COLUMN - 1).rjust(COLUMN) for cell in cells)

    def _row(self, friend: Friend) -> Row:
        entry = friend.entry
        rival = friend.rival
        label = f"{entry.place} {friend.name}" if entry else friend.name
        if rival.waiting:
            label += f": {_('your move')}"
        if friend.is_hidden:
            label += f": {_('hidden')}"
        is_own = friend.who == self.session.player
        value = self._cells(
            str(entry.points) if entry else "",
            str(friend.weeks or ""),
            "" if is_own else rival.tally,
        )
        return Row(
            label,
            partial(self._answer, rival),
            value,
            note=self._note(friend, is_own),
            style=_style_of(friend, is_own),
            can_shorten=True,
        )

    def _note(self, friend: Friend, is_own: bool) -> str:
        lines = []
        if entry := friend.entry:
            figures = _("Rounds: {rounds}. Firsts: {firsts}. Weeks won: {weeks}.")
            lines.append(
                figures.format(rounds=entry.rounds, firsts=entry.firsts, weeks=friend.weeks)
            )
        if not is_own:
            tally = _("Your wins and theirs: {codes} in challenges, {rooms} in rooms.")
            lines.append(tally.format(codes=friend.rival.codes, rooms=friend.rival.rooms))
        elif len(self._friends) == 1 and not self.session.venue.shared:
            lines.append(_("Paste a friend's message here, and they join your league."))
        return "\n".join(lines)

    def _circle_controls(self, who: Who) -> Controls:
        controls: list[Control[Navigation]] = []
        if Circle(self.session).is_joined(who):
            controls.append(keys.JOIN.does(partial(self._separate, who), N_("part rows")))
        elif isinstance(who, str):
            controls.append(keys.JOIN.does(partial(self._join, who)))
        if isinstance(who, str):
            hint = N_("show") if self._friends[self.cursor].is_hidden else None
            controls.append(keys.HIDE.does(partial(self._hide, who), hint))
        return controls

    def _turn(self, way: str) -> None:
        monday = days.before(self._monday, -7 if way == "right" else 7)
        if "2000" < monday <= days.today():
            self._monday = monday
            self.refresh()

    def _hide(self, key: str) -> None:
        Circle(self.session).toggle_hidden(key)
        self.refresh()

    def _separate(self, who: Who) -> None:
        Circle(self.session).separate(who)
        self.refresh()

    def _join(self, key: str) -> Navigation:
        return Push(JoinScreen(self.session, key, self._friends[self.cursor].name))

    def _answer(self, rival: Rival) -> Navigation:
        if not rival.waiting:
            return None
        first = rival.waiting[0]

        def show(screen: Screen) -> Navigation:
            if isinstance(first, Letter):  # The challenge now waits under its sender's key.
                self._store.remove(first)
            return Push(screen)

        code = first.code if isinstance(first, Letter) else first.waiting or ""
        return Wait(opening(self.session, code), show)

    def _discard(self, rival: Rival) -> None:
        first = rival.waiting[0]
        if isinstance(first, Letter):
            self._store.remove(first)
        else:
            self._store.note_sender(first._replace(waiting=None))
        self.refresh()


def _style_of(friend: Friend, is_own: bool) -> Style:
    if friend.is_hidden:
        return MUTED
    if friend.rival.waiting:
        return PRIZE
    return ACCENT if is_own else PLAIN


class JoinScreen(RowsScreen):
    """Asks whose row a friend's belongs to. Their namesakes come first."""

    def __init__(self, session: Session, key: str, name: str) -> None:
        super().__init__(session)
        self._key = key
        self._name = name

    def make_rows(self) -> list[Row]:
        stem = self._name.partition(" (")[0]
        others = [(who, name) for who, name, _key in people(self.session) if who != self._key]
        others.sort(key=lambda each: each[1].partition(" (")[0] != stem)
        return [Row(name, partial(self._join, who), can_shorten=True) for who, name in others]

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, _("Friends"), _("{name} is the same person as", name=self._name))

    def _join(self, who: Who) -> Navigation:
        Circle(self.session).join(self._key, who)
        return Pop()
