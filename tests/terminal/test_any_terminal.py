"""Terminals that we do not choose, and what they do to us."""

import os
import random
import re
import signal
import subprocess
import sys

import psutil
import pytest

from harness.helpers import DOWN, ENTER, RIGHT, SCRIPT, UP

termios = pytest.importorskip("termios", reason="Windows has no pty")


def head_x(terminal):
    return int(found[1]) if (found := re.search(r"x=(\d+) y", terminal.screen)) else None


def wait_for_a_step(terminal):
    before = head_x(terminal)
    return terminal.wait_until(lambda: head_x(terminal) not in (before, None))


@pytest.fixture
def running(spawn):
    """A round of Snake under way, which never ends by itself.

    Its terminal is silent, so that a busy test machine is not taken for a stalled link.
    """

    def start(**settings):
        terminal = spawn("snake", "--wrap", "--inspect", "--seed", "1", answers=False, **settings)
        return wait_for_a_step(terminal.wait_for("q leave").send(RIGHT))

    return start


def assert_restored(terminal):
    assert termios.tcgetattr(terminal.slave) == terminal.modes_before
    assert not terminal.emulator.cursor.hidden
    for mode in 1000, 1004, 1006, 1049, 2004:
        assert re.findall(rb"\?%d([hl])" % mode, terminal.output)[-1:] != [b"h"]
    assert b"Traceback" not in terminal.output


@pytest.mark.parametrize("term", ["no-such-terminal", "xterm-ghostty", "", None])
def test_an_unknown_terminal_plays(running, term):
    assert running(env={"TERM": term}).send("q").wait_exit() == 0


@pytest.mark.parametrize("term", ["linux", "screen", "tmux-256color", "putty", "vt100"])
def test_people_and_coins_stay_distinct(spawn, term):
    terminal = spawn("berg", env={"TERM": term}).wait_for("q leave")
    looks = set()
    for label in "You  ", "Bill chases", "Bob collects", "Take these", "Bob's next":
        y, row = next((y, r) for y, r in enumerate(terminal.screen.split("\n")) if f" {label}" in r)
        cell = terminal.emulator.buffer[y][row.index(f" {label}") - 2]
        looks.add((cell.data, (cell.fg, cell.bg)))
    assert len(looks) == 5
    assert len({colors for _, colors in looks}) == (1 if term == "vt100" else 5)
    assert terminal.send(ENTER).wait_for("Starting in").send("q").wait_exit() == 0


def test_a_dumb_terminal_gets_one_line(spawn):
    terminal = spawn(env={"TERM": "dumb"})
    assert terminal.wait_exit() == 1
    assert re.fullmatch(rb"termgames: .*ssh -t.*--plain\r\n", terminal.output)


@pytest.mark.parametrize(
    ("env", "ascii"),
    [
        ({"LC_ALL": "C"}, True),
        ({"LANG": "pt_BR.ISO-8859-1"}, True),
        ({"LC_ALL": "de_DE.ISO-8859-1"}, True),
        ({"LC_ALL": "xx_XX.UTF-8"}, False),
        ({"LANG": "xx_XX.UTF-8"}, False),
        ({"LANG": None, "LINES": "5", "COLUMNS": "300"}, False),
    ],
    ids=str,
)
def test_odd_locales_and_stale_sizes_garble_nothing(spawn, env, ascii):
    terminal = spawn("--lang", "pt", env=env).wait_for("q sair")
    assert ("Configuracoes" if ascii else "Configurações") in terminal.screen
    assert terminal.output.isascii() == ascii
    assert terminal.screen.startswith(" termgames")


@pytest.mark.parametrize("how", [{"argv": ["--no-color"]}, {"env": {"NO_COLOR": "1"}}])
def test_no_colour(spawn, how):
    terminal = spawn(*how.get("argv", ()), env=how.get("env", ())).wait_for("q quit")
    assert not re.search(rb"\x1b\[[\d;]*(3[0-8]|4[0-8])(;\d+)*m", terminal.output)


@pytest.mark.parametrize("term", ["xterm-256color", "linux"])
def test_every_form_of_an_arrow_is_one_arrow(spawn, term):
    cursor = "▶" if term == "linux" else "►"
    terminal = spawn(env={"TERM": term}, answers=False).wait_for(f"{cursor} Snake")
    for arrow, row in ("\x1b[B", "Mastermind"), ("\x1bOB", "Corre Berg"), ("\x1bOx", "Mastermind"):
        terminal.send(arrow).wait_for(f"{cursor} {row}")
    terminal.send("\x1b[").watch(0.06).send("A").wait_for(f"{cursor} Snake")
    terminal.send("o").wait_for("Options").send("\x1b").wait_for(f"{cursor} Snake")


