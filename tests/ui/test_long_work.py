"""Long work never freezes the screen, and Esc stops it."""

import pytest

from harness.helpers import solve
from termgames.engine import work
from termgames.engine.work import Task
from termgames.games.mastermind import coach as lessons
from termgames.games.mastermind import rules as clues
from termgames.games.snake import puzzle_search as search

PUZZLE = "d = 22\nstart\n########\n#  @   #\n#+ #  o#\n#o     #\n########\nend"


@pytest.fixture
def slow(monkeypatch, play):
    """Start the app where every slice is one step of work, and nothing has been worked out yet."""
    monkeypatch.setattr(work, "SLICE_SECONDS", 0)

    def start(*argv):
        app = play(*argv)
        for remembered in lessons.review, clues.make_puzzle, search.solve:
            remembered.forget()
        lessons._optimal.cache_clear()
        app.waits_for_work = False
        return app

    return start


def when_done(app):
    app.waits_for_work = True
    return app.draw()


def test_a_puzzle_of_ones_own_shows_progress_as_it_resumes_and_esc_stops_that(slow, play, tmp_path):
    (path := tmp_path / "own.nsnake").write_text(PUZZLE)
    play("snake", "--mode", "puzzle", "--level", str(path)).press("right", "q")
    search.solve.forget()
    app = slow().choose("Continue")
    search.solve.forget()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "POSITIONS_AT_ONCE", 1)
        assert "Loading" in app.press("enter").screen
        assert "Loading" not in app.press("esc").screen
        assert app.deadline is None
        assert "Moves 1" in when_done(app.press("enter")).words


def test_a_hint_shows_progress_and_counts_only_once_it_is_given(slow):
    app = slow("mastermind").press(*"1234", "enter", "t")
    assert "Thinking" in app.screen
    assert not app.game.assisted
    assert not app.press("esc").game.assisted
    assert "Hint. From answer 1" in when_done(app.press("t")).words
    assert app.game.assisted


def test_a_puzzle_that_takes_long_to_make_opens_on_the_first_seed(slow):
    app = slow().select("Mastermind").press("right").choose("Puzzle")
    assert "Thinking" in app.screen
    assert when_done(app).simulation.seed == 1


def test_a_large_board_shows_progress_as_it_opens_and_esc_stops_that(slow):
    app = slow()
    app.session.settings.set("snake.size", "100x100")
    assert "Thinking" in app.press("enter").screen
    assert "Play together" in app.press("esc").screen
    assert when_done(app.advance(1000).press("enter")).game.field.floor_size == 10_000


def test_the_computer_thinks_while_keys_still_work(slow):
    app = slow("mastermind", "--computer", "--strategy", "optimal").press("1", "1", "enter")
    assert "Thinking" in app.words
    assert "Paused" in app.press("esc").screen
    assert "answer my guess" in when_done(app.press("esc")).words


def test_a_result_comes_at_once_and_the_coach_after_it(slow):
    app = solve(slow("mastermind"), misses=2)
    assert "Solved" in app.screen
    assert "Skill" not in app.screen
    assert "Skill" in when_done(app).screen
    assert len(app.session.statistics.skills("mastermind", 9)) == 1


def test_a_duels_clock_runs_while_the_rival_thinks(slow):
    app = slow("mastermind", "--skill", "hard").press("enter").advance(3000)
    for guess in "1234", "2345":
        app.press(*guess, "enter").advance(1000)
    assert app.app.scheduler.background
    assert when_done(app).advance(1000).game.row == 2


def test_an_error_in_work_reaches_whoever_asks_for_the_result():
    task = Task(1 // number for number in (1, 0))
    for _again in range(2):
        with pytest.raises(ZeroDivisionError):
            work.finish(task.waiting())


def test_a_long_command_shows_progress_on_a_terminal_and_none_on_a_pipe(spawn, piped, tmp_path):
    room = "\n".join(["#" * 14, "#  @" + " " * 9 + "#", *["#o" + " " * 10 + "o#"] * 6, "#" * 14])
    (path := tmp_path / "large.nsnake").write_text(f"d = 22\nstart\n{room}\nend")
    spawn("snake", "solve", str(path)).wait_for("%").send("\x03").wait_exit()
    argv = "mastermind", "solve", "--all", "--repeats", "--strategy", "optimal"
    assert spawn(*argv).wait_for("%").send("\x03").wait_exit() == 130
    assert piped("mastermind", "solve", "--all", "--repeats").stderr == ""
