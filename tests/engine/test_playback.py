"""Records outlive their rules, and playing one back notices what is wrong with it."""

import json

import pytest

from examples.tap import SPEC, Tap, TapView
from harness.helpers import ROOT, feed, new_run, snake_run
from termgames.cli.main import main
from termgames.engine import playback, replay_file
from termgames.engine.game import Game, Result
from termgames.engine.options import Number, Options
from termgames.engine.playback import Playback
from termgames.engine.spec import Code, GameSpec, Mode
from termgames.games import GAMES, snake
from tests.test_example_game import hit


class TapV2(Tap):
    def wake(self, now):
        super().wake(now)
        self.wake_at = now + 70


def with_default(option, choice):
    option.default = choice
    return option


def with_bonus(rules):
    def new_game(options, rng):
        game = rules(options, rng)
        game.score = options.bonus
        return game

    return new_game


class EvolvedOptions(Options):
    goal = with_default(Number("goal", "Goal", "", 10, 1, 15), 2)
    bonus = with_default(Number("bonus", "Bonus", "", 0, 0, 5), 1)


def evolved(version):
    """The example game, with a new option and two new defaults."""
    code = Code([with_bonus(Tap), with_bonus(TapV2)][:version], TapView)
    mode = Mode("solo", "Solo", "", EvolvedOptions, lambda: code, rules_version=version)
    return GameSpec("tap", "Tap", "", [mode], keys=SPEC.keys)


@pytest.mark.parametrize("version", [1, 2])
def test_old_saves_replays_and_tables_outlive_new_rules_options_and_defaults(
    play, capsys, tmp_path, version
):
    def run(spec, *argv):
        capsys.readouterr()
        return main([str(word) for word in argv], [spec]), capsys.readouterr().out

    hit(hit(play("tap", "--goal", "2", games=[SPEC]).press(" ")))
    hit(play("tap", games=[SPEC]).press(" ")).advance(10).press(" ")
    saved = hit(play("tap", "--goal", "2", games=[SPEC]).press(" ")).advance(450)
    runner = saved.game.runner
    saved.press("q")
    run(SPEC, "replay", 1, "--export", tmp_path / "old.json")
    listed = run(SPEC, "scores", "--json")
    new = evolved(version)

    assert run(new, "scores", "--json") == listed
    for source in 1, tmp_path / "old.json":
        assert run(new, "replay", source, "--verify") == (0, "Tap: win, score 2\n")
    app = play("resume", games=[new])
    assert type(app.game) is Tap
    assert app.game.runner == runner
    assert app.game.score == 1
    hit(app.press("p").advance(2000))
    app = hit(play("tap", games=[new]).press(" "))
    assert type(app.game) is (Tap, TapV2)[version - 1]
    old = " (old rules)" * (version - 1)
    tables = {t.label(new): len(app.session.scores.top(t)) for t in app.session.tables(new)}
    assert tables == {"Solo": 1, f"Solo, Bonus 0{old}": 2, f"Solo, Goal 10, Bonus 0{old}": 1}


class Duel(Game):
    """The first seat to shout twice wins."""

    def __init__(self, options, rng):
        self.shouts = [0, 0]

    def act(self, action, now):
        return self.act_for(0, action, now)

    def act_for(self, seat, action, now):
        self.shouts[seat] += 1
        self.outcome, self.score = self.results()[0]
        return True

    def results(self):
        over = 2 in self.shouts
        return tuple(Result(("loss", "win")[n == 2] if over else None, n) for n in self.shouts)


def test_actions_scores_and_outcomes_belong_to_seats(tmp_path):
    spec = GameSpec("tap", "", "", [Mode("duel", "", "", Options, lambda: Code([Duel], TapView))])
    run = new_run(spec)
    path = tmp_path / "duel.json"
    for seat in 1, 0, 1:
        run.act("shout", seat)
    replay_file.write(run.record(), path)
    record = replay_file.read(path)
    assert record == run.record()
    assert record.results == (("loss", 1), ("win", 2))
    assert Playback(record, {"tap": spec}).flaw() == ""
    false = record._replace(results=(Result("loss", 1), Result("win", 3)))
    assert "another result" in Playback(false, {"tap": spec}).flaw()


def test_a_game_with_one_seat_takes_no_action_from_another():
    assert not snake_run().act("up", seat=1)


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"actions": [[0, "up"], [10, "down"]]}, "action 2 ('down' at 10 ms) is refused"),
        ({"actions": [[0, "up"], [1400, "left"]]}, "action 2 ('left' at 1400 ms) comes after"),
        ({"actions": [[0, "up"], [9000, "left"]]}, "action 2 ('left' at 9000 ms) comes after"),
        ({"end": 5000}, "another end: 5000 ms, not 1400 ms"),
        ({"end": 1000}, "another end: at 1000 ms the round goes on"),
    ],
)
def test_verify_names_the_place(cli, tmp_path, change, place):
    run = snake_run(mode="classic")
    path = tmp_path / "replay.json"
    run.act("up")
    run.advance(5000)
    replay_file.write(run.record(), path)
    assert cli("replay", path, "--verify")[0] == 0
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    status, _, errors = cli("replay", path, "--verify")
    assert status == 1, errors
    assert place in errors, errors


def test_seeking_gives_the_state_of_that_time_from_a_snapshot_nearby():
    record = feed(snake_run(mode="classic", rules=1), 40).record()
    assert record.end > 3 * playback.SNAPSHOT_MS
    seeker = Playback(record, {"snake": snake.SPEC})
    list(seeker.seeking(record.end))
    for ms in record.end - 1, 0, record.end // 2, 20_000, 19_999, record.end, 41_000:
        slices = list(seeker.seeking(ms))
        assert len(slices) <= playback.SNAPSHOT_MS // playback.SLICE_MS + 1
        straight = Playback(record, {"snake": snake.SPEC})
        straight.play_to(ms)
        games = seeker.simulation.game, straight.simulation.game
        assert len({(game.snake, game.food, game.score) for game in games}) == 1


def test_an_options_original_value_never_changes():
    """Old records and the keys of old tables depend on it."""
    released = {}
    for path in sorted((ROOT / "tests/fixtures").glob("*/originals.expected")):
        released |= json.loads(path.read_text())
    today = {f"{spec.name}.{each.name}": each.original for spec in GAMES for each in spec.options}
    assert released
    assert released.items() <= today.items()
