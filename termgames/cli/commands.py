"""The commands. Each feature defines its own, and is imported only if the command line names it."""

from collections.abc import Mapping, Sequence
from enum import Enum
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
from termgames.ui.flags import Command, Offer
from termgames.ui.full_screen import show
from termgames.ui.parser import Parser, translated


class Word(Enum):
    """The commands that are not games. Each is typed as its name, and its value is its help."""

    COURSE = N_("Learn a game, one idea at a time, for stars.")
    DAILY = N_("Play today's rounds, the same for everyone.")
    MATCH = N_("Play against people on other terminals.")
    WATCH = N_("Watch the rounds that are being played now.")
    SHARE = N_("Print a code for a round or a level, to send.")
    OPEN = N_("Open a friend's level, challenge or day.")
    LINK = N_("Be the same person on another computer.")
    BOT = N_("Let a program play, in JSON lines over standard input and output.")
    RESUME = N_("Go on with the latest unfinished round.")
    SCORES = N_("Print the score tables.")
    STANDINGS = N_("Print the league of daily rounds, by default this week's.")
    REPLAY = N_("Watch, export or check a finished round.")
    ARENA = N_("Have programs compete, and print a table.")
    EDIT = N_("Draw a level, a puzzle or a map.")
    JOIN = N_("Join a friend's room on another computer.")
    SERVE = N_("Host an arcade, which others visit over SSH.")
    ARCADE = N_("Look after an arcade, or admit one visitor as sshd's forced command.")


_NOT_FOR_VISITORS = Word.LINK, Word.ARENA, Word.EDIT, Word.JOIN, Word.SERVE, Word.ARCADE


def run(argv: Sequence[str], session: Session, admit: Admit) -> int:
    _speak_as_asked(argv, session)
    with translated(session.language):
        parser = build_parser(session.games, not session.venue.owns_files, argv)
        given = vars(parser.parse_args(argv))
    session.overrides |= {each.name: given[each.name] for each in SETTINGS if each.name in given}
    session.asked_for_smooth = given.get("smooth")
    if "command_type" not in given:
        from termgames.menu.title import MenuScreen

        return show(session, deferred(partial(MenuScreen, session)))
    command_type: type[Command] = given["command_type"]
    return command_type(given, admit).run(session)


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
    offered: dict[str, GameSpec | Word] = dict(games)
    for word in Word:
        if not (for_visitor and word in _NOT_FOR_VISITORS):
            offered[word.name.lower()] = word
    for name in _names_needed(list(offered), argv):
        meant = offered[name]
        help = _(meant.value if isinstance(meant, Word) else meant.tagline)
        own = commands.add_parser(name, help=help, description=help)
        if argv is None or name in argv:
            own.set_defaults(command_type=_define(meant, own, Offer(games, for_visitor)))
    return parser


def _names_needed(names: list[str], argv: Sequence[str] | None) -> list[str]:
    """Only the help and the errors need every command's name."""
    if argv is None:
        return names
    if not argv:
        return []
    return [argv[0]] if argv[0] in names else names


def _define(meant: GameSpec | Word, parser: Parser, offer: Offer) -> type[Command]:
    """Add a command's arguments to its parser."""
    if isinstance(meant, Word):
        command_type = _command_type(meant)
        command_type.define(parser, offer)
        return command_type
    from termgames.play.command import PlayCommand

    PlayCommand.define_for(meant, parser, offer)
    return PlayCommand


def _command_type(word: Word) -> type[Command]:
    """Import a command. mypy fails if a word has no case here."""
    match word:
        case Word.COURSE:
            from termgames.courses.command import CourseCommand

            return CourseCommand
        case Word.DAILY | Word.STANDINGS:
            from termgames.daily.command import DailyCommand, StandingsCommand

            return DailyCommand if word is Word.DAILY else StandingsCommand
        case Word.MATCH | Word.JOIN:
            from termgames.rooms.client.command import JoinCommand, MatchCommand

            return MatchCommand if word is Word.MATCH else JoinCommand
        case Word.WATCH:
            from termgames.rooms.client.command import WatchCommand

            return WatchCommand
        case Word.SHARE | Word.OPEN:
            from termgames.sharing.command import OpenCommand, ShareCommand

            return ShareCommand if word is Word.SHARE else OpenCommand
        case Word.LINK:
            from termgames.sharing.command import LinkCommand

            return LinkCommand
        case Word.BOT:
            from termgames.arena.bot_command import BotCommand

            return BotCommand
        case Word.RESUME:
            from termgames.play.command import ResumeCommand

            return ResumeCommand
        case Word.SCORES:
            from termgames.scores.command import ScoresCommand

            return ScoresCommand
        case Word.REPLAY:
            from termgames.play.replay_command import ReplayCommand

            return ReplayCommand
        case Word.ARENA:
            from termgames.arena.command import ArenaCommand

            return ArenaCommand
        case Word.EDIT:
            from termgames.editor.command import EditCommand

            return EditCommand
        case Word.SERVE | Word.ARCADE:
            from termgames.arcade.command import ArcadeCommand, ServeCommand

            return ServeCommand if word is Word.SERVE else ArcadeCommand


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
    Parser.colored = session.setting(COLOR) if color is None else color == "--color"
