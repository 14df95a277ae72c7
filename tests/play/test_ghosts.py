import pytest

from harness.helpers import feed


def test_a_ghost_keeps_in_step_whenever_the_race_begins(play):
    app = play("snake", "--seed", "3")
    first = feed(app.simulation, 2).game.score
    app.session.settings.set("tips", [tip.name for tip in app.top._scene.view.tips])
    app.press("n").advance(60_000).press("g").advance(5000)
    assert "level with the ghost" in app.screen
    run = app.simulation
    ghost = app.top.round.ghost.playback.simulation
    feed(run, 2)
    assert app.press("n").game.snake == ghost.game.snake
    assert run.game.score == first
    feed(run, 3)
    assert f"{run.game.score - first} ahead" in app.press("n").screen


@pytest.mark.parametrize("argv", ["snake", "berg", "berg --mode tour"])
def test_a_replay_offers_a_race_that_is_resumed_with_its_ghost_and_never_ranked(play, scores, argv):
    seed = play(*argv.split()).press("enter", "enter", "up").advance(300_000).simulation.seed
    play("replay").press("g", "enter", "enter", "down").advance(300).press("q")
    app = play("resume")
    assert app.simulation.seed == seed
    assert "with the ghost" in app.screen
    assert "Not ranked" in app.press("p").advance(300_000).words
    assert sorted(row["ranked"] for row in scores()) == [False, True]
