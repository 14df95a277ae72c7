"""Whose clipboard `y` reaches, and what the player is told."""

import base64
import re
from functools import partial

import pyperclip
import pytest

from harness.helpers import solve
from termgames.arcade.visit import Visit, VisitLimits
from termgames.terminal.base import Terminal


@pytest.fixture
def clipboard(monkeypatch):
    """All that the system's clipboard has been given."""
    texts = []
    monkeypatch.setattr(pyperclip, "copy", texts.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: texts[-1])
    return texts


def share(app, takes_offers=True):
    app.terminal.copy = partial(Terminal.copy, app.terminal)
    app.terminal.offer_copy = lambda text: takes_offers
    return solve(app).press("y").text


def test_on_the_players_own_computer_it_is_the_systems(play, clipboard):
    assert "Copied" in share(play("daily", "mastermind"))
    assert clipboard[0].startswith("tester got")


def test_over_ssh_it_is_only_offered_to_the_terminal(play, clipboard, monkeypatch):
    monkeypatch.setenv("SSH_TTY", "/dev/pts/0")
    assert "Offered" in share(play("daily", "mastermind"))
    assert not clipboard


def test_a_visitor_never_touches_the_hosts(play, clipboard):
    app = play("daily", "mastermind", venue=Visit(["SHA256:one"], VisitLimits()))
    assert "Offered" in share(app.press(*"one", "enter"))
    assert not clipboard


def test_a_copy_that_does_not_read_back_is_not_claimed(play, clipboard, monkeypatch):
    monkeypatch.setattr(pyperclip, "paste", lambda: "something else")
    said = share(play("daily", "mastermind"), takes_offers=False)
    assert "Copied" not in said
    assert "printed when you quit" in said


def test_a_computer_without_a_clipboard_falls_back_on_the_terminal(play, monkeypatch):
    def refuse(text):
        raise pyperclip.PyperclipException("there is no xclip")

    monkeypatch.setattr(pyperclip, "copy", refuse)
    assert "Offered" in share(play("daily", "mastermind"))


def test_a_real_terminal_is_sent_the_text_as_base_64(spawn):
    terminal = spawn("mastermind", "--attempts", "1", env={"SSH_TTY": "/dev/pts/0"})
    terminal.wait_for("q leave").send("1234\r").wait_for("play again").send("y").wait_for("Offered")
    sent = re.search(rb"\x1b]52;c;([^\a]*)\a", terminal.output)[1]
    assert b"termgames open tg1" in base64.b64decode(sent)
