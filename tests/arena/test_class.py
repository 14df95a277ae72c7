"""A class as it is handed in."""

import io
import sys
import tarfile
import unicodedata
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZipFile

import pytest

from termgames.arena.entrants import read_field
from termgames.errors import BadInput
from tests.arena.conftest import zipped

BOT = "import sys\nfor line in sys.stdin:\n    print()\n"
UUID = "0f8fad5b-d9cb-469f-a165-70867728950e"


def tarred(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content.encode()))
    return data.getvalue()


def with_password(archive):
    """The zip, with the flag of encryption on each member."""
    data = bytearray(archive)
    at = 0
    while (at := data.find(b"PK\x01\x02", at + 1)) > 0:
        data[at + 8] |= 1
    return bytes(data)


@pytest.fixture(params=["folder", "zip", "wrapped", "zip in a zip"])
def read(request, tmp_path):
    """Hand in a class in one of four forms, and give its entrants by name."""

    def hand_in(files):
        path = tmp_path / "class.zip"
        if request.param == "folder":
            ZipFile(io.BytesIO(zipped(files))).extractall(path := tmp_path / "class")
        elif request.param == "wrapped":
            path.write_bytes(zipped({f"Homework 1/{name}": each for name, each in files.items()}))
        elif request.param == "zip":
            path.write_bytes(zipped(files))
        else:
            path.write_bytes(zipped({"downloads/submissions.zip": zipped(files)}))
        field = read_field([str(path)])
        hand_in.remarks = field.remarks
        return {each.name: each for each in field.entrants}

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
            "liwei_13_905_snake.py.py": BOT,
            "liwei_14_906_snake.py.txt": BOT,
            "reisrui_15_907_work.zip": zipped(
                {"work/main.py": BOT, "__MACOSX/work/._main.py": "\0"}
            ),
            "diaseva_16_908_essay.pdf": "%PDF",
            "luzivo_17_text.html": "<p>",
            ".DS_Store": "",
        }
    )
    assert {name: (each.id, each.is_late, each.file) for name, each in found.items()} == {
        "costabia": ("12", True, "Bot.PY"),
        "diaseva": ("16", False, ""),
        "liwei 13": ("13", False, "snake.py.py"),
        "liwei 14": ("14", False, "snake.py.txt"),
        "luzivo": ("17", False, ""),
        "reisrui": ("15", False, "main.py"),
        "silvaana": ("11", False, "bot.py"),
    }
    assert start_of(found["silvaana"]) == "new"
    assert "came twice" in found["silvaana"].remarks[0]
    assert "essay.pdf" in found["diaseva"].problem


@pytest.mark.parametrize("mark", ["-1", "-7", f"-{UUID}"])
def test_what_canvas_has_renamed_gets_its_name_back(read, mark):
    found = read(
        {
            f"ana_11_900_run{mark}": "cat book.txt",
            f"ana_11_901_book{mark}.txt": "data",
            f"bia_12_902_work{mark}.tar.gz": tarred({"./work/bot.py": BOT}),
        }
    )
    assert found["ana"].file == "run"
    assert set(dict(found["ana"].files)) >= {"book.txt", f"book{mark}.txt"}
    assert found["bia"].file == "bot.py"


def test_canvas_under_anonymous_grading(read):
    found = read({"anon_aB3xZ_9001_bot.py": BOT, "LATE_anon_12345_9002_bot.py": BOT})
    assert [(each.name, each.id, each.is_late, each.file) for each in found.values()] == [
        ("anon_12345", "12345", True, "bot.py"),
        ("anon_aB3xZ", "aB3xZ", False, "bot.py"),
    ]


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
    assert [each.id for each in found.values()] == ["23", "24", "21", "22", "25"]
    assert [start_of(found[name]) for name in ("Eva Dias", long_name, "Rui Reis")] == [BOT] * 3
    assert "damaged" in found["Ivo Luz"].problem
    assert "nothing" in found["Zoe Ma"].problem


def test_classroom(read):
    names = "bot.py", "bot(1).py", "ana.py", "ana.pdf", "_rui.py", "README.md"
    found = read(dict.fromkeys(names, BOT))
    assert {name: each.file for name, each in found.items()} == {
        "_rui": "_rui.py",
        "ana": "ana.py",
        "bot": "bot.py",
        "bot(1)": "bot(1).py",
    }
    assert "whose" in found["bot(1)"].remarks[0]
    assert ["README.md" in remark for remark in read.remarks] == [True]


@pytest.mark.parametrize(
    ("system", "name"),
    [
        ("Blackboard", "Snake_asilva_attempt_2027-03-01-10-00-00_bot.py"),
        ("Brightspace", "12345-67890 - Ana Silva - Mar 1, 2027 1004 PM/bot.py"),
        ("Gradescope", "assignment_123_export/submission_4567890/bot.py"),
        ("Gradescope", "submission_metadata.yml"),
    ],
)
def test_a_download_that_cannot_be_read_is_refused_by_name(read, system, name):
    with pytest.raises(BadInput, match=system):
        read({name: BOT})


