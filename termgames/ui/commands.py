"""The keys of the screens that all games share."""

from collections.abc import Iterable

from termgames.engine import keys
from termgames.engine.keys import Binding, Command, command
from termgames.engine.spec import GameSpec
from termgames.i18n import N_

OPTIONS = command("options", N_("options"), N_("a game's options"), "o", scope="menu")
DISCARD = command(
    "discard", N_("discard"), N_("discard an unfinished round"), "d", "delete", scope="menu"
)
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
WATCH = command("watch", N_("replay"), N_("on a result, watch the replay"), "v")
TABLE = command("table", N_("table"), N_("on a result, show the score table"), "t")
GHOST = command("ghost", N_("race it"), N_("on a result or a replay, race that round's ghost"), "g")

COACH = command("coach", N_("coach"), N_("on a result, hear the coach"), "c", scope="result")
SHARE = command(
    "share", N_("share"), N_("share a result or a level, to pass it on"), "y", scope="result"
)
START_NOW = command(
    "start-now", N_("start without them"), N_("in a room, start without those who are not ready"),
    "n", scope="room",
)  # fmt: skip
SAVE = command("save", N_("save"), N_("save a level, or keep one from a code"), fixed=("ctrl-s",))
GENERAL = (
    keys.MOVE, keys.CONFIRM, keys.BACK, keys.LEAVE, keys.HELP, keys.NEXT, keys.PAGE, keys.ENDS,
    OPTIONS, DISCARD, STATISTICS, COACH, SHARE, PLAY_PAUSE, STEP, START_NOW,
)  # fmt: skip
IN_A_ROUND = keys.PAUSE, keys.RESTART, keys.LEAVE, WATCH, TABLE, GHOST


def every_binding(games: Iterable[GameSpec]) -> list[Binding]:
    commands = (
        keys.MOVE,
        XRAY,
        *IN_A_ROUND,
        *GENERAL,
        *(each for spec in games for each in spec.keys),
    )
    return list(dict.fromkeys(binding for each in commands for binding in each.bindings))
