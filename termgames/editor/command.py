"""`termgames edit`."""

from collections.abc import Mapping

from termgames.editor.document import Document
from termgames.editor.screens import EditorScreen
from termgames.engine.spec import GameSpec
from termgames.engine.work import deferred
from termgames.i18n import _
from termgames.session import Session
from termgames.sharing.levels import kind_of_file
from termgames.ui.full_screen import show
from termgames.ui.parser import Flags, Parser, Run


def define_edit(parser: Parser, games: Mapping[str, GameSpec]) -> Run:
    parser.add_argument("file", metavar=_("FILE"), help=_("its file, which may be new"))
    suffixes = set()
    for mode in (mode for spec in games.values() for mode in spec.modes):
        # Where two kinds share a suffix, the second has a flag.
        if mode.making and mode.making.option.format.suffix in suffixes:
            flag = f"--{mode.name}"
            help = _(mode.making.noun)
            parser.add_argument(flag, dest="mode", action="store_const", const=mode.name, help=help)
        elif mode.making:
            suffixes.add(mode.making.option.format.suffix)
    return _edit


def _edit(flags: Flags, session: Session) -> int:
    kind = kind_of_file(session.games, flags["file"], flags.get("mode", ""))
    document = Document(session, kind, flags["file"])
    return show(session, deferred(lambda: EditorScreen(session, document)))
