"""The daily round: the same for everybody, with one try that counts."""

from termgames import days
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.work import Work
from termgames.errors import Failure
from termgames.i18n import _
from termgames.player.kinds import Kind
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.player.sharing import share_text
from termgames.player.stored import resuming
from termgames.store import spill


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
