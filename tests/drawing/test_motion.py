"""Gliding and effects. They are only a picture: the oracle is the same round without them."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from harness.helpers import new_run, solve, way_to_food
from termgames.drawing.canvas import Canvas
from termgames.drawing.pixels import block, dots_of
from termgames.drawing.sprites import as_dots
from termgames.drawing.style import BLACK, RED, WHITE, Look
from termgames.games import snake
from termgames.games.berg import art
from termgames.play.scene import Scene
from termgames.terminal.events import Link
from termgames.ui.app import BEHIND_MS, NO_EFFECTS_MS

SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 30), (120, 40), (200, 50)])
STEP_MS = 140


def picture(app):
    return app.screen, tuple(map(tuple, app.styles))


def pictures_in(app, ms):
    """The different pictures in that time, from the present one on."""
    return len({picture(app), *(picture(app.advance(1)) for _ms in range(ms - 1))})


@SIZES
@pytest.mark.parametrize("way", ["right", "up", "down"])
def test_head_and_tail_each_have_four_pictures_a_cell(play, size, way):
    app = play("snake", "--seed", "1", "--length", "4", size=size, motion="auto").press(way)
    app.advance(4 * STEP_MS)
    seen = [picture(app.advance(35 * bool(n))) for n in range(4)]
    head = app.top._scene.view._camera._place(app.game.snake.head)
    tail = app.top._scene.view._camera._place(app.game.body.vacated)
    window = app.top._scene.view._camera._window
    for x, y in head, tail:
        x = x + window.left
        y = y + window.top
        reach = size[0] // 30
        parts = {
            tuple(
                (
                    text.splitlines()[row][x - reach : x + 2 * reach],
                    styles[row][x - reach : x + 2 * reach],
                )
                for row in range(y - reach // 2, y + reach // 2 + 1)
            )
            for text, styles in seen
        }
        assert len(parts) == 4


@SIZES
def test_a_glide_ends_in_the_picture_that_steps_give_and_changes_no_record(play, size):
    apps = [
        play("snake", "--seed", "1", "--wrap", size=size, motion=m) for m in ("smooth", "steps")
    ]
    rng = Random(1)
    for app in apps:
        app.press("right").advance(STEP_MS - 1)
    for _step in range(25):
        key = rng.choice(["up", "right", "down", "right"])
        smooth, steps = (app.press(key).advance(STEP_MS) for app in apps)
        if not (smooth.game.bite or smooth.simulation.over):
            assert picture(smooth) == picture(steps)
    assert smooth.simulation.log == steps.simulation.log != ""


def test_a_turn_shows_with_its_step(play):
    app = play("snake", "--seed", "1", motion="auto").press("right").advance(2 * STEP_MS + 50)

    def above_the_snake():
        y = next(y for y, row in enumerate(app.screen.splitlines()) if ">>" in row)
        return tuple(app.styles[y - 1])

    before = above_the_snake()
    app.press("up").advance(STEP_MS - 51)
    assert above_the_snake() == before
    app.advance(1)
    assert above_the_snake() != before


@SIZES
@pytest.mark.parametrize("argv", ["berg", "snake --rivals 3", "berg --rivals 3"])
def test_a_picture_that_is_kept_up_equals_one_drawn_afresh(play, argv, size):
    app = play(*argv.split(), "--seed", "2", size=size, motion="auto")
    rng = Random(2)
    app.press("enter").advance(5000 if argv == "berg" else 3000)
    for _turn in range(4):
        app.press(rng.choice(["up", "right"])).advance(rng.randrange(300)).draw()
        kept = picture(app)
        app.session.changes += 1  # This brings a new canvas.
        assert picture(app.draw()) == kept


def test_runners_replays_ghosts_and_matches_glide(play):
    assert pictures_in(play("berg", motion="auto").press("up", "enter").advance(133), 133) >= 4
    match = play("snake", "--rivals", "1", motion="auto").press("enter").advance(3000 + STEP_MS)
    assert pictures_in(match, STEP_MS) == 4
    app = play("snake", "--seed", "1", motion="auto").press("right").advance(9000)
    assert pictures_in(app.press("v").advance(3 * STEP_MS), STEP_MS) == 4
    app.press("g", "up").advance(3 * STEP_MS)
    row = app.top._scene.view._camera._window.top + 1 + app.top._scene.view.ghost.snake.y
    assert (
        len({(*app.advance(35).styles[row], app.screen.splitlines()[row]) for _ in range(4)}) == 4
    )


@pytest.mark.parametrize(
    ("flags", "motion", "far", "pictures"),
    [
        ("", "auto", "", 4),
        ("", "auto", "ssh", 1),
        ("", "auto", "slow", 1),
        ("--smooth", "auto", "ssh", 4),
        ("--smooth", "auto", "slow", 4),
        ("", "smooth", "ssh", 4),
        ("--no-smooth", "smooth", "", 1),
        ("--smooth --ascii", "auto", "", 1),
        ("--smooth", "reduced", "", 1),
        ("--smooth", "steps", "", 4),
    ],
)
def test_who_gets_smooth_motion(play, monkeypatch, flags, motion, far, pictures):
    if far == "ssh":
        monkeypatch.setenv("SSH_CONNECTION", "::1 1 ::1 22")
    app = play(*flags.split(), "snake", "--seed", "1", motion=motion)
    app.terminal.link.round_trip = 100 * (far == "slow")
    assert pictures_in(app.press("right").advance(2 * STEP_MS), STEP_MS) == pictures


def test_a_link_that_has_proved_slow_stays_so():
    link = Link()
    for now, trip in zip(range(0, 99_000, 1000), [60] * 5 + [5] * 20, strict=False):
        link.ask_after_frame(99, now, live=True)
        link.answered(now + trip)
    assert link.round_trip == 5
    assert link.is_slow


def sparks(apps):
    """What the first screen has that the second, without effects, has not."""
    pairs = zip(*(app.screen for app in apps), strict=True)
    return [(new, old) for new, old in pairs if new != old]


def test_a_bite_and_a_crash_throw_sparks_of_their_own_on_bare_ground_only(play):
    apps = [play("snake", "--seed", "1", motion=motion) for motion in ("steps", "reduced")]
    while not apps[0].game.eaten:
        way = way_to_food(apps[0].game)
        for app in apps:
            app.press(way).advance(STEP_MS)
    assert set(sparks(apps)) == {("•", " ")}
    while not apps[0].simulation.over:
        for app in apps:
            app.advance(20)
    assert ("#", " ") in sparks(apps)
    assert apps[0].advance(2000).deadline is None


def crashed_match():
    """A scene of the moment at which a heat's last rival has crashed, and a canvas for it."""
    run = new_run(snake.SPEC, mode="versus", players=2)
    run.act("start")
    while run.game.phase != "verdict":
        run.advance(run.wake_at)
    canvas = Canvas(80, 24, Look())
    canvas.motion.has_effects = True
    return Scene(run, ""), canvas


