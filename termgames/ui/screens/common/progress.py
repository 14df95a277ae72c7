"""Long work, done in slices so that it shows its progress and can be stopped."""

import time
from collections.abc import Callable, Iterator

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import meter
from termgames.drawing.style import ACCENT
from termgames.engine import keys
from termgames.errors import Failure
from termgames.i18n import N_
from termgames.player.session import Session
from termgames.ui.screen import Controls, Navigation, Pop, Screen, fail_with

SLICE_SECONDS = 0.05


def work_a_while(work: Iterator[float]) -> float | None:
    """Run work for one slice. Returns how much is done, from 0 to 1, or None once all is."""
    stop = time.perf_counter() + SLICE_SECONDS
    return next((done for done in work if time.perf_counter() >= stop), None)


class ProgressScreen(Screen):
    """A progress bar over long work. Short work ends before it is ever drawn."""

    overlay = True

    def __init__(
        self,
        session: Session,
        title: str,
        work: Iterator[float],
        then: Callable[[], Navigation],
    ) -> None:
        super().__init__(session)
        self._title, self._work, self._then = title, work, then
        self._done = 0.0

    def enter(self, now: int) -> Navigation:
        return self.tick(now)

    def tick(self, now: int) -> Navigation:
        try:
            if (done := work_a_while(self._work)) is None:
                return self._then()
        except Failure as error:
            return Pop(fail_with(error))
        self._done, self.wake_at = done, now
        return None

    def controls(self) -> Controls:
        return [keys.BACK.does(Pop, N_("stop")), keys.LEAVE.does(Pop, "")]

    def draw(self, canvas: Canvas) -> None:
        box = canvas.middle(38, 5).frame(self._title, ACCENT, margin=2)
        meter(box, 1, round(100 * self._done), 100, ACCENT)
