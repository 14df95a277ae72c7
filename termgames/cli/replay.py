"""`termgames replay`."""

from argparse import Namespace

from termgames.cli.full_screen import show
from termgames.engine import replay_file
from termgames.engine.playback import Playback, in_words
from termgames.engine.work import Task
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.player.session import Session
from termgames.player.stored import load_to_watch
from termgames.store.listings import Listing
from termgames.ui.screens.play.replay import ReplayScreen


def run(arguments: Namespace, session: Session) -> int:
    source, player = arguments.source, ""
    if source is None or source.isdecimal():
        listing = stored_round(source, session)
        playback, player = load_to_watch(session, listing), listing.name
    else:
        playback = _from_file(source, session)
    if "verify" in arguments:
        _verify(playback)
    if "export" in arguments:
        replay_file.write(playback.record, arguments.export)
    if "review" in arguments:
        _review(playback)
    if {"verify", "export", "review"} & vars(arguments).keys():
        return 0
    return show(session, lambda: ReplayScreen(session, playback, player))


def stored_round(round_id: str | None, session: Session) -> Listing:
    if round_id is None:
        listing = next(iter(session.rounds.finished(1)), None)
    else:
        listing = session.rounds.replayable(int(round_id[:20]))
    if listing:
        return listing
    if fault := session.take_new_fault():
        raise Failure(fault)
    if round_id is None:
        raise Failure(_("there is no finished round yet"))
    raise BadInput(_("there is no replay with the ID {id}", id=round_id[:20]))


def _from_file(path: str, session: Session) -> Playback:
    if not session.venue.owns_files:
        raise BadInput(_("here, a replay is chosen by its ID"))
    record = replay_file.read(path)
    try:
        return Playback(record, session.games)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _review(playback: Playback) -> None:
    paragraphs = playback.simulation.mode.review_of(playback.to_end().game)
    if not paragraphs:
        raise Failure(_("the coach has nothing to say of that round"))
    print(*paragraphs, sep="\n\n")


def _verify(playback: Playback) -> None:
    Task(playback.playing()).result()
    print(f"{_(playback.spec.title)}: {in_words(playback.simulation.game.results())}")
    if flaw := playback.flaw():
        raise Failure(flaw)
