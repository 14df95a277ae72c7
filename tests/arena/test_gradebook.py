"""Sheets as Canvas and Moodle export them, and as their importers read them."""

import csv
import json
from zipfile import ZipFile

import pytest

from tests.arena.conftest import RIGHTS, zipped
from tests.arena.test_arena import BOTS

GOOD = (BOTS / "mastermind.py").read_text()
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),{title} (71),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"Silva, Ana",11,s1,ana,A,4.00,,80
"Costa, Bia",12,s2,bia,A,3.00,,60
"=Reis, Rui",13,s3,rui,A,,,
"Dias, Eva",14,s4,eva,A,,EX,
"Student, Test",19,,x,A,,,
"""
CANVAS_WORK = {
    "silvaana_LATE_11_900_bot.py": GOOD,
    "costabia_12_901_bot.py": "1 / 0",
    "luzivo_15_902_bot.py": GOOD + "#",
}
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 7001","Ana da_Silva",a@x.org,"Submitted for grading - 2 hours late",,20.00,Yes,-,-,
"Participant 7002","Bia Costa",b@x.org,"No submission",,20.00,Yes,-,-,"- See me,
after class"
"Participant 7003","Rui Reis",r@x.org,"No submission",12.00,20.00,Yes,-,"1 March 2027",
"""
GERMAN = """\
ID;Vollständiger Name;ID-Nummer;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;\
Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)
Teilnehmer/in7001;Ana Silva;5;Zur Bewertung abgegeben;;20,00;Ja;-;-
Teilnehmer/in7002;Bia Costa;5;Keine Abgabe;;20,00;Ja;-;-
"""
MOODLE_WORK = {"Ana Silva_7001_assignsubmission_file/bot.py": GOOD}


@pytest.fixture
def grade(cli, tmp_path):
    def run(sheet, work, *flags, encoding="utf-8-sig"):
        (tmp_path / "sheet.csv").write_bytes(sheet.encode(encoding))
        (tmp_path / "work.zip").write_bytes(zipped(work))
        argv = "arena", "mastermind", tmp_path / "work.zip", "--rounds", "2", "--scale", "1:50"
        argv += "--gradebook", tmp_path / "sheet.csv", "--out", tmp_path / "out", "--json"
        status, output, errors = cli(*argv, *RIGHTS, *flags)
        if status:
            return status, errors
        with open(tmp_path / "out/gradebook.csv", encoding="utf-8", newline="") as file:
            return {row["id"]: row for row in json.loads(output)}, list(csv.reader(file)), errors

    return run


def test_canvas_gets_one_assignment_by_its_points(grade):
    rows, sheet, errors = grade(CANVAS.format(title="Mastermind bot"), CANVAS_WORK)
    assert sheet == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Mastermind bot (71)"],
        ["Points Possible", "", "", "", "", "20.00"],
        ["Silva, Ana", "11", "s1", "ana", "A", "10.00"],
        ["Costa, Bia", "12", "s2", "bia", "A", "0.00"],
        ["'=Reis, Rui", "13", "s3", "rui", "A", "0.00"],
        ["Dias, Eva", "14", "s4", "eva", "A", "EX"],
    ]
    assert {id: (row["mark"], row["late"]) for id, row in rows.items()} == {
        "11": (50, True),
        "12": (0, False),
        "13": (0, False),
        "14": (0, False),
        "15": (50, False),
    }
    assert rows["13"]["note"] == "nothing was handed in"
    assert "luzivo: it is not in the gradebook" in errors
    assert "Rui =Reis: nothing was handed in" in errors
    assert "Points Possible" not in errors


def test_no_other_assignment_of_canvass_is_guessed_at(grade):
    sheet = CANVAS.format(title="Homework 3")
    _rows, written, errors = grade(sheet, CANVAS_WORK)
    assert [row[5:] for row in written[:3]] == [["Mastermind bot"], ["100.00"], ["50.00"]]
    assert "--column" in errors
    assert grade(sheet, CANVAS_WORK, "--column", "homework 3")[1][0][5:] == ["Homework 3 (71)"]
    status, errors = grade(sheet, CANVAS_WORK, "--column", "Homework 4")
    assert status == 2
    assert "Quiz (70), Homework 3 (71)" in errors


def test_moodle_gets_its_worksheet_back_with_only_the_grades_changed(grade):
    rows, sheet, errors = grade(MOODLE, MOODLE_WORK)
    expected = list(csv.reader(MOODLE.splitlines(keepends=True)))
    expected[1][4] = "10.00"
    expected[2][4] = "0.00"
    assert sheet == expected
    assert [row["late"] for row in rows.values()] == [True, False, False]
    assert "Rui Reis keeps the grade 12.00" in errors


def test_moodles_feedback_has_the_id_where_its_importer_looks(grade, tmp_path):
    grade(MOODLE, MOODLE_WORK)
    with ZipFile(tmp_path / "out/feedback.zip") as archive:
        names = archive.namelist()
        assert "Mark: 50.0" in archive.read(names[0]).decode()
    assert {tuple(name.split("/")[0].split("_")[1:]) for name in names} == {
        (id, "assignsubmission", "file") for id in ("7001", "7002", "7003")
    }
    assert sorted(name.split("/")[1] for name in names if "7001" in name) == [
        "report.txt",
        "round-1.json",
        "round-2.json",
    ]


def test_a_worksheet_in_another_language_that_excel_has_saved(grade):
    _rows, sheet, errors = grade(GERMAN, MOODLE_WORK, encoding="cp1252")
    assert [row[4] for row in sheet] == ["Bewertung", "10.00", "0.00"]
    assert sheet[0][1] == "Vollständiger Name"
    assert "Bewertung, out of 20" in errors


@pytest.mark.parametrize(
    ("sheet", "work", "words"),
    [
        (MOODLE, CANVAS_WORK, "no submission has the ID"),
        (CANVAS, {"anon_aB3xZ_9001_bot.py": GOOD}, "anonymously"),
        (MOODLE.replace("20.00", "Pass"), MOODLE_WORK, "maximum in points"),
        (MOODLE.replace("Participant 7002", "Bia"), MOODLE_WORK, "line 3"),
        ("name,mark\nAna,\n", MOODLE_WORK, "neither"),
        ("", MOODLE_WORK, "empty"),
    ],
)
def test_a_sheet_that_does_not_fit_is_refused_before_any_round(grade, tmp_path, sheet, work, words):
    status, errors = grade(sheet, work)
    assert status == 2
    assert words in errors
    assert errors.count("\n") == 1
    assert not (tmp_path / "out").exists()
