"""A class as it is handed in."""

import io
import shutil
import sys
import unicodedata
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from termgames.arena.entrants import entrants_from
from tests.arena.conftest import RIGHTS

BOT = "import sys\nfor line in sys.stdin:\n    print()\n"


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture(params=["folder", "zip", "wrapped"])
def read(request, tmp_path):
    """Hand in a class in one of three forms, and give its entrants by name."""

    def hand_in(files):
        path = tmp_path / "class.zip"
        if request.param == "folder":
            ZipFile(io.BytesIO(zipped(files))).extractall(path := tmp_path / "class")
        else:
            top = "Homework 1/" * (request.param == "wrapped")
            path.write_bytes(zipped({top + name: content for name, content in files.items()}))
        return {each.name: each for each in entrants_from([str(path)])}

    return hand_in


def start_of(entrant):
    return dict(entrant.files)[entrant.command[-1].partition("/")[2]].decode()


def test_canvas(read):
    found = read(
        {
            "silvaana_11_900_bot.py": "old",
            "silvaana_11_1001_bot-1.py": "new",
            "costabia_LATE_12_902_Bot.PY": BOT,
            "costabia_LATE_12_903_helper.py": "",
            "costabia_LATE_12_904_book-1.txt": "data",
            "liwei_13_905_snake.py.py": BOT,
            "liwei_14_906_snake.py.txt": BOT,
            "reisrui_15_907_work.zip": zipped(
                {"work/main.py": BOT, "__MACOSX/work/._main.py": "\0"}
            ),
            "diaseva_16_908_essay.pdf": "%PDF",
            "luzivo_17_text.html": "<p>",
            ".DS_Store": "",
            "mazoe_18_909_first.py": BOT,
            "mazoe_18_910_final.py": BOT + "#",
        }
    )
    assert {name: bool(each.note) for name, each in found.items()} == {
        "costabia": False,
        "diaseva": True,
        "liwei 13": False,
        "liwei 14": False,
        "luzivo": True,
        "mazoe": False,
        "reisrui": False,
        "silvaana": False,
    }
    assert start_of(found["silvaana"]) == "new"
    assert start_of(found["mazoe"]) == BOT + "#"
    assert list(dict(found["costabia"].files)) == ["Bot.py", "book-1.txt", "helper.py"]


def test_moodle(read):
    long_name = "Maria da Conceição Albuquerque de Vasconcelos Sá"
    found = read(
        {
            f"{unicodedata.normalize('NFD', long_name)}_21_assignsubmission_file/bot.py": BOT,
            "Rui Reis_22_assignsubmission_file_/x.zip": zipped({"../../bot.py": BOT}),
            "Rui Reis_22_assignsubmission_onlinetext_/onlinetext.html": "",
            "Eva Dias_23_assignsubmission_file_bot.py": BOT.encode("utf-16"),
            "Ivo Luz_24_assignsubmission_file/bot.zip": "not a zip",
            "Zoe Ma_25_assignsubmission_file/": "",
        }
    )
    assert list(found) == ["Eva Dias", "Ivo Luz", long_name, "Rui Reis", "Zoe Ma"]
    assert [start_of(found[name]) for name in ("Eva Dias", long_name, "Rui Reis")] == [BOT] * 3
    assert "damaged" in found["Ivo Luz"].note
    assert "nothing" in found["Zoe Ma"].note


def test_classroom(read):
    found = read({"bot.py": BOT, "bot(1).py": BOT, "ana.py": BOT, "ana.pdf": "", "README.md": ""})
    assert {name: each.note for name, each in found.items()} == {"ana": "", "bot": "", "bot(1)": ""}


def test_a_zip_that_unpacks_to_too_much_costs_only_its_student(read, monkeypatch):
    monkeypatch.setattr("termgames.arena.submissions.MAX_MIB", 1)
    found = read({"ana.zip": zipped({"bot.py": BOT, "big": bytes(2**21)}), "bia.py": BOT})
    assert "1 MiB" in found["ana"].note
    assert found["bia"].note == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_link_brings_no_file_of_the_teachers(tmp_path):
    (folder := tmp_path / "class/ana").mkdir(parents=True)
    (folder / "bot.py").write_text(BOT)
    (tmp_path / "marks").write_text("")
    (folder / "data").symlink_to(tmp_path / "marks")
    assert list(dict(entrants_from([str(folder.parent)])[0].files)) == ["bot.py"]


C = """#include <stdio.h>
int main() { char s[9999]; while (fgets(s, 9999, stdin)) { puts("up"); fflush(stdout); } }"""
LANGUAGES = {
    "cc": {"c/bot.c": C, "c/old.c": "int main(){}", "broken.c": "int main( {"},
    "c++": {"cpp.cpp": """#include <iostream>
int main() { std::string s; while (getline(std::cin, s)) std::cout << "up" << std::endl; }"""},
    "node": {"js.js": """require('readline').createInterface({input: process.stdin})
.on('line', () => console.log('up'))"""},
    "javac": {"java_1_2_Player-1.java": """package hw; // Jo\xe3o
public class Player { public static void main(String[] a) {
  var in = new java.util.Scanner(System.in);
  while (in.hasNextLine()) { in.nextLine(); System.out.println("up"); } } }""".encode("latin-1")},
    "sh": {"sh/run": "#!/bin/sh\r\nwhile read line; do cat move; done\r\n", "sh/move": "up\n"},
}  # fmt: skip


@pytest.mark.parametrize("tool", LANGUAGES)
def test_each_language_is_built_and_run(arena, tmp_path, tool):
    if sys.platform == "win32" or not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    (path := tmp_path / "class.zip").write_bytes(zipped(LANGUAGES[tool]))
    rows = arena("snake", path, "--rounds", "1")[0]
    if broken := rows.pop("broken", None):
        assert broken["rounds"] == 0
        assert "error" in broken["note"]
        assert broken["place"] == 2
    assert [(row["rounds"], row["faults"], row["note"]) for row in rows.values()] == [(1, 0, "")]


def test_a_missing_tool_stops_the_run_before_any_mark(cli, tmp_path, monkeypatch):
    (path := tmp_path / "class.zip").write_bytes(zipped({"ana.py": BOT, "bia.js": ""}))
    monkeypatch.setenv("PATH", str(tmp_path))
    result = cli("arena", "snake", path, *RIGHTS, "--out", tmp_path / "out")
    assert result == (1, "", "termgames: bia needs node, which is not installed\n")
    assert not (tmp_path / "out").exists()


def test_the_folder_of_results_is_no_student(arena, bot):
    folder = bot("ana", "print()").parent
    for _run in range(2):
        assert list(arena("snake", folder, "--rounds", "1", "--out", folder / "out")[0]) == ["ana"]
