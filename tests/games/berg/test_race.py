import pytest

from harness.helpers import berg_run, new_run
from harness.players.berg_race import wins
from termgames.games import berg
from termgames.games.berg.race import SPRINT_PACES, STEP_MS

FAR = "." * 60 + "X&"  # keeps the enemies out of a test's way


def track(*rows):
    width = max(map(len, rows)) + len(FAR)
    return [rows[0].ljust(width - len(FAR), ".") + FAR, *(r.ljust(width, "#") for r in rows[1:])]


def after(run, ms, *actions):
    for action in actions:
        run.act(action)
    run.advance(run.now + ms)
    return run.game


@pytest.mark.parametrize("keys", [("start", "up"), ("up",), ("left", "up")])
def test_nothing_moves_until_the_five_second_countdown_ends(keys):
    run = new_run(berg.SPEC)
    places = lambda: [who.cell for who in (run.game.berg, run.game.bill, run.game.bob)]  # noqa: E731
    start = places()
    after(run, 9000)
    after(run, 4999, *keys)
    assert places() == start
    assert not run.game.racing
    after(run, 400)
    assert all(now != then for now, then in zip(places(), start, strict=True))


@pytest.mark.parametrize(("ground", "x"), [(".", 3), ("~", 3), (":", 0), ("#", 0)])
def test_berg_glides_over_grass_and_water_only(ground, x):
    assert after(berg_run(*track(f"@{ground}..#o")), 1000, "right").berg.cell == (x, 0)


def test_space_stops_him_and_keys_never_hurry_him():
    run = berg_run(*track("@........o"))
    for _ in range(10):
        after(run, 10, "right", "stop")
    assert after(run, 1000).berg.cell == (1, 0)


@pytest.mark.parametrize(("door", "end"), [(2, (2, 1)), (3, (3, 1)), (4, (6, 0))])
def test_an_early_turn_is_remembered_for_two_cells(door, end):
    run = berg_run(*track("@......#o", "#" * door + "."))
    assert after(run, 1500, "right", "down").berg.cell == end


def test_step_mode_moves_one_cell_a_press():
    run = berg_run(*track("@........o"), step=True)
    assert after(run, 1000, "right").berg.cell == (1, 0)
    assert after(run, STEP_MS - 1, "right", "right").berg.cell == (2, 0)
    assert after(run, 1000).berg.cell == (3, 0)


def test_enemies_go_round_dear_ground_but_cross_it_at_their_usual_pace():
    assert (1, 1) in berg_run("X#@o&", ".....").game.bill.route
    assert after(
        berg_run("X##.@o" + "." * 30 + "&"), 2 * SPRINT_PACES["normal"].bill_ms
    ).bill.cell == (
        2,
        0,
    )


def test_bob_passes_a_red_coin_for_the_nearer_of_the_closest_pair():
    run = berg_run("&o....o.o......o" + "@" + "." * 50 + "X")
    assert run.game.blue == ((6, 0), (8, 0))
    game = after(run, 6 * SPRINT_PACES["normal"].bob_ms)
    assert game.bob_coins == 1
    assert game.coins == {(1, 0), (8, 0), (15, 0)}


def test_bob_chooses_by_manhattan_distance():
    game = berg_run("&....o@X", "........", "........", "...o....").game
    assert game.bob.route[-1] == (5, 0)


def test_bob_speeds_up_with_his_coins_and_more_with_bergs():
    run = berg_run("@o" + "." * 40 + "o.o.&" + "." * 30 + "X")
    pace = run.game.bob_ms
    assert after(run, 0, "right").bob_ms == pace - 20
    assert after(run, 2 * pace).bob_ms == pace - 30
    run.game.berg_coins = 99
    assert run.game.bob_ms == 60


def test_in_version_1_caught_on_normal_he_is_held_for_good_and_the_count_decides():
    run = berg_run("@ooX" + "." * 30 + "o&", rules=1)
    game = after(run, 3 * STEP_MS, "right")
    assert game.outcome == "win"
    assert game.score == 12
    run = berg_run("@X.oo" + "." * 30 + "&", rules=1)
    game = after(run, 0, "right")
    assert game.caught_for_good
    assert after(run, 3000, "left").berg.cell == (1, 0)
    assert game.outcome == "loss"
    assert game.score == 0


def test_caught_on_easy_he_is_held_three_seconds_and_bill_goes_home():
    run = berg_run(".@.X.o" + "." * 60 + "&", difficulty="easy")
    game = after(run, 2 * SPRINT_PACES["easy"].bill_ms)
    assert game.bill.cell == (3, 0)
    assert after(run, 2999, "left").berg.cell == (1, 0)
    assert after(run, 1).berg.cell == (0, 0)


def test_bill_aims_at_where_berg_is_now():
    run = berg_run("@......#o" + "." * 20 + "X" + "." * 30 + "&")
    assert after(run, 1500, "right").bill.route[-1] == (6, 0)


def test_at_equal_times_bill_moves_before_bob():
    assert after(berg_run("@X.o&", difficulty="hard"), 1000).caught_for_good


def test_equal_counts_draw():
    assert after(berg_run("@o#o&" + "." * 30 + "X"), 2000, "right").outcome == "draw"


@pytest.mark.parametrize("difficulty", SPRINT_PACES)
def test_standing_still_ends_every_round_and_never_wins(difficulty):
    assert wins("random", difficulty, moves=False, seeds=10) == 0


def test_harder_is_harder():
    easy, hard = (wins("meadow", difficulty, seeds=12) for difficulty in ("easy", "hard"))
    assert easy >= 9
    assert hard <= 5


def test_coins_come_from_the_seed():
    one, same, other = (berg_run(seed=seed, coins=7).game.coins for seed in (1, 1, 2))
    assert len(one) == 7
    assert one == same
    assert one != other


def test_a_race_ends_the_moment_that_it_is_certain():
    won = after(berg_run("@oo" + "." * 30 + "o" + "." * 30 + "X&"), STEP_MS, "right")
    caught = after(berg_run("@X.oo" + "." * 30 + "&"), 0, "right")
    assert won.outcome == "win"
    assert won.berg_coins == 3
    assert won.score == 13
    assert caught.outcome == "loss"
    assert caught.bob_coins == 2


@pytest.mark.parametrize("seed", range(5))
def test_a_seed_gives_the_same_race_under_both_rules(seed):
    old, new = (berg_run(seed=seed, map="random", coins=11, rules=version) for version in (1, 2))
    while not new.over:
        assert old.game.coins == new.game.coins
        assert old.game.bob.cell == new.game.bob.cell
        for run in old, new:
            after(run, 100, "up")
