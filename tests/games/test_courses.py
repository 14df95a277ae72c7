"""Each game's course: its screen, and that its stars are earned as promised."""

import json

import pytest

from harness import reasoning
from harness.helpers import new_run, solve
from harness.players import berg_course, late, snake_stages
from termgames.engine.record import LogEntry
from termgames.games import GAMES, berg, mastermind, snake
from termgames.games.berg.course_maps import MAPS
from termgames.games.mastermind.codes import answer
from termgames.games.mastermind.options import CHAPTERS
from termgames.games.snake.options import GOALS


def test_the_courses_are_as_long_as_promised():
    assert {spec.name: len(spec.course) for spec in GAMES} == {
        "snake": 46,
        "mastermind": 30,
        "berg": 18,
    }


@pytest.mark.parametrize("entry", MAPS)
def test_a_stored_run_earns_every_star_of_a_race(entry):
    run = new_run(berg.SPEC, mode="course", entry=entry)
    for action in map(LogEntry.from_line, json.loads(berg_course.RUNS.read_text())[entry]):
        run.advance(action.ms)
        assert run.act(action.text)
    run.advance(60_000)
    assert run.game.score == 3
    assert run.game.goals[0] > MAPS[entry].drawing.count("o") / 2


def test_running_to_the_nearest_coin_earns_three_stars_in_at_most_a_third():
    assert 3 * sum(berg_course.nearest_coin(entry).game.score == 3 for entry in MAPS) <= len(MAPS)


@pytest.mark.parametrize("entry", GOALS)
def test_a_planner_with_a_persons_reactions_earns_every_star_of_a_trial(entry):
    run = late.play(snake.SPEC, {"mode": "trial", "entry": entry}, 1, snake_stages.Planner)
    assert run.game.score == 3
    assert run.game.outcome == "win"
    assert run.now // 1000 == 30


@pytest.mark.parametrize(
    ("chapter", "rows_together"), list(zip(CHAPTERS, (1, 1, 2, 2, 3), strict=True))
)
def test_puzzles_are_sound_and_graded_by_their_reasoning(chapter, rows_together):
    grades = []
    for entry in chapter.levels:
        game = new_run(mastermind.SPEC, opponent="course", entry=entry).game
        codes = reasoning.every_code(game.shape)
        fitting = [{c for c in codes if answer(c, guess) == pegs} for guess, pegs in game.turns]
        assert set(codes).intersection(*fitting) == {game.secret}
        for row in range(len(fitting)):
            assert len(set(codes).intersection(*fitting[:row], *fitting[row + 1 :])) > 1
        grades.append(reasoning.grade(game.shape, game.turns))
    assert {min(3, rows) for rows, _steps in grades} == {rows_together}
    assert [steps for _rows, steps in grades] == sorted(steps for _rows, steps in grades)


def test_stars_land_one_by_one_and_stay_and_the_next_entry_is_one_key_away(play):
    app = solve(play("course", "mastermind", "3", colors=0, motion="auto"))
    assert "*··" in app.words
    assert "***" in app.advance(1500).words
    assert app.press("enter").simulation.options["entry"] == "4"
    again = play("course", "mastermind", "3").press(*"123", "enter", *"421", "enter").advance(1500)
    assert "Three stars: the first try" in again.words
    assert "* 3/90" in play("course", "mastermind").text
    assert "3/90*" in play().press("down", "right").text


def test_snakes_course_goes_on_from_puzzles_to_trials(play):
    assert "37. Open field" in play("course", "snake").press("up", "up").text
    app = play("course", "snake", "38").press("right").advance(5000)
    assert "Next star: 150 points" in app.words
    assert app.game.field.walls > set()


@pytest.mark.parametrize("number", ["0", "19", "x"])
def test_an_entry_that_does_not_exist_is_refused(cli, number):
    assert cli("course", "berg", number)[::2] == (
        2,
        f"termgames: this course has the entries 1 to 18, not '{number}'\n",
    )


@pytest.mark.parametrize("game", range(len(GAMES)))
def test_a_games_modes_are_listed_once_and_left_goes_back(play, game):
    app = play().press(*["down"] * game, "right")
    labels = [row.label for row in app.top.rows]
    assert "Course" in labels
    assert {"Practice", "You answer"} & {*labels} == set()
    assert "Versus" in app.screen
    assert "Versus" not in app.press("left").screen
    assert "Quit" in app.screen


def test_typing_a_number_on_the_map_goes_to_that_stage(play):
    for keys, stage in ("4", 4), ("12", 12), ("48", 8), ("04", 4):
        assert f"─ {stage}. " in play("course", "mastermind").press(*keys).screen


@pytest.mark.parametrize("size", [(40, 16), (44, 20), (80, 24), (120, 30), (200, 50)])
@pytest.mark.parametrize(("game", "word"), [("berg", "twice"), ("mastermind", "fits")])
def test_a_stage_shows_its_lesson_before_anything_moves(play, game, word, size):
    app = play("course", game, "1", size=size)
    assert word in app.screen
    assert app.deadline is None


def test_a_hint_leaves_one_star(play):
    assert solve(play("course", "mastermind", "5").press("t")).game.score == 1


def watch_stored_run(entry):
    """Whether each of Berg's coins was blue, and the grounds that he crossed."""
    run = new_run(berg.SPEC, mode="course", entry=entry)
    actions = list(map(LogEntry.from_line, json.loads(berg_course.RUNS.read_text())[entry]))
    pickups = {}
    grounds = set()
    while not run.over:
        while actions and actions[0].ms <= run.now:
            run.act(actions.pop(0).text)
        run.advance(min([run.wake_at, *(each.ms for each in actions[:1])]))
        grounds.add(run.game.terrain.at(run.game.berg.cell))
        pickups[run.game.pickup] = None
    return [each.was_blue for each in pickups if each and each.by == "berg"], grounds


@pytest.mark.parametrize("entry", [*berg_course.BLUE_FIRST, "by-a-nose"])
def test_a_lesson_about_the_blue_pair_earns_three_stars_by_starting_there(entry):
    were_blue, _grounds = watch_stored_run(entry)
    assert were_blue[0]


@pytest.mark.parametrize("entry", ["short-swim", "island", "two-shores", "moat"])
def test_a_lesson_about_water_earns_three_stars_by_swimming(entry):
    _were_blue, grounds = watch_stored_run(entry)
    assert "~" in grounds
