"""The real app, on a fake terminal and clock."""

import re
import select
import time
from unittest.mock import patch

import greenlet

from harness.helpers import solve
from termgames.cli import commands
from termgames.drawing.canvas import Canvas, Frame
from termgames.games import GAMES
from termgames.i18n import _
from termgames.menu.features import AllFeatures
from termgames.session import Session
from termgames.session.venue import Venue
from termgames.store.database import Database
from termgames.terminal.base import Copied, Terminal
from termgames.terminal.events import Alert, Click, Link, Readable
from termgames.text import to_ascii, width
from termgames.ui import full_screen, streams
from termgames.ui.app import App

_put = Canvas.put
real_flush = Database.flush
# The fake clock stands still while the writer's thread works, so each write is waited for.
Database.flush = lambda database, timeout=0: real_flush(database, None)


def _put_without_overflow(canvas, x, y, text, *rest, **named):
    fits = x >= 0 and x + width(text.rstrip()) <= canvas.width and 0 <= y < canvas.height
    assert fits or not text.strip(), f"{text!r} overflows at {x},{y} of {canvas.width}"
    return _put(canvas, x, y, text, *rest, **named)


class FakeTerminal(Terminal):
    """A terminal whose `wait` hands control back to the test."""

    def __init__(self, size, colors, charset):
        self.dimensions = size
        self.colors = colors
        self.charset = charset
        self.time = 0
        self.timeout = 0
        self.bells = 0
        self.title = ""
        self.events = []
        self.link = Link()
        self.canvas = None
        self.deadline = None

    def now(self):
        return self.time

    def size(self):
        return self.dimensions

    def show(self, canvas, moment=None):
        if canvas is not self.canvas:
            self.canvas = canvas
            self.frame = Frame(canvas.width, canvas.height, canvas.look)
        self.frame.update(canvas.strokes)

    def wait(self, until, live, sockets=()):
        self.deadline = until
        greenlet.getcurrent().parent.switch()
        events = self.events
        self.events = []
        ready = select.select(sockets, [], [], self.timeout)[0] if sockets else []
        return [*events, Readable(frozenset(ready))] if ready else events

    def copy(self, text, is_own_computer):
        self.clipboard = text
        return Copied.SURELY if is_own_computer else Copied.PERHAPS

    def announce(self, news):
        self.title = news
        self.bells += bool(news)

    start = close = redraw = suspend = lambda self: None


class Driver:
    """Runs a command's real loop, one turn at a time.

    The loop runs in a greenlet, which stays on the test's thread as SQLite requires.
    Every frame is also checked for text that overflows its place.
    """

    waits_for_work = True  # A step then lasts until all long work is done.

    def __init__(
        self,
        home,
        *argv,
        size=(80, 24),
        colors=256,
        charset="full",
        games=GAMES,
        venue=None,
        terminal=FakeTerminal,
        motion="reduced",
    ):
        self.terminal = terminal(size, colors, charset)
        self.session = Session(games, str(home), venue or Venue(), AllFeatures())
        self.session.overrides["motion"] = motion  # Without motion, a screen is final at once.

        def new_app(*arguments):
            self.app = App(*arguments)
            return self.app

        self._loop = greenlet.greenlet(lambda: commands.run(argv, self.session, admit=None))
        with (
            patch.object(full_screen, "require_terminal"),
            patch.object(full_screen, "open_terminal", lambda wants_256: self.terminal),
            patch.object(full_screen, "App", new_app),
            patch.object(streams, "use_ascii"),
        ):
            self.step()

    @property
    def running(self):
        return not self._loop.dead

    @property
    def top(self):
        return self.app.stack[-1]

    def would_change_the_walk(self, key):
        """Whether the key, on the selected row, would end the app or alter a setting."""
        if not self.top.rows:
            return False
        row = self.top.rows[self.top.cursor]
        ends = row.label in map(_, ("Quit", "Line mode", "Yes, discard"))
        sets = row.adjust and type(self.top).__name__ != "OptionsScreen"
        titles = (spec.title for spec in self.session.games.values())
        opens_a_room = row.label in map(_, (*titles, "Invite a friend"))
        ends = ends or (type(self.top).__name__ == "TogetherScreen" and opens_a_room)
        return key in ("enter", "right", "d") and (ends or sets)

    @property
    def screen(self):
        return "\n".join("".join(chars) for chars, _styles in self.terminal.frame.rows.values())

    @property
    def styles(self):
        return [styles for _chars, styles in self.terminal.frame.rows.values()]

    @property
    def words(self):
        """The screen's rightmost box as running text, however its lines wrap."""
        lines = (line.split("│")[-2] for line in self.screen.splitlines() if line.count("│") > 1)
        return " ".join(" ".join(lines).split())

    @property
    def text(self):
        """The whole screen, with single spaces."""
        return " ".join(self.screen.split())

    @property
    def simulation(self):
        return next(s._scene.simulation for s in reversed(self.app.stack) if hasattr(s, "_scene"))

    @property
    def game(self):
        return self.simulation.game

    @property
    def deadline(self):
        return self.terminal.deadline

    def draw(self):
        return self.press(Alert.REDRAW)

    def press(self, *events):
        for event in events:
            self.terminal.events = [event]
            self.step()
        return self

    def advance(self, ms):
        end = self.terminal.time + ms
        while self.running and self.deadline is not None and self.deadline <= end:
            self.terminal.time = max(self.terminal.time, self.deadline)
            self.step()
            if self.app.scheduler.background:
                self.terminal.time += 100  # Otherwise the work would take no time.
        self.terminal.time = max(end, self.terminal.time)
        return self

    def wait_for(self, text):
        """In real time, for what another process sends."""
        self.terminal.timeout = 0.02
        give_up = time.monotonic() + 30
        while text not in self.text:
            assert time.monotonic() < give_up, f"no {text!r} in\n{self.screen}"
            self.step()
        self.terminal.timeout = 0
        return self

    def close(self):
        self._loop.throw()
        self.session.database.close()

    def choose(self, label):
        """Move to a row with the arrows, and press Enter."""
        return self.select(label).press("enter")

    def select(self, label):
        for _count in range(60):
            if re.search(
                f"[►▶>] ({re.escape(label)}|{re.escape(to_ascii(label))})(?![a-z])", self.screen
            ):
                return self
            self.press("down")
        raise AssertionError(f"no row {label!r} in\n{self.screen}")

    def click(self, text, below=0):
        rows = list(enumerate(self.screen.splitlines()))[below:]
        y, row = next((y, row) for y, row in rows if text in row)
        return self.press(Click(row.index(text), y))

    def resize(self, columns, rows):
        self.terminal.dimensions = columns, rows
        return self.press(Alert.UNSEEN)

    def step(self):
        """Let the loop run until it next waits."""
        columns, rows = self.terminal.size()
        Canvas.put = _put_without_overflow if columns >= 40 and rows >= 16 else _put
        try:
            if self.running:
                self._loop.switch()
            while self.running and self.waits_for_work and self.app.scheduler.background:
                self._loop.switch()
        finally:
            Canvas.put = _put


def store_history(folder):
    """What a returning player has: scores, settings and remembered options."""
    for _count in range(20):
        solve(Driver(folder, "mastermind")).session.database.close()
    app = Driver(folder).press("o").select("Speed").press("right").select("Wrap").press("right")
    app.press("esc").choose("Settings").select("Theme").press("right", "left")
    app.session.database.close()
