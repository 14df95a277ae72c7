"""A key counts from the frame that the player was looking at."""

import random
from functools import partial

import pytest

from harness import far
from harness.helpers import new_run, snake_run, way_to_food
from harness.players import far_rivals
from termgames.engine.playback import Playback
from termgames.engine.timeline import MAX_BUDGET_MS, MAX_REACH_MS, Timeline, reach_for
from termgames.games import GAMES, berg, snake
from termgames.rooms.shared.sender import RoundSender

START_MS = 1000  # The clock counts no more than this before the first key.


def far_app(play, argv, round_trip, jitter, seed):
    dice = random.Random(seed)

    def delay():
        return (round_trip + dice.randint(-jitter, jitter)) // 2

    return play(*argv, "--seed", str(seed), terminal=partial(far.FarTerminal, delay=delay))


def steer_by_plan(app, plan, until_ms, **settings):
    """The plan has the keys to press at each game time. The first of them starts the round."""
    plan = dict(plan)
    far.play(app, lambda moment: (), 2000)
    app.terminal.send(*plan.pop(START_MS))

    def keys_for(moment):
        due = [ms for ms in plan if moment and moment[0] <= ms < moment[1]]
        return [(ms - moment[0], key) for ms in due for key in plan.pop(ms)]

    return far.play(app, keys_for, 2000 + until_ms, **settings)


def plan_of(record):
    plan = {}
    for entry in record.actions():
        plan.setdefault(entry.ms, []).append(entry.text)
    return plan


