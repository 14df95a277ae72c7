"""Taking daily results from pasted messages: into the league, or into the player's own days."""

from typing import NamedTuple

from termgames import days
from termgames.engine.playback import Playback
from termgames.engine.work import Work, as_part
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.session import Session
from termgames.sharing import identity
from termgames.sharing.week import DayResult, SharedDay
from termgames.store import friends as league
from termgames.store.friends import FriendsResult, Known
from termgames.store.settings import OPEN_WEEK
from termgames.text import fit


class Taken(NamedTuple):
    day: str  # The latest day that the messages were of, up to today.
    lines: list[str]  # What became of each message that was taken.
    skipped: list[str]  # Why each of the others was not.
    names: list[str]  # Who had new results.


class _Intake:
    """The results that are new, out of many messages. The first that was played stands."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._own_keys = identity.own_keys(session)
        self.own_key = self._own_keys[-1]
        self._known = league.known_results(session.database, self.own_key)
        self._new: dict[tuple[str, str, str], FriendsResult] = {}

    def key_of(self, message: SharedDay) -> str:
        return self.own_key if message.sender in self._own_keys else message.sender

    def is_new(self, result: FriendsResult) -> bool:
        if result.score is None and result.key != self.own_key:
            return False
        known = self._known.get(result[:3])
        if known is None:
            return True
        return known.score != result.score and days.is_earlier(result.minute, known.minute)

    def add(self, result: FriendsResult) -> None:
        self._known[result[:3]] = Known(result.score, result.minute)
        self._new[result[:3]] = result

    def store(self) -> None:
        league.add_results(self._session.database, list(self._new.values()), self.own_key)


def require_own_league(session: Session) -> None:
    session.database.prepare()
    if session.venue.shared or league.is_arcade(session.database):
        raise BadInput(_("an arcade's league takes only what was played there"))


def link(session: Session, secret: bytes) -> None:
    """Become the person with that secret. What had come from them as a friend is now one's own."""
    require_own_league(session)
    identity.adopt(session, secret)
    intake = _Intake(session)
    for result in filter(intake.is_new, league.results_of(session.database, intake.own_key)):
        intake.add(result)
    intake.store()


def taking(session: Session, messages: list[SharedDay]) -> Work[Taken]:
    """Check and store the messages. Raises BadInput if none of them can be taken."""
    require_own_league(session)
    intake = _Intake(session)
    lines = []
    skipped = []
    names = []
    for number, message in enumerate(messages):
        yield number / len(messages)
        heading = f"{message.name}, {message.day}"
        try:
            checking = _new_results(session, message, intake)
            results = yield from as_part(checking, number / len(messages))
        except BadInput as error:
            skipped.append(f"{heading}: {error}")
            continue
        for result in results:
            intake.add(result)
        if results:
            names.append(message.name)
        if not results and intake.key_of(message) == intake.own_key:
            lines.append(f"{heading}: {_('that is your own')}")
        else:
            lines.append(f"{heading}: {_in_words(session, message.day, results)}")
        for game in sorted({each.game for each in message.results} - session.games.keys()):
            why = _("there is no game called '{name}'", name=fit(game, 24))
            skipped.append(f"{heading}: {why}")
    if not lines:
        session.complaints += skipped[1:]
        raise BadInput(skipped[0])
    if names:
        intake.store()
        note_the_week(session)
    latest = min(days.today(), max(each.day for each in messages))
    return Taken(latest, lines, skipped, list(dict.fromkeys(names)))


def note_the_week(session: Session) -> None:
    """Have the menu say who has won this week, once it is over."""
    if not session.settings.get(OPEN_WEEK):
        session.settings.set(OPEN_WEEK, days.monday_of(days.today()))


def _new_results(
    session: Session, message: SharedDay, intake: _Intake
) -> Work[list[FriendsResult]]:
    # A friend further east may be a day ahead.
    if not "2000" < message.day <= days.before(days.today(), -1):
        raise BadInput(_("that day has not come yet"))
    key = intake.key_of(message)
    results = []
    for each in message.results:
        result = FriendsResult(
            day=days.before(message.day, each.days_ago),
            game=each.game,
            key=key,
            name=message.name,
            score=each.score,
            is_checked=bool(each.record),
            edition=each.edition,
            minute=each.minute,
            has_won=each.has_won,
        )
        if each.game in session.games and intake.is_new(result):
            yield from _checking(session, message.day, each)
            results.append(result)
    return results


def _checking(session: Session, day: str, result: DayResult) -> Work[None]:
    """Run a result's moves on that day's board. Raises BadInput unless they give its score."""
    if result.record:
        spec = session.games[result.game]
        seed = days.public_seed(result.game, day, result.edition)
        choices = spec.twist(day, result.edition).choices_for(seed)
        options = yield from spec.loading(choices, session.library)
        record = result.record._replace(options=dict(options), seed=seed)
        playback = yield from Playback.opening(record, session.games)
        yield from playback.playing()
        if flaw := playback.flaw():
            raise BadInput(_("that code's score is not true: {flaw}", flaw=flaw))
        if playback.simulation.game.assisted:
            raise BadInput(_("a round with a hint does not count"))


def _in_words(session: Session, day: str, results: list[FriendsResult]) -> str:
    """The new results of a message's own day, and how many there are of earlier days."""
    parts = [
        f"{_(session.games[each.game].title)} {_('assisted') if each.score is None else each.score}"
        for each in results
        if each.day == day
    ]
    if earlier := len(results) - len(parts):
        parts.append(_("earlier rounds: {count}", count=earlier))
    return ", ".join(parts) or _("nothing new")
