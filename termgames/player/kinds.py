"""The kinds of round, and what each may do: be stored, be ranked and be watched."""

from enum import Enum
from typing import NamedTuple

from termgames.engine.mode import Mode
from termgames.player.session import Session
from termgames.store.saving import Visibility

PRIVATE, LISTED, RANKED = Visibility


class Kind(Enum):
    """How a round came about. The values are stored, so they never change."""

    FREE = "free"
    SEEDED = "seeded"  # A race against a ghost is of this kind too.
    DAILY = "daily"
    PAST = "past"  # This is the daily round of a day that is over.
    MATCH = "match"  # This is a match across terminals, which its referee stores.
    CHALLENGE = "challenge"  # It answers somebody's code.
    SHARED = "shared"  # Its level came in a code.
    TEST = "test"  # Its level is in the editor.
    BOT = "bot"
    PIPED = "piped"

    @classmethod
    def _missing_(cls, value: object) -> "Kind":
        return cls.SEEDED  # A damaged row gets this kind, which can do no harm.


class Policy(NamedTuple):
    """What a kind of round may do."""

    stored: bool = True
    visibility: Visibility = RANKED  # This is the most that it can get. A hint lowers it.
    retry_visibility: Visibility = RANKED  # A later try at a daily round gets this.
    repeatable: bool = False  # Playing again keeps the seed.
    watchable: bool = True  # Its seed and its replay may be shown.
    broadcast: bool = True  # Others may look on while it is played.
    stored_unplayed: bool = False  # Seeing the board is the start of a try.
    always_at_stake: bool = False  # Giving up cannot be made good.


def policy(kind: Kind, day: str | None, mode: Mode, session: Session) -> Policy:
    """What a round may do at this moment. Midnight changes it for a daily round."""
    venue = session.venue
    # A round that could have been rehearsed is kept out of other people's sight.
    rehearsed = PRIVATE if venue.shared else LISTED
    hidden = venue.is_secret_day(day)
    match kind:
        case Kind.FREE:
            by_kind = Policy()
        case Kind.SEEDED | Kind.PAST:
            by_kind = Policy(visibility=rehearsed, repeatable=True)
        case Kind.PIPED:
            by_kind = Policy(stored=False, visibility=PRIVATE)
        case Kind.TEST:
            by_kind = Policy(stored=False, visibility=PRIVATE, broadcast=False)
        case Kind.CHALLENGE:
            by_kind = Policy(visibility=PRIVATE, repeatable=True)
        case Kind.MATCH | Kind.BOT | Kind.SHARED:
            by_kind = Policy(visibility=PRIVATE)
        case Kind.DAILY:
            by_kind = Policy(
                visibility=PRIVATE if venue.shared and not hidden else RANKED,
                retry_visibility=rehearsed,
                repeatable=True,
                watchable=not hidden,
                broadcast=False,
                stored_unplayed=venue.shared,
                always_at_stake=True,
            )
    if session.is_guest or not mode.stored:
        return by_kind._replace(stored=False, visibility=PRIVATE)
    if not mode.ranked:
        return by_kind._replace(visibility=PRIVATE)
    return by_kind
