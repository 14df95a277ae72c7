"""The program stays as fast as it is. The budgets count work, so a busy machine changes nothing."""

import json

import pytest

from harness.stretch import STRETCHES

pytest.importorskip("termios", reason="Windows has no pty")
from harness import costs

BUDGETS = json.loads(costs.BUDGETS.read_text())
SPARE_MODULES = 1
MARGIN = 1.05
SLOW_TO_IMPORT = {
    "charset_normalizer", "confusable_homoglyphs", "dataclasses", "msgspec", "shutil",
    "socket", "subprocess", "tempfile", "tqdm", "wcwidth",
}  # fmt: skip


@pytest.mark.parametrize("start", costs.STARTS)
def test_nothing_new_loads_before_the_first_frame(start):
    loaded = costs.modules_before_first_frame(start)
    allowed = BUDGETS["modules"][start]
    added = sorted(set(costs.own(loaded)) - set(allowed))
    assert len(costs.own(loaded)) <= len(allowed) + SPARE_MODULES, f"added: {added}"
    assert not SLOW_TO_IMPORT.intersection(loaded)


@pytest.mark.parametrize("game", STRETCHES)
def test_a_stretch_of_play_takes_no_more_calls_and_bytes(game):
    cost = costs.of_a_stretch(game)
    budget = BUDGETS["stretches"][game]
    growth = {name: calls - budget["calls"].get(name, 0) for name, calls in cost["calls"].items()}
    added = {name: calls for name, calls in growth.items() if calls > 0}
    assert sum(cost["calls"].values()) <= MARGIN * sum(budget["calls"].values()), f"added: {added}"
    assert cost["bytes"] <= MARGIN * budget["bytes"]
