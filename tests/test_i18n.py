import re
import shutil
from pathlib import Path
from string import Formatter

import polib
import pytest

from harness.messages import all_messages
from termgames import i18n

CATALOGUES = pytest.mark.parametrize(
    "path", sorted(Path(i18n.FOLDER).glob("*.po")), ids=lambda p: p.name
)


def blanks(message):
    fields = [name for _, name, _, _ in Formatter().parse(message) if name is not None]
    return sorted(fields + re.findall(r"%(?:\(\w+\))?[sr]", message))


@CATALOGUES
def test_every_message_is_translated_and_none_is_left_over(path):
    entries = polib.pofile(path).translated_entries()
    translated = {(e.msgid, e.msgid_plural) if e.msgid_plural else e.msgid for e in entries}
    assert translated == set(all_messages()), "run python -m scripts.catalogues"


@CATALOGUES
def test_the_compiled_catalogue_is_current(path):
    compiled = Path(i18n.compiled_file(path.stem)).read_bytes()
    assert compiled == polib.pofile(path).to_binary(), "run python -m scripts.catalogues"


@CATALOGUES
def test_translations_keep_their_blanks(path):
    for entry in polib.pofile(path):
        forms = entry.msgstr_plural.values() or [entry.msgstr]
        for source, form in zip((entry.msgid, entry.msgid_plural), forms, strict=False):
            assert blanks(form) == blanks(source), source


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        *((name, "pt_BR.UTF-8") for name in ("LANG", "LC_MESSAGES", "LC_ALL")),
        ("LANGUAGE", "pt_BR:pt"),
        ("LANGUAGE", "fr:pt:en"),
    ],
)
def test_the_locale_selects_portuguese_unless_overruled(play, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    assert all(title in play().screen for title in ("Cobrinha", "Senha", "Corre Berg"))
    assert "Snake" in play("--lang", "en").screen


def test_the_c_locale_overrules_language(play, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "pt")
    monkeypatch.setenv("LC_ALL", "C")
    assert "Snake" in play().screen


def test_plurals_decimals_and_dates():
    def samples():
        points = (i18n.ngettext("{count} point", "{count} points", n) for n in (1, 2))
        return *points, i18n.decimal(3.25, 2), i18n.date("2027-03-01"), i18n._("")

    assert samples() == ("1 point", "2 points", "3.25", "2027-03-01", "")
    i18n.set_language("pt")
    assert samples() == ("1 ponto", "2 pontos", "3,25", "01/03/2027", "")


def test_a_new_language_is_one_file(piped, tmp_path, monkeypatch):
    package = shutil.copytree(Path(i18n.FOLDER).parent, tmp_path / "termgames")
    catalogue = polib.pofile('msgid "there is no unfinished round"\nmsgstr "neniu"\n')
    (package / "i18n/eo/LC_MESSAGES").mkdir(parents=True)
    catalogue.save_as_mofile(package / "i18n/eo/LC_MESSAGES/termgames.mo")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert piped("resume", "--lang", "eo").stderr == "termgames: neniu\n"
    monkeypatch.setenv("LANGUAGE", "eo")
    assert piped("resume").stderr == "termgames: neniu\n"


def test_accents_fold_in_ascii(play):
    screen = play("--lang", "pt", "--ascii").screen
    assert "Configuracoes" in screen
    assert screen.isascii()


def test_help_and_errors_are_translated(piped):
    assert "uso: termgames snake" in piped("snake", "--lang=pt", "--help").stdout
    assert "argumentos desconhecidos" in piped("--lang", "pt", "--nope").stderr
    assert piped("--lang", "pt", "--ascii", "--help").stdout.isascii()