def test_a_storm_of_resizes_pauses_and_redraws_whole(running):
    terminal = running()
    whole = terminal.send("p").wait_for("r restart").wait_idle().screen.splitlines()[:2]
    terminal.send("p").wait_gone("Paused")
    dice = random.Random(1)
    for size in [(0, 0), (1, 1), (500, 200)] + [
        (dice.randrange(120), dice.randrange(40)) for _ in range(60)
    ]:
        terminal.resize(*size).pump(0.002)
    terminal.resize(40, 10).wait_for("This one is 40x10").wait_for("40x16")
    terminal.resize(80, 24).wait_for("r restart").wait_for("Paused")
    assert terminal.screen.splitlines()[:2] == whole
    terminal.resize(200, 50).wait_until(lambda: "q leave" in terminal.screen.split("\n")[49])
    assert terminal.send("q").wait_exit() == 0


def test_ctrl_z_gives_the_shell_back_and_fg_finds_it_paused(spawn):
    terminal = spawn(
        command=["bash", "--norc", "-i"], env={"PS1": "ready> ", "HISTFILE": ""}, answers=False
    )
    terminal.wait_for("ready>").send(f"'{SCRIPT}' snake --wrap --inspect\n").wait_for("q leave")
    wait_for_a_step(terminal.send(RIGHT)).send("\x1a").wait_for("Stopped")
    terminal.send("echo $((6 * 7))!\n").wait_for("42!").send("fg\n").wait_for("Paused")
    wait_for_a_step(terminal.send("p")).send("q").wait_for("is saved")


def test_lost_focus_pauses(running):
    running().send("\x1b[O").wait_for("Paused")


def test_a_stalled_link_pauses_and_no_answer_leaks(spawn):
    terminal = spawn("snake", "--wrap", "--seed", "1")
    terminal.wait_until(lambda: b"\x1b[5n" in terminal.output).answers = False
    terminal.send(RIGHT).wait_for("Paused").send("q").watch(0.3)
    terminal.release_answers()
    assert terminal.wait_exit() == 0
    assert terminal.unread_input() == b""
    assert b"[0n" not in terminal.output


def test_a_terminal_that_never_answers_plays_normally(running):
    terminal = running()
    for _ in range(8):
        wait_for_a_step(terminal)
    assert b"Paused" not in terminal.output
    assert len(terminal.withheld) == 1


def test_a_9600_link_plays_and_builds_up_no_backlog(spawn):
    terminal = spawn("berg", "--difficulty", "hard", "--seed", "1").wait_for("q leave")
    # The game times only a terminal that has answered its first status request.
    terminal.wait_until(lambda: b"\x1b[5n" in terminal.output)
    terminal.bytes_per_second = 960
    terminal.send(ENTER + ENTER + "c")
    for key in [UP, DOWN] * 4:  # with the paths on, this makes more than the link can carry
        terminal.send(key).watch(0.5)
    assert len(re.findall("▲|▼".encode(), terminal.output)) >= 8, "Berg has hardly moved"
    before = len(terminal.output)
    terminal.send("\x1b[O").wait_until(lambda: re.search("Paused|Score", terminal.screen))
    assert len(terminal.output) - before < 1600  # It includes blanking the board.


def test_ctrl_s_and_pastes_do_not_freeze_or_act(running):
    terminal = running()
    wait_for_a_step(terminal.send("\x13"))
    terminal.send("\x1b[200~" + "qp\x03r" * 2500 + "\x1b[201~" + "x" * 10_000 + "?")
    assert terminal.wait_for("Help").send("\x03").wait_exit() == 130


def test_keys_still_unread_at_exit_do_not_reach_the_shell(spawn):
    terminal = spawn().wait_for("q quit").wait_idle()
    terminal.process.send_signal(signal.SIGSTOP)
    os.waitpid(terminal.process.pid, os.WUNTRACED)
    os.write(terminal.master, b"q" + b"x" * 6000)  # more than one read takes
    terminal.process.send_signal(signal.SIGCONT)
    assert terminal.wait_exit() == 0
    assert terminal.unread_input() == b""


def test_without_a_name_in_the_environment_the_account_gives_it(spawn):
    nameless = dict.fromkeys(["LOGNAME", "USER", "USERNAME"])
    account = subprocess.check_output(["id", "-un"], text=True).strip()
    assert spawn(env=nameless).wait_for("q quit").screen.split()[1] == account


