"""The driver, with each kind of seat."""

import re
from itertools import pairwise

from harness.helpers import ROOT, new_run, way_to_food
from termgames.engine.bot import Bot
from termgames.engine.driver import Computer, Driver, Keyboard, Seat
from termgames.engine.options import Number, Options
from termgames.games import snake


def test_a_seat_that_the_computer_plays_holds_nothing_back():
    run = new_run(snake.SPEC, mode="versus", players=2, rivals=0)
    driver = Driver(run, [near := Seat(), far := Seat()])
    near.reach = 50
    far.reach = 300
    driver.elapse(1)
    assert driver.timeline.reach == 300
    Computer().sit(driver, 1)
    driver.elapse(1)
    assert driver.timeline.reach == 50


def test_no_bot_is_asked_after_another_has_moved():
    run = new_run(snake.SPEC, mode="versus", players=2, rivals=0, heats=1)
    logs = []

    def turn(state):
        logs.append((state["time"], run.log))
        return state["actions"][-1]

    Driver(run, [Bot(turn, 3), Bot(turn, 3)]).run()
    assert len({log for _time, log in logs}) > 1
    assert logs[0::2] == logs[1::2]


def test_a_bot_that_goes_on_scoring_is_not_stuck(monkeypatch):
    monkeypatch.setattr("termgames.engine.bot.STUCK_TURNS", 60)
    run = new_run(snake.SPEC, mode="classic")
    Driver(run, [Bot(lambda state: way_to_food(run.game) if run.game.eaten < 9 else "")]).run()
    assert run.game.eaten >= 9


def test_an_option_that_a_record_lacks_has_its_original_value():
    class Changed(Options):
        lives = Number("lives", "", "", 1, 1, 9)
        lives.default = 3

    assert Changed({}).lives == 1


def test_only_the_driver_changes_a_timeline():
    changes = r"(timeline|final|shown)\.(act|advance|elapse|follow|settle|seat_rival)\("
    package = ROOT / "termgames"
    outside = [
        path.name
        for path in package.rglob("*.py")
        if path.parent != package / "engine" and re.search(changes, path.read_text("utf-8"))
    ]
    assert outside == []


def test_a_keyboard_that_gives_up_ends_the_match_and_any_other_seat_only_forfeits():
    for seat, is_over in (Keyboard(), True), (Seat(), False):
        driver = Driver(run := new_run(snake.SPEC, mode="versus", rivals=2), [seat])
        driver.act("start")
        driver.give_up(0, "resigned")
        assert run.resigned == is_over
        assert ("!forfeit" in run.log) != is_over


def test_a_bot_that_gives_up_a_round_alone_resigns_it():
    Driver(run := new_run(snake.SPEC), [Seat()]).give_up(0, "resigned")
    assert run.resigned


def test_a_bots_fault_is_on_record_and_its_first_cause_stands():
    driver = Driver(run := new_run(snake.SPEC), [Seat()])
    driver.give_up(0, "timeout")
    driver.give_up(0, "crash")
    assert run.fault == "timeout"
    assert driver.cause(0) == "timeout"


def test_a_round_that_is_over_cannot_be_given_up():
    driver = Driver(run := new_run(snake.SPEC), [Keyboard()])
    driver.act("up")
    while not run.over:
        driver.elapse(100)
    driver.give_up(0, "resigned")
    assert driver.cause(0) == "wall"


def test_a_seat_that_has_given_up_a_match_keeps_its_first_cause():
    driver = Driver(new_run(snake.SPEC, mode="versus", rivals=2), [Seat()])
    driver.act("start")
    driver.give_up(0, "resigned")
    driver.give_up(0, "timeout")
    assert driver.cause(0) == "resigned"


def test_a_pause_waits_for_its_save_and_saves_nothing_twice():
    waited = []
    driver = Driver(new_run(snake.SPEC), [Keyboard()], keep=waited.append)
    driver.act("up")
    driver.elapse(100)
    driver.save()
    driver.save()
    assert waited == [False, True]


def test_a_bots_round_takes_the_same_game_time_as_a_players():
    played = new_run(snake.SPEC)
    played.act("up")
    played.advance(60_000)
    times = []

    def go_up(state):
        times.append(state["time"])
        return "up"

    Driver(run := new_run(snake.SPEC), [Bot(go_up)]).run()
    assert run.now == played.now
    assert len({later - earlier for earlier, later in pairwise(times)}) == 1
