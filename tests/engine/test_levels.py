"""Levels and maps, as people really save them."""

import random
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.helpers import feed, new_run
from termgames.engine.grid import around, find, flood
from termgames.errors import BadInput
from termgames.files import BadLine, Library, data_folder, decode, numbered_lines
from termgames.games import berg, snake
from termgames.games.snake.options import PUZZLE

LEVEL_OPTION = snake.SPEC.options[1]
MAP_OPTION = berg.SPEC.options[2]
LEVEL = 'name = "Pátio"\n; olá\n# note\nstart\n######\n# @  #\n#  # #\n######\nend\n'
MAP = "; Pátio\n@..o\n~:#.\nX..&\n"
ROWS = {
    LEVEL: ["######", "# @  #", "#  # #", "######"],
    MAP: ["@..o", "~:#.", "X..&"],
}
FORMS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t \n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "indented": lambda text: ("  " + text.replace("\n", "\n  ")).encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "capitals": lambda text: (
        text.replace("start", "START").replace("end", "End").replace("name", "Name").encode()
    ),
}


@pytest.fixture
def load(tmp_path):
    def load(option, data):
        path = tmp_path / "board"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return option.load(str(path), Library("", allow_paths=True))

    return load


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_opens_the_same(load, form):
    level = load(LEVEL_OPTION, FORMS[form](LEVEL))
    map = load(MAP_OPTION, FORMS[form](MAP))
    assert level["name"] == "Pátio"
    assert level["rows"] == ROWS[LEVEL]
    assert map["note"] == "Pátio"
    assert map["rows"] == ROWS[MAP]


def test_a_level_gets_its_ring_its_width_and_its_last_start(load):
    rows = load(LEVEL_OPTION, "start\n.....\n.@\n.x#@.\n.....\nend")["rows"]
    assert rows == ["#####", "#   #", "# #@#", "#####"]
    assert load(LEVEL_OPTION, "start\n####\n#  #\n####\nend")["rows"][1] == "#@ #"


