"""Stored rounds: finding them, going on with them and deleting them."""

from termgames.engine.playback import Ghost, Playback
from termgames.engine.work import Work
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.play.round import RANKED, Kind, Policy, Round, policy, round_of
from termgames.session import Session
from termgames.store.rounds import NO_ID, Listing, challenge_of, ghost_of, id_in, record_of
from termgames.store.saving import Receipt


def load(session: Session, listing: Listing) -> Playback:
    return Playback(record_of(session.database, listing), session.games)


def loading_to_watch(session: Session, listing: Listing) -> Work[Playback]:
    """Load a round for its replay. Raises BadInput if it is still secret."""
    playback = yield from Playback.opening(record_of(session.database, listing), session.games)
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
        series = playback.simulation.mode.series
    except BadInput:  # A round that cannot be played must still be able to go.
        as_loss = False
        series = 1
    session.rounds.discard(listing, as_loss, series)


def _policy_of(session: Session, listing: Listing, playback: Playback) -> Policy:
    return policy(Kind(listing.kind), listing.day, playback.simulation.mode, session)


def resuming(session: Session, listing: Listing) -> Work[Round]:
    """Play an unfinished round again up to where it was left, and go on from there."""
    playback = yield from Playback.opening(record_of(session.database, listing), session.games)
    yield from playback.playing()
    simulation = playback.simulation
    if simulation.over:
        raise BadInput(_("that round has been finished in another terminal"))
    round = round_of(session, simulation, Kind(listing.kind), listing.day)
    round.resumed = simulation.begun or bool(simulation.now and simulation.game.scores_time)
    if listing.day:
        round.table = listing.table  # The round stays in the edition that it was begun in.
    round.pauses = listing.pauses
    round.token = listing.token
    round.receipt = None if listing.id == NO_ID else Receipt(listing.id)
    if ghost := ghost_of(session.database, listing):
        round.ghost = Ghost(Playback(ghost, session.games))
    if code := challenge_of(session.database, listing):
        yield from round.answering(code)
    return round


def finished_round(round_id: str | None, session: Session) -> Listing:
    """The round with that ID, or else the player's last. Raises Failure if there is none."""
    if round_id is None:
        listing = next(iter(session.rounds.finished(1)), None)
    else:
        listing = session.rounds.replayable(id_in(round_id))
    if listing:
        return listing
    if fault := session.take_new_fault():
        raise Failure(fault)
    if round_id is None:
        raise Failure(_("there is no finished round yet"))
    raise BadInput(_("there is no replay with the ID {id}", id=round_id[:20]))
