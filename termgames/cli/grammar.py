"""The command line's grammar, built from what the games declare."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from termgames import __version__
from termgames.cli.parser import Parser
from termgames.engine.options import MAX_TURNS, ROUNDS, SEED, FlagChoice, Number
from termgames.engine.seating import PLAYERS, RIVALS, SKILL
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _
from termgames.player.venue import Venue

# This runs a command for another player, as an arcade does for its visitor.
Admit = Callable[[Sequence[str], Sequence[GameSpec], Venue], int]

ARCADE_LIMITS = (
    Number("idle-seconds", "", N_("end a visit after this long without a key"), 600, 1, 86_400),
    Number("max-players", "", N_("players at once"), 50, 1, 10_000),
    Number("max-per-key", "", N_("connections at once for one key"), 3, 1, 100),
    Number("max-rounds", "", N_("finished rounds to keep for each player"), 500, 1, 10**6),
    Number("max-new-players", "", N_("with --open, from one address in an hour"), 60, 1, 10**6),
)


ARENA_ROUNDS = Number("rounds", "", N_("how many seeds everybody plays"), 10, 1, 10**6)
ARENA_SEED = Number("seed", "", N_("the first seed"), 1, SEED.low, SEED.high)
MOVE_MS = Number("move-ms", "", N_("the time for one answer"), 1000, 1, 3_600_000)
JOBS = Number("jobs", "", N_("rounds at once (default: one for each core)"), None, 1, 60)


def build_parser(
    games: Mapping[str, GameSpec], for_visitor: bool = False, first_word: str = ""
) -> Parser:
    """Build the parser. A visitor's leaves out what they may not do, and so is the allow-list.

    If the first word on the command line is a command, the parser knows that command alone.
    """

    parser = Parser(
        prog="termgames",
        description=_("Games for any terminal. With no command, it opens the menu."),
    )
    parser.add_argument(
        "--version", action="version", version=f"termgames {__version__}",
        help=_("show the version and exit"),
    )  # fmt: skip
    commands = parser.add_subparsers(dest="command", metavar=_("COMMAND"), title=_("commands"))

    declared = _commands(games, for_visitor)
    # Building them all takes long, and only the help and the errors need them all.
    wanted = [first_word] if first_word in declared else declared
    for name in wanted:
        help, add_arguments = declared[name]
        add_arguments(commands.add_parser(name, help=help, description=help))
    return parser


def _commands(
    games: Mapping[str, GameSpec], for_visitor: bool
) -> dict[str, tuple[str, Callable[[Parser], None]]]:
    """Each command's help, and the function that adds its arguments."""
    commands: dict[str, tuple[str, Callable[[Parser], None]]] = {
        spec.name: (_(spec.tagline), partial(_add_game, spec=spec, with_tools=not for_visitor))
        for spec in games.values()
    }
    commands |= {
        "course": (_("Learn a game, one idea at a time, for stars."), partial(_add_course, games)),
        "daily": (_("Play today's round, the same for everyone."), partial(_add_daily, games)),
        "match": (
            _("Play against people on other terminals."),
            partial(_add_match, games, for_visitor),
        ),
        "watch": (_("Watch the rounds that are being played now."), _add_watch),
        "share": (
            _("Print a code for a round or a level, to send."),
            partial(_add_share, for_visitor),
        ),
        "open": (_("Play the level or the challenge in a code."), partial(_add_open, for_visitor)),
        "bot": (
            _("Let a program play, in JSON lines over standard input and output."),
            partial(_add_bot, games),
        ),
        "resume": (_("Go on with the latest unfinished round."), _add_plain),
        "scores": (_("Print the score tables."), partial(_add_scores, games)),
        "standings": (
            _("Print the league of daily rounds, by default this week's."),
            _add_standings,
        ),
        "replay": (
            _("Watch, export or check a finished round."),
            partial(_add_replay, for_visitor),
        ),
    }
    if not for_visitor:
        commands["arena"] = (
            _("Have programs compete, and print a table."),
            partial(_add_arena, games),
        )
        commands["edit"] = _("Draw a level, a puzzle or a map."), partial(_add_edit, games)
        commands["join"] = _("Join a friend's room on another computer."), _add_join
        commands["arcade"] = _("Serve one visitor, as sshd's forced command."), _add_arcade
    return commands


