"""The screen stack, and the one loop that drives it."""

from collections.abc import Callable

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BAD, MUTED, Look, inverted
from termgames.errors import Failure
from termgames.i18n import _
from termgames.player.session import Session
from termgames.store.settings import ASCII, COLOR, LABELS, THEME
from termgames.terminal import Terminal
from termgames.terminal.events import Alert, Click, Event, Paste, Stop
from termgames.text import fit, sentence
from termgames.ui.screen import SIZE, Navigation, Pop, Push, Quit, Replace, Screen

FAULT_MS = 4000  # a notice goes with the next key, but one that is told only once stays this long


class App:
    def __init__(self, terminal: Terminal, session: Session, first: Screen) -> None:
        self.terminal, self.session = terminal, session
        self.stack: list[Screen] = []
        self.status = 0
        self.then_run: Callable[[], None] | None = None
        self._hotspots: dict[tuple[int, int], str] = {}
        self._notice, self._notice_until = "", 0
        self._last_key_at = terminal.now()
        self._follow(lambda: Push(first))

    def run(self) -> None:
        try:
            while self.stack:
                self.draw()
                self.step()
        finally:
            self._leave()

    def step(self) -> None:
        """Sleep until a key, a signal or a deadline, and deal with it."""
        events = self.terminal.wait(self._deadline(), self.stack[-1].live)
        now = self.terminal.now()
        if self.session.database.retry_ms:
            self.session.database.flush()
        self._follow(lambda: self.stack[-1].tick(now))
        for event in events:
            if self.stack:
                self._handle(event, now)
        if self._idle_at is not None and now >= self._idle_at:
            self.session.parting_words["idle"] = _("You were idle for too long. See you soon!")
            self._leave()

    def draw(self) -> None:
        columns, rows = self.terminal.size()
        if self._too_small:
            canvas = Canvas(min(columns, 40), min(rows, 6), self._look())
            _draw_too_small(canvas, columns, rows)
        else:
            base = max(i for i, screen in enumerate(self.stack) if i == 0 or not screen.overlay)
            width, height = map(max, self.stack[base].size(), SIZE)
            canvas = Canvas(min(columns, width), min(rows, height), self._look())
            for screen in self.stack[base:]:
                canvas.hotspots.clear()
                screen.draw(canvas)
            self._draw_notice(canvas)
        self._hotspots = canvas.hotspots
        self.terminal.show(canvas)

    def _handle(self, event: Event, now: int) -> None:
        match event:
            case Stop():
                self.status = event.value
                self._leave()
            case Alert.REDRAW:
                self.terminal.redraw()
            case Alert():
                self._follow(self.stack[-1].interrupt)
                if event is Alert.SUSPEND:
                    self.terminal.suspend()
            case Click() if event in self._hotspots:
                self._press(self._hotspots[event], now)
            case Paste(text) if self.stack[-1].typing:
                for char in filter(str.isprintable, text):
                    self._press(char, now)
            case str(key):
                self._press(key, now)

    def _press(self, key: str, now: int) -> None:
        self._last_key_at = now
        if now >= self._notice_until:
            self._notice = ""
        top = self.stack[-1]
        if not self._too_small:
            self._follow(lambda: top.key(key if top.typing else key.lower()))
        elif key in ("q", "Q"):
            self._leave()

    def _follow(self, ask: Callable[[], Navigation]) -> None:
        """Ask a screen what to do, and do it."""
        try:
            move = ask()
        except Failure as error:
            self._notice, self._notice_until = sentence(str(error)), 0
            return
        match move:
            case None:
                return
            case Push(screen):
                self.stack.append(screen)
            case Replace(screen):
                self.stack[-1] = screen
            case Pop():
                self.stack.pop()
            case Quit(then_run):
                self.then_run = then_run
                self._leave()
        self._hotspots = {}  # they were the last screen's
        if self.stack:
            self._follow(lambda: self.stack[-1].enter(self.terminal.now()))
        if isinstance(move, Pop) and move.then_press:
            self._follow(lambda: self.stack[-1].key(move.then_press))
        if self.stack and self._too_small:
            self._follow(self.stack[-1].interrupt)

    def _leave(self) -> None:
        while self.stack:
            self.stack.pop().interrupt()

    def _deadline(self) -> int | None:
        retry_ms = self.session.database.retry_ms
        retry = retry_ms and self.terminal.now() + retry_ms
        times = self.stack[-1].wake_at, self._idle_at, retry
        return min((time for time in times if time is not None), default=None)

    @property
    def _idle_at(self) -> int | None:
        idle_ms = self.session.venue.idle_ms
        return idle_ms and self._last_key_at + idle_ms

    @property
    def _too_small(self) -> bool:
        columns, rows = self.terminal.size()
        return columns < SIZE[0] or rows < SIZE[1]

    def _look(self) -> Look:
        setting = self.session.setting
        return Look(
            ascii=setting(ASCII) or not self.terminal.unicode,
            colors=self.terminal.colors if setting(COLOR) else 0,
            theme=setting(THEME),
            labels=setting(LABELS),
            language=self.session.language,
        )

    def _draw_notice(self, canvas: Canvas) -> None:
        if fault := self.session.untold_fault():
            self._notice, self._notice_until = fault, self.terminal.now() + FAULT_MS
        if self._notice:
            canvas.bar(0, fit(self._notice, canvas.width), inverted(BAD))


def _draw_too_small(canvas: Canvas, columns: int, rows: int) -> None:
    y = canvas.paragraph(0, _("Window too small"), BAD, centered=True)
    y = canvas.paragraph(y, _("Needs {}x{}").format(*SIZE), centered=True)
    canvas.paragraph(y, _("This one is {}x{}").format(columns, rows), MUTED, centered=True)