def test_a_choice_between_programs_is_told(read):
    found = read({"ana/snake_v1.py": BOT, "ana/snake_final.py": BOT, "bia/v1.py": BOT})
    assert found["ana"].file == "snake_final.py"
    assert "snake_v1.py" in found["ana"].remarks[0]
    assert found["bia"].remarks == ()


@pytest.mark.parametrize(
    ("files", "start"),
    [
        ({"bot.py": "def choose(): ...", "play.py": f"import bot\n{BOT}"}, "play.py"),
        ({"main.py": "import play", "play.py": BOT}, "main.py"),
        ({"Bot.java": "class Bot {}", "App.java": "void main() {}"}, "App.java"),
        ({"snake.py": BOT, "test_snake.py": "main()", "env/lib/main.py": BOT}, "snake.py"),
        ({"src/a.c": "int main() {}", "build/CMakeFiles/id.c": "int main() {}"}, "src/a.c"),
    ],
)
def test_the_start_is_found_with_no_choice(tmp_path, files, start):
    (path := tmp_path / "class.zip").write_bytes(zipped({"ana.zip": zipped(files), "bia.py": ""}))
    ana = read_field([str(path)]).entrants[0]
    assert ana.file == start
    assert ana.remarks == ()


@pytest.mark.parametrize("form", ["folder", "zip"])
@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["pom.xml", "src/main/java/Bot.java", "target/classes/Bot.class"], ["SnakeBot"]),
        (["src/bot.py"], ["SnakeBot"]),
        (["bot.py", "data.txt", "search.py"], ["SnakeBot"]),
        (["bot.py"], ["bot"]),
        (["bot.py", "ana/bot.py", "bia/bot.py"], ["ana", "bia", "bot"]),
        (["ana/src/bot.py", "ana/pom.xml"], ["ana"]),
    ],
)
def test_a_project_is_one_bot_and_a_class_is_not(tmp_path, form, files, names):
    contents = {name: BOT if "bot." in name.lower() else "" for name in files}
    (path := tmp_path / "SnakeBot.zip").write_bytes(zipped(contents))
    if form == "folder":
        ZipFile(io.BytesIO(zipped(contents))).extractall(path := tmp_path / "SnakeBot")
    field = read_field([str(path)])
    assert [each.name for each in field.entrants] == names
    assert bool(field.remarks) == (names == ["SnakeBot"])


def test_a_zip_that_unpacks_to_too_much_costs_only_its_student(read, monkeypatch):
    monkeypatch.setattr("termgames.arena.submissions.MAX_MIB", 1)
    found = read({"ana.zip": zipped({"bot.py": BOT, "big": bytes(2**21)}), "bia.py": BOT})
    assert "1 MiB" in found["ana"].problem
    assert found["bia"].problem == ""


@pytest.mark.parametrize("folder", ["node_modules", "env", ".venv", "target"])
def test_a_large_folder_that_a_tool_has_filled_gives_way(read, monkeypatch, folder):
    monkeypatch.setattr("termgames.arena.submissions.MAX_FILES", 5)
    files = {"bot.py": BOT, "lib/x": ""} | {f"{folder}/{n}/main.py": BOT for n in range(9)}
    ana = read({"ana.zip": zipped(files), "bia.py": BOT})["ana"]
    assert ana.file == "bot.py"
    assert "lib/x" in dict(ana.files)
    assert [folder in remark for remark in ana.remarks] == [True] * (folder != ".venv")


@pytest.mark.parametrize("compression", [ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA])
def test_a_damaged_archive_costs_only_its_student(read, compression):
    whole = zipped({"bot.py": BOT * 9}, compression)
    damaged = whole[:45] + bytes(20 * [255]) + whole[65:]
    cut = tarred({"bot.py": BOT * 999})[:-60]
    found = read({"ana.zip": damaged, "bia.zip": whole, "eva.tar.gz": cut})
    assert ["damaged" in each.problem for each in found.values()] == [True, False, True]


def test_a_password_costs_its_student_or_stops_the_class(tmp_path):
    locked = with_password(zipped({"ana.py": BOT, "bia.py": BOT}))
    (path := tmp_path / "class.zip").write_bytes(zipped({"eva.zip": locked, "ivo.py": BOT}))
    assert "password" in read_field([str(path)]).entrants[0].problem
    for content in locked, zipped({"inner.zip": locked}):
        path.write_bytes(content)
        with pytest.raises(BadInput, match="password"):
            read_field([str(path)])


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_link_brings_no_file_of_the_teachers(tmp_path):
    (folder := tmp_path / "class/ana").mkdir(parents=True)
    (folder / "bot.py").write_text(BOT)
    (tmp_path / "marks").write_text("")
    (folder / "data").symlink_to(tmp_path / "marks")
    [ana] = read_field([str(folder.parent)]).entrants
    assert "data" not in dict(ana.files)
    assert "link" in ana.remarks[0]


def test_the_folder_of_results_is_no_student(arena, bot):
    folder = bot("ana", "print()").parent
    for _run in range(2):
        assert list(arena("snake", folder, "--rounds", "1", "--out", folder / "out")[0]) == ["ana"]
