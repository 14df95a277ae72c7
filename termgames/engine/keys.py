"""Keys are declared once, as commands. Footers, help pages and the Keys screen derive from them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from termgames.i18n import N_

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")


class Binding(NamedTuple):
    """Something that a player can give another key. A key is a character, or a name like "up"."""

    name: str
    label: str
    keys: tuple[str, ...]
    fixed: tuple[str, ...] = ()  # Fixed keys cannot be rebound, so nobody is ever locked out.
    scope: str = ""  # Bindings of different scopes never meet, and so may share a key.


class Command(NamedTuple):
    """One binding or a few, with what they do in a word for the footer and a line for the help."""

    bindings: tuple[Binding, ...]
    hint: str
    help: str = ""

    @property
    def unlisted(self) -> Command:
        """The same keys, as a spare way to do something. Neither footer nor help shows them."""
        return Command(self.bindings, "")

    def does(
        self, run: Callable[[], T], hint: str | None = None, guarded: bool = False
    ) -> Control[T]:
        return self.each(lambda _name: run(), hint, guarded)

    def each(
        self, run: Callable[[str], T], hint: str | None = None, guarded: bool = False
    ) -> Control[T]:
        """Make a control that calls `run` with the name of the binding that was pressed.

        An empty hint keeps it out of the footer, and in the help.
        """
        if hint is None:
            return Control(self, run, guarded)
        help = "" if hint else self.help or self.hint
        return Control(Command(self.bindings, hint, help), run, guarded)


class Control(Generic[T_co]):
    """A command, with what it does just now.

    A guarded control ignores a key that comes so soon that it was meant for the screen before.
    """

    def __init__(self, command: Command, run: Callable[[str], T_co], guarded: bool) -> None:
        self.command = command
        self.run = run
        self.guarded = guarded

    def then(self, follow: Callable[[T_co], T]) -> Control[T]:
        return Control(self.command, lambda name: follow(self.run(name)), self.guarded)


def command(
    name: str, hint: str, help: str, *keys: str, fixed: tuple[str, ...] = (), scope: str = ""
) -> Command:
    return Command((Binding(name, hint, keys, fixed, scope),), hint, help)


# A direction's name is also the action that games take.
LEFT = Binding("left", N_("left"), ("a", "h", "4"), ("left",))
UP = Binding("up", N_("up"), ("w", "k", "8"), ("up",))
DOWN = Binding("down", N_("down"), ("s", "j", "2"), ("down",))
RIGHT = Binding("right", N_("right"), ("d", "l", "6"), ("right",))
ARROWS = LEFT, UP, DOWN, RIGHT
MOVE = Command(ARROWS, N_("move"), N_("move"))
UP_DOWN = Command((UP, DOWN), N_("move"))
LEFT_RIGHT = Command((LEFT, RIGHT), N_("change"))

SECOND_PLAYER = Command(
    (
        Binding("second-left", N_("player 2: left"), ("a",), scope="versus"),
        Binding("second-up", N_("player 2: up"), ("w",), scope="versus"),
        Binding("second-down", N_("player 2: down"), ("s",), scope="versus"),
        Binding("second-right", N_("player 2: right"), ("d",), scope="versus"),
    ),
    N_("player 2"),
    N_("with two on one keyboard, the second player"),
)
CONFIRM = command("confirm", N_("select"), N_("choose, or confirm"), fixed=("enter",))
BACK = command("back", N_("back"), N_("go back; in a round, pause"), fixed=("esc",))
ERASE = command("erase", N_("erase"), N_("erase"), fixed=("backspace",))
NEXT = command("next", N_("next"), N_("the next one"), "tab")
PAGE = Command(
    (
        Binding("pageup", N_("page up"), ("pageup",)),
        Binding("pagedown", N_("page down"), ("pagedown",)),
    ),
    N_("scroll"),
    N_("scroll by a page"),
)
ENDS = Command(
    (Binding("home", N_("to the start"), ("home",)), Binding("end", N_("to the end"), ("end",))),
    "",
    N_("go to the start or the end"),
)
HELP = command("help", N_("help"), N_("help"), "?")
LEAVE = command("leave", N_("leave"), N_("leave; a round is saved"), "q")
PAUSE = command("pause", N_("pause"), N_("pause"), "p")
RESTART = command("restart", N_("restart"), N_("restart, which counts as a loss"), "r")


OPTIONS = command("options", N_("options"), N_("a game's options"), "o", scope="menu")
DISCARD = command(
    "discard", N_("discard"), N_("discard an unfinished round"), "d", "delete", scope="menu"
)
JOIN = command(
    "join", N_("join rows"), N_("join a friend's two rows, or part them again"), "m", scope="menu"
)
HIDE = command("hide", N_("hide"), N_("hide somebody, or show them again"), "-", scope="menu")
STATISTICS = command("statistics", N_("statistics"), N_("your statistics"), "i", scope="menu")
PLAY_PAUSE = command("play", N_("play/pause"), N_("pause a replay, or go on"), " ", scope="replay")
STEP = Command(
    (
        Binding("step-back", N_("step back"), (",",), scope="replay"),
        Binding("step-on", N_("step on"), (".",), scope="replay"),
    ),
    N_("step"),
    N_("go one step back, or on"),
)
XRAY = command(
    "xray",
    N_("X-ray"),
    N_("see how the enemies think; the round is then not ranked"),
    "x",
    scope="xray",
)
WATCH = command("watch", N_("replay"), N_("watch the replay"), "v")
TABLE = command("table", N_("table"), N_("show the score table"), "t")
GHOST = command("ghost", N_("race it"), N_("race this round's ghost"), "g")

COACH = command("coach", N_("coach"), N_("hear the coach"), "c", scope="result")
SHARE = command(
    "share", N_("share"), N_("share a result or a level, to pass it on"), "y", scope="result"
)
START_NOW = command(
    "start-now",
    N_("start without them"),
    N_("start without those who are not ready"),
    "n",
    scope="room",
)
SAVE = command("save", N_("save"), N_("save a level, or keep one from a code"), fixed=("ctrl-s",))
GENERAL = (
    MOVE, CONFIRM, BACK, LEAVE, HELP, NEXT, PAGE, ENDS,
    OPTIONS, DISCARD, JOIN, HIDE, STATISTICS, COACH, SHARE, PLAY_PAUSE, STEP, START_NOW,
)  # fmt: skip
IN_A_ROUND = PAUSE, RESTART, LEAVE, WATCH, TABLE, GHOST
