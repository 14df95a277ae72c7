"""The league, and a place on a table, in words."""

from termgames.i18n import _
from termgames.player.session import Session
from termgames.store.league import Entry, standings
from termgames.store.names import MAX_NAME
from termgames.text import fit, pad


def league_entries(session: Session, since: str, until: str) -> list[Entry]:
    found = standings(session.database, since, until)
    return [entry._replace(name=entry.name or session.name) for entry in found]


def league_heading(brief: bool = False) -> str:
    details = "" if brief else f"{_('Firsts'):>7}{_('Rounds'):>9}"
    return f"{'':21}{_('Points'):>7}{details}"


def league_line(entry: Entry, brief: bool = False) -> str:
    name = pad(fit(entry.name or "", MAX_NAME), MAX_NAME)
    details = "" if brief else f"{entry.firsts:7}{entry.rounds:9}"
    return f"{entry.place:4} {name}{entry.points:7}{details}"
