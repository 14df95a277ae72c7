"""The league that daily rounds add up to: an arcade's players, or a player and their friends."""

from bisect import bisect_right
from collections import Counter, defaultdict
from typing import NamedTuple

from termgames.store.database import Database
from termgames.store.friends import is_arcade


class Score(NamedTuple):
    points: int
    edition: int


class Entry(NamedTuple):
    place: int
    name: str
    points: int
    firsts: int
    rounds: int
    checked: int  # A round is checked if it was played here, or came with its moves.
    id: int | None  # A friend has neither an ID nor a fingerprint.
    fingerprint: str | None
    key: int | str  # A player is known by their ID, and a friend by their key.
    scores: dict[str, Score]  # Each game has its latest score.


def standings(database: Database, since: str, until: str, owners_name: str) -> list[Entry]:
    """The league between two days.

    A round earns a point for each player whom it beats or ties with, and one for taking part.
    """
    query = """SELECT day, game, edition, player, score, 1 FROM dailies
        WHERE day BETWEEN :since AND :until AND typeof(score) = 'integer'
        UNION ALL SELECT day, game, edition, CAST(key AS TEXT), score, checked FROM friends_dailies
        WHERE :with_friends AND day BETWEEN :since AND :until AND typeof(score) = 'integer'
        ORDER BY 1"""
    values = {"since": since, "until": until, "with_friends": not is_arcade(database)}
    contests: defaultdict[object, dict[int | str, int]] = defaultdict(dict)
    latest: defaultdict[int | str, dict[str, Score]] = defaultdict(dict)
    points = Counter[int | str]()
    firsts = Counter[int | str]()
    rounds = Counter[int | str]()
    checked = Counter[int | str]()
    for day, game, edition, who, score, is_checked in database.read(query, values):
        contests[game, day, edition][who] = score  # Two editions deal different rounds.
        latest[who][game] = Score(score, edition)
        checked[who] += bool(is_checked)
    for scores in contests.values():
        in_order = sorted(scores.values())
        rounds.update(scores.keys())
        for who, score in scores.items():
            points[who] += bisect_right(in_order, score)
            firsts[who] += score == in_order[-1]
    totals = sorted(points.values())
    entries = []
    for who, name, fingerprint in _people(database, owners_name):
        if who in points:
            place = 1 + len(totals) - bisect_right(totals, points[who])
            figures = points[who], firsts[who], rounds[who], checked[who]
            id = who if isinstance(who, int) else None
            entries.append(Entry(place, name, *figures, id, fingerprint, who, latest[who]))
    return sorted(entries, key=lambda entry: (entry.place, -entry.firsts))


def _people(database: Database, owners_name: str) -> list[tuple[int | str, str, str | None]]:
    """Each player and friend, with a name that nobody who came earlier has."""
    query = "SELECT id, CAST(name AS TEXT), CAST(fingerprint AS TEXT) FROM players ORDER BY id"
    people = [(id, name or owners_name, key) for id, name, key in database.read(query)]
    query = """SELECT CAST(key AS TEXT), (SELECT CAST(name AS TEXT) FROM friends_dailies
            WHERE key = own.key ORDER BY day DESC LIMIT 1)
        FROM friends_dailies AS own GROUP BY key ORDER BY min(rowid)"""
    taken = Counter([owners_name.casefold()])
    for key, name in database.read(query):
        taken[name.casefold()] += 1
        count = taken[name.casefold()]
        people.append((key, name if count == 1 else f"{name[:12]} ({count})", None))
    return people
