"""`termgames bot`."""

import json
from argparse import Namespace
from contextlib import suppress

from termgames.cli.flags import options_from
from termgames.engine.options import MAX_TURNS, ROUNDS, SEED
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import Simulation
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.player.bot import BotRound
from termgames.player.kinds import Kind
from termgames.player.round import Round
from termgames.player.session import Session


def run(arguments: Namespace, session: Session) -> int:
    if "room" in arguments:
        return _play_in_room(arguments, session)
    spec, given = session.games[arguments.game], vars(arguments)
    options, seed = options_from(spec, given, session), given.get("seed")
    prompter, last = session.venue.prompter(), None
    try:
        for number in range(given.get(ROUNDS.name, ROUNDS.default)):
            its_seed = fresh_seed() if seed is None else (seed + number) % (SEED.high + 1)
            round = BotRound(Simulation(spec, options, its_seed), given.get(MAX_TURNS.name))
            with suppress(EOFError):
                while not round.simulation.over:
                    round.answer(prompter.ask(json.dumps(round.state()) + "\n"))
                last = round.simulation
            round.cut_off("quit")
            print(json.dumps(round.result()), flush=True)
            if round.cause == "quit":
                break
    finally:
        if last:
            Round(session, last, Kind.BOT).save()
    return 0


def _play_in_room(arguments: Namespace, session: Session) -> int:
    from termgames.live.lobby import room_code  # A bot that plays alone starts sooner without them.
    from termgames.player.room_bot import RoomBot

    spec, given = session.games[arguments.game], vars(arguments)
    for option in (each for each in (*spec.options, SEED, MAX_TURNS) if each.name in given):
        reason = _("the room chooses the options")
        raise BadInput(_("{flag} has no effect: {reason}", flag=option.flag, reason=reason))
    bot, count = RoomBot(session, spec, room_code(arguments.room)), given.get(ROUNDS.name, 1)
    with suppress(EOFError):
        for result in bot.matches(count, session.venue.prompter().ask):
            print(json.dumps(result), flush=True)
    return 0
