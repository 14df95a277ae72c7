"""A round that is played at this terminal: its kind, its driver, and its place in the store."""

from __future__ import annotations

import json
import os
from collections.abc import Container
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from termgames.engine.driver import Driver, Keyboard
from termgames.engine.game import fresh_seed
from termgames.engine.options import Options, SeatOptions
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec, Mode
from termgames.engine.work import Work
from termgames.i18n import _
from termgames.session import Session
from termgames.store.database import BRIEF_TIMEOUT
from termgames.store.rounds import TableKey
from termgames.store.saving import Receipt, Save, Visibility, save_of
from termgames.ui.screen import OpensPastes

if TYPE_CHECKING:
    from termgames.drawing.style import Style
    from termgames.engine.game import Game
    from termgames.engine.levels import Level
    from termgames.engine.playback import Ghost
    from termgames.engine.record import Record
    from termgames.engine.view import View
    from termgames.play.scene import Scene
    from termgames.ui.screen import Controls, Navigation, Screen


PRIVATE, LISTED, RANKED = Visibility


class Kind(Enum):
    """How a round came about. The values are stored, so they never change."""

    FREE = "free"
    SEEDED = "seeded"  # A race against a ghost is of this kind too.
    DAILY = "daily"
    PAST = "past"  # The daily round of a day that is over is played again.
    MATCH = "match"  # A match across terminals is stored by its referee.
    CHALLENGE = "challenge"  # The round answers somebody's code.
    SHARED = "shared"  # The level came in a code.
    TEST = "test"  # The level is in the editor.
    BOT = "bot"
    PIPED = "piped"

    @classmethod
    def _missing_(cls, value: object) -> Kind:
        return cls.SEEDED  # A damaged row gets this kind, which can do no harm.


class Policy(NamedTuple):
    """What a kind of round may do."""

    stored: bool = True
    visibility: Visibility = RANKED  # A round gets this at most. A hint lowers it.
    retry_visibility: Visibility = RANKED  # A later try at a daily round gets this.
    repeatable: bool = False  # Playing again keeps the seed.
    watchable: bool = True  # The seed and the replay may be shown.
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


class Aim(NamedTuple):
    """What a player is going for. News of it is on show for a moment, across the top."""

    text: str
    style: Style
    is_news: bool = False


class Audience(Protocol):
    """Those who watch a round from other terminals."""

    @property
    def watchers(self) -> int: ...

    @property
    def is_behind(self) -> bool: ...

    def sockets(self) -> list[int]: ...

    def serve(self, ready: Container[int] = ()) -> None: ...

    def close(self) -> None: ...


class Features(OpensPastes, Protocol):
    """What playing needs from the features, which are built on top of it. The menu provides it."""

    def menu(self, session: Session) -> Screen: ...

    def round_type(self, kind: Kind) -> type[Round]: ...

    def results_screen(self, round: Round, scene: Scene) -> Screen: ...

    def share_round(self, round: Round) -> Navigation: ...

    def share_level(
        self, session: Session, spec: GameSpec, mode: Mode, level: Level, is_own: bool
    ) -> Navigation: ...

    def day_screen(self, session: Session, day: str) -> Screen: ...

    def friends_screen(self, session: Session) -> Screen: ...

    def after_daily(self, round: Round) -> Work[Screen]: ...

    def score_table(self, round: Round) -> Screen: ...

    def audience(self, round: Round) -> Audience: ...


def features_of(session: Session) -> Features:
    """A session only carries the features. Their type is checked in `cli/main.py`."""
    return cast(Features, session.features)


def round_of(session: Session, simulation: Simulation, kind: Kind, day: str | None = None) -> Round:
    round_type = features_of(session).round_type(kind)
    return round_type(session, simulation, kind, day)


def new_round(
    session: Session,
    spec: GameSpec,
    options: Options,
    seed: int | None = None,
    kind: Kind | None = None,
) -> Work[Round]:
    """Start a round, on a fresh seed unless one is given. Raises BadInput for bad options."""
    simulation = yield from new_simulation(spec, options, seed)
    return round_of(session, simulation, kind or kind_for(seed))


def new_simulation(spec: GameSpec, options: Options, seed: int | None) -> Work[Simulation]:
    return Simulation.starting(spec, options, fresh_seed() if seed is None else seed)


def kind_for(seed: int | None) -> Kind:
    return Kind.FREE if seed is None else Kind.SEEDED


def race_against(session: Session, record: Record, kind: Kind = Kind.SEEDED) -> Work[Round]:
    """A round beside a record's ghost, on the same seed and under the same rules."""
    from termgames.engine.playback import Ghost, Playback  # Only a race loads the replays.

    playback = yield from Playback.opening(record, session.games)
    simulation = Simulation(playback.spec, playback.simulation.options, record.seed, record.rules)
    round = round_of(session, simulation, kind)
    round.ghost = Ghost(playback)
    return round


