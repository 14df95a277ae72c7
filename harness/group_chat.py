"""The messages of a group's chat, in today's form and in the one that release 4.0.0 wrote."""

from datetime import date
from itertools import product
from random import Random

from harness.helpers import feed, new_run
from termgames import days as calendar
from termgames.engine.spec import DAILY_EDITION
from termgames.games import berg, mastermind, snake
from termgames.games.mastermind.codes import spell
from termgames.sharing import codes, week
from termgames.sharing.week import DayResult, SharedDay

FOODS = 40  # An ordinary player's round of Snake lasts for about this many.


def with_weeks(friends, days):
    """Each friend's message for each of the last days. Every one has played every round."""
    messages = []
    for back, friend in product(reversed(range(days)), range(friends)):
        results = [
            DayResult(
                game,
                score=Random(f"{friend} {game} {back + ago}").randrange(10_000),
                edition=DAILY_EDITION,
                days_ago=ago,
                minute=1,
            )
            for ago, game in product(range(week.DAYS), week.GAMES)
        ]
        content = SharedDay(f"friend{friend}", calendar.before(calendar.today(), back), results)
        messages.append(codes.encode_day(content, bytes([friend]) * 32))
    return messages


def with_moves(friends, days):
    """The same as 4.0.0 wrote them. The friends all play alike, and only on Mondays."""
    messages = []
    for back in range(1, days + 1):
        day = calendar.before(calendar.monday_of(calendar.today()), 7 * back)
        results = [DayResult(run.spec.name, run.game.score, run.record()) for run in _rounds(day)]
        for friend in range(friends):
            content = SharedDay(f"friend{friend}", day, results)
            messages.append(encode_with_moves(content, bytes([friend]) * 32))
    return messages


def _rounds(day):
    stages, board, race = (
        new_run(spec, calendar.public_seed(spec.name, day, 1), **spec.twist(day, 1).choices)
        for spec in (snake.SPEC, mastermind.SPEC, berg.SPEC)
    )
    feed(stages, FOODS)
    board.act(f"guess {spell(board.game.secret)}")
    race.act("start")
    for run in stages, race:
        run.advance(run.now + 600_000)
    return stages, board, race


def encode_with_moves(content, secret):
    line = codes._DayLine(content.name, date.fromisoformat(content.day), [])
    all_times = b""
    for result in content.results:
        moves = None
        if record := result.record:
            words, times = codes._packed_actions(record)
            moves = codes._Moves(record.rules, words, len(times) // 6, record.end, record.outcome)
            all_times += times
        line.results.append((result.game, result.score, moves))
    return codes._signed(codes._packed(line, all_times), secret)
