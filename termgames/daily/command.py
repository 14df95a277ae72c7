"""`termgames daily` and `termgames standings`."""

import json
from collections.abc import Mapping
from datetime import date

from termgames import days
from termgames.daily.league import UNCHECKED, league_entries, league_heading, league_line
from termgames.daily.message import day_message
from termgames.daily.round import daily_round, status, targets, unplayed
from termgames.daily.screens import next_of_day
from termgames.engine.spec import GameSpec
from termgames.engine.work import then
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.play.line_mode import play_round_in_lines, require_line_round
from termgames.play.playing import PlayScreen
from termgames.session import Session
from termgames.store.friends import is_arcade
from termgames.text import fit, printable
from termgames.ui.full_screen import show
from termgames.ui.parser import Flags, Parser, Run
from termgames.ui.streams import print_csv

FIELDS = "place", "name", "points", "firsts", "rounds"


def define_daily(parser: Parser, games: Mapping[str, GameSpec]) -> Run:
    help = _("which game (default: each that you have not played)")
    parser.add_argument("game", nargs="?", default=None, choices=games, help=help)
    parser.add_plain()
    parser.add_argument("--share", action="store_true", help=_("print today's message for a chat"))
    return _daily


def _daily(flags: Flags, session: Session) -> int:
    spec = session.games.get(flags["game"])
    day = days.today()
    if "share" in flags:
        print(day_message(session, day))
    elif "plain" not in flags:
        first = (
            then(daily_round(session, spec, day), PlayScreen) if spec else next_of_day(session, day)
        )
        return show(session, first)
    elif spec:
        require_line_round(spec, spec.twist(day).choices)
        play_round_in_lines(session, daily_round(session, spec, day))
    else:
        for spec in unplayed(session, day):
            if spec.mode_of(spec.twist(day).choices).code.line_mode:
                play_round_in_lines(session, daily_round(session, spec, day))
        for spec in session.games.values():
            print(f"{_(spec.title)}: {status(session, spec, day)} ({targets(spec, day)})")
    return 0


def define_standings(parser: Parser) -> Run:
    parser.add_argument("--since", metavar=_("DAY"), help=_("the first day, such as 2027-03-01"))
    parser.add_argument("--until", metavar=_("DAY"), help=_("the last day"))
    parser.add_formats()
    return _standings


def _standings(flags: Flags, session: Session) -> int:
    if "excel" in flags and "csv" not in flags:
        raise BadInput(_("--excel goes with --csv"))
    until = _day("--until", flags.get("until", days.today()))
    since = _day("--since", flags.get("since", days.monday_of(until)))
    if since > until:
        raise BadInput(_("--since must not be after --until"))
    entries = league_entries(session, since, until)
    if not entries and (fault := session.take_new_fault()):
        raise Failure(fault)
    fields = [*FIELDS, *(("id", "fingerprint") if session.venue.owns_files else ())]
    fields += [] if session.venue.shared or is_arcade(session.database) else ["checked"]
    rows = [{field: getattr(entry, field) for field in fields} for entry in entries]
    if "json" in flags:
        print(json.dumps(rows, indent=1))
    elif "csv" in flags:
        print_csv(fields, rows, "excel" in flags)
    else:
        print(
            _("League, {since} to {until}", since=since, until=until),
            league_heading(),
            sep="\n",
        )
        for entry in entries:
            identity = f"  ID {entry.id} {entry.fingerprint or ''}"
            line = league_line(entry) + (identity if session.venue.owns_files and entry.id else "")
            print(printable(line).rstrip())
        if any(entry.checked < entry.rounds for entry in entries):
            print(_(UNCHECKED))
    return 0


def _day(flag: str, text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        message = _("{flag} must be a day such as 2027-03-01, not '{text}'")
        raise BadInput(message.format(flag=flag, text=fit(text, 24))) from None