def _add_course(games: Mapping[str, GameSpec], parser: Parser) -> None:
    names = [name for name in games if games[name].course]
    parser.add_argument("game", choices=names, help=_("which game"))
    help = _("which entry (default: show them all)")
    parser.add_argument("number", nargs="?", default=None, metavar="N", help=help)


def _add_daily(games: Mapping[str, GameSpec], parser: Parser) -> None:
    parser.add_argument("game", choices=games, help=_("which game"))
    _add_plain(parser)


def _add_match(games: Mapping[str, GameSpec], for_visitor: bool, parser: Parser) -> None:
    names = [name for name in games if games[name].versus]
    parser.add_argument("game", choices=names, help=_("which game"))
    parser.add_argument("--room", metavar=_("CODE"), help=_("a room for friends who know the code"))
    if not for_visitor:
        help = _("open the room to the network; port 0 takes a free one")
        parser.add_argument("--listen", metavar=_("[ADDRESS:]PORT"), help=help)


def _add_join(parser: Parser) -> None:
    parser.add_argument(
        "invite", nargs="+", metavar=_("INVITE"), help=_("the word that the room shows")
    )


def _add_edit(games: Mapping[str, GameSpec], parser: Parser) -> None:
    parser.add_argument("file", metavar=_("FILE"), help=_("its file, which may be new"))
    suffixes = set()
    for mode in (mode for spec in games.values() for mode in spec.modes):
        # Where two kinds share a suffix, the second has a flag.
        if mode.making and mode.making.option.format.suffix in suffixes:
            flag, help = f"--{mode.name}", _(mode.making.noun)
            parser.add_argument(flag, dest="mode", action="store_const", const=mode.name, help=help)
        elif mode.making:
            suffixes.add(mode.making.option.format.suffix)


def _add_share(for_visitor: bool, parser: Parser) -> None:
    _add_source(for_visitor, parser, _("a round (default: your last), or a level's file"))
    if not for_visitor:
        parser.add_argument("--output", metavar=_("FILE"), help=_("write the code to a new file"))


def _add_open(for_visitor: bool, parser: Parser) -> None:
    metavar = _("CODE") if for_visitor else _("CODE|FILE|-")
    parser.add_argument(
        "code", nargs="+", metavar=metavar, help=_("the code; - reads it from the input")
    )
    if not for_visitor:
        help = _("write the level or the replay that it holds, and do not play")
        parser.add_argument("--output", metavar=_("FILE"), help=help)


def _add_source(for_visitor: bool, parser: Parser, help: str) -> None:
    metavar = "ID" if for_visitor else _("ID|FILE")
    parser.add_argument("source", nargs="?", default=None, metavar=metavar, help=help)


def _add_watch(parser: Parser) -> None:
    help = _("whose (default: the best to watch)")
    parser.add_argument("name", nargs="?", default="", metavar=_("NAME"), help=help)


def _add_bot(games: Mapping[str, GameSpec], parser: Parser) -> None:
    which = parser.add_subparsers(dest="game", metavar=_("GAME"), required=True)
    for spec in games.values():
        bot = which.add_parser(spec.name, help=_(spec.tagline), description=_(spec.tagline))
        bot.add_options([*spec.options, SEED, ROUNDS, MAX_TURNS])
        _add_versus(bot, spec)
        if spec.versus:
            bot.add_argument("--room", metavar=_("CODE"), help=_("take a seat in that live room"))


def _add_arena(games: Mapping[str, GameSpec], parser: Parser) -> None:
    which = parser.add_subparsers(dest="game", metavar=_("GAME"), required=True)
    for spec in games.values():
        arena = which.add_parser(spec.name, help=_(spec.tagline), description=_(spec.tagline))
        help = _('a file, a folder, "NAME=COMMAND", or easy, normal or hard')
        arena.add_argument("bots", nargs="+", metavar="BOT", help=help)
        own = (option for option in spec.options if option not in (PLAYERS, RIVALS, SKILL))
        arena.add_options([*own, ARENA_ROUNDS, ARENA_SEED, MOVE_MS, MAX_TURNS, JOBS])
        _add_versus(arena, spec)
        arena.add_argument("--scheduler", metavar=_("ADDRESS"), help=_("run on that Dask cluster"))
        help = _("keep the replays there, and go on from there after a stop")
        arena.add_argument("--out", metavar=_("FOLDER"), help=help)
        _add_formats(arena)


