"""`termgames daily` and `termgames standings`."""

import json
from collections.abc import Mapping
from datetime import date

from termgames import days
from termgames.daily.round import daily_round
from termgames.daily.screens import league_entries, league_heading, league_line
from termgames.engine.spec import GameSpec
from termgames.engine.work import then
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.play.line_mode import play_round_in_lines, require_line_round
from termgames.play.playing import PlayScreen
from termgames.session import Session
from termgames.text import fit, printable
from termgames.ui.full_screen import show
from termgames.ui.parser import Flags, Parser, Run
from termgames.ui.streams import print_csv

FIELDS = "place", "name", "points", "firsts", "rounds"


def define_daily(parser: Parser, games: Mapping[str, GameSpec]) -> Run:
    parser.add_argument("game", choices=games, help=_("which game"))
    parser.add_plain()
    return _daily


def _daily(flags: Flags, session: Session) -> int:
    spec, day = session.games[flags["game"]], days.today()
    if "plain" not in flags:
        return show(session, then(daily_round(session, spec, day), PlayScreen))
    require_line_round(spec, spec.twist(day).choices)
    play_round_in_lines(session, daily_round(session, spec, day))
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
    fields = (*FIELDS, "id", "fingerprint") if session.venue.owns_files else FIELDS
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
            line = league_line(entry) + (identity if session.venue.owns_files else "")
            print(printable(line).rstrip())
    return 0


def _day(flag: str, text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        message = _("{flag} must be a day such as 2027-03-01, not '{text}'")
        raise BadInput(message.format(flag=flag, text=fit(text, 24))) from None
