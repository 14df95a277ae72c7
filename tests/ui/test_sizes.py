"""Every screen fits every window. The driver raises on any text that overflows its place."""

import re
import sys
from itertools import groupby, repeat

import pytest

from harness.helpers import feed, solve
from termgames.arcade.visit import Visit, VisitLimits
from termgames.engine.keys import HELP
from termgames.games import GAMES
from termgames.games.snake import puzzle_search as search
from termgames.i18n import _
from termgames.rooms.shared.messages import Act
from termgames.terminal.events import Alert
from termgames.text import to_ascii
from termgames.ui.dialogs import ProgressScreen
from termgames.ui.screen import Screen, Wait

SIZES = [
    (40, 16), (44, 20), (50, 40), (59, 17), (64, 20), (70, 21), (79, 22), (80, 23), (80, 24),
    (100, 16), (120, 30), (40, 70), (120, 40), (200, 50), (250, 70),
]  # fmt: skip
LOOKS = pytest.mark.parametrize(
    ("language", "look"),
    [
        ("en", {}),
        ("pt", {}),
        ("en", {"colors": 8, "charset": "console"}),
        ("pt", {"colors": 0, "charset": "ascii"}),
    ],
    ids=["en", "pt", "console", "bare"],
)
# What all of Debian's Latin console fonts have, besides letters.
CONSOLE_GLYPHS = set("─│┌┐└┘├┤┬┴┼═║╔╗╚╝←→↑↓◀▶▲▼·•■░▒█♦")


def without_a_board(app):
    """The screen, unless a board or stars in ASCII could be taken for a label that is cut."""
    return "" if app.terminal.charset == "ascii" else app.screen.replace("\xa0", " ")


def assert_keys_can_be_found(app):
    """A footer has five keys at most, so a screen with more must have a help."""
    commands = [control.command for control in app.top.controls() if control.command.hint]
    shown = [style.bold for style, _run in groupby(app.styles[-1])]
    assert sum(shown) <= 5
    assert len(commands) <= 5 or HELP in commands[-2:], type(app.top)


def at_every_size(app, sizes=SIZES):
    """Without the pause that a real resize brings."""
    charset = app.terminal.charset
    for app.terminal.dimensions in *sizes, (80, 24):
        app.draw()
        screen = app.screen
        assert screen.splitlines()[-1].strip(), "no footer"
        assert not re.search(r"(?m)(^ ?|  |│ ?)\w{0,2}\.\.\.(?![.\w])", without_a_board(app)), (
            screen
        )
        assert_keys_can_be_found(app)
        drawn = {char for char in set(screen) if not (char.isascii() or char.isalpha())}
        assert drawn <= {"full": drawn, "console": CONSOLE_GLYPHS, "ascii": set()}[charset]
    return type(app.top)


def at_some_sizes(app, turn):
    """The smallest, and two different others at each turn."""
    return at_every_size(app, [SIZES[0], *SIZES[1 + turn % 7 :: 7]])


def every_screen_class(base=Screen):
    for each in base.__subclasses__():
        yield from every_screen_class(each) if each.__subclasses__() else ()
        if not each.__abstractmethods__ and each.__module__.startswith("termgames"):
            yield each


@LOOKS
def test_every_screen(play, language, look):
    solve(play("daily", "mastermind"), misses=1)
    play("berg").press("enter", "q")
    app = play("--lang", language, **look)
    seen = set()
    left_behind = []

    def explore(depth):
        screen = app.top
        stack = list(app.app.stack)
        first_time = type(screen) not in seen
        seen.add(at_every_size(app) if first_time else type(screen))
        for row in range(
            min(12, len(screen.rows) or 1) if depth and hasattr(screen, "rows") else 0
        ):
            screen.cursor = row = min(row, max(0, len(screen.rows) - 1))  # A choice can hide rows.
            for app.terminal.dimensions in (40, 16), (80, 24):
                app.draw()
            keys = ("?", "t", "d", "o", "right", "enter") if first_time else ("enter",) * (row < 3)
            for key in keys:
                if screen is not app.top or app.would_change_the_walk(key):
                    continue
                screen.cursor = row
                app.press(key)
                if screen in app.app.stack[:-1]:
                    explore(depth - 1)
                left_behind.extend(app.app.stack)  # The loop still waits on their sockets.
                app.app.stack[:] = stack

    explore(4)
    elsewhere = {
        "Pause",
        "Coach",
        "Figures",
        "XRay",
        "ChallengeResults",
        "Comparison",
        "Code",
        "DailyResults",
        "CourseResults",
        "Join",
        "Link",
        "Match",
        "Room",
        "Watch",
        "Results",
        "Progress",
        "Welcome",
    }
    if sys.platform == "win32":
        elsewhere.add("LiveRounds")
    missed = {each.__name__.removesuffix("Screen") for each in set(every_screen_class()) - seen}
    assert missed <= elsewhere


