"""Rivals, from codes and from rooms: each tally, and what awaits an answer."""

from __future__ import annotations

from typing import NamedTuple

from termgames.i18n import _
from termgames.session import Session
from termgames.store.challenges import Challenges, Letter, Sender
from termgames.store.rounds import seating_of


class Tally(NamedTuple):
    """The player's wins against somebody, and that person's wins against the player."""

    wins: int = 0
    losses: int = 0

    def plus(self, wins: int, losses: int) -> Tally:
        return Tally(self.wins + wins, self.losses + losses)

    def __str__(self) -> str:
        return f"{self.wins}-{self.losses}"


class Rival:
    """A code's sender is known by their key. In a room, people are known only by name."""

    def __init__(self, name: str, key: str = "") -> None:
        self.name = name
        self.key = key
        self.codes = Tally()
        self.rooms = Tally()
        self.waiting: list[Letter | Sender] = []

    def absorb(self, other: Rival) -> None:
        """Add what is known of the same person under another key or name."""
        self.codes = self.codes.plus(*other.codes)
        self.rooms = self.rooms.plus(*other.rooms)
        self.waiting += other.waiting

    def summary(self, session: Session) -> str:
        if self.waiting and (spec := session.games.get(self.waiting[0].game)):
            return _("your move: {game}", game=_(spec.title))
        return self.tally

    @property
    def tally(self) -> str:
        return str(self.codes.plus(*self.rooms))


def rivals_of(session: Session) -> list[Rival]:
    """Those who await an answer come first. Of two senders with one name, each has a row."""
    store = Challenges(session.database, session.player)
    rivals = list[Rival]()

    def called(name: str) -> Rival:
        if not (rival := next((each for each in rivals if each.name == name), None)):
            rival = Rival(name)
            rivals.append(rival)
        return rival

    by_key = store.tallies(session.person("codes", by_name=False).identity)
    for sender in sorted(store.senders(), key=lambda each: -sum(by_key.get(each.key, ()))):
        rival = Rival(sender.name, sender.key.removeprefix("key "))
        rivals.append(rival)
        rival.codes = Tally(*by_key.get(sender.key, ()))
        if sender.waiting:
            rival.waiting.append(sender)
    # Up to version 3, tallies were between names, and an arcade's players had none there.
    for name, tally in store.tallies("" if session.venue.shared else session.name).items():
        rival = called(name)
        rival.codes = rival.codes.plus(*tally)
    for letter in store.waiting():
        called(letter.sender).waiting.append(letter)
    for match in session.rounds.matches():
        is_own = session.venue.shared or match.name == session.name
        if not is_own:
            continue
        for name, outcome in seating_of(session.database, match):
            if name:
                rival = called(name)
                rival.rooms = rival.rooms.plus(wins=match.outcome == "win", losses=outcome == "win")
    return sorted(rivals, key=lambda rival: not rival.waiting)
