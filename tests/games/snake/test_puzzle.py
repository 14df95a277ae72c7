import random
import re

import pytest

from harness.helpers import snake_run
from harness.players.puzzle_ideas import IDEAS, nearest_first
from termgames.engine.grid import around
from termgames.files import Library
from termgames.games.snake import puzzle as rules
from termgames.games.snake import puzzle_search as search
from termgames.games.snake.field import Snake
from termgames.games.snake.options import CHAPTERS, PARS, PUZZLE, chapter_of
from termgames.games.snake.puzzle_board import Position, Puzzle

FIRST_BITE = "name = First bite\nd = 222\nstart\n#######\n#   @ #\n# + # #\n#    o#\n#######\nend\n"
WALLED_IN = "d = 2\nstart\n#######\n# @ #o#\n#######\nend\n"


def shipped(name):
    return Puzzle.of(PUZZLE.load(name, Library("no such folder")))


def solution(name):
    return search.solve(shipped(name), shipped(name).start).steps


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "mine.nsnake").write_text(text)
        return str(tmp_path / "mine.nsnake")

    return write


@pytest.mark.parametrize(
    ("name", "idea"),
    [(name, idea) for each, idea in zip(CHAPTERS, IDEAS, strict=True) for name in each.levels],
)
def test_each_par_is_proved_and_each_puzzle_turns_on_its_chapters_idea(name, idea):
    run = snake_run(mode="puzzle", puzzle=name)
    steps = solution(name)
    assert all(map(run.act, steps))
    assert len(steps) == PARS[name]
    assert run.game.outcome == "win"
    assert run.game.score == 3
    assert name == "breakfast" or IDEAS[idea](shipped(name), steps)


def test_there_are_36_and_each_chapter_ends_far_harder_than_it_starts():
    assert len({shipped(name) for name in PARS}) == 36
    assert len(PUZZLE.choices(Library("no such folder"))) == 36 + 1
    assert all(PARS[each.levels[-1]] >= 2 * PARS[each.levels[0]] for each in CHAPTERS)


def naive_par(cells, body, fruit, rings):
    """The rules in their own words, on lists of cells."""
    edge = seen = {(tuple(body), frozenset(fruit), frozenset())}
    for steps in range(999):
        if any(not left and rings <= {*body, *blocks} for body, left, blocks in edge):
            return steps
        edge = {
            ((head, *body[:-1]), left - {head}, blocks | ({body[-1]} if head in left else set()))
            for body, left, blocks in edge
            for head in around(body[0])
            if head in cells and head not in (*blocks, *body[:-1], body[1])
        } - seen
        seen = seen | edge
    return None


@pytest.mark.parametrize("seed", range(40))
def test_the_search_agrees_with_a_naive_one(seed):
    dice = random.Random(seed)
    body = Snake.straight((3, 0), dice.randint(2, 4))
    cells = {(x, y) for x in range(4) for y in range(3)}
    wall, *things = dice.sample(sorted(cells - set(body.cells())), 5)
    fruit = frozenset(things[:2])
    rings = frozenset(things[2:])
    puzzle = Puzzle(4, 3, frozenset([wall]), rings, Position(body, fruit))
    steps = search.solve(puzzle, puzzle.start).steps
    assert (steps and len(steps)) == naive_par(cells - {wall}, body.cells(), fruit, rings)


def test_opening_a_shipped_puzzle_searches_nothing(play, monkeypatch):
    monkeypatch.setattr(rules, "solve", None)
    assert "Par 37" in play("snake", "--mode", "puzzle", "--level", "lighthouse").words


def test_refused_steps_undo_redo_and_restart_cost_nothing(play):
    app = play("snake", "--mode", "puzzle")
    assert "wall is in the way" in app.press("up").screen
    assert "body is in the way" in app.press("left").screen
    keys = "right", "right", "u", "y", "r", "y"
    assert [app.press(key).game.moves for key in keys] == [1, 2, 1, 2, 0, 1]
    assert "Moves 1 Par 5" in app.words


@pytest.mark.parametrize(("moves", "stars"), [(20, 3), (21, 2), (25, 2), (26, 1)])
def test_stars(moves, stars):
    assert rules.stars_for(moves, 20) == stars


def test_hints_lead_to_the_end_and_leave_one_star(play):
    app = play("snake", "--mode", "puzzle", "--level", "elbow")
    while not app.simulation.over:
        app.press(re.search(r"Hint: go (\w+)", app.press("t").screen)[1])
    assert "Solved" in app.words
    assert app.game.moves == PARS["elbow"]
    assert app.game.score == 1


