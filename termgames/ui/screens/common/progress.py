"""The progress of long work that the player waits for, and can stop."""

from collections.abc import Callable
from typing import Any

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import meter
from termgames.drawing.style import ACCENT
from termgames.engine import keys
from termgames.engine.work import Task
from termgames.errors import Failure
from termgames.i18n import N_
from termgames.player.session import Session
from termgames.ui.screen import Controls, Navigation, Pop, Screen, fail_with


class ProgressScreen(Screen):
    """A progress bar over long work. Short work ends before it is ever drawn."""

    overlay = True

    def __init__(
        self,
        session: Session,
        title: str,
        task: Task[Any],
        then: Callable[[], Navigation],
    ) -> None:
        super().__init__(session)
        self._title, self._task, self._then = title, task, then

    def enter(self, now: int) -> Navigation:
        return self.tick(now)

    def tick(self, now: int) -> Navigation:
        self.wake_at = now
        try:
            self._task.poll()
            return self._then() if self._task.is_done else None
        except Failure as error:
            return Pop(fail_with(error))

    def controls(self) -> Controls:
        return [keys.BACK.does(Pop, N_("stop")), keys.LEAVE.does(Pop, "")]

    def draw(self, canvas: Canvas) -> None:
        box = canvas.middle(38, 5).frame(self._title, ACCENT, margin=2)
        if (done := self._task.progress) is not None:
            meter(box, 1, round(100 * done), 100, ACCENT)
        else:  # A mark that moves along shows that it is still at work.
            meter(box, 1, 0, 1, ACCENT)
            box.put((self.wake_at or 0) // 100 % (box.width - 2), 1, "■■■", ACCENT)
