import re
from string import Formatter

import pytest

from termgames.locale.pt import MESSAGES as PORTUGUESE
from tests.messages import all_messages


def blanks(message):
    fields = [name for _, name, _, _ in Formatter().parse(message) if name is not None]
    return sorted(fields + re.findall(r"%(?:\(\w+\))?[sr]", message))


def test_every_message_is_translated_and_none_is_left_over():
    assert set(PORTUGUESE) == set(all_messages())


def test_translations_keep_their_blanks():
    assert [m for m, translated in PORTUGUESE.items() if blanks(m) != blanks(translated)] == []


@pytest.mark.parametrize("variable", ["LANG", "LC_MESSAGES", "LC_ALL"])
def test_the_locale_selects_portuguese_unless_overruled(play, monkeypatch, variable):
    monkeypatch.setenv(variable, "pt_BR.UTF-8")
    assert all(title in play().screen for title in ("Cobrinha", "Senha", "Corre Berg"))
    assert "Snake" in play("--lang", "en").screen


def test_accents_fold_in_ascii(play):
    screen = play("--lang", "pt", "--ascii").screen
    assert "Configuracoes" in screen
    assert screen.isascii()


def test_help_and_errors_are_translated(piped):
    assert "uso: termgames snake" in piped("snake", "--lang=pt", "--help").stdout
    assert "argumentos desconhecidos" in piped("--lang", "pt", "--nope").stderr
    assert piped("--lang", "pt", "--ascii", "--help").stdout.isascii()
