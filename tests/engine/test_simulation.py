from harness.helpers import snake_run
from termgames.engine.record import MAX_MS


def circling():
    run = snake_run(mode="practice", wrap=True)
    run.act("right")
    return run


def test_late_ticks_do_not_make_the_clock_drift():
    run = circling()
    for _ in range(1000):
        run.elapse(61)
    assert run.wake_at == (61_000 // 140 + 1) * 140


def test_a_hitch_costs_one_step_at_most():
    run = circling()
    x = run.game.snake.x
    run.elapse(5000)
    assert run.game.snake.x == x + 1


def test_a_round_ends_before_it_outgrows_a_replay():
    run = snake_run()
    run.now = MAX_MS - 10
    run.elapse(500)
    assert run.now == MAX_MS
    assert run.game.outcome == "loss"


def test_ignored_actions_stay_out_of_the_log():
    run = circling()
    for _ in range(50):
        run.act("right")
    assert run.log == "0 right\n"
