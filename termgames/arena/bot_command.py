"""`termgames bot`."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from termgames.engine.adapter import State
from termgames.engine.bot import Bot, Fault
from termgames.engine.driver import Driver
from termgames.engine.game import fresh_seed
from termgames.engine.options import MAX_TURNS, ROUNDS, SEED
from termgames.engine.prompter import Prompter
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.work import with_progress
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.play.progress import options_from
from termgames.play.round import Kind, Round
from termgames.session import Session
from termgames.ui.parser import Flags, Parser, Run


def define_bot(parser: Parser, games: Mapping[str, GameSpec]) -> Run:
    which = parser.add_subparsers(dest="game", metavar=_("GAME"), required=True)
    for spec in games.values():
        bot = which.add_parser(spec.name, help=_(spec.tagline), description=_(spec.tagline))
        bot.add_options([*spec.options, SEED, ROUNDS, MAX_TURNS])
        bot.add_argument("--example", action="store_true", help=_("print a starter bot in Python"))
        if spec.versus:
            bot.add_argument("--room", metavar=_("CODE"), help=_("take a seat in that live room"))
    return _bot


def _bot(flags: Flags, session: Session) -> int:
    if "example" in flags:
        starter = Path(__file__).parent / "starters" / f"{flags['game']}.py"
        if not starter.exists():
            raise BadInput(_("that game has no example"))
        print(starter.read_text("utf-8"), end="")
        return 0
    if "room" in flags:
        return _play_in_room(flags, session)
    spec = session.games[flags["game"]]
    options = options_from(spec, flags, session)
    seed = flags.get("seed")
    ask = partial(_ask, session.venue.prompter())
    last = None
    try:
        for number in range(flags.get(ROUNDS.name, ROUNDS.default)):
            its_seed = fresh_seed() if seed is None else (seed + number) % (SEED.high + 1)
            bot = Bot(ask, flags.get(MAX_TURNS.name))
            driver = Driver(with_progress(Simulation.starting(spec, options, its_seed)), [bot])
            driver.run()
            has_quit = driver.cause(0) == "quit"
            last = last if has_quit else driver.final
            print(json.dumps(bot.result()), flush=True)
            if has_quit:
                break
    finally:
        if last:
            Round(session, last, Kind.BOT, None).write()
    return 0


def _play_in_room(flags: Flags, session: Session) -> int:
    from termgames.rooms.client.bot import RoomBot
    from termgames.rooms.client.lobby import (
        room_code,  # A bot that plays alone starts sooner without them.
    )

    spec = session.games[flags["game"]]
    for option in (each for each in (*spec.options, SEED, MAX_TURNS) if each.name in flags):
        reason = _("the room chooses the options")
        raise BadInput(_("{flag} has no effect: {reason}", flag=option.flag, reason=reason))
    bot = RoomBot(session, spec, room_code(flags["room"]))
    count = flags.get(ROUNDS.name, 1)
    prompter = session.venue.prompter()
    with suppress(EOFError):
        for result in bot.matches(count, lambda state: prompter.ask(json.dumps(state) + "\n")):
            print(json.dumps(result), flush=True)
    return 0


def _ask(prompter: Prompter, state: State) -> str:
    try:
        return prompter.ask(json.dumps(state) + "\n")
    except EOFError:
        raise Fault("quit") from None
