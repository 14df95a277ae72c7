"""The editor, with keys and the mouse."""

import random
import sqlite3
from contextlib import closing

import pytest

from harness.helpers import ROOT
from termgames.arcade.visit import Visit, VisitLimits
from termgames.sharing import codes
from termgames.store import database
from termgames.terminal.events import Click, Paste, Stop
from tests.ui.test_sizes import LOOKS, at_every_size


@pytest.fixture
def edit(play, tmp_path):
    def start(name, *flags, text=None, **settings):
        if text is not None:
            (tmp_path / name).write_text(text, encoding="utf-8")
        return play("edit", str(tmp_path / name), *flags, **settings)

    return start


def rows(app):
    return list(app.top._document.sketch.rows)


def test_a_puzzle_is_walked_judged_played_and_saved(edit, tmp_path, cli):
    app = edit("mine.nsnake", "--puzzle").press(
        "down", "w", "right", "right", "right", "left", "down", "enter"
    )
    assert "Snake's length 4" in app.words
    assert "no fruit" in app.advance(200).words
    app.press("down", "down", "o")
    assert "Checking" in app.words
    assert "Par 2" in app.advance(200).words
    assert " 1" in app.press("s").screen.splitlines()[10] + app.screen.splitlines()[11]
    assert "Solved" in app.press("tab", "down", "down").screen
    assert "Par 2" in app.press("tab").words
    app.press("left", "up", "#", "b", "right", "right", "down", "down", "enter")
    assert "No solution" in app.advance(200).words
    app.press("u", "u", "ctrl-s")
    assert cli("snake", "solve", tmp_path / "mine.nsnake")[1] == "par 2: 44\n"
    assert "Snake puzzle" in edit("mine.nsnake").screen


def test_the_tools_and_unlimited_undo(edit):
    app = edit("a.berg", text="@....\n.....\n..X&.\n")
    start = rows(app)
    app.press("right", "~", "l", "down", "down", "enter")
    assert rows(app) == ["@~...", ".~...", ".~X&."]
    assert rows(app.press("m")) == ["@~.~.", ".~.~.", ".~X&."]
    assert rows(app.press("left", "]", "f")) == ["@~.~.", ":~.~.", ":~X&."]
    assert rows(app.press("v")) == ["@~.~.", ":~.~.", ".~X&."]
    assert rows(app.press("r", *"4x4", "enter")) == ["@~.~", ":~.~", ".~X&", "...."]
    assert "cut off" in app.advance(999).press("r", *"2x2", "enter").text
    done = rows(app.press("esc", *"o." * 300))
    assert rows(app.press(*"u" * 700)) == start
    assert rows(app.press(*"y" * 700)) == done


def test_the_mouse_picks_a_brush_and_paints(edit):
    app = edit("a.berg").click("water").click("òó")
    assert rows(app)[2][2] == "X"
    assert rows(app.press("right").click("[]"))[2][3] == "~"


def test_it_shows_sealed_rooms_lost_coins_and_first_routes(edit):
    level = edit("a.nsnake", text="########\n#@ # # #\n########\n").advance(200)
    assert "2 sealed rooms" in level.words
    lost = edit("a.berg", text="@.#o\nX&##\n").advance(200)
    assert "1 coin cannot be reached" in lost.words
    assert (
        "•"
        in edit("meadow.berg", text=(ROOT / "termgames/games/berg/maps/meadow.berg").read_text())
        .advance(200)
        .screen
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.nsnake", "; one\nauthor=two\nstart\n#####\n; three\n# @ # ; four\n#####\nend\nfive\n"),
        ("a.berg", "; one\ntwo\n@..#o ; three\n; four\nX.&##\n; five\n"),
    ],
)
def test_comments_are_kept_and_unfinished_work_opens_again(edit, tmp_path, name, text):
    app = edit(name, text=text).press("right", "right", "#", "n", *"Mine", "enter", "ctrl-s")
    saved = (tmp_path / name).read_text()
    assert [saved.count(word) for word in ("one", "two", "three", "four", "five")] == [1] * 5
    assert edit(name).top._document.sketch == app.top._document.sketch


def test_leaving_asks_and_a_kill_loses_nothing(edit, tmp_path):
    drawn = rows(edit("a.nsnake").press("#"))
    app = edit("a.nsnake")
    assert "unsaved work" in app.text
    assert "unsaved changes" in app.press("enter", "q").text
    assert not app.choose("Save and leave").running
    assert rows(edit("a.nsnake")) == drawn
    assert [path.name for path in tmp_path.glob("a.*")] == ["a.nsnake"]


def test_a_file_that_cannot_be_read_is_never_overwritten(edit, tmp_path, cli):
    app = edit("a.berg").press("#")
    (tmp_path / "a.berg").write_text("my diary")
    assert "a-2.berg" in app.press("ctrl-s").text.replace(" ", "")
    status, _output, errors = cli("edit", tmp_path / "a.berg")
    assert status == 2
    assert errors.count("\n") == 1
    assert (tmp_path / "a.berg").read_text() == "my diary"


