import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.helpers import feed, snake_run
from termgames.engine.grid import DIRECTIONS, beside
from termgames.engine.simulation import Simulation
from termgames.games import snake
from termgames.games.snake.field import Field, Snake, decimal, digit_count

directions = st.sampled_from(list(DIRECTIONS))


def steps(run, *turns, count=1):
    for turn in turns:
        run.act(turn)
    for _ in range(count):
        run.advance(run.wake_at)
    return run.game


def on_level(*rows, **choices):
    options = {**snake_run().options, "level": {"name": "", "rows": list(rows)}, **choices}
    return Simulation(snake.SPEC, snake.SPEC.typed(options), 1)


@given(st.integers(1, 30), st.lists(st.tuples(directions, st.booleans())))
def test_the_encoded_body_moves_like_a_list(length, moves):
    encoded = Snake.straight((0, 0), length)
    cells = [(-x, 0) for x in range(length)]
    for direction, grow in moves:
        encoded = encoded.moved(direction, grow)
        cells = [beside(cells[0], direction), *(cells if grow else cells[:-1])]
    assert encoded.cells() == cells
    assert encoded.length == len(cells)


def test_digits_lead_from_tail_to_head():
    assert Snake(4, 1, 2322).cells() == [(4, 1), (3, 1), (2, 1), (2, 2), (1, 2)]


@given(st.integers(1, 30_000))
def test_digits_are_counted_and_spelled_beyond_pythons_limit(power):
    assert digit_count(10**power - 1) == power
    assert digit_count(10**power) == power + 1
    assert decimal(10**power + 7) == "1" + "7".zfill(power)


def test_nothing_moves_before_the_first_arrow():
    run = snake_run()
    start = run.game.snake
    run.advance(60_000)
    assert run.game.snake == start
    assert run.wake_at is None


def test_two_quick_turns_are_taken_on_successive_steps():
    run = snake_run()
    steps(run, "right")
    assert steps(run, "up", "left", count=2).snake.d % 1000 == 231


def test_reversing_and_repeating_take_no_place_in_the_queue_and_add_no_step():
    run = snake_run()
    before = steps(run, "right").snake
    for turn in "left", "right", "right", "up", "up", "down":
        run.act(turn)
    assert run.game.snake == before
    assert steps(run, count=2).snake.d % 1000 == 233


@pytest.mark.parametrize(("length", "outcome"), [(4, None), (5, "loss")])
def test_the_head_may_enter_only_the_cell_that_the_tail_leaves(length, outcome):
    run = snake_run(length=length)
    steps(run, "up")
    assert steps(run, "left", "down", count=2).outcome == outcome


def test_a_wall_ends_the_round_unless_it_wraps():
    assert steps(snake_run(), "up", count=10).bump.obstacle == "wall"
    game = steps(snake_run(wrap=True), "up", count=10)
    assert game.outcome is None
    assert game.snake.y == 17
    assert game.body.cells[1][1] == 0


def test_in_version_1_food_scores_and_leaves_a_deadly_block_where_the_tail_was():
    run = snake_run(rules=1, length=3)
    game = run.game
    game.food = beside(game.snake.head, "right")
    tail = game.body.cells[-1]
    steps(run, "right")
    assert game.score == 50
    assert game.blocks == {tail}
    assert game.snake.length == 3
    steps(run, "up", "left", count=4)
    assert steps(run, "down").outcome == "loss"
    assert game.bump.obstacle == "block"


def test_in_version_1_food_loses_worth_down_to_a_floor():
    run = snake_run(rules=1, wrap=True)
    run.game.food = (0, 0)
    assert [steps(run, "right", count=20).worth for _ in range(4)] == [35, 20, 10, 10]


def test_in_version_1_ten_foods_start_a_stage_without_blocks():
    run = feed(snake_run(rules=1), 9)
    assert len(run.game.blocks) == 9
    assert run.game.stage == 1
    feed(run, 10)
    assert run.game.blocks == set()
    assert run.game.stage == 2
    assert run.game.step_ms == 128
    run.game.stage = 50
    assert run.game.step_ms == 70


def test_classic_grows_and_is_won_by_filling_the_board():
    run = snake_run(mode="classic", size="2x2", length=2)
    while not run.over:
        for turn in "up", "left", "down", "right":
            if not run.over:
                steps(run, turn)
    assert run.game.outcome == "win"
    assert run.game.snake.length == 4
    assert run.game.score == 20


def test_fixed_moves_on_a_stage_when_no_cell_is_left_for_food():
    game = steps(snake_run(size="3x1", length=2), "right")
    assert game.stage == 2
    assert game.blocks == set()
    assert game.food == (0, 0)


def test_practice_refuses_crashes_until_no_move_is_legal():
    run = snake_run(mode="practice", size="4x1", length=2)
    start = run.game.snake
    for turn, obstacle in ("left", "body"), ("up", "wall"):
        run.act(turn)
        assert run.game.bump.obstacle == obstacle
        assert run.game.snake == start
        assert not run.over
    assert steps(run, "right", count=2).outcome == "loss"


def test_a_snake_that_does_not_fit_comes_out_of_the_start_cell():
    run = on_level("#########", "#@      #", "#       #", "#########", length=5)
    assert [steps(run, "right").snake.length for _ in range(5)] == [2, 3, 4, 5, 5]


@pytest.mark.parametrize("seed", range(20))
def test_food_is_reachable_and_outside_dead_ends(seed):
    rows = "##########", "#@     # #", "#  ##### #", "##########"
    options = on_level(*rows, length=1).options
    assert Simulation(snake.SPEC, options, seed).game.food in {(1, 0), (0, 1), (1, 1)}


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4))), st.booleans())
def test_dead_ends_match_peeling_one_cell_at_a_time(blocks, wraps):
    arena = Field(5, 5, wraps=wraps)
    floor = {(x, y) for x in range(5) for y in range(5)} - blocks
    left = set(floor)
    while tips := [c for c in left if sum(arena.ahead(c, d) in left for d in DIRECTIONS) <= 1]:
        left.remove(tips[0])
    assert arena.dead_ends(blocks) == floor - left


@given(st.integers(0, 99), st.lists(directions, max_size=80), st.sampled_from(["fixed", "classic"]))
def test_the_cells_at_hand_are_always_those_that_the_integers_spell(seed, turns, mode):
    run = snake_run(seed, size="7x6", length=4, wrap=True, mode=mode)
    for turn in turns:
        run.act(turn)
        run.advance(run.now + 140)
        cells = run.game.field.cells_of(run.game.snake)
        assert list(run.game.body.cells) == cells
        assert run.game.body.occupied == set(cells)
