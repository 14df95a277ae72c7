"""`termgames standings`."""

import csv
import json
import sys
from argparse import Namespace
from datetime import date

from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.player import daily, league
from termgames.player.session import Session
from termgames.text import fit, printable

FIELDS = "place", "name", "points", "firsts", "rounds"


def run(arguments: Namespace, session: Session) -> int:
    given = vars(arguments)
    until = _day("--until", given.get("until", daily.today()))
    since = _day("--since", given.get("since", daily.monday_of(until)))
    if since > until:
        raise BadInput(_("--since must not be after --until"))
    entries = league.entries(session, since, until)
    if not entries and (fault := session.take_new_fault()):
        raise Failure(fault)
    fields = (*FIELDS, "id", "fingerprint") if session.venue.owns_files else FIELDS
    rows = [{field: getattr(entry, field) for field in fields} for entry in entries]
    if "json" in given:
        print(json.dumps(rows, indent=1))
    elif "csv" in given:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([fields, *(map(_as_text, row.values()) for row in rows)])
    else:
        print(_("League, {since} to {until}", since=since, until=until), league.heading(), sep="\n")
        for entry in entries:
            identity = f"  ID {entry.id} {entry.fingerprint or ''}"
            line = league.line(entry) + (identity if session.venue.owns_files else "")
            print(printable(line).rstrip())
    return 0


def _day(flag: str, text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        message = _("{flag} must be a day such as 2027-03-01, not '{text}'")
        raise BadInput(message.format(flag=flag, text=fit(text, 24))) from None


def _as_text(value: object) -> object:
    """Make a value safe for a spreadsheet, which would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    is_formula = value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return printable(f"'{value}" if is_formula else value)