def test_make_copies_a_built_in_level_and_lists_it(play):
    app = (
        play()
        .choose("Make")
        .choose("Copy: Corre Berg map")
        .choose("Meadow")
        .press("#", "ctrl-s", "q")
    )
    assert "Corre Berg map" in app.choose("meadow.berg").screen


def test_a_visitor_makes_and_shares_without_a_file(play, home):
    app = play(venue=Visit([], VisitLimits())).choose("Make").choose("New: Snake level")
    app.press("#", "ctrl-s", "c", "enter")
    assert codes.decode(app.screen).level["rows"][1].startswith("## ")
    assert list(home.glob("levels/*")) == []


@LOOKS
@pytest.mark.parametrize("argv", ["a.nsnake", "a.nsnake --puzzle", "a.berg"])
def test_it_fits_every_window(edit, argv, language, look):
    app = edit(*argv.split(), "--lang", language, **look).press("down", "down", "o").advance(200)
    assert at_every_size(app.press("s", "l")).__name__ == "EditorScreen"


SMALL = "@....\n.....\n..X&o\n"
THEIRS = "@~~~~\n.....\n..X&o\n"


def maps_in(folder):
    return {path.name: path.read_text() for path in folder.glob("*.berg")}


def test_saving_over_a_file_that_has_changed_keeps_both(edit, tmp_path):
    app = edit("a.berg", text=SMALL).press("down", "#")
    (tmp_path / "a.berg").write_text(THEIRS)
    assert "changed meanwhile" in app.press("ctrl-s").text
    app.press("right", "#", "ctrl-s")
    assert maps_in(tmp_path) == {"a.berg": THEIRS, "a-2.berg": "@....\n##...\n..X&o\n"}


def test_a_draft_that_is_older_than_its_file_becomes_a_copy(edit, tmp_path):
    edit("a.berg", text=SMALL).press("down", "#", Stop.HANGUP)
    app = edit("a.berg", text=THEIRS)
    assert "changed meanwhile" in app.text
    assert rows(app) == THEIRS.split()
    assert "changed" not in edit("a.berg").text
    assert maps_in(tmp_path) == {"a.berg": THEIRS, "a-2.berg": "@....\n#....\n..X&o\n"}


def test_a_draft_outlives_a_hang_up_while_the_database_is_locked(edit, home, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT", 0.01)
    app = edit("a.berg", text=SMALL)
    with closing(sqlite3.connect(home / "termgames.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        app.press("down", "#", Stop.HANGUP).session.close()
    assert rows(edit("a.berg").press("enter"))[1] == "#...."


def test_shrinking_says_what_would_go_and_asks(edit):
    app = edit("a.berg", text="@...#\n....o\n..X&o\n").press("r", *"4x3", "enter")
    assert "rock x1, coin x2" in app.text
    assert rows(app.press("enter"))[1] == "....o"
    assert rows(app.press("r", *"4x3", "enter").choose("Yes, shrink"))[1] == "...."


def test_a_drag_draws_the_right_button_erases_and_each_is_one_undo(edit):
    app = edit("a.berg", text=SMALL)
    places = {target(): place for place, target in app.terminal.canvas.hotspots.items()}
    app.press(Click(*places[0, 1]), Click(*places[4, 1], is_drag=True))
    assert rows(app)[1] == "#####"
    app.press(
        Click(*places[1, 1], is_right=True), Click(*places[2, 1], is_right=True, is_drag=True)
    )
    assert [rows(app)[1], rows(app.press("u"))[1], rows(app.press("u"))[1]] == [
        "#..##",
        "#####",
        ".....",
    ]


def test_pasted_rows_are_drawn_and_a_whole_level_takes_over(edit):
    app = edit("a.berg", text=SMALL).press("right", Paste("~~ o#\r\n::\r\n"))
    assert rows(app) == ["@~~.o#", ".::...", "..X&o."]
    assert "none of the brushes" in app.press(Paste("hello")).text
    assert rows(app.press(Paste(THEIRS))) == THEIRS.split()
    assert rows(edit("a.nsnake").press(Paste("####\n#@ #\n####"))) == ["####", "#@ #", "####"]


@pytest.mark.parametrize(("name", "pieces"), [("a.nsnake", "@"), ("a.berg", "@X&")])
def test_what_the_editor_calls_playable_plays(edit, name, pieces):
    dice = random.Random(1)
    played = 0
    for _trial in range(25):
        cells = dice.choices("#  " if pieces == "@" else "#...o", k=9 - len(pieces))
        cells = "".join(dice.sample([*cells, *pieces], 9))
        drawn = [cells[at : at + 3] for at in (0, 3, 6)]
        drawn = ["#####", *(f"#{row}#" for row in drawn), "#####"] if pieces == "@" else drawn
        app = edit(name, text="\n".join(drawn)).advance(200)
        if app.top._verdict.is_good:
            assert not app.press("tab").simulation.over
            app.press("enter", "enter", "down", "right").advance(9000)
            played += 1
    assert played > 5
