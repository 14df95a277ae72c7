"""`termgames course`."""

from termgames.courses.screens import CourseScreen, starting
from termgames.engine.work import deferred, then
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.play import progress
from termgames.play.playing import PlayScreen
from termgames.session import Session
from termgames.text import fit
from termgames.ui.flags import Command, game_with, optional_operand
from termgames.ui.full_screen import show


class CourseCommand(Command):
    game = game_with(lambda spec: spec.course)
    number = optional_operand("N", N_("which entry (default: show them all)"))

    def run(self, session: Session) -> int:
        spec = session.games[self.game]
        if self.number is None:
            return show(session, deferred(lambda: CourseScreen(session, spec)))
        numbers = [str(index + 1) for index in range(len(spec.course))]
        if self.number not in numbers:
            message = _("this course has the entries 1 to {last}, not '{text}'")
            raise BadInput(message.format(last=len(numbers), text=fit(self.number, 24)))
        choices = progress.choices_for(spec, numbers.index(self.number))
        return show(session, then(starting(session, spec, choices), PlayScreen))
