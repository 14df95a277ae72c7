"""`termgames edit`."""

from termgames.editor.document import Document
from termgames.editor.screens import EditorScreen
from termgames.engine.work import deferred
from termgames.i18n import N_, _
from termgames.session import Session
from termgames.sharing.levels import kind_of_file
from termgames.ui.flags import Command, Offer, added_by_define, operand
from termgames.ui.full_screen import show
from termgames.ui.parser import Parser


class EditCommand(Command):
    file = operand(N_("FILE"), N_("its file, which may be new"))
    mode = added_by_define("")

    @classmethod
    def define(cls, parser: Parser, offer: Offer) -> None:
        super().define(parser, offer)
        suffixes = set()
        for mode in (mode for spec in offer.games.values() for mode in spec.modes):
            if not mode.making:
                continue
            suffix = mode.making.option.format.suffix
            if suffix in suffixes:  # Where two kinds share a suffix, the second has a flag.
                parser.add_argument(
                    f"--{mode.name}",
                    dest="mode",
                    action="store_const",
                    const=mode.name,
                    help=_(mode.making.noun),
                )
            suffixes.add(suffix)

    def run(self, session: Session) -> int:
        kind = kind_of_file(session.games, self.file, self.mode)
        document = Document(session, kind, self.file)
        return show(session, deferred(lambda: EditorScreen(session, document)))
