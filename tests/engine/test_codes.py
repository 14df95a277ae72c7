"""Share codes: what they hold, how long they are, and what they survive."""

import textwrap
import zlib
from contextlib import suppress
from random import Random

import pytest

from harness.helpers import ROOT
from harness.players import late, snake_stages
from termgames.engine import replay_file
from termgames.engine.playback import Playback
from termgames.engine.record import LogEntry
from termgames.errors import BadInput
from termgames.files import Library, numbered_lines
from termgames.games import GAMES, snake
from termgames.sharing import codes
from termgames.sharing.challenges import code_for
from termgames.sharing.codes import SharedLevel
from termgames.sharing.levels import kind_of_code, level_kinds

SPECS = {spec.name: spec for spec in GAMES}
KINDS = level_kinds(SPECS)


def shared(kind, name):
    return SharedLevel(kind.spec.name, kind.mode.name, kind.option.load(name, Library("")))


@pytest.fixture(scope="module")
def code():
    return codes.encode_level(shared(KINDS[1], "courtyard"))


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.mode.name)
def test_every_built_in_level_goes_through_a_code_and_back_to_a_file(kind):
    for name in kind.option.built_in():
        before = shared(kind, name)
        after = codes.decode(code := codes.encode_level(before))
        parsed = kind.option.format.reader().parse(numbered_lines(kind.text_of(after.level)))
        assert kind_of_code(SPECS, after).mode is kind.mode
        assert [parsed.get(key) for key in ("name", "rows", "d")] == [
            before.level.get(key) for key in ("name", "rows", "d")
        ]
        assert code.isalnum()
        assert "par" not in after.level
        assert len(code) < 200 or "d" not in parsed


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/fixtures/*/*.json")), ids=lambda path: path.name
)
def test_every_frozen_round_goes_through_a_code(play, path):
    playback = Playback(replay_file.read(str(path)), SPECS)
    if not playback.simulation.mode.ranked:
        with pytest.raises(BadInput, match="played alone"):
            code_for(play().session, "ana", playback.to_end())
    else:
        record = codes.decode(code_for(play().session, "ana", playback.to_end())).record
        assert Playback(record, SPECS).record == playback.record


def test_a_crowded_puzzle_of_12_by_10_is_under_200_characters():
    rng = Random(1)
    for _puzzle in range(50):
        rows = [
            "#" * 12,
            *(f"#{''.join(rng.choices(' #o+', (14, 5, 1, 1), k=10))}#" for _y in range(8)),
            "#" * 12,
        ]
        level = {"name": "My first puzzle", "note": "x y z " * 9, "rows": rows, "d": "2244113"}
        assert len(codes.encode_level(SharedLevel("snake", "puzzle", level))) < 200


def test_three_minutes_of_snake_are_under_1500_characters(play):
    run = late.play(snake.SPEC, {}, 3, snake_stages.Planner, 180_000)
    rng = Random(1)
    assert run.now >= 180_000
    run.act("resign")
    # A person's keys come at any moment within a step.
    times = sorted(each.ms + rng.randrange(100) for each in run.record().actions())
    run.log = "".join(
        LogEntry(ms, each.text).line for ms, each in zip(times, run.record().actions(), strict=True)
    )
    assert len(code_for(play().session, "Beatriz", run)) < 1500


@pytest.mark.parametrize(
    "wrap",
    [
        "`{}`".format,
        '"{}".'.format,
        "try tg1 this: {} and tell me".format,
        str.upper,
        lambda code: "Hi,\r\n" + textwrap.indent(textwrap.fill(code, 20), "> > ") + "\r\nbye",
        lambda code: f"```\n{' '.join(textwrap.wrap(code, 7))}\n```",
    ],
)
def test_a_code_survives_chat_and_mail(code, wrap):
    assert codes.decode(wrap(code)) == codes.decode(code)


def test_any_cut_or_changed_code_is_refused_as_damaged(code):
    for at in range(len(codes.PREFIX), len(code)):
        other = "a" if code[at] != "a" else "b"
        for spoilt in code[:at], code[:at] + code[at + 1 :], code[:at] + other + code[at + 1 :]:
            with pytest.raises(BadInput, match="damaged"):
                codes.decode(spoilt)


def test_a_newer_code_says_so_and_a_small_one_cannot_unpack_into_a_huge_one():
    with pytest.raises(BadInput, match="newer termgames"):
        codes.decode(codes.spelt(bytes([codes.VERSION + 1, 0])))
    with pytest.raises(BadInput, match="1 MiB"):
        codes.decode(codes.spelt(b"\x01" + zlib.compress(bytes(2**24))[2:-4]))


@pytest.mark.parametrize("seed", range(4))
def test_any_content_under_a_true_checksum_is_taken_or_refused_cleanly(seed):
    rng = Random(seed)
    odd = [None, -1, 10**30, 1.5, "", "\x1b[2J", [], [[]], ["x", 1], {}, {"level": {}}, True]
    record = replay_file.read(str(ROOT / "tests/fixtures/2/snake-puzzle.json"))
    level = ["level", "snake", "puzzle", "name", "22", ["######", "#  @o#", "######"], ""]
    words, moves = codes._packed_actions(record)
    start = record[:4]
    ending = (record.end, record.outcome, record.score)
    round = ["round", *start, words, *ending, "ana", None, None, False]
    taken = 0
    for _trial in range(300):
        fields, times = rng.choice([(round.copy(), moves), (level.copy(), b"")])
        fields[rng.randrange(len(fields))] = rng.choice(odd)
        times = bytes(rng.randrange(256) if rng.random() < 0.005 else byte for byte in times)
        with suppress(BadInput):
            content = codes.decode(codes.spelt(b"\x01" + codes._packed(fields, times)))
            if isinstance(content, SharedLevel):
                assert "\x1b" not in kind_of_code(SPECS, content).text_of(content.level)
            else:
                Playback(content.record, SPECS).flaw()
                assert content.name.isprintable()
            taken += 1
    assert 0 < taken < 300
