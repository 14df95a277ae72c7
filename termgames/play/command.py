"""`termgames GAME` and `termgames resume`."""

from functools import partial

from termgames.engine.options import SEED
from termgames.engine.spec import GameSpec
from termgames.engine.work import deferred, then, with_progress
from termgames.errors import BadInput, Failure
from termgames.i18n import _
from termgames.play.playing import PlayScreen
from termgames.play.progress import choices_from, library_for, options_from
from termgames.play.round import kind_for, new_simulation, round_of
from termgames.session import Session
from termgames.store.rounds import Listing
from termgames.ui.full_screen import show
from termgames.ui.parser import Flags, Parser, Run


def define_game(parser: Parser, spec: GameSpec, for_visitor: bool) -> Run:
    parser.add_options([*spec.options, SEED])
    if spec.has_line_mode:
        parser.add_plain()
    if spec.tools and not for_visitor:
        tools = parser.add_subparsers(dest="tool", metavar=_("COMMAND"), title=_("commands"))
        for tool in spec.tools:
            tool_parser = tools.add_parser(tool.name, help=_(tool.help), description=_(tool.help))
            tool_parser.add_options(tool.options.declared.values())
            tool_parser.add_argument(
                "operand",
                nargs="?",
                default=None,
                metavar=_(tool.operand),
                help=_(tool.operand_help),
            )
    return partial(_play, spec)


def _play(spec: GameSpec, flags: Flags, session: Session) -> int:
    library = library_for(session)
    seed = flags.get("seed")
    if tool := next((tool for tool in spec.tools if tool.name == flags.get("tool")), None):
        defaults = {each.name: each.default for each in tool.options.declared.values()}
        tool.run(tool.options({**defaults, **flags}), flags["operand"], library)
    elif "plain" in flags:  # It checks the options that it uses.
        from termgames.play.line_mode import play_lines

        for option in (*spec.options, SEED) if spec.dialogue else ():
            if option.name in flags:
                reason = _("--plain asks for its own board")
                raise BadInput(_("{flag} has no effect: {reason}", flag=option.flag, reason=reason))
        play_lines(session, spec, spec.load(choices_from(spec, flags, session), library), seed)
    else:
        options = options_from(spec, flags, session)
        # A level that cannot be played is named before a missing terminal is.
        simulation = with_progress(new_simulation(spec, options, seed))
        starting = deferred(lambda: round_of(session, simulation, kind_for(seed)))
        return show(session, then(starting, PlayScreen))
    return 0


def define_resume(parser: Parser) -> Run:
    parser.add_plain()
    return _resume


def _resume(flags: Flags, session: Session) -> int:
    from termgames.play.line_mode import play_round_in_lines  # A new round needs neither.
    from termgames.play.stored import resuming

    def has_line_mode(listing: Listing) -> bool:
        spec = session.games.get(listing.game)
        return bool(spec and spec.mode_of(listing.table.settings).code.line_mode)

    if "plain" in flags:
        latest = list(filter(has_line_mode, session.rounds.unfinished()))
    else:
        latest = session.rounds.unfinished(1)
    if not latest:
        raise Failure(session.take_new_fault() or _("there is no unfinished round"))
    if "plain" not in flags:
        return show(session, then(resuming(session, latest[0]), PlayScreen))
    play_round_in_lines(session, resuming(session, latest[0]))
    return 0
