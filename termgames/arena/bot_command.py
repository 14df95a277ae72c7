"""`termgames bot`."""

import json
from contextlib import suppress
from functools import partial
from typing import cast

from termgames.arena.skeletons import LANGUAGES, skeleton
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
from termgames.ui.flags import Command, Offer, added_by_define
from termgames.ui.parser import Parser


class BotCommand(Command):
    game = added_by_define("")
    example = added_by_define(cast(str | None, None))
    room = added_by_define(cast(str | None, None))

    @classmethod
    def define(cls, parser: Parser, offer: Offer) -> None:
        which = parser.add_subparsers(dest="game", metavar=_("GAME"), required=True)
        for spec in offer.games.values():
            own = which.add_parser(spec.name, help=_(spec.tagline), description=_(spec.tagline))
            own.add_options([*spec.options, SEED, ROUNDS, MAX_TURNS])
            super().define(own, offer)
            own.add_argument(
                "--example",
                nargs="?",
                const="python",
                choices=LANGUAGES,
                help=_("print a bot to start from (default: python)"),
            )
            if spec.versus:
                own.add_argument(
                    "--room", metavar=_("CODE"), help=_("take a seat in that live room")
                )

    def run(self, session: Session) -> int:
        spec = session.games[self.game]
        if self.example:
            _print_example(spec, self.example)
        elif self.room is not None:
            self._play_in_room(spec, self.room, session)
        else:
            self._play_alone(spec, session)
        return 0

    def _play_alone(self, spec: GameSpec, session: Session) -> None:
        options = options_from(spec, self.choices(spec.options), session)
        ask = partial(_ask, session.venue.prompter())
        last_whole = None
        try:
            for number in range(self.value(ROUNDS)):
                bot = Bot(ask, self.choice(MAX_TURNS))
                simulation = with_progress(Simulation.starting(spec, options, self._seed(number)))
                driver = Driver(simulation, [bot])
                driver.run()
                has_quit = driver.cause(0) == "quit"
                if not has_quit:
                    last_whole = simulation
                print(json.dumps(bot.result()), flush=True)
                if has_quit:
                    break
        finally:
            if last_whole:
                Round(session, last_whole, Kind.BOT, None).write()

    def _seed(self, round_number: int) -> int:
        first = self.choice(SEED)
        if first is None:
            return fresh_seed()
        return (first + round_number) % (SEED.high + 1)

    def _play_in_room(self, spec: GameSpec, code: str, session: Session) -> None:
        from termgames.rooms.client.bot import RoomBot
        from termgames.rooms.client.lobby import room_code

        self.refuse([*spec.options, SEED, MAX_TURNS], _("the room chooses the options"))
        bot = RoomBot(session, spec, room_code(code))
        prompter = session.venue.prompter()

        def ask(state: State) -> str:
            return prompter.ask(json.dumps(state) + "\n")

        with suppress(EOFError):
            for result in bot.matches(self.value(ROUNDS), ask):
                print(json.dumps(result), flush=True)


def _print_example(spec: GameSpec, language: str) -> None:
    if not (source := skeleton(spec.name, language)):
        raise BadInput(_("that game has no example"))
    print(source, end="")


def _ask(prompter: Prompter, state: State) -> str:
    try:
        return prompter.ask(json.dumps(state) + "\n")
    except EOFError:
        raise Fault("quit") from None
