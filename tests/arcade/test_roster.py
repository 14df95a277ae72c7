"""Class lists, as people save them."""

import sys

import pytest

from termgames.arcade.roster import names_in

NAMES = ["Ana Silva", "João Sá"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ana Silva\n\nJoão Sá",
        "Silva, Ana\r\nSá, João\r\n",
        "Name\nAna Silva\nJoão  Sá\n",
        "1,Ana Silva,a@x\n2,João Sá,j@x",
        "Turma 3;;\nNº;Nome;Sobrenome\n1;Ana;Silva\n2;João;Sá\n;;",
        "First name\tLast name\tEmail\nAna\tSilva\ta@x\nJoão\tSá\tj@x",
        'Student,ID\n    Points Possible,\n"Silva, Ana",1\n"Sá, João",2\n"Student, Test",3',
    ],
)
def test_each_form_gives_the_same_names(tmp_path, text, encoding):
    (path := tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert names_in(str(path)) == NAMES


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no arcade")
def test_a_second_run_adds_newcomers_and_changes_nobody_else(cli, tmp_path):
    (path := tmp_path / "class.txt").write_text("Ana Silva\nAna Silva\nMaria da Conceição Prado\n")
    _status, first, notes = cli("arcade", "--roster", path)
    rows = [line.split(",") for line in first.splitlines()]
    assert [name for name, _code in rows] == ["name", "Ana Silva", "Ana Silva 2", "Maria Prado"]
    assert len({code for _name, code in rows}) == 4
    assert "plays as Maria Prado" in notes
    path.write_text("=Rui()\n" + path.read_text())
    second = cli("arcade", "--roster", path)[1].splitlines()
    assert [second[0], *second[2:]] == first.splitlines()
    assert second[1][:4] == "Rui,"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no arcade")
def test_a_list_of_addresses_alone_enrols_nobody(cli, tmp_path):
    (path := tmp_path / "class.csv").write_text("E-mail\nana@example.org\n")
    status, output, errors = cli("arcade", "--roster", path)
    assert status == 2
    assert output == ""
    assert "names" in errors
