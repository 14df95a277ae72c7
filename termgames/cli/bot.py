"""`termgames bot`."""

import json
from argparse import Namespace
from contextlib import suppress

from termgames.cli.flags import options_from
from termgames.engine.options import ROUNDS, SEED
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import Simulation
from termgames.player.bot import BotRound
from termgames.player.kinds import Kind
from termgames.player.round import Round
from termgames.player.session import Session


def run(arguments: Namespace, session: Session) -> int:
    spec, given = session.games[arguments.game], vars(arguments)
    options, seed = options_from(spec, given, session), given.get("seed")
    prompter, last = session.venue.prompter(), None
    try:
        with suppress(EOFError):
            for number in range(given.get(ROUNDS.name, ROUNDS.default)):
                its_seed = fresh_seed() if seed is None else (seed + number) % (SEED.high + 1)
                round = BotRound(Simulation(spec, options, its_seed))
                while not round.simulation.over:
                    round.answer(prompter.ask(json.dumps(round.state()) + "\n"))
                last = round.simulation
                print(json.dumps(round.result()), flush=True)
    finally:
        if last:
            Round(session, last, Kind.BOT).save()
    return 0
