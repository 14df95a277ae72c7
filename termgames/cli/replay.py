"""`termgames replay`."""

from argparse import Namespace

from termgames import replay_file
from termgames.cli.full_screen import show
from termgames.errors import BadInput, Failure
from termgames.i18n import N_, _
from termgames.run import Playback
from termgames.screens.replay import ReplayScreen, stored_playback
from termgames.session import Session
from termgames.store.listings import Listing

_OUTCOMES = {"win": N_("win"), "loss": N_("loss"), "draw": N_("draw"), None: N_("unfinished")}


def run(arguments: Namespace, session: Session) -> int:
    source, player = arguments.source, ""
    if source is None or source.isdecimal():
        listing = _stored(source, session)
        playback, player = stored_playback(session, listing), listing.name
    else:
        playback = _from_file(source, session)
    if "verify" in arguments:
        _verify(playback)
    if "export" in arguments:
        replay_file.write(playback.record, arguments.export)
    if "verify" in arguments or "export" in arguments:
        return 0
    return show(session, lambda: ReplayScreen(session, playback, player))


def _stored(round_id: str | None, session: Session) -> Listing:
    if round_id is None:
        listing = next(iter(session.rounds.finished(1)), None)
    else:
        listing = session.rounds.replayable(int(round_id[:20]))
    if listing:
        return listing
    if fault := session.untold_fault():
        raise Failure(fault)
    if round_id is None:
        raise Failure(_("there is no finished round yet"))
    raise BadInput(_("there is no replay with the ID {id}", id=round_id[:20]))


def _from_file(path: str, session: Session) -> Playback:
    if session.visit:
        raise BadInput(_("here, a replay is chosen by its ID"))
    record = replay_file.read(path)
    try:
        return Playback(record, session.games)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _verify(playback: Playback) -> None:
    claim, run = playback.record, playback.to_end()
    found = _result(run.game.outcome, run.game.score)
    print(f"{_(run.spec.title)}: {found}")
    if (run.game.outcome, run.game.score) != (claim.outcome, claim.score):
        claimed = _result(claim.outcome, claim.score)
        raise Failure(_("the replay claims another result: {result}", result=claimed))


def _result(outcome: str | None, score: int) -> str:
    return _("{outcome}, score {score}", outcome=_(_OUTCOMES[outcome]), score=score)
