"""Stored rounds: loading them, going on with them, racing their ghosts and deleting them."""

from termgames.engine.ghost import Ghost
from termgames.engine.playback import Playback
from termgames.engine.record import Record
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.player import daily
from termgames.player.kinds import RANKED, Kind, Policy, policy
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.store import records, spill
from termgames.store.listings import Listing
from termgames.store.saving import Receipt


def load(session: Session, listing: Listing) -> Playback:
    return Playback(records.load(session.database, listing), session.games)


def load_to_watch(session: Session, listing: Listing) -> Playback:
    """Load a round for its replay. Raises BadInput if it is still secret."""
    playback = load(session, listing)
    check_watchable(_policy_of(session, listing, playback))
    return playback


def check_watchable(policy: Policy) -> None:
    if not policy.watchable:
        raise BadInput(_("replays of the daily round stay hidden until the day is over"))


def discard(session: Session, listing: Listing) -> None:
    """Delete an unfinished round. One that could be ranked ends a run of wins, as a loss would."""
    try:
        playback = load(session, listing)
        competes = _policy_of(session, listing, playback).visibility is RANKED
        as_loss = competes and bool(playback.record.log) and playback.simulation.mode.winnable
    except BadInput:  # A round that cannot be played must still be able to go.
        as_loss = False
    session.rounds.discard(listing, as_loss)


def _policy_of(session: Session, listing: Listing, playback: Playback) -> Policy:
    return policy(Kind(listing.kind), listing.day, playback.simulation.mode, session)


def race_against(session: Session, record: Record) -> Round:
    """A race against a record's ghost, on the same seed and under the same rules."""
    playback = Playback(record, session.games)
    simulation = Simulation(playback.spec, playback.record.options, record.seed, record.rules)
    round = Round(session, simulation, Kind.SEEDED)
    round.ghost = Ghost(playback)
    return round


def daily_round(session: Session, spec: GameSpec, day: str) -> Round:
    """That day's round: the one under way, if there is one."""
    if session.is_guest:
        raise Failure(_("the daily round is not for guests: connect with a key"))
    if listing := session.dailies.under_way(spec.name, day):
        return resume(session, listing, load(session, listing))
    seed = session.venue.daily_seed(spec.name, day, session.database)
    choices = daily.twist(spec, day).choices_for(seed)
    for option in spec.options:
        if option.is_personal:
            own = session.venue.personal_number(f"{spec.name} {day}", session.database)
            choices = {**choices, option.name: own}
    simulation = Simulation(spec, spec.prepare(choices, session.library), seed)
    round = Round(session, simulation, Kind.PAST if day < daily.today() else Kind.DAILY, day)
    # Nothing would stop a second terminal from taking a first try that is not on record.
    round.is_unrecorded_try = not session.database.can_write()
    if round.policy.stored_unplayed or round.is_unrecorded_try:
        round.write()
    if round.is_unrecorded_try:
        spill.spill(session.database)  # The next terminal finds it, even if this is killed.
    return round


def resume(session: Session, listing: Listing, playback: Playback) -> Round:
    simulation = playback.to_end()
    if simulation.over:
        raise BadInput(_("that round has been finished in another terminal"))
    round = Round(session, simulation, Kind(listing.kind), listing.day)
    round.resumed = simulation.begun or bool(simulation.now and simulation.game.scores_time)
    round.pauses = listing.pauses
    round.receipt, round.token = Receipt(listing.id), listing.token
    if ghost := records.ghost_of(session.database, listing):
        round.ghost = Ghost(Playback(ghost, session.games))
    if code := records.challenge_of(session.database, listing):
        from termgames.player.challenges import OpenChallenge  # Few rounds need the decoder.

        round.challenge = OpenChallenge.of(session, code)
    return round


def again(round: Round) -> Round:
    """The round that playing again gives."""
    if round.challenge:
        return round.challenge.new_round()
    if round.kind in (Kind.TEST, Kind.SHARED):
        simulation = Simulation(round.spec, round.simulation.options, fresh_seed())
        return Round(round.session, simulation, round.kind)
    if round.ghost:
        return race_against(round.session, round.ghost.playback.record)
    if round.day:
        return daily_round(round.session, round.spec, round.day)
    seed = round.simulation.seed if round.policy.repeatable else None
    return Round.new(round.session, round.spec, round.simulation.options, seed)
