"""An arena on a Dask cluster on loopback."""

import pytest

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")


def test_files_reach_the_workers_and_a_lost_worker_costs_nothing(arena, bot, tmp_path):
    armed = tmp_path / "armed"
    body = f"""try: os.remove({str(armed)!r}); os.kill(os.getppid(), 9); sys.exit()
except FileNotFoundError: pass
open({str(tmp_path / "where")!r}, 'w').write(__file__)
print(state['actions'][state['time'] // 700 % 3])"""
    argv = "snake", bot("a", body), "--rounds", "6"
    at_home = arena(*argv)[0]
    settings = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        armed.touch()
        assert arena(*argv, "--scheduler", cluster.scheduler_address)[0] == at_home
    assert (armed.exists(), (tmp_path / "where").read_text() == str(argv[1])) == (False, False)
