"""The league: daily rounds, added up by place."""

from bisect import bisect_right
from collections import Counter, defaultdict
from typing import NamedTuple

from termgames.store.database import Database


class Entry(NamedTuple):
    place: int
    name: str | None  # This computer's owner has no name here.
    points: int
    firsts: int
    rounds: int
    id: int
    fingerprint: str | None


def standings(database: Database, since: str, until: str) -> list[Entry]:
    """The league between two days.

    A round earns a point for each player whom it beats or ties with, and one for taking part.
    """
    query = """SELECT game, day, player, score FROM dailies
        WHERE day BETWEEN ? AND ? AND typeof(score) = 'integer'"""
    contests: defaultdict[object, dict[int, int]] = defaultdict(dict)
    for game, day, player, score in database.read(query, (since, until)):
        contests[game, day][player] = score
    points, firsts, rounds = Counter[int](), Counter[int](), Counter[int]()
    for scores in contests.values():
        in_order = sorted(scores.values())
        rounds.update(scores.keys())
        for player, score in scores.items():
            points[player] += bisect_right(in_order, score)
            firsts[player] += score == in_order[-1]
    totals = sorted(points.values())
    query = "SELECT id, CAST(name AS TEXT), CAST(fingerprint AS TEXT) FROM players"
    entries = []
    for id, name, key in database.read(query):
        if id in points:
            ahead = len(totals) - bisect_right(totals, points[id])
            entries.append(Entry(1 + ahead, name, points[id], firsts[id], rounds[id], id, key))
    return sorted(entries, key=lambda entry: (entry.place, -entry.firsts, entry.id))
