"""`termgames bot`."""

import json
from contextlib import suppress

from termgames.engine.options import SEED, Values
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.player.bot import BotRound
from termgames.player.kinds import Kind
from termgames.player.round import Round
from termgames.player.session import Session


def run(session: Session, spec: GameSpec, options: Values, seed: int | None, rounds: int) -> None:
    prompter, last = session.venue.prompter(), None
    try:
        with suppress(EOFError):
            for number in range(rounds):
                its_seed = fresh_seed() if seed is None else (seed + number) % (SEED.high + 1)
                round = BotRound(Simulation(spec, options, its_seed))
                while not round.simulation.over:
                    round.answer(prompter.ask(json.dumps(round.state()) + "\n"))
                last = round.simulation
                print(json.dumps(round.result()), flush=True)
    finally:
        if last:
            Round(session, last, Kind.BOT).save()
