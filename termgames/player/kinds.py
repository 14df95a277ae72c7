"""Kinds of round, and the one place that says how they differ."""

from enum import Enum
from typing import NamedTuple

from termgames.engine.mode import Mode
from termgames.player.session import Session
from termgames.store.saving import Visibility

PRIVATE, LISTED, RANKED = Visibility


class Kind(Enum):
    """The values are stored."""

    FREE = "free"
    SEEDED = "seeded"  # also a race against a ghost
    DAILY = "daily"
    PAST = "past"  # the daily round of a day that is over
    MATCH = "match"  # across terminals; its referee stores it
    BOT = "bot"
    PIPED = "piped"

    @classmethod
    def _missing_(cls, value: object) -> "Kind":
        return cls.SEEDED  # what a damaged row gets: it can do no harm


class Policy(NamedTuple):
    stored: bool = True
    visibility: Visibility = RANKED  # the most that it can get: a hint lowers it
    retry_visibility: Visibility = RANKED  # the same, after the first try of the day
    repeatable: bool = False  # playing again keeps the seed
    watchable: bool = True  # its seed and its replay may be shown
    broadcast: bool = True  # others may look on while it is played
    stored_unplayed: bool = False  # seeing the board is the start of a try
    always_at_stake: bool = False  # giving up cannot be made good


def policy(kind: Kind, day: str | None, mode: Mode, session: Session) -> Policy:
    """As things stand now: midnight changes it."""
    venue = session.venue
    # A round that could have been rehearsed is kept out of other people's sight.
    rehearsed = PRIVATE if venue.shared else LISTED
    hidden = venue.is_secret_day(day)
    by_kind = {
        Kind.FREE: Policy(),
        Kind.SEEDED: Policy(visibility=rehearsed, repeatable=True),
        Kind.PAST: Policy(visibility=rehearsed, repeatable=True),
        Kind.PIPED: Policy(stored=False, visibility=PRIVATE),
        Kind.MATCH: Policy(visibility=PRIVATE),
        Kind.BOT: Policy(visibility=PRIVATE),
        Kind.DAILY: Policy(
            visibility=PRIVATE if venue.shared and not hidden else RANKED,
            retry_visibility=rehearsed,
            repeatable=True,
            watchable=not hidden,
            broadcast=False,
            stored_unplayed=venue.shared,
            always_at_stake=True,
        ),
    }[kind]
    if session.is_guest or not mode.stored:
        return by_kind._replace(stored=False, visibility=PRIVATE)
    if not mode.ranked:
        return by_kind._replace(visibility=PRIVATE)
    return by_kind
