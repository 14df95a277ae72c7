"""The day as one run: each result leads to the next round, and the last to the day's screen."""

from functools import partial

from termgames import days
from termgames.daily.calendar import CalendarScreen
from termgames.daily.league import FriendsScreen
from termgames.daily.medals import GOLD, MEDAL_STYLES, MEDALS, medal, target, targets, twist_of
from termgames.daily.message import day_message
from termgames.daily.round import DailyRound, daily_round, is_open, status, unplayed
from termgames.daily.standings import Score, standings
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.style import ACCENT, MUTED, PLAIN, inverted
from termgames.engine import keys
from termgames.engine.keys import SHARE, TABLE, Command
from termgames.engine.spec import DAILY_EDITION, GameSpec
from termgames.engine.work import Work
from termgames.i18n import N_, _, date
from termgames.play.playing import PlayScreen, play
from termgames.play.results import ResultsScreen
from termgames.play.round import Kind, Round
from termgames.scores.tables import ScoresScreen
from termgames.session import Session
from termgames.sharing.friends import note_the_week
from termgames.sharing.screens import opening, share_round
from termgames.store.rounds import TableKey
from termgames.text import sentence, wrap
from termgames.ui.page import WIDE_COLUMNS, frame, page, table_lines
from termgames.ui.rows import Row, RowsScreen, grouped
from termgames.ui.screen import Controls, Copy, Navigation, Pop, Push, Replace, Screen, Wait

_BACK_OUT = Command((keys.LEFT,), "")


def next_of_day(session: Session, day: str) -> Work[Screen]:
    """The day's next round that has not been played, or else the day's screen."""
    if left := unplayed(session, day):
        return PlayScreen((yield from daily_round(session, left[0], day)))
    return DayScreen(session, day)


def after(round: Round) -> Work[Screen]:
    """What follows a daily round: the next that is unplayed, or else the day's screen."""
    session = round.session
    assert round.day
    if round.kind is Kind.DAILY and session.venue.shared and not is_open(session, round.day):
        return (yield from next_of_day(session, days.today()))  # An arcade's day ends at midnight.
    games = list(session.games.values())
    place = games.index(round.spec)
    left = unplayed(session, round.day)
    for spec in games[place + 1 :] + games[:place]:
        if spec in left:
            return PlayScreen((yield from daily_round(session, spec, round.day)))
    return DayScreen(session, round.day)


def copy_message(session: Session, day: str) -> Navigation:
    session.exit_messages["day"] = message = day_message(session, day)
    return Copy(message)


class DailyResultsScreen(ResultsScreen):
    shares_as_a_challenge = False

    @property
    def _day(self) -> str:
        assert self._round.day
        return self._round.day

    def onward_controls(self) -> Controls:
        return [
            keys.CONFIRM.does(
                self._go_on, N_("next") if self._left else N_("the day"), guarded=True
            ),
            SHARE.does(self._share),
            keys.RESTART.does(self._again, "", guarded=True),
        ]

    def table_controls(self) -> Controls:
        return super().table_controls() if self.session.venue.shared else []

    def enter(self, now: int) -> Navigation:
        first = self.session.dailies.first_try(self._round.spec.name, self._day)
        self._earns_a_medal = bool(first and first.token == self._round.token and first.ranked)
        self._left = unplayed(self.session, self._day)
        if self.session.venue.shared:
            note_the_week(self.session)
        return super().enter(now)

    def card_lines(self, columns: int) -> list[Line]:
        """The medal follows the score, with what the next would have taken."""
        spec = self._round.spec
        card = self._scene.result_card()
        if not self._earns_a_medal:
            return [*card.head, *card.details, *self.comparison()]
        assert isinstance(self._round, DailyRound)
        twist = self._round.twist
        earned = twist.medal(self._game.score, self._game.outcome)
        medals = [Line(sentence(_(MEDALS[earned])), style=inverted(MEDAL_STYLES[earned]))]
        if twist.needs_a_win and self._game.outcome != "win":
            medals.append(note(_("A medal needs a win."), ACCENT, 1, centered=True))
        elif earned < GOLD:
            goal = f"{sentence(_(MEDALS[earned + 1]))}: {target(spec, twist, earned + 1)}"
            medals.append(note(goal, ACCENT, 1, centered=True))
        return [*card.head, GAP, *medals, *card.details, *self.comparison()]

    def _share(self) -> Navigation:
        """Send the round itself, unless it is an arcade's, whose board is still secret."""
        if self._round.policy.watchable:
            return share_round(self._round)
        return copy_message(self.session, self._day)

    def _go_on(self) -> Navigation:
        return Wait(after(self._round), Replace)


