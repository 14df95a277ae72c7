"""The day's message for a group chat: lines that give nothing away, and a code for the week."""

from collections.abc import Iterator
from datetime import date as Date

from termgames import days
from termgames.daily.medals import medal
from termgames.daily.round import result_line, status
from termgames.engine.spec import GameSpec
from termgames.errors import Failure
from termgames.i18n import _, date
from termgames.play.round import Kind
from termgames.play.scene import Scene
from termgames.play.stored import load
from termgames.session import Session
from termgames.sharing import codes, week
from termgames.sharing.identity import signing_secret
from termgames.sharing.week import DayResult, SharedDay
from termgames.store.dailies import ELSEWHERE
from termgames.store.rounds import Listing
from termgames.store.settings import ASCII
from termgames.terminal import user
from termgames.text import printable

MOST_SQUARES = 40
_EMOJI = str.maketrans("+~-", "🟩🟨⬛")
_MEDAL_EMOJI = "", "🥉 ", "🥈 ", "🥇 "


def day_message(session: Session, day: str) -> str:
    """Raises Failure if nothing is played. An arcade's has no code, as its boards are its own."""
    lines: list[str] = []
    for spec in session.games.values():
        if (first := session.dailies.first_try(spec.name, day)) and first.outcome:
            lines += _lines_on(session, spec, day, first)
    if not lines:
        raise Failure(_("play one of today's rounds first: termgames daily"))
    streak = _("streak {days}", days=session.dailies.streak(day))
    lines.insert(0, printable(f"termgames {date(day)}: {session.name}, {streak}"))
    if not session.venue.shared:
        message = SharedDay(session.name, day, list(_weeks_results(session, day)))
        lines.append(f"termgames open {codes.encode_day(message, signing_secret(session))}")
    return "\n".join(filter(None, lines))


def _lines_on(session: Session, spec: GameSpec, day: str, first: Listing) -> tuple[str, str]:
    """A result in words, and its round as squares."""
    if first.token == ELSEWHERE:
        words = status(session, spec, day)
        squares = ""
    else:
        simulation = load(session, first).to_end()
        words = result_line(session, day, first, simulation)
        squares = " ".join(Scene(simulation, "").view.grid())[-MOST_SQUARES:].strip()
    line = f"{_(spec.title)}: {words}"
    if session.setting(ASCII) or user.charset() == "ascii":
        return line, squares
    return _MEDAL_EMOJI[medal(spec, day, first)] + line, squares.translate(_EMOJI)


def _weeks_results(session: Session, last_day: str) -> Iterator[DayResult]:
    first_day = days.before(last_day, week.DAYS - 1)
    minutes = session.dailies.minutes(first_day)
    for (game, day), result in session.dailies.results(first_day, last_day).items():
        if result.kind == Kind.DAILY.value:
            yield DayResult(
                game,
                score=result.score if result.ranked else None,
                edition=result.table.edition,
                days_ago=(Date.fromisoformat(last_day) - Date.fromisoformat(day)).days,
                has_won=result.outcome == "win",
                minute=minutes.get(day, days.minute_of(result.saved)),
            )