def test_random_bytes_never_crash(spawn):
    ways_out = b"\x03qQ\r\n" + "йض".encode()[::2]
    noise = random.Random(1).randbytes(10_000).translate(None, ways_out)
    terminal = spawn("berg").wait_for("q leave").send(noise).watch(0.6)
    assert terminal.send("\x03").wait_exit() == 130
    assert_restored(terminal)


@pytest.mark.parametrize(
    ("way_out", "status"), [("q", 0), ("\x03", 130), (signal.SIGINT, 130), (signal.SIGTERM, 143)]
)
def test_every_way_out_saves_and_restores(spawn, play, way_out, status):
    terminal = spawn("mastermind", "--seed", "1").wait_for("q leave").send("t").wait_for("Hint")
    terminal.send(way_out) if isinstance(way_out, str) else terminal.process.send_signal(way_out)
    assert terminal.wait_exit() == status
    assert_restored(terminal)
    assert play("resume").game.assisted


def test_an_internal_error_saves_restores_and_logs(running, play, tmp_path, home):
    (tmp_path / "sitecustomize.py").write_text(
        "from termgames.games.snake.realtime_view import SnakeView\n"
        "SnakeView._toggle_inspector = lambda view: {}['x']\n"
    )
    terminal = running(env={"PYTHONPATH": str(tmp_path)})
    x = head_x(terminal)
    assert terminal.send("i").wait_exit() == 1
    assert_restored(terminal)
    assert str(home / "errors.log").encode() in terminal.output
    assert "KeyError: 'x'" in (home / "errors.log").read_text()
    assert play("resume").game.snake.x >= x


@pytest.mark.parametrize("controlling", [True, False], ids=["SIGHUP", "no SIGHUP"])
def test_a_terminal_that_vanishes_saves_and_exits(running, play, controlling):
    terminal = running(controlling=controlling)
    x = head_x(terminal)
    terminal.hang_up()
    assert terminal.process.wait(timeout=30) == 129
    assert play("resume").game.snake.x >= x


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("argv", [[], ["mastermind"]])
def test_a_waiting_screen_costs_nothing(spawn, argv):
    terminal = spawn(*argv).wait_for("? help")

    def is_quiet():
        def activity():
            with open(f"/proc/{terminal.process.pid}/status") as status:
                return len(terminal.output), re.findall(r"ctxt_switches:\s+(\d+)", status.read())

        return activity() == (terminal.watch(1.1) and activity())

    assert any(is_quiet() for _ in range(5))  # the first may still see it settle


@pytest.mark.parametrize(
    ("env", "glyph"),
    [
        ({"TERM": "vte-256color"}, "▄"),
        ({"LANG": None, "LC_CTYPE": "UTF-8"}, "▄"),
        pytest.param(
            {"LANG": "C", "LC_CTYPE": "C.UTF-8"},
            "▄",
            marks=pytest.mark.skipif(
                sys.version_info >= (3, 15), reason="LANG=C alone looks the same there"
            ),
        ),
        ({"TERM": "linux"}, "│ T │"),
        ({"LANG": "ja_JP.UTF-8"}, "| T |"),
        ({"LANG": "C"}, "| T |"),
    ],
    ids=str,
)
def test_the_character_set_follows_the_terminal_and_the_locale(spawn, env, glyph):
    assert glyph in spawn(env=env).wait_for("q quit").screen


def test_alt_with_a_letter_is_not_esc(running):
    terminal = wait_for_a_step(wait_for_a_step(running().send("\x1bw\x1bf")))
    assert b"Paused" not in terminal.output


def test_the_mouse_is_captured_only_while_something_can_be_clicked(spawn):
    terminal = spawn().wait_for("Quit")
    assert b"?1000h" not in terminal.output
    terminal.send(DOWN + ENTER).wait_for("q leave")
    assert b"?1000h" in terminal.output
    assert b"?1000l" not in terminal.output
    assert b"?1000l" in terminal.send("q").wait_for("Quit").output


def test_the_colour_blind_theme_draws_no_green_peg(spawn, play):
    def has_green():
        return b"48;5;40m" in spawn("mastermind").wait_for("leave").output

    assert has_green()
    play().choose("Settings").choose("Theme")
    assert not has_green()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux counts a process's writes")
def test_a_small_frame_is_sent_in_one_piece(spawn):
    terminal = spawn(answers=False).wait_for("q quit").send(DOWN * 5).wait_for("► Friends")
    count_writes = psutil.Process(terminal.wait_idle().process.pid).io_counters
    before = count_writes().write_count
    terminal.send(DOWN).wait_for("► Make").wait_idle()
    assert count_writes().write_count - before == 1
