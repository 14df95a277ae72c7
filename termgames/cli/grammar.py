"""The command line's grammar, built from what the games declare."""

from collections.abc import Callable, Container, Mapping, Sequence

from termgames import __version__
from termgames.cli.parser import Parser
from termgames.engine.options import ROUNDS, SEED, Number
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


def build_parser(
    games: Mapping[str, GameSpec], for_visitor: bool = False, argv: Container[str] | None = None
) -> Parser:
    """Build the parser.

    A visitor's leaves out what they may not do, and so is the allow-list. With `argv`, the long
    lists of flags are built only for the commands that it names.
    """

    def is_named(command: str) -> bool:
        return argv is None or command in argv

    parser = Parser(
        prog="termgames",
        description=_("Games for any terminal. With no command, it opens the menu."),
    )
    parser.add_argument(
        "--version", action="version", version=f"termgames {__version__}",
        help=_("show the version and exit"),
    )  # fmt: skip
    commands = parser.add_subparsers(dest="command", metavar=_("COMMAND"), title=_("commands"))

    def command(name: str, help: str) -> Parser:
        return commands.add_parser(name, help=help, description=help)

    for spec in games.values():
        game = command(spec.name, _(spec.tagline))
        if is_named(spec.name):
            _add_game(game, spec, with_tools=not for_visitor)
    daily = command("daily", _("Play today's round, the same for everyone."))
    daily.add_argument("game", choices=games, help=_("which game"))
    _add_plain(daily)
    match = command("match", _("Play against people on other terminals."))
    match.add_argument(
        "game", choices=[name for name in games if games[name].versus], help=_("which game")
    )
    match.add_argument("--room", metavar=_("CODE"), help=_("a room for friends who know the code"))
    watch = command("watch", _("Watch the rounds that are being played now."))
    watch.add_argument(
        "name",
        nargs="?",
        default="",
        metavar=_("NAME"),
        help=_("whose (default: the best to watch)"),
    )
    bots = command("bot", _("Let a program play, in JSON lines over standard input and output."))
    which = bots.add_subparsers(dest="game", metavar=_("GAME"), required=True)
    for spec in games.values() if is_named("bot") else ():
        bot = which.add_parser(spec.name, help=_(spec.tagline), description=_(spec.tagline))
        bot.add_options([*spec.options, SEED, ROUNDS])
    _add_plain(command("resume", _("Go on with the latest unfinished round.")))
    scores = command("scores", _("Print the score tables."))
    scores.add_argument("game", nargs="?", default=None, choices=games, help=_("which game"))
    scores.add_argument("--json", action="store_true", help=_("list every score as JSON"))
    standings = command("standings", _("Print the league of daily rounds, by default this week's."))
    standings.add_argument("--since", metavar=_("DAY"), help=_("the first day, such as 2027-03-01"))
    standings.add_argument("--until", metavar=_("DAY"), help=_("the last day"))
    formats = standings.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help=_("as JSON"))
    formats.add_argument("--csv", action="store_true", help=_("as CSV, for a spreadsheet"))
    replay = command("replay", _("Watch, export or check a finished round."))
    replay.add_argument(
        "source", nargs="?", default=None, metavar="ID" if for_visitor else _("ID|FILE"),
        help=_("which round (default: your last)"),
    )  # fmt: skip
    replay.add_argument("--verify", action="store_true", help=_("run it, and check its score"))
    replay.add_argument("--review", action="store_true", help=_("print what the coach says of it"))
    if not for_visitor:
        replay.add_argument("--export", metavar=_("FILE"), help=_("write it as one JSON file"))
        arcade = command("arcade", _("Serve one visitor, as sshd's forced command."))
        if is_named("arcade"):
            _add_arcade(arcade)
    return parser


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
