"""Class lists, as people save them."""

import csv
import json
import sys

import pytest

from harness.helpers import solve
from termgames.class_list import read_class_list
from termgames.errors import BadInput
from tests.play.test_friends import Computer

NAMES = ["Ana Silva", "João Sá"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no arcade")


@pytest.fixture
def read(tmp_path):
    def read_text(text, names=None, encoding="utf-8"):
        (path := tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return read_class_list(str(path), names)

    return read_text


@pytest.fixture
def roster(cli, tmp_path):
    def enrol(text, *flags):
        (path := tmp_path / "class.csv").write_text(text, "utf-8")
        status, output, enrol.errors = cli("arcade", "--roster", path, *flags)
        assert status == 0, enrol.errors
        return list(csv.DictReader(output.splitlines()))

    return enrol


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("text", "remarks"),
    [
        ("Ana Silva\n\nJoão Sá", 0),
        ("1. Ana Silva\n2. João Sá <j@x.org>", 0),
        ('"Ana Silva\nJoão Sá\n# Eva Roth', 1),
        ("Ana Silva\nJoão Sá\nEva Roth, Jan Beck", 1),
        ("Silva, Ana\r\nSá, João\r\n", 1),
        ("Name\nAna Silva\nJoão  Sá\n", 0),
        ("identifier,name\nEva Roth,\na,Ana Silva\nb,João Sá", 1),
        ("sep=;\nTurma 3;;\nNº;Nome;Sobrenome\n1;Ana;Silva\n2;João;Sá\n;;", 1),
        ("First name\tLast name\tEmail\nAna\tSilva\ta@x\nJoão\tSá\tj@x", 0),
        ("Vorname,Nachname,E-Mail-Adresse,Gruppen\nAna,Silva,a@x,Gruppe A\nJoão,Sá,j@x,A", 0),
        ("Name;Vorname\nSilva;Ana\nSá;João\nTotal;", 1),
        ("First name,Full name\nAna,Ana Silva\nJoão,João Sá", 0),
        ('Nombre,Apellido(s),"Dirección de correo"\nAna,Silva,a@x\nJoão,Sá,j@x', 0),
        ("OrgDefinedId,Last Name,First Name,End\n#1,Silva,Ana,#\n#2,Sá,João,#", 0),
        ("Last Name,First Name,Essay\nDate,,1 Mar\nPoints,,100\nSilva,Ana,\nSá,João,", 2),
        ('Student,ID\n  Points Possible,\n"Silva, Ana",1\n"Sá, João",2\n"Student, Test",3', 2),
        ("Name,ID\nAna Silva,1\nJoão Sá,2\nRoth, Eva,3\nJan Beck,1", 2),
    ],
)
def test_each_form_gives_the_same_names_and_names_every_other_row(read, text, remarks, encoding):
    class_list = read(text, encoding=encoding)
    assert [each.name for each in class_list.students] == NAMES
    assert len(class_list.remarks) == remarks


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1,Ana Silva,a@x\n2,João Sá,j@x", "2"),
        ("Suku,Etu,Posti\nSilva,Ana,a@x\nSá,João,j@x", "etu, Suku"),
        ("Suku,Etu,Posti\nSilva,Ana,a@x\nSá,João,j@x", "2,1"),
        ("Ana,Silva\nJoão,Sá", "1,2"),
    ],
)
def test_unknown_columns_are_listed_and_can_be_chosen(read, text, names):
    first_cell = text.split(",")[0]
    with pytest.raises(BadInput, match=f"--names, from: 1 {first_cell}, 2 "):
        read(text)
    assert [each.name for each in read(text, names).students] == NAMES


