"""`termgames replay`."""

from termgames.engine import replay_file
from termgames.engine.playback import Playback, in_words
from termgames.engine.record import FAULTS
from termgames.engine.replay_file import Remark
from termgames.engine.work import deferred, with_progress
from termgames.errors import BadInput, Failure
from termgames.i18n import N_, _
from termgames.play.line_mode import review_of
from termgames.play.replay import ReplayScreen
from termgames.play.stored import finished_round, loading_to_watch
from termgames.session import Session
from termgames.ui import flags
from termgames.ui.flags import Command, round_source, switch
from termgames.ui.full_screen import show


class ReplayCommand(Command):
    source = round_source(N_("which round (default: your last)"))
    verify = switch(N_("run it, and check its score"))
    review = switch(N_("print what the coach says of it"))
    export = flags.text(N_("FILE"), N_("write it as one JSON file")).not_for_visitors()

    def run(self, session: Session) -> int:
        player = ""
        remarks: list[Remark] = []
        if self.source is None or self.source.isdecimal():
            listing = finished_round(self.source, session)
            playback = with_progress(loading_to_watch(session, listing))
            player = listing.name
        else:
            playback, remarks = _from_file(self.source, session)
        if self.verify:
            _verify(playback)
        if self.export is not None:
            replay_file.write(playback.record, self.export)
        if self.review:
            _review(playback)
        if self.verify or self.review or self.export is not None:
            return 0
        return show(session, deferred(lambda: ReplayScreen(session, playback, player, remarks)))


def _from_file(path: str, session: Session) -> tuple[Playback, list[Remark]]:
    if not session.venue.owns_files:
        raise BadInput(_("here, a replay is chosen by its ID"))
    record, remarks = replay_file.read_with_remarks(path)
    try:
        return with_progress(Playback.opening(record, session.games)), remarks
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
    if fault := playback.simulation.fault:
        print(f"{_('Fault')} ({fault}): {_(FAULTS[fault])}")
    if flaw := playback.flaw():
        raise Failure(flaw)
