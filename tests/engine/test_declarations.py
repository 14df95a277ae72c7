"""A wrong name in a game's declaration is an error at once."""

import pytest

from harness.helpers import options_of
from termgames.engine.spec import GameSpec, Mode, Twist
from termgames.engine.work import Remembered, deferred
from termgames.games import snake
from termgames.games.snake.modes import STAGES


@pytest.mark.parametrize("choices", [{"warp": True}, {"mode": "puzzel"}])
def test_an_unknown_choice_is_not_dropped(choices):
    with pytest.raises(LookupError, match=r"warp|puzzel"):
        options_of(snake.SPEC, **choices)


def test_options_cannot_be_changed_by_a_name_that_they_lack():
    with pytest.raises(LookupError, match="warp"):
        options_of(snake.SPEC).but({"warp": True})


@pytest.mark.parametrize(
    "choices", [{"warp": True}, {"speed": 99}, {"mode": "puzzel"}, {"mode": "puzzle", "wrap": True}]
)
def test_each_choice_of_a_daily_twist_has_an_effect(choices):
    with pytest.raises(LookupError):
        GameSpec("snake", "", "", snake.SPEC.modes, daily=[Twist("", choices)])


@pytest.mark.parametrize("version", [1, 3])
def test_the_rules_version_agrees_with_the_classes(version):
    mode = Mode("fixed", "", "", STAGES.options_type, STAGES.load_code, rules_version=version)
    with pytest.raises(ValueError, match="one class of rules for each version"):
        _code = mode.code


def test_remembered_work_gets_its_keyword_arguments():
    power = Remembered(lambda base, exponent=1: deferred(lambda: base**exponent))
    assert [power(2), power(2, exponent=3), power(2, exponent=4)] == [2, 8, 16]
