"""`termgames course`."""

from collections.abc import Mapping

from termgames.courses.screens import CourseScreen, starting
from termgames.engine.spec import GameSpec
from termgames.engine.work import deferred, then
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.play import progress
from termgames.play.playing import PlayScreen
from termgames.session import Session
from termgames.text import fit
from termgames.ui.full_screen import show
from termgames.ui.parser import Flags, Parser, Run


def define_course(parser: Parser, games: Mapping[str, GameSpec]) -> Run:
    names = [name for name in games if games[name].course]
    parser.add_argument("game", choices=names, help=_("which game"))
    help = _("which entry (default: show them all)")
    parser.add_argument("number", nargs="?", default=None, metavar="N", help=help)
    return _course


def _course(flags: Flags, session: Session) -> int:
    spec = session.games[flags["game"]]
    number = flags["number"]
    if number is None:
        return show(session, deferred(lambda: CourseScreen(session, spec)))
    numbers = [str(index + 1) for index in range(len(spec.course))]
    if number not in numbers:
        message = _("this course has the entries 1 to {last}, not '{text}'")
        raise BadInput(message.format(last=len(numbers), text=fit(number, 24)))
    choices = progress.choices_for(spec, numbers.index(number))
    return show(session, then(starting(session, spec, choices), PlayScreen))
