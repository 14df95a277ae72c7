"""The screen stack, and the one loop that drives it."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from math import inf

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BAD, GOOD, MUTED, Look, Style, inverted
from termgames.engine.keys import CONFIRM, LEAVE
from termgames.engine.work import Scheduler
from termgames.errors import Failure, StoreFailure
from termgames.i18n import _
from termgames.session import Session
from termgames.store.settings import ASCII, COLOR, LABELS, MOTION, PALETTE, SCALE, THEME
from termgames.terminal import user
from termgames.terminal.base import Terminal
from termgames.terminal.events import (
    MAX_PASTE_MIB,
    Alert,
    Click,
    Event,
    LateKey,
    Paste,
    Readable,
    Stop,
)
from termgames.text import fit, sentence, wrap
from termgames.ui.page import draw_footer
from termgames.ui.screen import (
    LEAST_SIZE,
    Copy,
    Help,
    Navigation,
    Pop,
    Push,
    Quit,
    Replace,
    Screen,
    Tell,
    Unchanged,
    Wait,
)

FAULT_MS = 4000  # A notice goes with the next key, but a fault stays at least this long.
GUARD_MS = 700  # A guard outlasts a double press, and a held key's wait before it repeats.
REPEAT_MS = 150  # A held key repeats faster than this.
# A machine that wakes this late, or takes this long over a frame, is behind. It then draws no
# effects for a while, so that no step waits for one.
BEHIND_MS = 20
NO_EFFECTS_MS = 1000


class App:
    """The running program: a stack of screens, of which the top one gets the keys."""

    def __init__(self, terminal: Terminal, session: Session, *screens: Screen) -> None:
        self.terminal = terminal
        self.session = session
        self.stack: list[Screen] = []
        self.status = 0
        self._needs_frame = True
        self._is_only_a_key = False
        self.scheduler = Scheduler()
        self.then_run: Callable[[], None] | None = None
        self._canvas = Canvas(0, 0, Look())
        self._motion_choice = MOTION.default
        self._settings_seen = -1
        self._has_announced = False
        self._notice = ""
        self._notice_style = BAD
        self._notice_until = 0
        self._last_key_at = terminal.now()
        self._behind_until = 0
        self._guard_until = 0  # Until then, guarded controls take a key for a slip.
        for screen in screens:
            self._navigate(partial(Push, screen))

    def run(self) -> None:
        try:
            with self.scheduler.running():
                while self.stack:
                    if self._needs_frame:
                        self._draw()
                    self._step()
        finally:
            self._leave()

    def _step(self) -> None:
        """Sleep until a key, a signal or a deadline, and deal with it."""
        sockets = [each for screen in self.stack for each in screen.sockets]
        deadline = self._deadline()
        events = self._wait(deadline, sockets)
        now = self.terminal.now()
        if deadline is not None:
            self._note_delay(deadline, now)
        self._needs_frame = True
        self._is_only_a_key = len(events) == 1 and (deadline is None or now < deadline)
        if self.stack[-1].prevents_idling:
            self._last_key_at = now
        for event in events:
            if isinstance(event, Readable):
                for screen in self.stack:
                    screen.serve(event.sockets)
                    if screen.news:
                        self.terminal.announce(f"termgames: {screen.news}")
                        screen.news = ""
                        self._has_announced = True
        if self.scheduler.background and not events:
            self.scheduler.run_slice()
        if self.session.database.retry_ms:
            self.session.database.flush()
        self._navigate(lambda: self.stack[-1].tick(now))
        for event in events:
            if self.stack:
                self._handle(event, now)
        if self._idle_at is not None and now >= self._idle_at:
            self.session.exit_messages["idle"] = _("You were idle for too long. See you soon!")
            self._leave()

    def _wait(self, deadline: int | None, sockets: list[int]) -> list[Event]:
        """Sleep, and meanwhile show the pictures of what glides, which need no whole frame."""
        terminal = self.terminal
        top = self.stack[-1]
        motion = self._canvas.motion
        while (at := motion.glide_at) is not None and (deadline is None or at < deadline):
            events = terminal.wait(at, top.live, sockets)
            now = terminal.now()
            if events or now >= (motion.redraw_at or inf) or now >= (deadline or inf):
                return events
            motion.glide(now)
            terminal.show(self._canvas, top.moment)
        return terminal.wait(deadline, top.live, sockets)

    def _draw(self) -> None:
        canvas = self._blank_canvas()
        self._set_motion(canvas)
        if canvas.width < LEAST_SIZE[0] or canvas.height < LEAST_SIZE[1]:
            _draw_too_small(canvas)
        else:
            base = len(self.stack) - 1
            while base and self.stack[base].overlay:
                base -= 1
            for screen in self.stack[base:]:
                canvas.hotspots.clear()
                screen.draw(canvas.region(0, 0, canvas.width, canvas.height - 1))
            draw_footer(canvas, self.stack[-1].controls(), self.session.keymap)
            self._draw_notice(canvas)
        self.terminal.show(canvas, self.stack[-1].moment)
        if canvas.motion.pace:
            self._note_delay(canvas.motion.now, self.terminal.now())

    def _note_delay(self, due: int, now: int) -> None:
        if now - due >= BEHIND_MS:
            self._behind_until = now + NO_EFFECTS_MS

    def _handle(self, event: Event, now: int) -> None:
        match event:
            case Stop():
                self.status = event.value
                self._leave()
            case Alert.REDRAW:
                self.terminal.redraw()
            case Alert():
                self._navigate(self.stack[-1].interrupt)
                if event is Alert.SUSPEND:
                    self.session.database.flush(None)  # A stopped writer would keep its lock.
                    self.terminal.suspend()
            case Click(x, y) if target := self._canvas.hotspots.get((x, y)):
                self._note_input(now)
                self._navigate(partial(self.stack[-1].clicked, target, event))
            case Paste(is_too_long=True):
                self._note_input(now)
                message = _("That paste is over {size} MiB. Save it as a file, for termgames open.")
                self._show_notice(message.format(size=MAX_PASTE_MIB))
            case Paste(text):
                self._note_input(now)
                self._navigate(partial(self.stack[-1].pasted, text))
            case LateKey():
                screen = self.stack[-1]
                screen.seen_at = event.seen_at
                self._press(event.key, now)
                screen.seen_at = None
            case str(key):
                self._press(key, now)

    def _note_input(self, now: int) -> None:
        self._last_key_at = now
        if self._has_announced:
            self._has_announced = False
            self.terminal.announce("")
        if now >= self._notice_until:
            self._notice = ""

    def _press(self, key: str, now: int) -> None:
        self._note_input(now)
        top = self.stack[-1]
        keymap = self.session.keymap
        if self._too_small:
            if keymap.find([LEAVE.does(self._leave)], key):
                self._leave()
            return
        if top.typing and len(key) == 1:
            found = None
        else:
            found = keymap.find(top.controls(), key)
        if found is None:
            self._navigate(lambda: top.typed(key))
            return
        control, name = found
        if control.guarded and now < self._guard_until:
            self._guard_until = max(self._guard_until, now + REPEAT_MS)
            return
        if control.command.bindings == CONFIRM.bindings:
            self._guard_until = now + GUARD_MS
        self._navigate(partial(control.run, name))

    def _navigate(self, ask: Callable[[], Navigation]) -> None:
        """Ask a screen what to do, and do it."""
        try:
            navigation = ask()
        except Failure as error:
            if not self.stack:
                raise
            if isinstance(error, StoreFailure):
                self.session.take_new_fault()  # Otherwise its notice would cover this one.
            self._show_notice(sentence(str(error)))
            return
        match navigation:
            case None:
                return
            case Unchanged():
                self._needs_frame = not self._is_only_a_key
                return
            case Tell(text=text):
                self._show_notice(text, GOOD)
                return
            case Copy(text=text):
                is_own_computer = self.session.venue.owns_files and not user.is_over_ssh()
                copied = self.terminal.copy(text, is_own_computer)
                self._show_notice(_(copied.value), GOOD)
                return
            case Wait(task=task):
                task.run_slice()
                if task.is_done:
                    self._navigate(navigation.go_on)
                    return
                from termgames.ui.dialogs import ProgressScreen

                self.stack.append(ProgressScreen(self.session, navigation))
            case Help(title=title, about=about, controls=controls):
                from termgames.ui.reading import HelpScreen

                self.stack.append(HelpScreen(self.session, title, about, controls))
            case Push(screen=screen):
                self.stack.append(screen)
                if screen.is_guarded_from_the_start:
                    self._guard_until = self.terminal.now() + GUARD_MS
            case Replace(screen=screen):
                self.stack[-1].close()
                self.stack[-1] = screen
                self._guard_until = self.terminal.now() + GUARD_MS
            case Pop():
                self.stack.pop().close()
            case Quit(then_run=then_run):
                self.then_run = then_run
                self._leave()
        self._canvas.hotspots.clear()  # A click must not reach the screen that has just gone.
        self.scheduler.background.clear()  # Those that are still wanted will be polled again.
        if self.stack:
            self.stack[-1].link = self.terminal.link
            if greeting := self.stack[-1].greeting:
                self.stack[-1].greeting = ""
                self._show_notice(greeting, GOOD)
            self._navigate(lambda: self.stack[-1].enter(self.terminal.now()))
        if isinstance(navigation, Pop) and navigation.then:
            self._navigate(navigation.then)
        if self.stack and self._too_small:
            self._navigate(self.stack[-1].interrupt)

    def _show_notice(self, notice: str, style: Style = BAD, until: int = 0) -> None:
        self._notice = notice
        self._notice_style = style
        self._notice_until = until

    def _leave(self) -> None:
        while self.stack:
            with closing(self.stack.pop()) as screen:
                screen.interrupt()

    def _deadline(self) -> int | None:
        if self.scheduler.background:
            return self.terminal.now()
        top = self.stack[-1]  # A live screen wakes often enough for the database too.
        deadline = top.wake_at
        retry_ms = None if top.live else self.session.database.retry_ms
        redraw_at = self._canvas.motion.redraw_at
        for time in self._idle_at, redraw_at, retry_ms and self.terminal.now() + retry_ms:
            if time is not None and (deadline is None or time < deadline):
                deadline = time
        return deadline

    @property
    def _idle_at(self) -> int | None:
        idle_ms = self.session.venue.idle_ms
        return idle_ms and self._last_key_at + idle_ms

    @property
    def _too_small(self) -> bool:
        columns, rows = self.terminal.size()
        return columns < LEAST_SIZE[0] or rows < LEAST_SIZE[1]

    def _blank_canvas(self) -> Canvas:
        """The last frame's canvas, cleared; or a new one if the size or the settings changed."""
        canvas = self._canvas
        size = self.terminal.size()
        if (canvas.width, canvas.height) == size and self._settings_seen == self.session.changes:
            canvas.clear()
        else:
            self._canvas = Canvas(*size, self._look())
            self._settings_seen = self.session.changes
            self._motion_choice = self.session.motion()
        return self._canvas

    def _set_motion(self, canvas: Canvas) -> None:
        motion = canvas.motion
        choice = self._motion_choice
        is_slow = self.terminal.link.is_slow
        motion.now = self.terminal.now()
        is_behind = motion.now < self._behind_until
        motion.has_effects = choice != "reduced" and not (is_slow or is_behind)
        is_wanted = choice == "smooth" or (choice == "auto" and not is_slow)
        motion.is_smooth = is_wanted and canvas.look.pixels

    def _look(self) -> Look:
        setting = self.session.setting
        return Look(
            charset="ascii" if setting(ASCII) else self.terminal.charset,
            colors=self._colors(),
            theme=setting(THEME),
            labels=setting(LABELS),
            language=self.session.language,
            max_scale=setting(SCALE),
        )

    def _colors(self) -> int:
        if not self.session.setting(COLOR):
            return 0
        palette = self.session.setting(PALETTE)
        if palette == "auto":
            return self.terminal.colors
        return min(int(palette), self.terminal.most_colors)

    def _draw_notice(self, canvas: Canvas) -> None:
        if fault := self.session.take_new_fault():
            self._show_notice(fault, until=self.terminal.now() + FAULT_MS)
        if self._notice:
            for y, line in enumerate(wrap(fit(self._notice, 200), canvas.width)):
                canvas.bar(y, line, inverted(self._notice_style))


def _draw_too_small(canvas: Canvas) -> None:
    sizes = (
        _("Needs {}x{}").format(*LEAST_SIZE),
        _("This one is {}x{}").format(canvas.width, canvas.height),
    )
    y = canvas.paragraph(max(0, canvas.height // 2 - 3), _("Window too small"), BAD, centered=True)
    y = canvas.paragraph(y, sizes[0], centered=True)
    y = canvas.paragraph(y, _("--plain fits any size"), centered=True)
    canvas.paragraph(y, sizes[1], MUTED, centered=True)
