"""The daily round: the same for everybody, with one try that counts, and medals to earn."""

import time
from functools import cached_property

from termgames import days
from termgames.daily.medals import MEDALS, Chase, medal, points, targets, twist_of
from termgames.daily.standings import standings
from termgames.engine.game import Game
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec, Twist
from termgames.engine.view import View
from termgames.engine.work import Work
from termgames.errors import Failure, StoreFailure
from termgames.i18n import _, date, place_among
from termgames.play.round import Aim, Kind, Round
from termgames.play.scene import Scene
from termgames.play.stored import load, resuming
from termgames.session import Session
from termgames.store.dailies import ELSEWHERE
from termgames.store.rounds import Listing

# A run that has crossed midnight goes on for this long after its latest round.
RUN_SECONDS = 3600


def status(session: Session, spec: GameSpec, day: str) -> str:
    if result := session.dailies.results(day, day).get((spec.name, day)):
        score = points(spec, twist_of(spec, day, result), result.score)
        earned = medal(spec, day, result)
        return f"{_(MEDALS[earned])}, {score}" if earned else score
    if session.dailies.under_way(spec.name, day):
        return _("under way")
    return _("not played")


def unplayed(session: Session, day: str) -> list[GameSpec]:
    done = session.dailies.results(day, day)
    return [spec for spec in session.games.values() if (spec.name, day) not in done]


def is_open(session: Session, day: str) -> bool:
    """Whether a first try at that day's rounds still counts.

    Outside an arcade, a run counts for the day on which it began.
    """
    today = days.today()
    if day >= today:
        return True
    if session.venue.shared or day != days.before(today):
        return False
    tries = (session.dailies.first_try(game, day) for game in session.games)
    return any(each and time.time() - each.saved < RUN_SECONDS for each in tries)


class DailyRound(Round):
    @property
    def twist(self) -> Twist:
        assert self.day
        return self.spec.twist(self.day, self.table.edition)

    @cached_property
    def is_for_a_medal(self) -> bool:
        assert self.day
        first = self.session.dailies.first_try(self.spec.name, self.day)
        is_first = first is None or first.token == self.token
        return self.kind is Kind.DAILY and is_first

    @cached_property
    def briefing(self) -> str:  # type: ignore[override]
        return f"{_('Targets')}: {targets(self.spec, self.twist)}" if self.is_for_a_medal else ""

    @property
    def cost_of_help(self) -> str:
        if self.is_for_a_medal and not self.simulation.game.assisted:
            return _("Help costs this round's medal, and its place in the league.")
        return ""

    def place_in_words(self) -> str:
        """Where the result stands among friends. At home, a day has no score table."""
        assert self.day
        if self.session.venue.shared:
            return super().place_in_words()
        entries = standings(self.session, self.day, self.day)
        scores = (each.scores.get(self.spec.name) for each in entries if each.id is None)
        theirs = [each.points for each in scores if each and each.edition == self.table.edition]
        if not theirs:
            return ""
        place = 1 + sum(points > self.simulation.game.score for points in theirs)
        return _("{place} among friends", place=place_among(place, 1 + len(theirs)))

    def aim(self, view: View[Game], now: int) -> Aim | None:
        return self._chase.aim(view, now) if self.is_for_a_medal else None

    @cached_property
    def _chase(self) -> Chase:
        return Chase(self.twist)

    @property
    def title(self) -> str:
        return f"{super().title}: {_(self.twist.text)}"

    def again(self) -> Work[Round]:
        assert self.day
        return daily_round(self.session, self.spec, self.day)

    def last_words(self) -> str:
        assert self.day
        first = self.session.dailies.first_try(self.spec.name, self.day)
        if not (first and first.outcome) or first.token == ELSEWHERE:
            return ""
        simulation = load(self.session, first).to_end()
        twist = _(twist_of(self.spec, self.day, first).text)
        result = result_line(self.session, self.day, first, simulation, with_streak=True)
        return f"termgames {_(self.spec.title)} {date(self.day)} ({twist}): {result}"


def daily_round(session: Session, spec: GameSpec, day: str) -> Work[Round]:
    """That day's round: the one under way, if there is one."""
    if session.is_guest:
        raise Failure(_("the daily round is not for guests: connect with a key"))
    if session.database.is_closed_to_readers():  # A try that is under way could be missed.
        raise _not_started(_("the database is locked"))
    if listing := session.dailies.under_way(spec.name, day):
        return (yield from resuming(session, listing))
    seed = session.venue.daily_seed(spec.name, day, session.database)
    choices = spec.twist(day).choices_for(seed)
    for option in spec.options:
        if option.is_personal:
            own = session.venue.personal_number(f"{spec.name} {day}", session.database)
            choices = {**choices, option.name: own}
    options = yield from spec.loading(choices, session.library)
    simulation = yield from Simulation.starting(spec, options, seed)
    round = DailyRound(session, simulation, Kind.DAILY if is_open(session, day) else Kind.PAST, day)
    if round.policy.stored_unplayed:
        # Among others, nobody may see the board until the try is on record.
        try:
            round.write_now()
        except StoreFailure as error:
            raise _not_started(str(error)) from None
    return round


def _not_started(why: str) -> StoreFailure:
    return StoreFailure(_("{why}. The round has not started, so your try is not spent", why=why))


def result_line(
    session: Session, day: str, first: Listing, simulation: Simulation, with_streak: bool = False
) -> str:
    view = Scene(simulation, "").view
    skill = session.rounds.skill_of(first)
    earned = medal(simulation.spec, day, first)
    parts = [view.summary() if with_streak else view.grid_caption()]
    if skill is not None:
        parts.append(_("skill {percent}%", percent=skill))
    parts.append(points(simulation.spec, twist_of(simulation.spec, day, first), first.score))
    if with_streak:
        parts.append(_("streak {days}", days=session.dailies.streak(day)))
    if earned:
        parts.append(_(MEDALS[earned]))
    if first.assisted:
        parts.append(_("assisted"))
    return ", ".join(filter(None, parts))