def _add_versus(parser: Parser, spec: GameSpec) -> None:
    """Add --mode to a game whose modes are otherwise flags of their own."""
    option = spec.options[0]
    if spec.versus and isinstance(option, FlagChoice):
        choices, help = [spec.modes[0].name, spec.versus.name], _("which mode to play")
        parser.add_argument("--mode", dest=option.name, choices=choices, help=help)


def _add_scores(games: Mapping[str, GameSpec], parser: Parser) -> None:
    parser.add_argument("game", nargs="?", default=None, choices=games, help=_("which game"))
    parser.add_argument("--json", action="store_true", help=_("list every score as JSON"))


def _add_standings(parser: Parser) -> None:
    parser.add_argument("--since", metavar=_("DAY"), help=_("the first day, such as 2027-03-01"))
    parser.add_argument("--until", metavar=_("DAY"), help=_("the last day"))
    _add_formats(parser)


def _add_formats(parser: Parser) -> None:
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help=_("as JSON"))
    formats.add_argument("--csv", action="store_true", help=_("as CSV, for a spreadsheet"))
    parser.add_argument(
        "--excel", action="store_true", help=_("with --csv, in the form that Excel opens")
    )


def _add_replay(for_visitor: bool, parser: Parser) -> None:
    _add_source(for_visitor, parser, _("which round (default: your last)"))
    parser.add_argument("--verify", action="store_true", help=_("run it, and check its score"))
    parser.add_argument("--review", action="store_true", help=_("print what the coach says of it"))
    if not for_visitor:
        parser.add_argument("--export", metavar=_("FILE"), help=_("write it as one JSON file"))


def _add_plain(parser: Parser) -> None:
    help = _("play line by line, without the full screen")
    parser.add_argument("--plain", action="store_true", help=help)


def _add_game(parser: Parser, spec: GameSpec, with_tools: bool) -> None:
    parser.add_options([*spec.options, SEED])
    if spec.has_line_mode:
        _add_plain(parser)
    if spec.tools and with_tools:
        tools = parser.add_subparsers(dest="tool", metavar=_("COMMAND"), title=_("commands"))
        for tool in spec.tools:
            tool_parser = tools.add_parser(tool.name, help=_(tool.help), description=_(tool.help))
            tool_parser.add_options(tool.options)
            tool_parser.add_argument(
                "operand", nargs="?", default=None, metavar=_(tool.operand),
                help=_(tool.operand_help),
            )  # fmt: skip


def _add_arcade(parser: Parser) -> None:
    parser.add_options(ARCADE_LIMITS)
    parser.add_argument("--user", metavar=_("NAME"), help=_("the account to match (default: play)"))
    parser.add_argument(
        "--open", action="store_true", help=_("admit any key, with no registration")
    )
    parser.add_argument(
        "--timezone", metavar=_("ZONE"), help=_("where the day turns, such as Europe/Lisbon")
    )
    parser.add_argument(
        "--sshd-config", metavar=_("FILE"), help=_("for --check, in place of sshd's usual one")
    )
    tasks = parser.add_mutually_exclusive_group()

    def task(flag: str, help: str, *operands: str) -> None:
        if len(operands) > 1:
            tasks.add_argument(flag, nargs=len(operands), metavar=operands, help=help)
        elif operands:
            tasks.add_argument(flag, metavar=operands[0], help=help)
        else:
            tasks.add_argument(flag, action="store_true", help=help)

    task("--print-sshd-config", _("print the file for sshd_config.d"))
    task("--check", _("name each problem with the set-up"))
    task("--players", _("list the players and their keys"))
    task("--rename-player", _("rename a player, and lock the name"), _("OLD"), _("NEW"))
    task("--link-key", _("give a player another public key"), _("NAME"), _("FILE"))
    task("--ban", _("keep a player out, and keep their results"), _("NAME"))
    task("--unban", _("let a player in again"), _("NAME"))
    task("--remove-player", _("remove a player and their data"), _("NAME"))
    task("--remove-score", _("remove one score and its replay"), "ID")
    task("--backup", _("copy the database, even while in use"), _("FILE"))
    task("--restore", _("put a backup in place of the database"), _("FILE"))
