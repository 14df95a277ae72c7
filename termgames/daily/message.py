"""The day's message for a group chat: lines that give nothing away, and a code."""

from termgames.daily.medals import medal
from termgames.daily.round import first_tries, result_line
from termgames.errors import Failure
from termgames.i18n import _, date
from termgames.play.scene import Scene
from termgames.session import Session
from termgames.sharing import codes
from termgames.sharing.challenges import signing_secret
from termgames.sharing.codes import DayResult, SharedDay
from termgames.store.settings import ASCII
from termgames.terminal import user
from termgames.text import printable

LONGEST = 1900  # Chats take 2,000 characters, and some count an emoji as two.
MOST_SQUARES = 40
MOST_LOG = 50_000  # A round with a longer log than this is not even tried.
_EMOJI = str.maketrans("+~-", "🟩🟨⬛")
_MEDAL_EMOJI = "", "🥉 ", "🥈 ", "🥇 "


def day_message(session: Session, day: str) -> str:
    """Raises Failure if nothing is played. An arcade's has no code, as its boards are its own."""
    if not (tries := list(first_tries(session, day))):
        raise Failure(_("play one of today's rounds first: termgames daily"))
    has_emoji = not (session.setting(ASCII) or user.charset() == "ascii")
    streak = _("streak {days}", days=session.dailies.streak(day))
    lines = [printable(f"termgames {date(day)}: {session.name}, {streak}")]
    for first, simulation in tries:
        emoji = _MEDAL_EMOJI[medal(simulation.spec, day, first)] if has_emoji else ""
        line = result_line(session, day, first, simulation)
        squares = " ".join(Scene(simulation, "").view.grid())[-MOST_SQUARES:].strip()
        lines += (
            f"{emoji}{_(simulation.spec.title)}: {line}",
            squares.translate(_EMOJI if has_emoji else {}),
        )
    text = "\n".join(filter(None, lines))
    ranked = [
        (simulation.record(), first.table.edition) for first, simulation in tries if first.ranked
    ]
    if session.venue.shared or not ranked:
        return text
    secret = signing_secret(session)
    text = f"{text}\ntermgames open "
    # The longest rounds go without their moves, until the message fits.
    for most in sorted({0, *(min(len(r.log), MOST_LOG) for r, _edition in ranked)}, reverse=True):
        results = [
            DayResult(r.game, r.score, r if len(r.log) <= most else None, edition)
            for r, edition in ranked
        ]
        code = codes.encode_day(SharedDay(session.name, day, results), secret)
        if len(text + code) <= LONGEST:
            break
    return text + code