@LOOKS
@pytest.mark.parametrize(
    "argv",
    [
        "snake --inspect",
        "snake --mode classic --level downtown",
        "snake --size 3x3 --length 1",
        "snake --mode practice --size 200x9",
        "berg",
        "berg --difficulty easy --map random",
        "snake --mode puzzle --level lighthouse",
        "berg --mode tour",
        "course berg 18",
        "course snake 46",
        "course mastermind 30",
        "mastermind --strict --evil",
        "mastermind --puzzle --pegs 5",
        "mastermind --ladder",
        "snake --rivals 3",
        "berg --players 2 --rivals 2",
        "mastermind --rivals 1",
        "mastermind --rivals 1 --pegs 6",
        "mastermind",
        "mastermind --computer",
        "mastermind --two-player",
        "mastermind --pegs 6 --colors 10 --attempts 12",
        "mastermind --pegs 6 --computer",
    ],
)
def test_every_game_from_start_to_end(play, argv, language, look):
    app = play(*argv.split(), "--lang", language, **look)
    presses = (), "1", ("enter",), "1234", ("enter",), ("enter",), ("t", "up"), "1m", "p", "p"
    for turn, keys in enumerate(presses):
        if not app.simulation.over:
            at_some_sizes(app.press(*keys).advance(800), turn)
    app.simulation.act("resign")
    app.press("esc" if type(app.top).__name__ == "PauseScreen" else "n")
    at_every_size(app, SIZES if language == "pt" else SIZES[:9])  # its words are the longer
    assert app.simulation.over
    at_some_sizes(app.press("v", "end"), 0)
    at_some_sizes(app.press("c"), 1)
    at_some_sizes(app.press("c"), 2)


@LOOKS
def test_results_with_a_story_to_tell(play, language, look):
    feed(play("snake").simulation, 1)
    for foods in 3, 12, 2:
        app = play("snake", "--lang", language, **look)
        feed(app.simulation, foods)
        at_some_sizes(app.press("n").advance(99_000), foods)
    puzzle = play("snake", "--mode", "puzzle", "--lang", language, **look)
    puzzle.press(*search.solve(puzzle.game.puzzle, puzzle.game.position).steps)
    assert at_every_size(puzzle).__name__ == "CourseResultsScreen"
    for misses in 9, 10:
        at_every_size(solve(play("daily", "mastermind", "--lang", language, **look), misses))


@LOOKS
def test_an_arcades_screens(play, language, look):
    app = play("--lang", language, venue=Visit(["SHA256:x"], VisitLimits()), **look)
    assert at_every_size(app).__name__ == "WelcomeScreen"
    solve(app.press(*"W" * 16, "enter").select(_("Today")).press("right").choose(_("Mastermind")))
    assert at_every_size(app.press("t")).__name__ == "ScoresScreen"
    at_every_size(app.press("esc", "q").choose(_("Friends")))
    at_every_size(app.press("esc", "esc").choose(_("Settings")).choose(_("Add an SSH key")))


@LOOKS
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
def test_the_screens_of_live_rounds(evening, language, look):
    flags = "--room", "W" * 16, "--lang", language
    room = evening.enter("W" * 16, "match", "snake", *flags, "--listen", "127.0.0.1:0", **look)
    at_every_size(room)
    others = [evening.enter("W" * 15 + str(n), "match", "snake", *flags, **look) for n in range(7)]
    at_some_sizes(others[0].draw(), 0)
    evening.get_ready(room, *others)
    room.press(Alert.UNSEEN)
    fan = evening.enter("fan", "watch", "--lang", language, **look)
    evening.wait(100)
    for app in room, fan:
        at_every_size(app)
    for app in others[:3]:
        app.top._client.send(Act("resign"))
    evening.wait(100)
    at_every_size(room)
    evening.wait(3500)
    assert at_every_size(room.press("esc")).__name__ == "RoomScreen"


