import re

from harness.helpers import copy_first_round, solve
from termgames.play.stored import load


def test_tables_are_per_settings_and_a_new_best_is_celebrated(play, cli):
    def puzzle(*flags, misses):
        return solve(play("mastermind", "--puzzle", *flags), misses)

    assert "New best!" in puzzle(misses=2).screen
    assert "Your best 8000" in puzzle(misses=3).words
    assert "New best!" in puzzle(misses=1).screen
    assert "New best!" in puzzle("--pegs", "3", misses=5).screen
    assert "best 9000" in play().select("Mastermind").press("right").screen
    standard, pegs, _ = cli("scores", "mastermind")[1].split("\n\n")
    assert "Pegs 3" in pegs
    assert [line.split()[2] for line in standard.splitlines()[1:4]] == ["9000", "8000", "7000"]


def test_masterminds_table_ranks_ten_games_in_a_row(play, cli, scores):
    for misses in 1, 2, 3:
        app = solve(play("mastermind"), misses)
    assert "Total of 3 240" in app.words
    assert "7 more games" in app.words
    solve(play("mastermind").press("t"))  # Neither a hint nor a discard drops a bad game.
    play("mastermind").press(*"1234", "enter", "q")
    play().choose("Continue").press("d").choose("Yes")
    best = ["New best!" in solve(play("mastermind"), misses=3).screen for _game in range(6)]
    assert best == [False] * 4 + [True, False]
    rows = cli("scores", "mastermind")[1].splitlines()[1:3]
    assert [(row.split()[2], row.split()[-2]) for row in rows] == [("590", "10"), ("70", "1")]
    assert "590 in 10 games" in play().choose("Scores").press("tab").text
    assert max(row["score"] for row in scores() if row["ranked"]) == 90


def test_statistics_count_streaks_and_guesses(play):
    for misses in 1, 1, 2, 10, 1:
        app = play("mastermind")
        solve(app, misses) if misses < 10 else app.press(*"1234", "enter", "r").choose("Yes")
    assert app.session.statistics.totals("mastermind") == (5, 4, 1, 3)
    assert app.session.statistics.histogram("mastermind") == {2: 3, 3: 1}
    assert re.search(" 2 ■+ 3 3 ■+·+ 1", app.press("t").words)


def test_continue_lists_newest_first_and_discards_after_asking(play):
    play("snake").press("up", "q")
    play("berg").press("enter", "q")
    app = play().choose("Continue")
    assert app.screen.index("Corre Berg") < app.screen.index("Snake")
    assert "Discard?" in app.press("d").screen
    assert "Corre Berg" not in app.choose("Yes").screen
    assert "Continue" not in app.press("d").choose("Yes").screen


def test_an_untouched_round_is_not_kept(play):
    assert "Continue" not in play().press("enter", "q").screen


def test_checkpoints_lose_two_seconds_at_most_and_never_a_guess(play):
    app = play("snake", "--wrap").press("right")
    for _ in range(20):
        app.advance(370)
        assert (
            app.simulation.now - load(app.session, app.session.rounds.unfinished()[0]).record.end
            < 2000
        )
    play("mastermind", "--seed", "1").press(*"1234", "enter", *"2345", "enter")
    assert len(play("resume").game.turns) == 2


def test_a_round_resumed_twice_scores_once(play, scores):
    play("mastermind", "--seed", "1").press(*"1234", "enter", "q")
    first = play("resume")
    second = play("resume")
    solve(first)
    assert "another terminal" in solve(second).words
    assert [(row["resumed"], row["assisted"]) for row in scores()] == [(True, False)]
    assert first.session.rounds.unfinished() == []


def test_looking_ahead_in_a_second_terminal_marks_the_score(play, scores):
    play("mastermind", "--seed", "1").press(*"1234", "enter", "q")
    first = play("resume")
    _scout = play("resume").press(*"2345", "enter")
    solve(first)
    assert scores()[0]["assisted"]


def test_a_terminal_left_behind_does_not_undo_progress(play):
    stale = play("mastermind", "--seed", "1").press(*"1234", "enter")
    play("resume").advance(900).press(*"2345", "enter", "q")
    stale.advance(5000).press("x").advance(5000).press("q")
    assert len(play("resume").game.turns) == 2


def test_a_saved_round_outlives_its_level_file(play, tmp_path):
    path = tmp_path / "gone.nsnake"
    path.write_text("start\n" + "#" * 20 + "\n#@\n" + "#" * 20 + "\nend")
    play("snake", "--level", str(path)).press("right", "q")
    path.unlink()
    assert play("resume").game.field.width == 18


def test_a_long_history_adds_no_work_to_the_menu_and_scores(play):
    def work():
        app = play()
        steps = []
        app.session.database.connect().set_progress_handler(lambda: steps.append(1), 10)
        app.select("Mastermind").choose("Scores").press("tab", "esc").choose("Replays").press("esc")
        return len(steps)

    database = solve(play("mastermind")).session.database
    copy_first_round(database, 300)
    little = work()
    copy_first_round(database, 20_000)
    assert work() < 1.2 * little
