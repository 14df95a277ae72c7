"""The data folder holds secrets, so it is closed to other accounts."""

import os
import stat
import sys

import pytest

from harness.helpers import solve

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_a_new_folder_and_its_database_are_private(play, home):
    solve(play("mastermind"))
    assert mode_of(home) == 0o700
    files = {path.name: mode_of(path) for path in home.glob("termgames.db*")}
    assert files["termgames.db"] == 0o600
    assert files.get("termgames.db-wal", 0o600) == 0o600


def test_a_backup_is_private(play, cli, tmp_path):
    solve(play("mastermind"))
    cli("arcade", "--backup", tmp_path / "copy")
    assert mode_of(tmp_path / "copy") == 0o600


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((0o755, 0o644), (0o700, 0o600)),
        ((0o775, 0o664), (0o700, 0o600)),  # Ubuntu's umask gives this, for a group of one.
        ((0o2775, 0o664), (0o2770, 0o660)),
        ((0o770, 0o660), (0o770, 0o660)),
        ((0o750, 0o644), (0o750, 0o640)),
        ((0o1777, 0o644), (0o1777, 0o600)),
    ],
    ids=lambda modes: f"{modes[0]:o}",
)
def test_an_old_folder_is_closed_unless_it_was_shared(play, scores, home, before, after):
    solve(play("mastermind")).close()
    paths = home, home / "termgames.db"
    os.chown(home, -1, os.getegid())
    for path, mode in zip(paths, before, strict=True):
        path.chmod(mode)
    assert len(scores()) == 1
    assert tuple(map(mode_of, paths)) == after


def test_a_folder_that_was_given_to_another_group_stays_open_to_it(play, scores, home):
    if os.geteuid():
        pytest.skip("only root can give a folder to any group")
    solve(play("mastermind")).close()
    os.chown(home, -1, 60)
    home.chmod(0o775)
    assert len(scores()) == 1
    assert mode_of(home) == 0o770
