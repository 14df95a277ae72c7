"""`termgames GAME` and `termgames resume`."""

from typing import cast

from termgames.engine.options import SEED
from termgames.engine.spec import GameSpec
from termgames.engine.work import deferred, then, with_progress
from termgames.errors import Failure
from termgames.i18n import _
from termgames.play.playing import PlayScreen
from termgames.play.progress import choices_from, library_for, options_from
from termgames.play.round import kind_for, new_simulation, round_of
from termgames.session import Session
from termgames.store.rounds import Listing
from termgames.ui.flags import PLAIN_HELP, Command, Offer, added_by_define, switch
from termgames.ui.full_screen import show
from termgames.ui.parser import Parser


class PlayCommand(Command):
    """`termgames GAME`, whose flags are that game's options."""

    command = added_by_define("")  # The game's name.
    plain = added_by_define(False)
    tool = added_by_define("")
    operand = added_by_define(cast(str | None, None))

    @classmethod
    def define_for(cls, spec: GameSpec, parser: Parser, offer: Offer) -> None:
        parser.add_options([*spec.options, SEED])
        if spec.has_line_mode:
            parser.add_argument("--plain", action="store_true", help=_(PLAIN_HELP))
        if not spec.tools or offer.for_visitor:
            return
        tools = parser.add_subparsers(dest="tool", metavar=_("COMMAND"), title=_("commands"))
        for tool in spec.tools:
            own = tools.add_parser(tool.name, help=_(tool.help), description=_(tool.help))
            own.add_options(tool.options.declared.values())
            help = _(tool.operand_help)
            own.add_argument("operand", nargs="?", default=None, metavar=_(tool.operand), help=help)

    def run(self, session: Session) -> int:
        spec = session.games[self.command]
        if self.tool:
            self._run_tool(spec, session)
        elif self.plain:
            self._play_lines(spec, session)
        else:
            return self._play(spec, session)
        return 0

    def _run_tool(self, spec: GameSpec, session: Session) -> None:
        tool = next(each for each in spec.tools if each.name == self.tool)
        values = {each.name: self.value(each) for each in tool.options.declared.values()}
        tool.run(tool.options(values), self.operand, library_for(session))

    def _play_lines(self, spec: GameSpec, session: Session) -> None:
        from termgames.play.line_mode import play_lines

        if spec.dialogue:
            self.refuse([*spec.options, SEED], _("--plain asks for its own board"))
        choices = choices_from(spec, self.choices(spec.options), session)
        play_lines(session, spec, spec.load(choices, library_for(session)), self.choice(SEED))

    def _play(self, spec: GameSpec, session: Session) -> int:
        options = options_from(spec, self.choices(spec.options), session)
        seed = self.choice(SEED)
        # A level that cannot be played is named before a missing terminal is.
        simulation = with_progress(new_simulation(spec, options, seed))
        starting = deferred(lambda: round_of(session, simulation, kind_for(seed)))
        return show(session, then(starting, PlayScreen))


class ResumeCommand(Command):
    plain = switch(PLAIN_HELP)

    def run(self, session: Session) -> int:
        from termgames.play.line_mode import play_round_in_lines
        from termgames.play.stored import resuming

        if self.plain:
            latest = [each for each in session.rounds.unfinished() if _has_line_mode(session, each)]
        else:
            latest = session.rounds.unfinished(1)
        if not latest:
            raise Failure(session.take_new_fault() or _("there is no unfinished round"))
        if not self.plain:
            return show(session, then(resuming(session, latest[0]), PlayScreen))
        play_round_in_lines(session, resuming(session, latest[0]))
        return 0


def _has_line_mode(session: Session, listing: Listing) -> bool:
    spec = session.games.get(listing.game)
    return bool(spec and spec.mode_of(listing.table.settings).code.line_mode)