def greedy_snake(seed, steps, **choices):
    """It turns at the last moment, also before walls, and then runs into something."""
    run = snake_run(seed, **choices)
    run.advance(START_MS)
    for _step in range(steps):
        if not run.over:
            run.act(way_to_food(run.game))
            run.advance(run.wake_at + run.game.step_ms // 2)
    run.advance(run.now + 20_000)
    return run


@pytest.mark.parametrize("seed", range(12))
def test_any_link_gives_the_record_of_no_link_and_shows_no_death_that_is_taken_back(play, seed):
    dice = random.Random(seed)
    mode = dice.choice(["fixed", "classic"])
    speed = dice.choice([5, 9])
    near = greedy_snake(seed, 90, mode=mode, speed=speed)
    argv = "snake", "--mode", mode, "--speed", str(speed)
    jitter = dice.randint(1, 30) if seed % 2 else 0
    app = far_app(play, argv, dice.choice([40, 100, 200]), jitter, seed)

    def no_false_death():
        assert not app.game.outcome or app.simulation.now == near.now

    steer_by_plan(app, plan_of(near.record()), near.now + 2000, on_frame=no_false_death)
    record = app.simulation.record()
    expected = near.record()
    assert record._replace(log="") == expected._replace(log="")
    for entry, on_time in zip(record.actions(), expected.actions(), strict=True):
        assert entry.text == on_time.text
        assert abs(entry.ms - on_time.ms) <= jitter
    assert Playback(app.simulation.record(), app.session.games).flaw() == ""


@pytest.mark.parametrize("speed", [5, 9])
def test_double_turns_at_a_frame_give_the_very_same_record_whatever_the_jitter(play, speed):
    near = snake_run(mode="classic", length=3, speed=speed)
    near.advance(START_MS)
    for keys in [["right"], *[["down", "left"], ["up", "right"]] * 10]:
        for key in keys:
            near.act(key)
        for _step in range(5):
            near.advance(near.wake_at)
    near.advance(near.now + 20_000)
    argv = "snake", "--mode", "classic", "--length", "3", "--speed", str(speed)
    app = far_app(play, argv, 200, 30, 1)
    steer_by_plan(app, plan_of(near.record()), near.now + 2000)
    assert app.simulation.record() == near.record()


@pytest.mark.parametrize("mode", ["race", "tour", "versus"])
@pytest.mark.parametrize("seed", range(3))
def test_corre_berg_takes_late_keys_as_if_they_were_on_time(mode, seed):
    dice = random.Random(seed)
    choices = {"players": 2, "rivals": 0} if mode == "versus" else {}
    near = new_run(berg.SPEC, seed, mode=mode, **choices)
    timeline = Timeline(new_run(berg.SPEC, seed, mode=mode, **choices))
    timeline.reach = reach_for(230)
    fates = []
    for side in near, timeline:
        side.act("start")
    for ms in range(3000, 30_000, 300):
        key = dice.choice(["left", "right", "up", "down"])
        near.advance(ms)
        near.act(key)
        arrives = ms + dice.randint(170, 230)
        while timeline.now < arrives and not timeline.final.over:
            timeline.elapse(min(20, arrives - timeline.now))
            fates.append(timeline.shown.game.fate == timeline.final.game.fate)
        timeline.act(key, 0, ms)
    while timeline.final.now < near.now and not timeline.final.over:
        timeline.elapse(1)
    assert timeline.final.record() == near.record()
    assert all(fates)


def test_a_steady_300_ms_link_is_shown_and_is_no_stall(play):
    app = far_app(play, ["snake", "--wrap"], 300, 0, 1)
    link = app.terminal.link

    def no_stall():
        assert not (link.review(app.terminal.time, live=True))
        assert not (link.behind)

    steer_by_plan(app, {START_MS: ["right"]}, 3000, on_frame=no_stall)
    assert "Link 300 ms" in app.words


def test_a_pause_saves_what_was_shown_and_the_round_resumes(play):
    app = steer_by_plan(far_app(play, ["snake"], 200, 0, 1), {START_MS: ["up"]}, 1550)
    assert app.game.snake.y == 0
    assert app.game.outcome is None
    app.press("p", "q")
    assert play("resume").game.snake.y == 0


def test_a_local_terminal_keeps_one_simulation_and_is_told_of_no_link(play):
    app = steer_by_plan(far_app(play, ["snake"], 0, 0, 1), {START_MS: ["right"]}, 1000)
    assert app.simulation is app.top.round.simulation
    assert "Link" not in app.screen


def test_a_key_reaches_back_only_so_far_and_only_so_often():
    timeline = Timeline(snake_run(mode="classic", wrap=True, size="200x200", length=1))
    timeline.reach = reach_for(5000)
    gone_back = []
    timeline.act("right")
    for turn in range(200):
        timeline.elapse(140)
        timeline.act(["down", "right"][turn % 2], 0, 0)
        gone_back.append(timeline.now - int(timeline.feed.splitlines()[-1].split()[0]))
    assert max(gone_back[10:40]) == MAX_REACH_MS
    assert gone_back[-1] <= 140
    assert timeline._debts[0] - timeline.now <= MAX_BUDGET_MS


@pytest.mark.parametrize("spec", [snake.SPEC, berg.SPEC], ids=lambda spec: spec.name)
def test_a_player_who_follows_the_feed_sees_the_same_and_a_match_never_stands_still(spec):
    choices = {**spec.choice_of(spec.versus), "rivals": 2}
    host, guest = (Timeline(new_run(spec, 3, **choices)) for _side in range(2))
    host.final.seat_rival(1), host.final.seat_rival(2)
    host.reach = reach_for(200)
    dice = random.Random(1)
    sent = 0
    host.act("start")
    while not host.final.over and host.now < 40_000:
        host.elapse(host.wake_at - host.now)
        if dice.random() < 0.2:
            host.act(dice.choice(["left", "right", "up", "down"]), 0, host.now - 200)
        record = host.final.record()._replace(log=host.feed[sent:])
        guest.follow(list(record.actions()), host.now, host.final.now)
        sent = len(host.feed)
        assert guest.final.record() == host.final.record()
        assert host.final.over or guest.shown.now == host.shown.now == host.now
        assert guest.shown.game.fate == guest.final.game.fate
    assert host.final.game.falls or host.final.game.heats_ended
    assert Playback(host.final.record(), {each.name: each for each in GAMES}).flaw() == ""


def test_a_far_player_wins_heats_as_a_near_one_does():
    runs = [far_rivals.play(snake.SPEC, (0, 150), seed, until_ms=60_000) for seed in range(8)]
    near, far_away = (sum(run.game.wins[seat] for run in runs) for seat in (0, 1))
    assert 0.3 <= far_away / (near + far_away) <= 0.7


def test_a_far_player_learns_of_a_near_ones_key_as_late_as_the_other_way_round():
    timeline = Timeline(new_run(snake.SPEC, mode="versus", players=2, rivals=0))
    timeline.reach = 190
    near, far = (RoundSender(far_rivals.Terminal(snake.SPEC), timeline, seat) for seat in (0, 1))
    timeline.act("start")
    while timeline.now < 3500:
        timeline.elapse(50)
    timeline.act("up", 0)
    known = []
    for _moment in range(4):
        near.update(0), far.update(150)
        known.append([feed.connection.round.shown.game.snakes[0] for feed in (near, far)])
        known[-1] = [each.heading == "up" or bool(each.turns) for each in known[-1]]
        timeline.elapse(50)
    assert known == [[True, False]] * 3 + [[True, True]]