def strokes_at(scene, canvas, now):
    canvas.clear()
    canvas.motion.now = now
    scene.draw(canvas)
    return deepcopy(canvas.strokes)


def test_a_machine_that_is_behind_drops_the_sparks_for_a_while(play):
    app = play("snake", "--mode", "classic", "--size", "12x2", motion="steps").press("up")
    motion = app.terminal.canvas.motion
    assert motion.has_effects
    app.terminal.time = app.deadline + BEHIND_MS
    app.step()
    assert app.advance(300).simulation.over
    assert not motion.has_effects
    assert app.advance(NO_EFFECTS_MS).press("left").terminal.canvas.motion.has_effects


def test_sparks_do_not_go_back_when_a_room_tells_an_earlier_time():
    scene, canvas = crashed_match()
    first = strokes_at(scene, canvas, 0)
    later = strokes_at(scene, canvas, 300)
    scene.simulation.advance(scene.simulation.now + 20)
    assert strokes_at(scene, canvas, 300) == later != first


def test_sparks_ask_for_a_frame_only_when_no_step_is_near():
    scene, canvas = crashed_match()
    strokes_at(scene, canvas, 0)
    assert canvas.motion.redraw_at == 70
    scene.simulation.game.wake_at = scene.simulation.now + STEP_MS
    strokes_at(scene, canvas, 0)
    assert canvas.motion.redraw_at is None