@pytest.mark.parametrize(
    ("option", "data", "complaint"),
    [
        (LEVEL_OPTION, "name=x\n", "line 1: no 'start'"),
        (LEVEL_OPTION, "\nstart\n###\n", "line 2: this 'start' has no 'end'"),
        (LEVEL_OPTION, "start\n###\n#.@\n###\nend", "line 3: the start '@' is not inside"),
        (LEVEL_OPTION, "start\n####\n## #\n####\nend", "line 3: there is no '@'"),
        (LEVEL_OPTION, "start\n" + "###\n" * 201 + "end", "line 202: .* 200x200"),
        (LEVEL_OPTION, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "line 1: .* binary"),
        (MAP_OPTION, "", "line 1: the grid is empty"),
        (MAP_OPTION, ";\n.X&o\n", "line 2: the map has no Berg"),
        (MAP_OPTION, "@X&.\n..@o\n", "line 2: a second Berg"),
        (MAP_OPTION, "@X&.\n###:\no...\n", "line 3: Berg cannot reach the coin"),
        (MAP_OPTION, "@X&\n....\n....\n", "line 1: the map is ragged"),
        (MAP_OPTION, "@X&.\n.?..\n", r"line 2: '\?' is not"),
        (MAP_OPTION, "@X&" + "." * 198, "line 1: .* 200x200"),
        (MAP_OPTION, ";" * (2**20 + 1), "limit of 1 MiB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_wrong_file_is_named_with_its_line_and_cause(load, option, data, complaint):
    with pytest.raises(BadInput, match=f"board.*{complaint}"):
        load(option, data)


PIECES = [b"start\n", b"end\n", b"####\n", b"#@ #\n", b"@.X&\n", b"..o.\n", b"~:#.\n", b"\n", b";"]


@pytest.mark.parametrize("option", [LEVEL_OPTION, MAP_OPTION], ids=["level", "map"])
@settings(max_examples=300)
@given(
    start=st.sampled_from([b"", b"start\n####\n", b"@.X&\n", b"\xff\xfe"]),
    pieces=st.lists(st.sampled_from(PIECES) | st.binary(max_size=5)),
    end=st.sampled_from([b"", b"\nend"]),
)
def test_any_bytes_give_a_board_or_a_named_line(option, start, pieces, end):
    try:
        board = option.format.reader().parse(numbered_lines(decode(start + b"".join(pieces) + end)))
    except BadLine as error:
        assert error.number >= 1
    else:
        assert option.is_value({**board, "name": ""})


@pytest.mark.parametrize(
    ("spec", "option", "least"), [(snake.SPEC, LEVEL_OPTION, 8), (berg.SPEC, MAP_OPTION, 5)]
)
def test_every_built_in_board_plays(play, spec, option, least):
    choices = option.choices(Library("no such folder"))
    assert len(choices) > least
    for choice in choices:
        assert not new_run(spec, **{option.name: choice}).over
        assert "too small" not in play(spec.name, option.flag, choice).screen


@pytest.mark.parametrize(
    ("platform", "variable", "folder"),
    [
        ("linux", "", ".local/share/termgames"),
        ("linux", "XDG_DATA_HOME", "other/termgames"),
        ("win32", "LOCALAPPDATA", "other/termgames"),
    ],
)
def test_the_data_folder_is_the_one_that_the_manual_names(
    monkeypatch, tmp_path, platform, variable, folder
):
    monkeypatch.setattr("termgames.files.sys", SimpleNamespace(platform=platform))
    for name in "TERMGAMES_HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    if variable:
        monkeypatch.setenv(variable, str(tmp_path / "other"))
    assert Path(data_folder()) == tmp_path / folder


def test_the_picker_marks_a_bad_file_and_loads_the_others(play, home):
    (home / "levels").mkdir(parents=True, exist_ok=True)
    (home / "levels/bad.nsnake").write_bytes(b"nothing")
    evil = "name=\x1b[2JEvil\x07\nstart\n" + "#" * 30 + "\n#@\n" + "#" * 30 + "\nend"
    (home / "levels/mine.nsnake").write_bytes(evil.encode())
    app = play().press("o").choose("Level").select("! bad.nsnake")
    assert "line 1: no 'start'" in app.words
    app.select("?[2JEvil?")
    assert "▄" in app.screen
    app.press("enter").choose("Play")
    assert app.game.field.width == 28
    assert "\x1b" not in app.screen
    assert play("snake", "--level", "mine").game.field.height == 1


ROOM = ["############", "#@         #", "#       ## #", "############"]
TOP, SECOND, THIRD, BOTTOM = ROOM


def level_file(*rows):
    return "\n".join(["start", *rows, "end"])


@pytest.mark.parametrize(
    "rows",
    [
        ["My room", *ROOM],
        ["# Level 12, a long and winding title", "", *ROOM, "by me"],
        ["012345678901", *ROOM],
        [TOP + " ; top wall", *ROOM[1:]],
        [TOP + ";top", SECOND + " ; the @ starts", THIRD + "  # two walls", BOTTOM + " // floor"],
        [TOP + "  <- top wall", *ROOM[1:]],
        [TOP, "#@\t   #", "#\t## #", BOTTOM],
        [TOP, "#@\t\t   #", "#\t\t## #", BOTTOM],
        ["\t" + row for row in ROOM],
        [row.replace("#", "█") for row in ROOM],
        ["┌──────────┐", "│@         │", "│       ▓▓ │", "└──────────┘"],
    ],
    ids=ascii,
)
def test_ordinary_levels_are_read_right(load, rows):
    assert load(LEVEL_OPTION, level_file(*rows))["rows"] == ROOM


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([TOP, SECOND + "##", THIRD, BOTTOM], "line 3: this row has 14"),
        ([TOP + "##", *ROOM[1:]], "line 2: this row has 14"),
        ([row.replace("#", "X") for row in ROOM], "line 2: walls are drawn with '#', not 'X'"),
        ([TOP, "#@\t#", THIRD, BOTTOM], "line 3: .* tabs"),
        ([TOP, SECOND, "lower half", THIRD, BOTTOM], "line 4: this is not a row"),
    ],
    ids=ascii,
)
def test_no_wall_is_dropped_or_invented_without_a_word(load, rows, complaint):
    with pytest.raises(BadInput, match=complaint):
        load(LEVEL_OPTION, level_file(*rows))


def test_a_name_after_the_end_counts(load):
    assert load(LEVEL_OPTION, level_file(*ROOM) + "\nname = Late")["name"] == "Late"


@pytest.mark.parametrize(
    "text",
    [
        "My island\n@..o\n~:#.\nX..&",
        "# My island\n@..o ; start\n~:#.;rocks\nX..&  the enemies\nby me",
    ],
)
def test_a_map_may_have_a_title_and_comments(load, text):
    assert load(MAP_OPTION, text) == {"name": "Board", "note": "My island", "rows": ROWS[MAP]}


def test_a_players_own_level_is_found_in_any_case_and_before_a_built_in_one(play, home):
    (home / "levels").mkdir(parents=True, exist_ok=True)
    for name in "Mine.nsnake", "castle.nsnake":
        (home / "levels" / name).write_text("name=अनिल का घर\n" + level_file(*ROOM), "utf-8")
    for name in "mine", "MINE.nsnake", "castle":
        app = play("snake", "--level", name)
        assert app.game.field.width == 10
        assert "अनिल का घर" in app.screen
    assert new_run(snake.SPEC, level="castle").game.field.width == 28


def test_the_macos_data_folder_is_fixed_unless_an_earlier_one_exists(monkeypatch, tmp_path):
    monkeypatch.delenv("TERMGAMES_HOME")
    monkeypatch.setattr("termgames.files.sys", SimpleNamespace(platform="darwin"))
    for name in "HOME", "USERPROFILE", "XDG_DATA_HOME":
        monkeypatch.setenv(name, str(tmp_path))
    usual = tmp_path / "Library/Application Support/termgames"
    assert Path(data_folder()) == usual
    (tmp_path / "termgames").mkdir()
    assert Path(data_folder()) == tmp_path / "termgames"
    usual.mkdir(parents=True, exist_ok=True)
    assert Path(data_folder()) == usual


@pytest.mark.parametrize("fence", ["```", "  ```  ", "```text", "~~~"])
def test_a_fence_from_a_chat_is_no_row(load, fence):
    assert load(LEVEL_OPTION, level_file(fence, *ROOM, fence))["rows"] == ROOM
    assert load(MAP_OPTION, "```\n@..o\n~:#.\nX..&\n```")["rows"] == ROWS[MAP]


@pytest.mark.parametrize(
    ("maze", "start"),
    [
        ("#####\n#  @#\n# # #\n#####", "#  @#"),
        ("My maze\n\n#####\n#.S.#\n#.#E#\n#####\n", "# @ #"),
        ("# ###\n#   #\n# # #\n### #", "#@  #"),
        ("█████\n██  █\n█ █ █\n█████", "##@ #"),
    ],
    ids=ascii,
)
def test_a_plain_maze_is_a_level(load, maze, start):
    assert load(LEVEL_OPTION, maze)["rows"] == ["#####", start, "# # #", "#####"]


@pytest.mark.parametrize(
    "text", ["@  o\n~:# \nX. &", "  @  o\n  ~:#\n  X  &", "@..o\n~:#.\nX  &  ; enemies"]
)
def test_a_space_in_a_map_is_grass(load, text):
    assert load(MAP_OPTION, text)["rows"] == ROWS[MAP]


@pytest.mark.parametrize("text", ["@ . . o\n~ : # .\nX . . &", "@. o\n~:#\nX..&"])
def test_spaces_that_could_mean_two_things_are_refused(load, text):
    with pytest.raises(BadInput, match="line"):
        load(MAP_OPTION, text)


def test_the_folders_for_ones_own_files_exist(play, home):
    play()
    assert {"levels", "puzzles", "maps"} <= {path.name for path in home.iterdir()}


def reachable(rows):
    floor = set(find(rows, " @"))
    return len(flood(find(rows, "@")[0], lambda cell: floor.intersection(around(cell))))


@pytest.mark.parametrize("wrap", [str, level_file], ids=["plain", "between start and end"])
@pytest.mark.parametrize(
    ("maze", "cells"),
    [
        ("    ######\n#####    #\n#  @     #\n##########", 12),
        ("####\n# .#\n#  ###\n#*@  #\n#  $ #\n#  ###\n####", 14),
        ("%%%%%%%%%%\n%@...%...%\n%....%...%\n%%%%%%%%%%", 8),
        ("#####\n#@# #\n#   #\n#####", 5),
    ],
    ids=ascii,
)
def test_outlines_other_walls_and_small_mazes_play(load, play, tmp_path, maze, cells, wrap):
    assert reachable(load(LEVEL_OPTION, wrap(maze))["rows"]) == cells
    app = play("snake", "--level", str(tmp_path / "board"))
    assert 0 < app.game.length < cells
    assert feed(app.simulation, 1).game.eaten == 1


@pytest.mark.parametrize(
    ("maze", "rows"),
    [
        ("%%%%%\n%.PG%\n%%%%%", ["#####", "# @ #", "#####"]),
        ("#####\n#B A#\n#####", ["#####", "#  @#", "#####"]),
        ("  ###\n  # #\n### #\n#####", ["#####", "# #@#", "### #", "#####"]),
        ("##B\n  .\nA##", ["#####", "### #", "#   #", "#@###", "#####"]),
    ],
    ids=ascii,
)
def test_the_start_of_a_plain_maze_is_found(load, maze, rows):
    assert load(LEVEL_OPTION, maze)["rows"] == rows


@pytest.mark.parametrize("quote", ["> ", ">", "> > ", ">> "])
def test_a_mails_quoting_is_no_column(load, quote):
    def quoted(text):
        return "You wrote:\n" + "".join(quote + line + "\n" for line in text.splitlines())

    assert load(LEVEL_OPTION, quoted(LEVEL))["rows"] == ROWS[LEVEL]
    assert load(LEVEL_OPTION, quoted("\n".join(ROOM)))["rows"] == ROOM
    assert load(MAP_OPTION, quoted(MAP))["rows"] == ROWS[MAP]


@pytest.mark.parametrize("row", range(3))
def test_a_row_of_spaces_in_a_map_is_a_row(load, row):
    rows = ["@  o", "X  &"]
    rows.insert(row, "    ")
    assert load(MAP_OPTION, "\n".join(rows))["rows"] == [each.replace(" ", ".") for each in rows]


@pytest.mark.parametrize(
    ("option", "text", "complaint"),
    [
        (MAP_OPTION, "@....o.....X\n&...........\nTTT..TTT..TT", "line 3: 'T' is not"),
        (MAP_OPTION, "@....o.....X\n&...........\nTWT..TWT..TW", "line 3: 'T' is not"),
        (MAP_OPTION, "@  o\n~  ~\n\nX  &", "line 3: this blank line could be a row"),
        (LEVEL_OPTION, "{\\rtf1\\ansi\n#####\\\n# @ #\\\n#####}", "this is RTF"),
        (LEVEL_OPTION, "#####\n#@X #\n#####", "line 2: walls are drawn with '#', not 'X'"),
        (LEVEL_OPTION, "XXXXX\n#@  #\n#####", "line 1: walls are drawn with '#', not 'X'"),
        (LEVEL_OPTION, "+--+--+\n|     |\n+--+--+", "line 1: walls are drawn with '#', not '-'"),
        (LEVEL_OPTION, "11111\n10001\n11111", "no maze of '#'"),
        (LEVEL_OPTION, "####\n#@ #\n####\n\n####\n# @#\n####", "line 6: .* one maze in a file"),
    ],
    ids=lambda value: ascii(value[:20]) if isinstance(value, str) else "",
)
def test_what_cannot_be_read_rightly_is_refused_with_the_reason(load, option, text, complaint):
    with pytest.raises(BadInput, match=complaint):
        load(option, text)


@pytest.mark.parametrize("seed", range(4))
def test_a_drawing_in_any_disguise_is_read_rightly_or_refused(seed):
    dice = random.Random(seed)
    taken = 0
    disguises = [
        lambda rows: ["  " + row for row in rows],
        lambda rows: ["> " + row for row in rows],
        lambda rows: ["My level", "", *rows, "", "by me"],
        lambda rows: [row + " ; a remark" for row in rows],
        lambda rows: [line for row in rows for line in (row, "")],
        lambda rows: ["```", *rows, "```"],
    ]
    for _trial in range(150):
        option = dice.choice([LEVEL_OPTION, MAP_OPTION])
        width = dice.randint(5, 9)
        if option is LEVEL_OPTION:
            inside = ["".join(dice.choices("  #", k=width)) for _row in range(3)]
            rows = ["#" * (width + 2), *(f"#{r}#" for r in ("@".ljust(width), *inside))]
            drawn = rows = [*rows, rows[0]]
        else:
            ground = ["".join(dice.choices(dice.choice([".", ".~#:"]), k=width)) for _ in range(3)]
            rows = [*ground[:1], "@.X".ljust(width - 1, ".") + "&", *ground[1:]]
            drawn = [row.replace(".", " ") for row in rows] if dice.random() < 0.5 else rows
        for disguise in (each for each in disguises if dice.random() < 0.3):
            drawn = disguise(drawn)
        with suppress(BadLine):
            assert option.format.reader().parse(numbered_lines("\n".join(drawn)))["rows"] == rows, (
                drawn
            )
            taken += 1
    assert taken > 100


@pytest.mark.parametrize("option", [LEVEL_OPTION, MAP_OPTION, PUZZLE], ids=lambda each: each.name)
def test_no_run_of_characters_stalls_a_reader(option):
    """A reader that backtracks would take hours here. The bound is no measure of speed."""
    dice = random.Random(1)
    began = time.process_time()
    for run in " ", "\t", "#", ">", "> ", "a", "=", "`", "~", ". ", "\n" + " " * 30, "d":
        before, after = dice.choices(["", "@.X&", "start\n###\n", "; name=", "#@ #\n"], k=2)
        with suppress(BadLine):
            option.format.reader().parse(
                numbered_lines(before + run * (200_000 // len(run)) + after)
            )
    assert time.process_time() - began < 60


def test_the_largest_map_may_have_spaces_for_grass(load):
    rows = ["@" + " " * 198 + "X", *[" " * 200] * 198, "&" + " " * 198 + "o"]
    assert load(MAP_OPTION, "\n".join(rows))["rows"] == [row.replace(" ", ".") for row in rows]


@pytest.mark.parametrize("row", ["#....~~~#", "# ## @  #", "....", "::~~"])
@pytest.mark.parametrize("count", [10, 4000])
def test_valid_utf8_is_utf8(row, count):
    for text in "name=João\n" + f"{row}\n" * count, f"{row}\n" * count + "; charset=cp1252 é":
        assert decode(text.encode()) == text


@pytest.mark.parametrize("indents", [("\t", " " * 8), ("\t", " " * 4), (" \xa0", "\xa0 ")])
@pytest.mark.parametrize(("option", "text"), [(LEVEL_OPTION, LEVEL), (MAP_OPTION, MAP)])
def test_indents_that_look_alike_are_alike(load, option, text, indents):
    lines = [
        indents[number % 2] + line for number, line in enumerate(text.splitlines(keepends=True))
    ]
    assert load(option, "".join(lines))["rows"] == ROWS[text]


def test_a_row_that_has_lost_its_indent_is_named(load):
    first, *others = ROWS[LEVEL]
    with pytest.raises(BadInput, match=r"line 1: .* indented otherwise"):
        load(LEVEL_OPTION, "\n    ".join([first, *others]))
