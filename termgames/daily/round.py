"""The daily round: the same for everybody, with one try that counts, and medals to earn."""

from collections.abc import Iterator

from termgames import days
from termgames.engine.levels import stars_for
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.work import Work
from termgames.errors import Failure, StoreFailure
from termgames.i18n import N_, _, date
from termgames.play.round import Kind, Round
from termgames.play.scene import Scene
from termgames.play.stored import load, resuming
from termgames.session import Session
from termgames.store.rounds import Listing

MEDALS = N_("no medal"), N_("bronze"), N_("silver"), N_("gold")


def medal(spec: GameSpec, day: str, listing: Listing) -> int:
    """A result's medal, from 0 to 3. Only a first try with no hint earns one."""
    if not listing.ranked:
        return 0
    return stars_for(listing.score, spec.twist(day).targets)


def targets(spec: GameSpec, day: str) -> str:
    *lower, highest = spec.twist(day).targets
    scores = *lower, points(spec, highest, day)
    return ", ".join(f"{_(name)} {score}" for name, score in zip(MEDALS[1:], scores, strict=True))


def points(spec: GameSpec, score: int, day: str) -> str:
    return spec.mode_of(spec.twist(day).choices).score_in_words(score)


def status(session: Session, spec: GameSpec, day: str) -> str:
    if result := session.dailies.results(day, day).get((spec.name, day)):
        score = points(spec, result.score, day)
        earned = medal(spec, day, result)
        return f"{_(MEDALS[earned])}, {score}" if earned else score
    if session.dailies.under_way(spec.name, day):
        return _("under way")
    return _("not played")


def unplayed(session: Session, day: str) -> list[GameSpec]:
    done = session.dailies.results(day, day)
    return [spec for spec in session.games.values() if (spec.name, day) not in done]


class DailyRound(Round):
    def __init__(self, session: Session, simulation: Simulation, kind: Kind, day: str) -> None:
        super().__init__(session, simulation, kind, day)
        self.briefing = ""
        if kind is Kind.DAILY:
            self.briefing = f"{_('Targets')}: {targets(self.spec, day)}"

    @property
    def title(self) -> str:
        assert self.day
        return f"{super().title}: {_(self.spec.twist(self.day).text)}"

    def again(self) -> Work[Round]:
        assert self.day
        return daily_round(self.session, self.spec, self.day)

    def last_words(self) -> str:

        assert self.day
        for first, simulation in first_tries(self.session, self.day):
            if simulation.spec is self.spec:
                twist = _(self.spec.twist(self.day).text)
                result = result_line(self.session, self.day, first, simulation, with_streak=True)
                return f"termgames {_(self.spec.title)} {date(self.day)} ({twist}): {result}"
        return ""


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
    round = DailyRound(session, simulation, Kind.PAST if day < days.today() else Kind.DAILY, day)
    if round.policy.stored_unplayed:
        # Among others, nobody may see the board until the try is on record.
        try:
            round.write_now()
        except StoreFailure as error:
            raise _not_started(str(error)) from None
    return round


def _not_started(why: str) -> StoreFailure:
    return StoreFailure(_("{why}. The round has not started, so your try is not spent", why=why))


def first_tries(session: Session, day: str) -> Iterator[tuple[Listing, Simulation]]:
    for spec in session.games.values():
        if (first := session.dailies.first_try(spec.name, day)) and first.outcome:
            yield first, load(session, first).to_end()


def result_line(
    session: Session, day: str, first: Listing, simulation: Simulation, with_streak: bool = False
) -> str:
    view = Scene(simulation, "").view
    skill = session.rounds.skill_of(first)
    earned = medal(simulation.spec, day, first)
    parts = [view.summary() if with_streak else view.grid_caption()]
    if skill is not None:
        parts.append(_("skill {percent}%", percent=skill))
    parts.append(points(simulation.spec, first.score, day))
    if with_streak:
        parts.append(_("streak {days}", days=session.dailies.streak(day)))
    if earned:
        parts.append(_(MEDALS[earned]))
    if first.assisted:
        parts.append(_("assisted"))
    return ", ".join(filter(None, parts))
