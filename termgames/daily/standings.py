"""The league that daily rounds add up to: an arcade's players, or a player and their friends."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from termgames import days
from termgames.session import Session
from termgames.store.friends import Who, league_people, league_results
from termgames.store.schema import OWNER

_HIDDEN = "hidden friends"
_JOINED = "joined friends"


class Circle:
    """What the player has said of their friends: who is hidden, and which keys are one person."""

    def __init__(self, session: Session) -> None:
        self._settings = session.settings
        hidden = session.settings.get(_HIDDEN)
        joined = session.settings.get(_JOINED)
        self.hidden = set(map(str, hidden)) if isinstance(hidden, list) else set()
        self._joined: dict[Who, Who] = {}
        if isinstance(joined, dict):
            self._joined = {
                k: who for k, who in joined.items() if isinstance(who, str) or who == OWNER
            }

    def person(self, who: Who) -> Who:
        """Whose row a key's results are on."""
        return self._joined.get(who, who)

    def is_joined(self, who: Who) -> bool:
        return who in self._joined.values()

    def toggle_hidden(self, key: str) -> None:
        self.hidden ^= {key}
        self._settings.set(_HIDDEN, sorted(self.hidden))

    def join(self, key: str, onto: Who) -> None:
        moved = [each for each, who in self._joined.items() if who == key]
        self._keep(self._joined | dict.fromkeys([key, *moved], onto))

    def separate(self, who: Who) -> None:
        self._keep({key: each for key, each in self._joined.items() if each != who})

    def _keep(self, joined: dict[Who, Who]) -> None:
        self._joined = joined
        self._settings.set(_JOINED, joined)


class Score(NamedTuple):
    points: int
    edition: int
    is_checked: bool  # A round is checked if it was played here, or came with its moves.


class Entry(NamedTuple):
    place: int
    name: str
    points: int
    firsts: int
    rounds: int
    checked: int
    id: int | None  # A friend has neither an ID nor a fingerprint.
    fingerprint: str | None
    key: Who
    scores: dict[str, Score]  # Each game has its latest score.


class Contest(NamedTuple):
    """One daily round. Two editions deal different rounds for one day."""

    day: str
    game: str
    edition: int


def _contests(session: Session, since: str, until: str) -> dict[Contest, dict[Who, Score]]:
    """Everybody's score in each round between two days, in the order of the days."""
    circle = Circle(session)
    contests: defaultdict[Contest, dict[Who, Score]] = defaultdict(dict)
    for day, game, edition, key, score, is_checked in league_results(
        session.database, since, until
    ):
        who = circle.person(key)
        if who not in circle.hidden:
            contests[Contest(day, game, edition)].setdefault(who, Score(score, edition, is_checked))
    return contests


def _points(scores: dict[Who, Score]) -> Iterator[tuple[Who, int]]:
    """A round earns a point for each player whom it beats or ties with, and one for itself.

    A round with no score earns none.
    """
    in_order = sorted(each.points for each in scores.values())
    for who, score in scores.items():
        yield who, bisect_right(in_order, score.points) if score.points else 0


def standings(session: Session, since: str, until: str) -> list[Entry]:
    """The league between two days."""
    latest: defaultdict[Who, dict[str, Score]] = defaultdict(dict)
    points = Counter[Who]()
    firsts = Counter[Who]()
    rounds = Counter[Who]()
    checked = Counter[Who]()
    for contest, scores in _contests(session, since, until).items():
        for who, earned in _points(scores):
            points[who] += earned
            firsts[who] += earned == len(scores)
            rounds[who] += 1
            checked[who] += scores[who].is_checked
            latest[who][contest.game] = scores[who]
    totals = sorted(points.values())
    entries = []
    for who, name, fingerprint in people(session):
        if who in points:
            place = 1 + len(totals) - bisect_right(totals, points[who])
            figures = points[who], firsts[who], rounds[who], checked[who]
            id = who if isinstance(who, int) else None
            entries.append(Entry(place, name, *figures, id, fingerprint, who, latest[who]))
    return sorted(entries, key=lambda entry: (entry.place, -entry.firsts, entry.name.casefold()))


def weeks_won(session: Session) -> Counter[Who]:
    """How many finished weeks each has won. A tie is a win for both, and a week alone is none."""
    last_sunday = days.before(days.monday_of(days.today()))
    weeks: defaultdict[str, Counter[Who]] = defaultdict(Counter)
    for contest, scores in _contests(session, "", last_sunday).items():
        with suppress(ValueError):  # A damaged day is of no week.
            weeks[days.monday_of(contest.day)].update(dict(_points(scores)))
    return Counter(who for points in weeks.values() for who in winners(points.items()))


def winners(points: Iterable[tuple[Who, int]]) -> list[Who]:
    by_person = dict(points)
    most = max(by_person.values(), default=0)
    if len(by_person) < 2 or not most:
        return []
    return [who for who, each in by_person.items() if each == most]


def people(session: Session) -> list[tuple[Who, str, str | None]]:
    """Each player and friend, with their fingerprint, and a name that nobody earlier has."""
    circle = Circle(session)
    taken = Counter([session.name.casefold()])
    found: list[tuple[Who, str, str | None]] = []
    for who, name, fingerprint in league_people(session.database):
        if isinstance(who, int):
            found.append((who, name or session.name, fingerprint))
        elif circle.person(who) == who:
            taken[name.casefold()] += 1
            count = taken[name.casefold()]
            found.append((who, name if count == 1 else f"{name[:12]} ({count})", None))
    return found
