"""The progress of long work that the player waits for, and can stop."""

from contextlib import suppress

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import meter
from termgames.drawing.style import ACCENT
from termgames.engine import keys
from termgames.errors import Failure
from termgames.i18n import N_, _
from termgames.player.session import Session
from termgames.ui.screen import Controls, Navigation, Pop, Screen, Wait


class ProgressScreen(Screen):
    """A progress bar over long work. Short work ends before it is ever drawn."""

    overlay = True

    def __init__(self, session: Session, wait: Wait) -> None:
        super().__init__(session)
        self._wait, self._task = wait, wait.task

    def enter(self, now: int) -> Navigation:
        return self.tick(now)

    def tick(self, now: int) -> Navigation:
        self.wake_at = now
        with suppress(Failure):  # The screen underneath shows it, once this one has gone.
            self._task.poll()
        return Pop(self._wait.go_on) if self._task.is_done else None

    def controls(self) -> Controls:
        return [keys.BACK.does(Pop, N_("stop")), keys.LEAVE.does(Pop, "")]

    def draw(self, canvas: Canvas) -> None:
        box = canvas.middle(38, 5).box(_(self._wait.title), ACCENT, margin=2)
        if (done := self._task.progress) is not None:
            meter(box, 1, round(100 * done), 100, ACCENT)
        else:  # A mark that moves along shows that it is still at work.
            meter(box, 1, 0, 1, ACCENT)
            box.put((self.wake_at or 0) // 100 % (box.width - 2), 1, "■■■", ACCENT)