def test_a_hint_says_when_the_position_is_lost(play, file):
    path = file("d = 2\nstart\n######\n# @ o#\n#   ##\n#o  ##\n######\nend")
    app = play("snake", "--mode", "puzzle", "--level", path).press("right", "t")
    assert "Hint: go down" in app.screen
    assert "position is lost" in app.press("right", "t").screen


def test_the_map_shows_stars_and_the_next_and_locks_nothing(play):
    app = play("snake", "--mode", "puzzle").press(*solution("breakfast")).advance(999)
    assert "The long way" in app.press("enter").screen
    assert "The long way" in play("snake", "--mode", "puzzle").screen
    app = play().press("right")
    assert "3/138*" in app.screen
    large = app.choose("Course").resize(120, 40).screen
    assert re.search(r"└── 1 ─► 2 ── 3 .*\n│ +\*\*\*  ···  ··· ", large)
    assert "└── 1 ─► 2 ── 3 " in app.resize(46, 19).screen
    assert app.press("up", "up", "up", "enter").simulation.options["puzzle"]["id"] == "clockwork"


def test_a_puzzle_is_saved_and_resumed(play):
    play("snake", "--mode", "puzzle").press("right", "right", "u", "q")
    assert play("resume").press("y").game.moves == 2


def test_solve_prints_the_par_and_the_steps(cli, file):
    assert cli("snake", "solve", file(FIRST_BITE))[:2] == (0, "par 7: 2441113\n")
    assert cli("snake", "solve", "Breakfast")[1] == "par 5: 22441\n"


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (WALLED_IN, 1, ": this puzzle has no solution"),
        (FIRST_BITE.replace("222", "252"), 2, ", line 2: d must be"),
        (FIRST_BITE.replace("222", "2222"), 2, ", line 2: with this d, the snake lies on a wall"),
        (FIRST_BITE.replace("222", "212"), 2, ", line 2: with this d, the snake crosses"),
        (FIRST_BITE.replace("d = 222", ""), 2, ", line 1: a puzzle needs"),
    ],
)
def test_a_bad_puzzle_is_told_by_name_and_line(cli, file, text, status, words):
    for argv, expected in (["solve"], status), (["--mode", "puzzle", "--level"], 2):
        code, _output, errors = cli("snake", *argv, file(text))
        assert code == expected, errors
        assert f"mine.nsnake{words}" in errors, errors


def test_past_the_limit_a_puzzle_plays_without_par(cli, play, file, monkeypatch):
    monkeypatch.setattr(search, "_MAX_CELLS", 8)
    path = file(FIRST_BITE.replace("# + #", "#  +#"))
    assert "limit of 2 positions" in cli("snake", "solve", path)[2]
    assert "it has no par" in play("snake", "--mode", "puzzle", "--level", path).screen


def test_other_modes_read_fruit_and_rings_as_floor(file):
    assert snake_run(level=file(FIRST_BITE), length=2).game.field.walls == {(3, 1)}


def test_a_large_puzzle_shows_the_search_for_its_par(spawn, tmp_path):
    floor = ["#" + " " * 30 + "#"] * 20
    rows = ["#" * 32, "#" + "@".center(30) + "#", *floor, "#" + "o  " * 10 + "#", "#" * 32]
    (tmp_path / "large.nsnake").write_text("\n".join(["d = 22222", "start", *rows, "end"]))
    terminal = spawn("snake", "--mode", "puzzle", "--level", "large.nsnake").wait_for("Moves")
    shown = [int(percent) for percent in re.findall(rb"(\d+)%\|", terminal.output)]
    assert any(0 < percent < 100 for percent in shown)


@pytest.mark.parametrize("name", PARS)
def test_a_lesson_that_warns_of_the_nearest_fruit_has_a_solution_that_passes_it_by(name):
    level = PUZZLE.load(name, Library("no such folder"))
    lessons = level["note"] + CHAPTERS[chapter_of(name)].idea
    if "nearest fruit" in lessons:
        puzzle = shipped(name)
        assert nearest_first(puzzle) != PARS[name]
    else:
        assert name not in ("two-doors", "courtyard", "figure-eight", "paper-round")


@pytest.mark.parametrize(("asked", "made"), [(1, 6), (12, 12), (18, 18)])
def test_a_random_puzzle_can_be_asked_for_near_a_par(asked, made):
    for seed in range(3):
        assert abs(snake_run(mode="puzzle", puzzle=f"random-{seed}-{asked}").game.par - made) <= 2