@LOOKS
def test_long_work(play, language, look):
    app = play("--lang", language, **look)
    app.waits_for_work = False
    for progress in 0.5, None:
        app.app.stack.append(ProgressScreen(app.session, Wait(repeat(progress), None, "Seeking")))
        at_some_sizes(app, 0)
        assert to_ascii(_("Seeking")) in to_ascii(app.text)


def board_rows(app):
    return sum(sum(style.bg is not None for style in row) >= 40 for row in app.styles)


@pytest.mark.parametrize("game", ["snake", "berg", "mastermind"])
@pytest.mark.parametrize("size", [(160, 48), (200, 50), (200, 55), (220, 61), (250, 70)])
def test_a_board_takes_three_quarters_of_a_large_window(play, game, size):
    assert board_rows(play(game, size=size)) >= 0.75 * size[1]


@pytest.mark.parametrize("size", [(44, 20), (80, 24), (120, 30), (120, 40), (200, 50)])
@pytest.mark.parametrize("game", ["snake", "berg"])
def test_a_board_takes_over_half_of_a_usual_window(play, game, size):
    rows = play(game, size=size).styles[1:-1]
    painted = sum(bool(style.bg) for row in rows for style in row)
    assert painted > size[0] * size[1] / 2


def test_mastermind_has_round_pegs_at_80x24_until_the_guesses_need_the_room(play):
    app = play("mastermind", "--seed", "1").press(*"1234", "enter")
    assert re.search(r"(?m)^ +▄   ▄  ▄   ▄  ▄   ▄  ▄   ▄ ", app.screen)
    for guess in "2345", "3456", "4561", "5612", "6123", "6543", "5432", "4321":
        app.press(*guess, "enter")
    assert re.findall(r"(?m)^ {1,9}(\d+)[ []", app.screen) == [str(row) for row in range(1, 11)]


@pytest.mark.parametrize("size", [(80, 24), (44, 20), (120, 30)])
def test_the_targets_cover_none_of_the_board(play, size, monkeypatch):
    monkeypatch.setattr("termgames.days.today", lambda: "2027-03-02")
    app = play("daily", "snake", size=size)
    assert "Targets" in app.screen
    walls = app.screen.count("┴┬") + app.screen.count("▄")
    app.press("right")
    assert "Targets" not in app.screen
    assert app.screen.count("┴┬") + app.screen.count("▄") == walls


@pytest.mark.parametrize("language", ["en", "pt"])
@pytest.mark.parametrize(("spec", "mode"), [(spec, mode) for spec in GAMES for mode in spec.modes])
def test_the_help_is_the_modes_own_and_fits_one_screen(play, spec, mode, language):
    app = play("--lang", language).select(_(spec.title))
    app.session.choose(spec, spec.choice_of(mode))
    app.press("?") if mode.course else app.press("enter", "?")
    assert _(mode.help) in app.words
    assert "Ctrl-L" in app.screen


def test_a_setting_caps_the_scale(play):
    play().choose("Settings").select("Largest scale").press("right")
    assert board_rows(play("berg", size=(200, 50))) == 20


def test_the_window_changes_nothing_in_a_record(play):
    records = set()
    for size in (40, 16), (80, 24), (250, 70):
        app = play("berg", "--seed", "3", size=size).press("enter", "enter", "up").advance(60_000)
        records.add(repr(app.simulation.record()))
    assert len(records) == 1


def test_a_locale_with_wide_lines_gets_none(play):
    screen = play("berg", "--lang", "pt", charset="narrow").screen
    assert not re.search("[\u2190-\u25ff·]", screen)
    assert "@" in screen


def test_no_preview_is_an_empty_box_and_a_games_follows_its_options(play):
    app = play(size=(80, 26))
    pictures = set()

    def picture():
        return "".join(line[26:] for line in app.screen.splitlines()[8:20])

    for _row in app.top.rows:
        assert picture().strip(" │")
        pictures.add(picture())
        app.press("down")
    app.press("o").choose("Mode").press("esc")
    pictures.add(picture())
    app.press("o").select("Mode").press("left").choose("Level").choose("Castle").press("esc")
    assert len(pictures | {picture()}) == len(app.top.rows) + 2
