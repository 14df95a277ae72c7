"""The administrator's check, and backups."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.helpers import ROOT, solve

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="an arcade needs POSIX")
SOUND = {
    "forcecommand": "/bin/sh arcade", "disableforwarding": "yes", "exposeauthinfo": "yes",
    "permittty": "yes", "usepam": "yes",
}  # fmt: skip


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, ""),
        ({"forcecommand": "none"}, "visitors get a shell"),
        ({"forcecommand": "/no/such arcade"}, "does not exist"),
        ({"disableforwarding": "no", "allowtcpforwarding": "local"}, "Forwarding"),
        ({"exposeauthinfo": "no"}, "ExposeAuthInfo"),
        ({"shell": "/bin/sh"}, "visitors get a shell"),
        ({"old file": "MaxStartups 100:30:200"}, "startups.conf"),
        ({"password": "$y$hash"}, "Guests cannot log in"),
        ({"password": "", "permitemptypasswords": "yes", "passwordauthentication": "yes"}, "empty"),
        ({"usepam": "no"}, "locked"),
        ({"authorizedkeyscommand": "/tmp/no-echo %k"}, "will not run"),
        ({"allowusers": "root\nadmin"}, "AllowUsers"),
        ({"allowusers": "root\npl?y@10.*", "denyusers": "play@10.0.0.9"}, ""),
        ({"denyusers": "p*"}, "DenyUsers"),
        ({"allowgroups": "staff"}, "AllowGroups"),
        ({"allowgroups": "games"}, ""),
        ({"denygroups": "games"}, "DenyGroups"),
        ({"uid": 54321}, "cannot write"),
        ({"shell": "/usr/sbin/nologin"}, "shell"),
    ],
)
def test_each_problem_is_named_with_a_remedy(tmp_path, monkeypatch, change, words):
    from termgames.arcade import check

    (tmp_path / "shell").write_text(check.SHELL)
    (tmp_path / "startups.conf").write_text(change.get("old file", ""))
    monkeypatch.setattr(check, "OLD_FILE", str(tmp_path / "startups.conf"))
    uid = change.get("uid", os.getuid())
    shell = change.get("shell", str(tmp_path / "shell"))
    account = SimpleNamespace(pw_name="play", pw_dir=tmp_path, pw_uid=uid, pw_shell=shell)
    password = change.get("password", "!")
    found = check.problems(
        check.Setup(account, SOUND | change, password, pam_admits=False, groups=["play", "games"])
    )
    assert [words in what and bool(remedy) for what, remedy in found] == [True] * bool(words)


def test_a_folder_with_no_database_has_no_backup(cli, tmp_path):
    assert cli("arcade", "--backup", tmp_path / "b")[0] == 1
    assert not (tmp_path / "b").exists()


@pytest.mark.parametrize("damaged", [False, True])
def test_restoring_keeps_what_it_replaces(cli, play, scores, home, damaged):
    solve(play("mastermind")).session.close()
    if damaged:
        (home / "termgames.db").write_bytes(b"ruined" * 999)
    status, output, errors = cli("arcade", "--restore", ROOT / "tests/fixtures/1/termgames.db")
    assert status == 0
    assert "no host key" in errors
    assert len(scores()) > 5
    kept = output.rpartition(" as ")[2].strip()
    assert cli("arcade", "--restore", kept)[0] == 2 * damaged
    assert Path(kept).read_bytes().startswith(b"ruined") if damaged else len(scores()) == 1


def test_a_backup_brings_its_files_back_and_loses_none_that_it_replaces(cli, play, home, tmp_path):
    solve(play("mastermind")).session.close()
    (home / "serve").mkdir()
    (home / "levels").mkdir(exist_ok=True)
    files = [home / "serve/host_key", home / "serve/door-code", home / "levels/own.nsnake"]
    for file in files:
        file.write_text("old")
    assert cli("arcade", "--backup", tmp_path / "backup")[0] == 0
    with closing(sqlite3.connect(tmp_path / "backup")) as backup, backup:
        backup.execute("INSERT INTO backed_up_files VALUES ('levels/../../outside', 'x')")
    files[0].write_text("new")
    files[2].unlink()
    output = cli("arcade", "--restore", tmp_path / "backup")[1]
    assert [file.read_text() for file in files] == ["old"] * 3
    assert files[0].stat().st_mode & 0o777 == 0o600
    assert [path.read_text() for path in home.glob("serve/host_key.*")] == ["new"]
    assert "outside was skipped" in output
    assert not (tmp_path / "outside").exists()


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "cut short", "zeroed page"])
def test_a_bad_backup_changes_nothing(cli, play, scores, tmp_path, fault):
    solve(play("mastermind"))
    whole = (ROOT / "tests/fixtures/1/termgames.db").read_bytes()
    data = {
        "empty": b"",
        "text": b"hello",
        "cut short": whole[:20_000],
        "zeroed page": whole[:8192] + bytes(4096) + whole[12288:],
    }
    if fault in data:
        (tmp_path / "b").write_bytes(data[fault])
    assert cli("arcade", "--restore", tmp_path / "b")[0] == 2
    assert len(scores()) == 1


def test_an_unknown_time_zone_is_refused(cli):
    assert cli("arcade", "--timezone", "Mars/Base", "--print-sshd-config")[0] == 2