class DayScreen(RowsScreen):
    """A day's medals, the streak, when the next day comes, and how friends have done."""

    refresh_ms = 60_000

    def __init__(self, session: Session, day: str) -> None:
        super().__init__(session)
        self._day = day
        self._specs = list(session.games.values())

    def make_rows(self) -> list[Row]:
        session = self.session
        day = self._day
        monday = days.monday_of(self._day)
        self._results = session.dailies.results(day, day)
        self._streak = session.dailies.streak(days.today())
        self._league = standings(session, day, day)
        week = standings(session, monday, days.sunday_of(day))
        self._weeks_points = {entry.key: entry.points for entry in week}
        note = _("The week's points, for you and your friends.")
        league = Row(_("Friends"), lambda: Push(FriendsScreen(session, monday)), note=note)
        calendar = CalendarScreen(session, lambda day: Push(DayScreen(session, day)))
        pages = [league]
        if day == days.today():
            pages.append(Row(_("Calendar"), partial(Push, calendar), note=_("Your earlier days.")))
        return grouped([*map(self._row, self._specs)], pages)

    def controls(self) -> Controls:
        controls = []
        if self._results:
            controls.append(SHARE.does(partial(copy_message, self.session, self._day)))
        controls += self.row_controls()
        if self.cursor < len(self._specs) and self.session.venue.shared:
            controls.append(TABLE.does(self._table, ""))
        return [*controls, _BACK_OUT.does(Pop), *self.exit_controls()]

    def pasted(self, text: str) -> Navigation:
        return Wait(opening(self.session, text), Replace)

    def draw(self, canvas: Canvas) -> None:
        is_today = self._day == days.today()
        heading = date(self._day)
        note = self.rows[self.cursor].note
        if is_today:
            hours, minutes = divmod(days.minutes_to_midnight(), 60)
            wait = _("The next day comes in {hours} h {minutes} min", hours=hours, minutes=minutes)
            note = f"{note}\n{wait}"
        title = _("Today") if is_today else _("Calendar")
        streak = _("streak {days}", days=self._streak)
        region = page(canvas, title, streak, rows=self.natural_height + 3 + len(self._league))
        content = frame(region, heading, note, note_rows=2 if is_today else 0)
        has_room = content.height > self.natural_height + 3
        rows = self.natural_height + 1 if has_room else len(self.rows)
        self.draw_rows(content.region(0, 0, content.width, rows))
        self._draw_league(content.region(2, rows, content.width - 4, content.height))

    def _row(self, spec: GameSpec) -> Row:
        session = self.session
        day = self._day
        result = self._results.get((spec.name, day))
        twist = twist_of(spec, day, result)
        return Row(
            f"{_(spec.title)}: {_(twist.text)}",
            lambda: play(daily_round(session, spec, day)),
            status(session, spec, day),
            style=MEDAL_STYLES[medal(spec, day, result) if result else 0],
            note=f"{_('Targets')}: {targets(spec, twist)}" if day == days.today() else "",
            can_shorten=True,
        )

    def _draw_league(self, region: Canvas) -> None:
        """Draw each person's scores of the day, and their points for the day and the week."""
        entries = self._league
        if len(entries) < 2 and not any(entry.id is None for entry in entries):
            how = _("Press y for your message. Paste a friend's here, and they join your league.")
            if not self.session.venue.shared and len(wrap(how, region.width)) <= region.height:
                region.paragraph(0, how, MUTED)
            return
        room = region.height - 1
        if room < 1:
            return
        shown = entries[:room]
        own = next((entry for entry in entries if entry.id == self.session.player), None)
        # A player who is too far down the table takes its last row.
        if own is not None and own not in shown:
            shown[-1] = own
        specs = self._specs if region.width >= WIDE_COLUMNS else []
        rows = [["", *(_(spec.title) for spec in specs), _("Day"), _("Week")]]
        for entry in shown:
            scores = (_score_cell(entry.scores.get(spec.name)) for spec in specs)
            week = self._weeks_points[entry.key]
            rows.append([f"{entry.place} {entry.name}", *scores, str(entry.points), str(week)])
        heading, *lines = table_lines(rows, region.width)
        region.put(0, 0, heading, MUTED)
        for y, (entry, line) in enumerate(zip(shown, lines, strict=True), 1):
            region.put(0, y, line, ACCENT if entry is own else PLAIN)

    def _table(self) -> Navigation:
        name = self._specs[self.cursor].name
        tables = (table for table in self.session.scores.tables(name) if table.day == self._day)
        result = self._results.get((name, self._day))
        empty = TableKey(name, 1, self._day, {"edition": DAILY_EDITION})
        edition = result.table.edition if result else DAILY_EDITION
        table = next((each for each in tables if each.edition == edition), empty)
        return Push(ScoresScreen(self.session, table))


def _score_cell(score: Score | None) -> str:
    """A score from another version's round is not set beside the others."""
    if score is None:
        return "-"
    return str(score.points) if score.edition == DAILY_EDITION else _("other version")
