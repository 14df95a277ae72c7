"""`termgames course`."""

from argparse import Namespace

from termgames.cli.full_screen import show
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.player import progress
from termgames.player.session import Session
from termgames.text import fit
from termgames.ui.screens.course.map import CourseScreen, play


def run(arguments: Namespace, session: Session) -> int:
    spec, number = session.games[arguments.game], arguments.number
    if number is None:
        return show(session, lambda: CourseScreen(session, spec))
    numbers = [str(index + 1) for index in range(len(spec.course))]
    if number not in numbers:
        message = _("this course has the entries 1 to {last}, not '{text}'")
        raise BadInput(message.format(last=len(numbers), text=fit(number, 24)))
    choices = progress.choices_for(spec, numbers.index(number))
    return show(session, lambda: play(session, spec, choices))
