"""`termgames replay`."""

from termgames.cli.full_screen import show
from termgames.cli.parser import Flags, Parser, Run
from termgames.engine import replay_file
from termgames.engine.playback import Playback, in_words
from termgames.engine.work import deferred, with_progress
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.player.line_mode import review_of
from termgames.player.session import Session
from termgames.player.stored import finished_round, loading_to_watch
from termgames.ui.screens.play.replay import ReplayScreen


def define_replay(parser: Parser, for_visitor: bool) -> Run:
    parser.add_source(for_visitor, _("which round (default: your last)"))
    parser.add_argument("--verify", action="store_true", help=_("run it, and check its score"))
    parser.add_argument("--review", action="store_true", help=_("print what the coach says of it"))
    if not for_visitor:
        parser.add_argument("--export", metavar=_("FILE"), help=_("write it as one JSON file"))
    return _replay


def _replay(flags: Flags, session: Session) -> int:
    source, player = flags["source"], ""
    if source is None or source.isdecimal():
        listing = finished_round(source, session)
        playback, player = with_progress(loading_to_watch(session, listing)), listing.name
    else:
        playback = _from_file(source, session)
    if "verify" in flags:
        _verify(playback)
    if "export" in flags:
        replay_file.write(playback.record, flags["export"])
    if "review" in flags:
        _review(playback)
    if {"verify", "export", "review"} & flags.keys():
        return 0
    return show(session, deferred(lambda: ReplayScreen(session, playback, player)))


def _from_file(path: str, session: Session) -> Playback:
    if not session.venue.owns_files:
        raise BadInput(_("here, a replay is chosen by its ID"))
    record = replay_file.read(path)
    try:
        return with_progress(Playback.opening(record, session.games))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _review(playback: Playback) -> None:
    paragraphs = review_of(playback.to_end())
    if not paragraphs:
        raise Failure(_("the coach has nothing to say of that round"))
    print(*paragraphs, sep="\n\n")


def _verify(playback: Playback) -> None:
    with_progress(playback.playing())
    print(f"{_(playback.spec.title)}: {in_words(playback.simulation.game.results())}")
    if flaw := playback.flaw():
        raise Failure(flaw)
