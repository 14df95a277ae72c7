"""A chat opens whole, however it was saved, and whatever is passed over is named."""

import io
import json
import zipfile
from datetime import date, timedelta

import pytest

from harness.group_chat import encode_with_moves
from harness.helpers import solve
from termgames.sharing import chats, codes, friends
from termgames.sharing.week import DayResult, SharedDay
from termgames.terminal.decoder import Decoder
from termgames.terminal.events import MAX_PASTE_MIB, Paste

TODAY = date(2027, 3, 1)


def message(friend, days_ago=0, game="snake"):
    day = SharedDay(f"friend{friend}", str(TODAY - timedelta(days_ago)), [DayResult(game, 9, None)])
    return f"🥇 olá\ntermgames open {encode_with_moves(day, bytes([friend]) * 32)}\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def open_file(cli, tmp_path):
    def open_file(data):
        (tmp_path / "chat").write_bytes(data)
        return cli("open", tmp_path / "chat")

    return open_file


def rounds_in_league(cli):
    rows = json.loads(cli("standings", "--json", "--since", "2020-01-01")[1])
    return sum(row["rounds"] for row in rows)


def test_a_long_chat_opens_whole_and_checks_nothing_twice(open_file, cli, monkeypatch):
    chatter = "[9:01] ana: mtg 10am, TG1 says so\n" * 1000
    days = ("".join(message(friend, ago) for friend in range(8)) for ago in range(69, -1, -1))
    data = chatter.join(days).encode()
    assert len(data) > 2 * 2**20
    assert open_file(data)[::2] == (0, "")
    assert rounds_in_league(cli) == 8 * 70
    assert len(json.loads(cli("standings", "--json")[1])) == 8
    monkeypatch.delattr(friends, "_checking")
    assert open_file(data)[1].count("nothing new") == 8 * 70


FORMS = {
    "a stray byte": lambda text: b"\xff\x81" + text.encode(),
    "half an emoji": lambda text: (text + "🥇").encode()[:-2],
    "utf-16, cut": lambda text: text.encode("utf-16")[:-1],
    "utf-32": lambda text: text.encode("utf-32-be"),
    "whatsapp": lambda text: zipped({"_chat.txt": text}),
    "slack": lambda text: zipped(
        {"users.json": "[]", "games/": "", "games/2027-03-01.json": json.dumps([text, text])}
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_reads_like_a_clean_one(open_file, cli, form):
    status, output, errors = open_file(FORMS[form](message(1) + message(2)))
    assert status == 0
    assert errors == ""
    assert output.count("Snake 9") == 2


def test_a_zip_comes_through_a_pipe_too(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(zipped({"a.txt": message(1)}))))
    assert "Snake 9" in cli("open", "-")[1]


def test_several_files_are_all_read(cli, tmp_path):
    for friend in 1, 2:
        (tmp_path / f"{friend}.txt").write_bytes(message(friend).encode())
    assert cli("open", *tmp_path.glob("*.txt"), message(3))[1].count("Snake 9") == 3


@pytest.mark.parametrize("language", ["en", "pt"])
@pytest.mark.parametrize("form", FORMS)
def test_a_message_that_is_cut_before_its_code_is_counted(play, cli, open_file, form, language):
    solve(play("daily", "mastermind"))
    whole = cli("daily", "--share", "--lang", language)[1]
    cut = whole.partition("termgames open")[0]
    chat = cut.replace("tester", "friend1") + message(1) + cut + cut.replace("tester", "bia")
    assert "2 messages have no code" in open_file(FORMS[form](chat))[2]
    assert "1 message has no code" in open_file(FORMS[form](chat + whole))[2]


def test_what_is_passed_over_is_named(play, cli):
    solve(play("mastermind"))
    quoted = message(1)[:40]
    cut = message(2)[:-9] + "\n" + message(3)[:40]
    chat = f"{quoted}...\n{message(1)}{cut}\n{message(4, -2)}{message(5, game='tetris')}"
    chat += cli("share")[1] + codes.spelt(b"\x09new")
    status, output, errors = cli("open", chat)
    assert status == 0
    assert output.count("Snake 9") == 1
    assert errors.splitlines() == [
        "termgames: friend4, 2027-03-03: that day has not come yet",
        "termgames: friend5, 2027-03-01: there is no game called 'tetris'",
        "termgames: that code needs a newer termgames (1)",
        "termgames: 2 codes could not be read: they have been cut short or changed",
        "termgames: 1 challenge or level was not opened: paste it by itself",
    ]
    app = play().press(Paste(chat))
    assert "4 more are listed when you quit" in app.text
    assert len(app.session.complaints) == 5


def test_a_second_challenge_is_named(play, cli):
    shared = [solve(play("mastermind"), misses) and cli("share")[1] for misses in (0, 1)]
    assert "1 challenge or level was not opened" in play().press(Paste("".join(shared))).text


def test_a_zip_names_what_it_does_not_read(open_file):
    data = zipped({"a.txt": message(1), "b.txt": "x" * 999, "c.jpg": message(2)})
    at = data.index(b"b.txt") + len("b.txt")
    status, output, errors = open_file(data[:at] + b"\xff\xff" + data[at + 2 :])
    assert status == 0
    assert output.count("Snake 9") == 1
    assert "b.txt: it is damaged" in errors
    assert "1 file in it is not text" in errors


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: message(1).encode() + bytes(chats.MAX_MIB * 2**20), "limit of 64 MiB"),
        (lambda: zipped({"a.txt": bytes(chats.MAX_MIB * 2**20 + 1)}), "limit of 64 MiB"),
        (lambda: zipped({"a.txt": message(1)})[:-30], "cut short"),
        (lambda: zipped({"a.jpg": message(1)}), "no text"),
    ],
)
def test_a_limit_refuses_and_never_cuts(open_file, cli, data, cause):
    status, _output, errors = open_file(data())
    assert status == 2
    assert cause in errors
    assert rounds_in_league(cli) == 0


def test_a_paste_over_the_limit_is_refused_whole(play):
    text = message(1).encode().ljust(MAX_PASTE_MIB * 2**20 + 1)
    [paste] = Decoder().feed(b"\x1b[200~" + text + b"\x1b[201~", 0)
    assert "That paste is over 16 MiB" in play().press(paste).text


def test_a_long_chat_shows_its_progress(spawn, tmp_path):
    ago = (TODAY - date.today()).days
    chat = "".join(message(friend, ago + day) for friend in range(30) for day in range(1, 100))
    (tmp_path / "chat.txt").write_bytes(chat.encode())
    assert b"%|" in spawn("open", "chat.txt").wait_for("New results").output
