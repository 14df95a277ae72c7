"""`termgames daily` and `termgames standings`."""

import json
from datetime import date

from termgames import days
from termgames.daily.medals import targets, twist_of
from termgames.daily.message import day_message
from termgames.daily.round import daily_round, is_open, status, unplayed
from termgames.daily.screens import next_of_day
from termgames.daily.standings import Entry, people, standings
from termgames.engine.work import then
from termgames.errors import BadInput, Failure
from termgames.i18n import N_, _
from termgames.play.line_mode import play_round_in_lines, require_line_round
from termgames.play.playing import PlayScreen
from termgames.session import Session
from termgames.store.friends import is_arcade
from termgames.store.players import MAX_NAME
from termgames.store.students import Enrolment, enrolments
from termgames.text import fit, pad, printable
from termgames.ui.flags import PLAIN_HELP, Command, TableCommand, optional_game, switch, text
from termgames.ui.full_screen import show
from termgames.ui.streams import print_csv

FIELDS = "place", "name", "points", "firsts", "rounds"


class DailyCommand(Command):
    game = optional_game(N_("which game (default: each that you have not played)"))
    plain = switch(PLAIN_HELP)
    share = switch(N_("print today's message for a chat"))

    def run(self, session: Session) -> int:
        day = days.today()
        spec = session.games[self.game] if self.game else None
        if self.share:
            print(day_message(session, _day_to_share(session)))
        elif self.plain and spec:
            require_line_round(spec, spec.twist(day).choices)
            play_round_in_lines(session, daily_round(session, spec, day))
        elif self.plain:
            _play_day_in_lines(session, day)
        elif spec:
            return show(session, then(daily_round(session, spec, day), PlayScreen))
        else:
            return show(session, next_of_day(session, day))
        return 0


def _day_to_share(session: Session) -> str:
    """Today, unless only a run from just before midnight has a result."""
    today = days.today()
    yesterday = days.before(today)
    if not session.dailies.results(today, today) and is_open(session, yesterday):
        return yesterday
    return today


def _play_day_in_lines(session: Session, day: str) -> None:
    for spec in unplayed(session, day):
        if spec.mode_of(spec.twist(day).choices).code.line_mode:
            play_round_in_lines(session, daily_round(session, spec, day))
    for spec in session.games.values():
        twist = twist_of(spec, day, session.dailies.first_try(spec.name, day))
        print(f"{_(spec.title)}: {status(session, spec, day)} ({targets(spec, twist)})")


class StandingsCommand(TableCommand):
    since = text(N_("DAY"), N_("the first day, such as 2027-03-01"))
    until = text(N_("DAY"), N_("the last day"))

    def run(self, session: Session) -> int:
        self.check_format()
        until = days.today() if self.until is None else _day("--until", self.until)
        if self.since is None:
            since = days.monday_of(until)
        else:
            since = _day("--since", self.since)
        if since > until:
            raise BadInput(_("--since must not be after --until"))
        entries = standings(session, since, until)
        if not entries and (fault := session.take_new_fault()):
            raise Failure(fault)
        # Only the host sees a class list.
        students = enrolments(session.database) if session.venue.owns_files else []
        entries += _yet_to_play(students, entries, session)
        fields = _fields(session)
        rows = [{field: getattr(entry, field) for field in fields} for entry in entries]
        if students or (session.venue.owns_files and is_arcade(session.database)):
            fields += "student_id", "student_name"
            by_player = {each.player: each for each in students}
            for entry, row in zip(entries, rows, strict=True):
                student = by_player.get(entry.id or 0)
                row["student_id"] = student.id if student else ""
                row["student_name"] = (student.name or student.locked_name) if student else ""
        if self.json:
            print(json.dumps(rows, indent=1))
        elif self.csv:
            print_csv(fields, rows, for_excel=self.excel)
        else:
            print(_("League, {since} to {until}", since=since, until=until))
            _print_league(entries, with_ids=session.venue.owns_files)
        return 0


def _yet_to_play(students: list[Enrolment], entries: list[Entry], session: Session) -> list[Entry]:
    """A row for each student who has played nothing, as they too need a grade."""
    waiting = {each.player for each in students} - {entry.id for entry in entries}
    place = 1 + sum(entry.points > 0 for entry in entries)
    rows = [
        Entry(place, name, 0, 0, 0, 0, id=who, fingerprint=fingerprint, key=who, scores={})
        for who, name, fingerprint in people(session)
        if isinstance(who, int) and who in waiting
    ]
    return sorted(rows, key=lambda entry: entry.name.casefold())


def _fields(session: Session) -> list[str]:
    fields = list(FIELDS)
    if session.venue.owns_files:
        fields += "id", "fingerprint"
    if not (session.venue.shared or is_arcade(session.database)):
        fields.append("checked")
    return fields


def _print_league(entries: list[Entry], with_ids: bool) -> None:
    print(f"{'':21}{_('Points'):>7}{_('Firsts'):>7}{_('Rounds'):>9}")
    for entry in entries:
        name = pad(fit(entry.name, MAX_NAME), MAX_NAME)
        line = f"{entry.place:4} {name}{entry.points:7}{entry.firsts:7}{entry.rounds:9}"
        if with_ids and entry.id:
            line += f"  ID {entry.id} {entry.fingerprint or ''}"
        print(printable(line).rstrip())


def _day(flag: str, typed: str) -> str:
    try:
        return date.fromisoformat(typed).isoformat()
    except ValueError:
        message = _("{flag} must be a day such as 2027-03-01, not '{text}'")
        raise BadInput(message.format(flag=flag, text=fit(typed, 24))) from None
