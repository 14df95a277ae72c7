from harness.helpers import new_run
from harness.players import berg_tour, late
from termgames.games import berg
from termgames.games.berg import tour as rules
from termgames.games.berg.race import SPRINT_PACES, STEP_MS, Race
from termgames.games.berg.terrain import Terrain


def touring(*coins):
    """On a straight track, with coins that many cells ahead and the enemies far away."""
    run = new_run(berg.SPEC, mode="tour")
    heat = run.game.race
    terrain = Terrain(["@" + "." * 150 + "X&"])
    Race.__init__(heat, terrain, [(x, 0) for x in coins], heat.pace, glides=True)
    heat.star = -1, 0  # out of reach
    assert run.act("start")
    assert run.act("start")
    assert run.act("right")
    return run, heat


def test_heats_go_from_gentler_than_easy_to_beyond_hard_with_ever_more_coins():
    assert all(map(int.__gt__, rules.pace_of(rules.FIRST_LEVEL), SPRINT_PACES["easy"]))
    assert all(
        map(int.__lt__, rules.pace_of(rules.FIRST_LEVEL + 8 * rules.RISE), SPRINT_PACES["hard"])
    )
    assert [rules.coins_in(heat) for heat in (1, 2, 3)] == [11, 13, 15]


def test_blue_coins_are_worth_five_red_and_build_a_chain_that_dawdling_ends():
    run, _heat = touring(2, 5, 6, 9, 30, 60, 62, 80, 90)
    scores = []
    for cell in 2, 5, 9, 30:
        run.advance((cell - 1) * STEP_MS)
        scores.append(run.game.score)
    assert scores == [2, 22, 30, 32]


def test_a_won_heat_goes_on_until_it_is_left_and_the_next_has_a_new_map():
    run, heat = touring(1, 3, 60)
    run.advance(1000)
    assert heat.leader == "berg"
    assert heat.outcome is None
    assert run.act("start")
    run.advance(2000)
    assert run.game.race.number == 2
    assert run.game.lives == 3
    assert run.game.race.terrain.width == 20


def test_a_lost_heat_ends_at_once_and_costs_a_life():
    run, heat = touring(100, 149, 150)
    heat.bill.due = 10**6
    while not heat.outcome:
        run.advance(run.wake_at)
    assert heat.outcome == "loss"
    assert len(heat.coins) == 1
    assert run.game.lives == 2


def test_the_star_freezes_both_enemies_for_a_moment_and_triples_coins():
    run, heat = touring(6, 70, 80)
    heat.star = 2, 0
    run.advance(STEP_MS + rules.FREEZE_MS - 1)
    assert heat.bill.cell == (151, 0)
    assert heat.bob.cell == (152, 0)
    run.advance(STEP_MS + rules.FREEZE_MS)
    assert heat.bill.cell == (150, 0)
    assert heat.bob.cell == (151, 0)
    assert run.game.score == 3 * rules.RED_WORTH


def test_standing_still_loses_three_lives(play):
    app = play("berg", "--mode", "tour")
    assert "Heat 1 Lives ♥♥♥" in app.words
    assert "Game over" in app.press("enter").advance(200_000).words
    assert app.game.lives == 0


def test_a_greedy_player_wins_heats_and_loses_in_the_end():
    run = late.play(berg.SPEC, {"mode": "tour"}, 1, berg_tour.Greedy, limit_ms=900_000)
    assert run.over
    assert run.game.heats_won > 2


def test_a_heats_par_keeps_the_enemies_slow_under_the_new_rules_only():
    def rise(version, points):
        run = new_run(berg.SPEC, rules=version, mode="tour")
        run.game.race.score = run.game.race.par + points
        run.game.race.outcome = "win"
        run.game.wake(0)
        return run.game.race.level - rules.FIRST_LEVEL

    assert [rise(2, 0), rise(2, -1), rise(1, 0), rise(1, -1)] == [4, 22, 10, 10]


def test_the_menu_leads_to_the_course_and_then_to_the_tour(play, monkeypatch):
    def mode():
        return play().choose("Corre Berg").simulation.mode.name

    assert mode() == "course"
    assert play("berg").simulation.mode.name == "race"
    monkeypatch.setattr(
        "termgames.play.progress.stars", lambda session, spec: [1] * len(spec.course)
    )
    assert mode() == "tour"
    play().select("Corre Berg").press("right").choose("Race")
    assert mode() == "race"
