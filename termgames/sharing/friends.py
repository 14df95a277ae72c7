"""Taking friends' daily results from pasted messages into the player's league."""

from datetime import date, timedelta
from typing import NamedTuple

from termgames import days
from termgames.engine.playback import Playback
from termgames.engine.spec import DAILY_EDITION
from termgames.engine.work import Work, as_part
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.session import Session
from termgames.sharing import codes
from termgames.sharing.challenges import signing_secret
from termgames.sharing.codes import DayResult, SharedDay
from termgames.store import friends as league
from termgames.store.friends import FriendsResult
from termgames.text import fit


class Taken(NamedTuple):
    day: str  # The latest day that the messages were of, up to today.
    lines: list[str]  # What became of each message that was taken.
    skipped: list[str]  # Why each of the others was not.
    names: list[str]  # Who had new results.


def taking(session: Session, messages: list[SharedDay]) -> Work[Taken]:
    """Check and store the messages. Raises BadInput if none of them can be taken."""
    session.database.prepare()
    if session.venue.shared or league.is_arcade(session.database):
        raise BadInput(_("an arcade's league takes only what was played there"))
    own_key = codes.public_key(signing_secret(session))
    lines = []
    skipped = []
    names = []
    for number, message in enumerate(messages):
        yield number / len(messages)
        heading = f"{message.name}, {message.day}"
        if message.sender == own_key:
            lines.append(f"{heading}: {_('that is your own')}")
            continue
        try:
            results = yield from as_part(_new_results(session, message), number / len(messages))
        except BadInput as error:
            skipped.append(f"{heading}: {error}")
            continue
        if results:
            league.add_results(session.database, results)
            names.append(message.name)
        news = ", ".join(_in_words(session, each) for each in results)
        lines.append(f"{heading}: {news or _('nothing new')}")
        for game in sorted({each.game for each in message.results} - session.games.keys()):
            why = _("there is no game called '{name}'", name=fit(game, 24))
            skipped.append(f"{heading}: {why}")
    if not lines:
        session.complaints += skipped[1:]
        raise BadInput(skipped[0])
    latest = min(days.today(), max(each.day for each in messages))
    return Taken(latest, lines, skipped, list(dict.fromkeys(names)))


def _new_results(session: Session, message: SharedDay) -> Work[list[FriendsResult]]:
    # A friend further east may be a day ahead.
    if not "2000" < message.day <= str(date.fromisoformat(days.today()) + timedelta(1)):
        raise BadInput(_("that day has not come yet"))
    results = []
    for result in message.results:
        key = message.day, result.game, message.sender
        if result.game in session.games and not league.has_result(session.database, *key):
            yield from _checking(session, message.day, result)
            is_checked = _can_be_checked(result)
            results.append(
                FriendsResult(*key, message.name, result.score, is_checked, result.edition)
            )
    return results


def _can_be_checked(result: DayResult) -> bool:
    return bool(result.record) and result.edition <= DAILY_EDITION


def _checking(session: Session, day: str, result: DayResult) -> Work[None]:
    """Run a result's moves on that day's board. Raises BadInput unless they give its score."""
    if result.record and _can_be_checked(result):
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


def _in_words(session: Session, result: FriendsResult) -> str:
    words = f"{_(session.games[result.game].title)} {result.score}"
    return words if result.is_checked else f"{words} ({_('not checked')})"