@pytest.mark.parametrize(
    ("text", "names", "words"),
    [
        ("Ana Silva, Rui Costa, Bo Li", None, "--names"),
        ("Ana Silva, Rui Costa", None, "--names"),
        ("Ana Silva Rui Costa Bo Li Eva Roth Jan Beck", None, "several names"),
        ("E-mail\nana@example.org\n", None, "--names"),
        ("Last name,Group\nSilva,A\n", None, "--names"),
        ('Name,ID\n"Ana Silva,1\nRui Costa,2\n', None, "line 2: it has a stray quote"),
        ('Name,ID\n"Ana Silva,1\nRui Costa",2\n', None, "line 2: it has a stray quote"),
        ("Name,ID\nAna,1", "3", "--names"),
        ("Name,ID\nAna,1", "Surname", "--names"),
        ("", None, "1 to 1000 names"),
    ],
)
def test_what_is_not_clear_is_refused(read, text, names, words):
    with pytest.raises(BadInput, match=words):
        read(text, names)


@posix
def test_a_second_run_adds_newcomers_and_changes_nobody_else(roster):
    names = "Ana Silva\nAna Silva\nMaria da Conceição Prado\n"
    first = roster(names)
    assert [row["name"] for row in first] == ["Ana Silva", "Ana Silva 2", "Maria Prado"]
    assert len({row["code"] for row in first}) == 3
    assert "plays as Maria Prado" in roster.errors
    newcomer, *others = roster("=Rui()\n" + names)
    assert newcomer["name"] == "Rui"
    assert others == first


@posix
def test_the_codes_keep_the_lists_columns_as_text(roster):
    [row] = roster("name,code,=Group\nAna Silva,7,=A\n")
    assert list(row.items())[2:] == [("name_", "Ana Silva"), ("code_", "7"), ("'=Group", "'=A")]


@posix
@pytest.mark.parametrize("heading", ["ID", "Email"])
def test_a_reordered_list_swaps_no_namesakes(roster, heading):
    first = roster(f"Name,{heading}\nBo Li,a@x\nBo Li,b@x\n")
    newcomer, *others = roster(f"Name,{heading}\nBo Li,c@x\nBo Li,b@x\nBo Li,a@x\n")
    assert newcomer["name"] == "Bo Li 3"
    assert others == first[::-1]


@posix
def test_an_id_follows_a_new_name_but_never_moves_to_a_classmate(roster):
    ana, _rui = roster("Name,ID\nAna Silva,1\nRui Costa,2\n")
    assert roster("Name,ID\nRui Costa,1\nAna Silva,2\n") == []
    assert roster.errors.count("was skipped") == 2
    assert roster("Name,ID\nAna Reis,1\n")[0]["code"] == ana["code"]
    assert "takes their place" in roster.errors


@posix
def test_a_thousand_namesakes_each_get_a_name(roster):
    assert len({row["name"] for row in roster("Maria Conceição\n" * 1000)}) == 1000


@posix
def test_standings_is_a_grade_sheet_for_the_host_alone(roster, cli, visit, ask):
    ana, _rui = roster("Name,Student ID\nAna da Conceição Silva,007\nRui Costa,008\n")
    app = visit("ana", "daily", "mastermind", name=ana["code"])
    solve(app)
    app.close()
    rows = json.loads(cli("standings", "--json")[1])
    assert [(e["place"], e["student_id"], e["student_name"], e["points"]) for e in rows] == [
        (1, "007", "Ana da Conceição Silva", 1),
        (2, "008", "Rui Costa", 0),
    ]
    assert "007" not in ask("ana", "standings", "--csv")[1]


@posix
def test_a_roster_in_a_players_own_folder_hides_no_friend(roster, cli, tmp_path):
    (path := tmp_path / "chat.txt").write_text(Computer(tmp_path / "bia", "bia").play(), "utf-8")
    roster("Ana Silva\n")
    assert cli("open", path)[0] == 0
    assert [row["name"] for row in json.loads(cli("standings", "--json")[1])] == [
        "bia",
        "Ana Silva",
    ]


@posix
def test_a_new_code_goes_by_the_lists_name_or_id_too(roster, cli):
    text = "Name,ID\nAna da Conceição Silva,007\n"
    codes = [roster(text)[0]["code"]]
    for name in "Ana Silva", "ana da conceicao silva", "007":
        codes.append(cli("arcade", "--new-code", name)[1].strip())
    assert len(set(codes)) == 4
    assert roster(text)[0]["code"] == codes[-1]
    assert cli("arcade", "--new-code", "")[0] == 2