def test_a_coin_a_star_and_a_catch_have_sparks_of_their_own(play):
    apps = [play("course", "berg", "1", motion=motion) for motion in ("steps", "reduced")]
    seen = set()
    for keys, ms in (
        (("up", "enter"), 200),
        (("right",), 1950),
        (("down",), 600),
        (("left",), 40_000),
    ):
        for app in apps:
            app.press(*keys)
        for _step in range(ms // 50):
            if not apps[0].simulation.over:
                seen.update(sparks([app.advance(50) for app in apps]))
    assert {("+", " "), ("*", " ")} <= seen
    apps = [
        play("berg", "--seed", "1", motion=m).press("enter", "enter") for m in ("steps", "reduced")
    ]
    while not apps[0].simulation.over:
        for app in apps:
            app.advance(20)
    assert "x" in {new for new, _old in sparks([app.advance(150) for app in apps])}


def test_key_pegs_land_one_by_one_and_hold_up_no_key(play):
    app = play("mastermind", "--seed", "2", motion="auto")
    in_the_legend = app.screen.count("○")
    app.press(*"1256", "enter", "3")
    assert app.top._scene.view.editor.holes[0] == 2
    counts = [app.advance(110 * bool(n)).screen.count("○") - in_the_legend for n in range(4)]
    assert counts == [1, 2, 3, 4]


def test_the_cover_slides_off_a_cracked_code_and_nothing_flashes(play):
    app = solve(play("mastermind", motion="auto"))
    covered = []
    flips = Counter()
    for _frame in range(100):
        before = app.screen
        covered.append(before.splitlines()[2].count("?"))
        flips.update(n for n, char in enumerate(app.advance(10).screen) if char != before[n] == " ")
    assert list(dict.fromkeys(covered)) == [4, 3, 2, 1, 0]
    assert max(flips.values()) <= 3


def test_a_new_best_counts_up(play):
    app = solve(play("mastermind", "--puzzle", motion="auto", colors=0))
    assert "Best 0 " in app.words
    assert "Best 10000 " in app.advance(1500).words


@pytest.mark.parametrize("char", "▄▂▆▖▗▘▝▌▀")
def test_a_block_is_found_again_from_its_dots(char):
    for ink, paper in (RED, WHITE), (BLACK, None), (None, RED):
        dots = tuple(ink if dot else paper for dot in dots_of(char, art.Style(RED)))
        assert dots_of(*block(dots, 256)) == dots


def brightness(number):
    """The relative luminance of a colour of xterm's palette."""
    levels = [0, 95, 135, 175, 215, 255]
    cube = [levels[(number - 16) // 6**n % 6] for n in (2, 1, 0)]
    rgb = [8 + 10 * (number - 232)] * 3 if number >= 232 else cube
    return sum(
        w * ((v / 255 + 0.055) / 1.055) ** 2.4
        for w, v in zip((0.2126, 0.7152, 0.0722), rgb, strict=True)
    )


@pytest.mark.parametrize("is_safe", [False, True])
def test_coins_differ_from_the_grass_by_brightness_alone(is_safe):
    def of(color):
        return brightness((is_safe and color.safe) or color.full) + 0.05

    grass = of(art.ground_sprite(".").style.bg)  # Coins lie on nothing else.
    for coin in art.COIN, art.BLUE_COIN:
        pixels = [dot for row in as_dots((coin,), 4, 8, 8) for dot in row if dot]
        assert min(of(coin.style.fg), max(map(of, pixels))) / grass >= 3


@pytest.mark.parametrize("figure", [art.BERGS, art.BILLS, art.BOBS])
def test_figures_face_the_way_that_they_run(figure):
    assert len({sprite.wide for sprite in figure.values()}) == 5
    for side in 5, 6, 7:
        assert (
            len({repr(as_dots((each,), side, 2 * side, 2 * side)) for each in figure.values()}) == 5
        )
