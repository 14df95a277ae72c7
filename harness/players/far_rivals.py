"""A match between two of the computer's players, each behind a link of its own."""

import copy
from collections import deque

from harness.helpers import new_run
from termgames.engine.game import Rng
from termgames.engine.timeline import Timeline, reach_for
from termgames.rooms.client.round import ClientRound
from termgames.rooms.shared.messages import RoundStart
from termgames.rooms.shared.sender import RoundSender


class Terminal:
    """What a seat is sent by the referee. It stands in for a connection."""

    has_unsent = False

    def __init__(self, spec):
        self._games = {spec.name: spec}

    def send(self, message):
        if isinstance(message, RoundStart):
            self.round = ClientRound(message, self._games, None)
        else:
            self.round.take(message)


def play(spec, round_trips, seed, skill="normal", until_ms=3_600_000):
    """Each decides on the frame that it is shown, and remembers its keys that are on their way."""
    run = new_run(spec, seed, **spec.choice_of(spec.versus), players=2, rivals=0)
    timeline = Timeline(run)
    on_their_way = [deque() for _seat in round_trips]
    timeline.reach = reach_for(max(round_trips))
    feeds = [RoundSender(Terminal(spec), timeline, seat) for seat in (0, 1)]
    minds = [spec.versus.code.rival(run.game, seat, skill, Rng(2 * seed + seat)) for seat in (0, 1)]
    timeline.act("start")
    while not run.over and timeline.now < until_ms:
        due = timeline.wake_at
        timeline.elapse(min([due, *(keys[0][0] for keys in on_their_way if keys)]) - timeline.now)
        for seat, keys in enumerate(on_their_way):
            if timeline.now >= due:
                feeds[seat].update(round_trips[seat])
                round = feeds[seat].connection.round
                assert round.agrees
                minds[seat].game = _imagined(round.timeline, seat, keys)
                if key := minds[seat].choose(timeline.now):
                    keys.append((timeline.now + round_trips[seat], key, timeline.now))
        for seat, keys in enumerate(on_their_way):
            while keys and keys[0][0] <= timeline.now:
                _arrives, key, seen_at = keys.popleft()
                timeline.act(key, seat, seen_at)
    return run


def _imagined(timeline, seat, keys):
    if not keys:
        return timeline.shown.game
    mine = copy.copy(timeline)
    for name in "_pending", "_last_acted_at", "_debts":
        setattr(mine, name, copy.copy(getattr(timeline, name)))
    for _arrives, key, seen_at in keys:
        mine.act(key, seat, seen_at)
    return mine.shown.game
