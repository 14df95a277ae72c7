"""Taking friends' daily results from pasted messages into the player's league."""

from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from termgames import days
from termgames.engine.playback import Playback
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.session import Session
from termgames.sharing import codes
from termgames.sharing.challenges import signing_secret
from termgames.sharing.codes import DayResult, SharedDay
from termgames.store import league
from termgames.store.league import FriendsResult


class Taken(NamedTuple):
    day: str  # This is the latest day that the messages were of, up to today.
    lines: list[str]  # There is one for each message, which says what became of it.
    news: str  # This says it all in short.


def days_in(text: str) -> list[SharedDay]:
    """The day's messages in a text. Other codes, and damaged ones, are passed over."""
    found = []
    for body in dict.fromkeys(codes.bodies_in(text)):
        with suppress(BadInput):
            found.append(codes.decode_body(body))
    return [each for each in found if isinstance(each, SharedDay)]


def taking(session: Session, messages: list[SharedDay]) -> Work[Taken]:
    """Check and store the messages. Raises BadInput if none of them can be taken."""
    session.database.prepare()
    if session.venue.shared or league.is_arcade(session.database):
        raise BadInput(_("an arcade's league takes only what was played there"))
    own, lines, refusals, names = codes.public_key(signing_secret(session)), [], [], []
    for message in messages:
        try:
            if message.sender == own:
                news = _("that is your own")
            elif results := (yield from _new_results(session, message)):
                league.add_results(session.database, results)
                names.append(message.name)
                news = ", ".join(_in_words(session, each) for each in results)
            else:
                news = _("nothing new")
            lines.append(f"{message.name}, {message.day}: {news}")
        except BadInput as error:
            refusals.append(f"{message.name}, {message.day}: {error}")
    if not lines:
        raise BadInput(refusals[0])
    news = _("New results from {names}.", names=", ".join(dict.fromkeys(names)))
    news = " ".join([news if names else _("Nothing new."), *refusals[:1]])
    return Taken(min(days.today(), max(each.day for each in messages)), lines + refusals, news)


def _new_results(session: Session, message: SharedDay) -> Work[list[FriendsResult]]:
    # A friend further east may be a day ahead.
    if not "2000" < message.day <= str(date.fromisoformat(days.today()) + timedelta(1)):
        raise BadInput(_("that day has not come yet"))
    results = []
    for result in message.results:
        key = message.day, result.game, message.sender
        if result.game in session.games and not league.has_result(session.database, *key):
            yield from _checking(session, message.day, result)
            results.append(FriendsResult(*key, message.name, result.score, bool(result.record)))
    return results


def _checking(session: Session, day: str, result: DayResult) -> Work[None]:
    """Run a result's moves on that day's board. Raises BadInput unless they give its score."""
    if result.record:
        spec, seed = session.games[result.game], days.public_seed(result.game, day)
        options = yield from spec.loading(spec.twist(day).choices_for(seed), session.library)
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