class Round:
    """An ordinary round. A feature has a subclass for its own, such as a daily round."""

    challenge_code: str | None = None  # The round answers the challenge in this code, from `rival`.
    rival = ""
    briefing = ""  # The briefing is on show until the round begins.

    def __init__(
        self, session: Session, simulation: Simulation, kind: Kind, day: str | None
    ) -> None:
        self.session = session
        self.simulation = simulation
        self.kind = kind
        self.day = day
        self.spec = simulation.spec
        self.mode = simulation.mode
        options = simulation.options
        people = options.players if isinstance(options, SeatOptions) else 1
        self.keyboards = [Keyboard() for _person in range(people)]
        self.driver = Driver(simulation, self.keyboards, self._keep)
        self.table = TableKey.of(self.spec, options, day, simulation.rules)
        self.best_before = session.scores.best(self.table) if self.policy.stored else None
        self.resumed = False
        self._is_rated = False
        self.pauses = 0
        self.ghost: Ghost | None = None
        self.receipt: Receipt | None = None
        self.token = os.urandom(12).hex()
        if self.policy.stored:
            session.database.prepare()

    @property
    def title(self) -> str:
        return self.table.label(self.spec)

    @property
    def cost_of_help(self) -> str:
        """What a hint or the X-ray would cost now, if that is worth a question."""
        return ""

    def aim(self, view: View[Game], now: int) -> Aim | None:
        """What there is to play for now, if anything but the best score."""
        return None

    def controls(self) -> Controls:
        """The keys that it has because of where it came from."""
        return []

    def answering(self, code: str) -> Work[None]:
        """Make it the answer to a challenge."""
        self.challenge_code = code
        yield from ()

    def again(self) -> Work[Round]:
        """The round that playing again gives."""
        if self.ghost:
            return race_against(self.session, self.ghost.playback.record)
        seed = self.simulation.seed if self.policy.repeatable else None
        return new_round(self.session, self.spec, self.simulation.options, seed)

    def note_end(self) -> None:
        """Called once, when the round has ended on the screen."""

    def place_in_words(self) -> str:
        """Where a ranked round has put the player; "" if there is nothing to say."""
        if among_others := self.session.own_place(self.table):
            return among_others
        place = self.place
        if place and self.simulation.game.score:
            return _("Place {place} on the table", place=place)
        return ""

    def last_words(self) -> str:
        """What the line mode prints as it ends, for the player to pass on."""
        return ""

    @property
    def series(self) -> int:
        """How many rounds in a row its table adds up."""
        is_current = self.simulation.rules == self.mode.rules_version
        return self.mode.series if is_current and not self.day else 1

    @property
    def policy(self) -> Policy:
        return policy(self.kind, self.day, self.mode, self.session)

    @property
    def clock_counts(self) -> bool:
        """Whether looking at the board with the clock stopped would be unfair to others."""
        is_timed = self.mode.timed or self.simulation.game.scores_time
        return is_timed and self.policy.visibility is RANKED

    @property
    def place(self) -> int | None:
        """The round's place on its table, once it is there."""
        receipt = self.receipt
        if receipt and receipt.ranked:
            return self.session.scores.place_of(receipt.id)
        return None

    @property
    def at_stake(self) -> bool:
        simulation = self.simulation
        return simulation.begun and (self.policy.always_at_stake or simulation.game.at_stake())

    def rate(self) -> bool:
        """Store a finished round's skill once the coach has it. Returns True at that moment."""
        if self._is_rated or not self.policy.stored:
            return False
        coach = self.mode.code.coach
        if coach and (skill := coach(self.simulation.game).skill()) is not None:
            self._is_rated = True
            self.session.rounds.set_skill(self.token, skill)
        return self._is_rated

    def write(self, timeout: float = BRIEF_TIMEOUT) -> None:
        """Have the round written. After a fault, that is tried again."""
        if save := self._as_save():
            save.hand_to(self.session.database, self._acknowledge, timeout)

    def write_now(self) -> None:
        """Write the round, or raise StoreFailure."""
        if save := self._as_save():
            self._acknowledge(self.session.database.write_now(save))

    def _as_save(self) -> Save | None:
        session = self.session
        policy = self.policy
        if not policy.stored or session.player is None:
            return None
        save = save_of(
            self.simulation,
            token=self.token,
            kind=self.kind.value,
            player=session.player,
            name=session.name,
            max_rounds=session.venue.max_rounds,
            day=self.day,
        )
        return save._replace(
            table_key=self.table.text,
            is_new=self.receipt is None,
            ghost=json.dumps(self.ghost.playback.record) if self.ghost else None,
            challenge=self.challenge_code,
            rival=self.rival,
            resumed=self.resumed,
            pauses=self.pauses,
            series=self.series,
            visibility=policy.visibility,
            retry_visibility=policy.retry_visibility,
        )

    def _keep(self, waits: bool) -> None:
        # The time spent looking at a daily round counts, even before the first move.
        has_looked = self.day and self.simulation.game.scores_time and self.simulation.now
        if self.simulation.begun or has_looked:
            self.write(BRIEF_TIMEOUT if waits else 0)

    def _acknowledge(self, receipt: Receipt) -> None:
        self.receipt = receipt
