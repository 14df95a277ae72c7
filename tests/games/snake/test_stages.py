import pytest

from harness.helpers import feed, snake_run, way_to_food
from harness.players import late, snake_stages
from termgames.engine.grid import beside, manhattan
from termgames.games import snake
from termgames.games.snake import stages as rules
from termgames.games.snake.art import PALETTES
from termgames.games.snake.field import Field
from termgames.games.snake.stages import walls_of


def step(run, turn=""):
    run.act(turn)
    run.advance(run.wake_at)
    return run.game


def test_the_first_ten_stages_differ_in_walls_and_colours_and_shut_no_cell_in():
    layouts = [frozenset(walls_of(stage, 28, 18)) for stage in range(1, 11)]
    assert len(set(layouts)) == 10
    assert len(set(PALETTES)) == 10
    assert layouts[0] == set()
    for walls in layouts:
        start = next((x, 1) for x in range(28) if (x, 1) not in walls)
        assert len(Field(28, 18, walls).reachable(start)) == 28 * 18 - len(walls)


@pytest.mark.parametrize("seed", range(2))
def test_it_never_slows_and_no_wall_rises_near_the_head(seed):
    run = snake_run(seed)
    paces = []
    game = run.game
    while game.stage < 4 and not run.over:
        before = set(game.walls)
        stage = game.stage
        step(run, way_to_food(game))
        paces.append(game.step_ms)
        assert all(manhattan(cell, game.snake.head) >= 5 for cell in game.walls - before)
        assert game.stage == stage or not game.blocks
    assert game.stage > 2
    assert paces == sorted(paces, reverse=True)
    assert paces[-1] < paces[0]


def test_later_bites_leave_longer_trails():
    def trail(stage):
        run = snake_run(wrap=True)
        run.game.stage = stage
        run.game.food = beside(run.game.snake.head, "right")
        run.game.next_food = 0, 0
        return len([step(run, "right") for _count in range(9)][-1].blocks)

    assert [trail(stage) for stage in (1, 2, 4, 10)] == [1, 2, 3, 6]


def test_shortest_ways_build_the_multiplier_and_dawdling_ends_it():
    run = snake_run(wrap=True)
    worths = [feed(run, foods).game.bite.worth for foods in (1, 2, 3)]
    assert worths == [20, 40, 60]
    assert run.game.multiplier == 4
    run.game.food = None
    run.game.trail = 0
    run.game.blocks.clear()
    for _count in range(run.game.steps_left + 1):
        step(run)
    assert run.game.multiplier == 1
    assert run.game.worth == 19


def test_a_golden_fruit_comes_in_each_stage_and_does_not_wait():
    run = snake_run(wrap=True)
    while not run.game.bonus:
        step(run, way_to_food(run.game))
    bonus = run.game.bonus
    assert bonus.until - run.now < 6000
    while run.now < bonus.until:
        step(run, way_to_food(run.game))
    assert run.game.bonus is None
    assert not run.over


def test_a_golden_fruit_is_worth_three_foods():
    run = snake_run()
    run.game.bonus = rules.Bonus(beside(run.game.snake.head, "right"), 0, 9999)
    assert step(run, "right").score == 3 * rules.FULL_WORTH


def test_a_level_keeps_its_walls():
    game = feed(snake_run(level="castle", length=3), 11).game
    assert game.stage == 2
    assert game.walls == set()
    assert game.rising == set()


def test_a_first_arrow_that_would_crash_is_refused(play):
    app = play("snake", "--level", "castle").press("up").advance(2000)
    assert "That way is blocked" in app.screen
    assert not app.simulation.begun
    assert not snake_run(level="castle").act("up")


def test_a_greedy_player_dies_in_the_end():
    run = late.play(snake.SPEC, {}, 1, snake_stages.Greedy, limit_ms=600_000)
    assert run.over
    assert run.game.stage > 1


@pytest.mark.parametrize(("size", "walled"), [("16x12", True), ("15x12", False), ("16x11", False)])
def test_a_small_field_stays_open(size, walled):
    game = feed(snake_run(size=size, length=2), 10).game
    assert game.stage == 2
    assert bool(game.rising) == walled


def test_the_top_pace_is_two_and_a_half_times_the_first():
    game = snake_run().game
    first = game.step_ms
    game.stage = 99
    assert first / game.step_ms == 2.5
