"""The commands. Each feature defines its own, and is imported only if the command line names it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

from termgames import __version__
from termgames.engine.spec import GameSpec
from termgames.engine.work import deferred
from termgames.i18n import N_, _, languages
from termgames.session import Session
from termgames.session.venue import Admit
from termgames.store.settings import COLOR, SETTINGS
from termgames.ui import streams
from termgames.ui.full_screen import show
from termgames.ui.parser import Parser, Run, translated

_FOR_EVERYBODY = {
    "course": N_("Learn a game, one idea at a time, for stars."),
    "daily": N_("Play today's rounds, the same for everyone."),
    "match": N_("Play against people on other terminals."),
    "watch": N_("Watch the rounds that are being played now."),
    "share": N_("Print a code for a round or a level, to send."),
    "open": N_("Open a friend's level, challenge or day."),
    "bot": N_("Let a program play, in JSON lines over standard input and output."),
    "resume": N_("Go on with the latest unfinished round."),
    "scores": N_("Print the score tables."),
    "standings": N_("Print the league of daily rounds, by default this week's."),
    "replay": N_("Watch, export or check a finished round."),
}
_NOT_FOR_VISITORS = {
    "arena": N_("Have programs compete, and print a table."),
    "edit": N_("Draw a level, a puzzle or a map."),
    "join": N_("Join a friend's room on another computer."),
    "serve": N_("Host an arcade, which others visit over SSH."),
    "arcade": N_("Look after an arcade, or admit one visitor as sshd's forced command."),
}


def run(argv: Sequence[str], session: Session, admit: Admit) -> int:
    _speak_as_asked(argv, session)
    with translated(session.language):
        parser = build_parser(session.games, not session.venue.owns_files, argv)
        flags = vars(parser.parse_args(argv))
    session.overrides |= {each.name: flags[each.name] for each in SETTINGS if each.name in flags}
    session.asked_for_smooth = flags.get("smooth")
    if "run" not in flags:
        return show(session, deferred(partial(session.features.menu, session)))
    command: Run = flags["run"]
    return command({**flags, "admit": admit}, session)


def build_parser(
    games: Mapping[str, GameSpec], for_visitor: bool = False, argv: Sequence[str] | None = None
) -> Parser:
    """Build the parser, or as much as `argv` needs.

    A visitor's parser leaves out what they may not do, and so is the allow-list.
    """
    description = _("Games for any terminal. With no command, it opens the menu.")
    parser = Parser(prog="termgames", description=description)
    version = f"termgames {__version__}"
    help = _("show the version and exit")
    parser.add_argument("--version", action="version", version=version, help=help)
    commands = parser.add_subparsers(dest="command", metavar=_("COMMAND"), title=_("commands"))
    offered = {name: spec.tagline for name, spec in games.items()} | _FOR_EVERYBODY
    offered |= {} if for_visitor else _NOT_FOR_VISITORS
    # Only the help and the errors need every command's name.
    needs_all = argv is None or (argv and argv[0] not in offered)
    for name, help in offered.items():
        if needs_all or (argv and name == argv[0]):
            own = commands.add_parser(name, help=_(help), description=_(help))
            if argv is None or name in argv:
                own.set_defaults(run=_define(name, own, games, for_visitor))
    return parser


def _define(name: str, parser: Parser, games: Mapping[str, GameSpec], for_visitor: bool) -> Run:
    """Add a command's arguments to its parser, and return the function that runs it."""
    match name:
        case "course":
            from termgames.courses.command import define_course

            return define_course(parser, games)
        case "daily":
            from termgames.daily.command import define_daily

            return define_daily(parser, games)
        case "standings":
            from termgames.daily.command import define_standings

            return define_standings(parser)
        case "match":
            from termgames.rooms.client.command import define_match

            return define_match(parser, games, for_visitor)
        case "join":
            from termgames.rooms.client.command import define_join

            return define_join(parser)
        case "watch":
            from termgames.rooms.client.command import define_watch

            return define_watch(parser)
        case "share":
            from termgames.sharing.command import define_share

            return define_share(parser, for_visitor)
        case "open":
            from termgames.sharing.command import define_open

            return define_open(parser, for_visitor)
        case "edit":
            from termgames.editor.command import define_edit

            return define_edit(parser, games)
        case "bot":
            from termgames.arena.bot_command import define_bot

            return define_bot(parser, games)
        case "arena":
            from termgames.arena.command import define_arena

            return define_arena(parser, games)
        case "scores":
            from termgames.scores.command import define_scores

            return define_scores(parser, games)
        case "replay":
            from termgames.play.replay import define_replay

            return define_replay(parser, for_visitor)
        case "serve":
            from termgames.arcade.command import define_serve

            return define_serve(parser)
        case "arcade":
            from termgames.arcade.command import define_arcade

            return define_arcade(parser)
    from termgames.play.command import define_game, define_resume

    if name == "resume":
        return define_resume(parser)
    return define_game(parser, games[name], for_visitor)


def _speak_as_asked(argv: Sequence[str], session: Session) -> None:
    """Honour the language and the looks before parsing, since the parser has things to say too."""
    words = [part for word in argv for part in word.split("=", 1)]
    for flag, value in pairwise(words):
        if flag == "--lang" and value in languages():
            session.overrides["lang"] = value
            session.apply_language()

    def last_of(*flags: str) -> str | None:
        return next((word for word in reversed(argv) if word in flags), None)

    if last_of("--ascii", "--no-ascii") == "--ascii":
        streams.use_ascii()
    color = last_of("--color", "--no-color")
    Parser.colored = color == "--color" if color else session.setting(COLOR)
