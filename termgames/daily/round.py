"""The daily round: the same for everybody, with one try that counts and words to pass on."""

from termgames import days
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.work import Work
from termgames.errors import Failure
from termgames.i18n import _, date
from termgames.play.round import Kind, Round
from termgames.play.stored import load, resuming
from termgames.session import Session
from termgames.store import spill
from termgames.store.rounds import Listing
from termgames.store.settings import ASCII
from termgames.terminal import user

_SQUARES = str.maketrans("+~-", "🟩🟨⬛")


def share_text(session: Session, spec: GameSpec, day: str, with_grid: bool = False) -> str:
    """The text to share about a daily round. It tells of the first try, however many followed."""
    first = session.dailies.first_try(spec.name, day)
    if first is None or first.outcome is None:
        return ""
    simulation = load(session, first).to_end()
    skill = session.rounds.skill_of(first)
    view = simulation.mode.code.view(simulation.game, simulation.options)
    parts = (
        view.grid_caption() if with_grid else view.summary(),
        "" if skill is None else _("skill {percent}%", percent=skill),
        points(spec, first, day),
        _("streak {days}", days=session.dailies.streak(spec.name, day)),
        _("assisted") if first.assisted else "",
    )
    title = f"termgames {_(spec.title)} {date(day)} ({_(spec.twist(day).text)})"
    if not with_grid:
        return f"{title}: {', '.join(filter(None, parts))}"
    squares = {} if session.setting(ASCII) or user.charset() == "ascii" else _SQUARES
    grid = (row.translate(squares) for row in view.grid())
    return "\n".join([title, ", ".join(filter(None, parts)), *grid])


def points(spec: GameSpec, listing: Listing, day: str) -> str:
    return spec.mode_of(spec.twist(day).choices).score_in_words(listing.score)


def status(session: Session, spec: GameSpec, day: str) -> str:
    if result := session.dailies.results(day, day).get((spec.name, day)):
        return points(spec, result, day)
    return _("under way") if session.dailies.under_way(spec.name, day) else _("not played")


class DailyRound(Round):
    def again(self) -> Work[Round]:
        assert self.day
        return daily_round(self.session, self.spec, self.day)

    def message_to_share(self, with_grid: bool) -> str:
        assert self.day
        return share_text(self.session, self.spec, self.day, with_grid)


def daily_round(session: Session, spec: GameSpec, day: str) -> Work[Round]:
    """That day's round: the one under way, if there is one."""
    if session.is_guest:
        raise Failure(_("the daily round is not for guests: connect with a key"))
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
    # Nothing would stop a second terminal from taking a first try that is not on record.
    round.is_unrecorded_try = not session.database.can_write()
    if round.policy.stored_unplayed or round.is_unrecorded_try:
        round.write()
    if round.is_unrecorded_try:
        spill.spill(session.database)  # The next terminal finds it, even if this one is killed.
    return round
