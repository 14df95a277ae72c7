"""`termgames standings`."""

import json
from argparse import Namespace
from datetime import date

from termgames.cli.csv_output import print_csv
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.player import daily, league
from termgames.player.session import Session
from termgames.text import fit, printable

FIELDS = "place", "name", "points", "firsts", "rounds"


def run(arguments: Namespace, session: Session) -> int:
    given = vars(arguments)
    if "excel" in given and "csv" not in given:
        raise BadInput(_("--excel goes with --csv"))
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
        print_csv(fields, rows, "excel" in given)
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
