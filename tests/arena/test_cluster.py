"""An arena on a Dask cluster on loopback."""

import os
import threading
from contextlib import suppress

import psutil
import pytest

from harness.referees import until
from termgames.arena.entrants import Entrant
from termgames.arena.workers import on_cluster

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
SETTINGS = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}


def runs_a_bot(worker):
    """A worker also has a child for a moment while it is checked, before any round."""
    with suppress(psutil.Error):
        return any("a.py" in " ".join(child.cmdline()) for child in worker.children())


def test_the_marks_are_those_of_a_local_run_even_if_a_worker_is_lost(arena, bot, cli, tmp_path):
    body = "time.sleep(0.3 * (number == 0)); print(state['actions'][state['time'] // 700 % 3])"
    argv = "snake", bot("a", body), "--rounds", "8", "--seed", "1"
    at_home = arena(*argv)[0]
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **SETTINGS) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        pids = client.run(os.getpid).values()
        worker = next(each for each in psutil.Process().children() if each.pid in pids)
        killer = threading.Thread(target=lambda: (until(lambda: runs_a_bot(worker)), worker.kill()))
        killer.start()
        assert arena(*argv, "--scheduler", cluster.scheduler_address)[0] == at_home
        killer.join()


def test_a_bots_files_outlive_every_worker_that_had_them():
    entrant = Entrant("a", files=(("bot.py", b"print()"),))
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, **SETTINGS) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
        on_cluster(cluster.scheduler_address, {}, is_confined=False) as workers,
    ):
        shared = workers.share(entrant)
        assert workers.executor.submit(repr, shared).result(60) == repr(entrant)
        pids = client.run(os.getpid).values()
        next(each for each in psutil.Process().children() if each.pid in pids).kill()
        assert workers.executor.submit(repr, shared).result(60) == repr(entrant)


def test_an_unfit_cluster_is_named_at_once_and_gives_no_mark(cli, bot, monkeypatch):
    def refusal(text):
        status, output, errors = cli(
            "arena", "snake", text, "--scheduler", cluster.scheduler_address
        )
        assert status == 1
        assert output == ""
        assert errors.count("\n") == 1
        return errors

    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, **SETTINGS) as cluster:
        assert "no workers" in refusal(bot("a", "print()"))
        cluster.scale(1)
        cluster.wait_for_workers(1)
        assert "ana needs no-such-tool" in refusal("ana=no-such-tool")
        monkeypatch.setattr("termgames.arena.workers.__version__", "99")
        assert "needs termgames 99" in refusal(bot("a", "print()"))
