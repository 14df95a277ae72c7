"""The command line's grammar, built from what the games declare."""

import argparse
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, NoReturn

from termgames import __version__
from termgames.engine.options import ROUNDS, SEED, Choice, FlagChoice, Number, Option, Switch
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import N_, _, languages
from termgames.player.venue import Venue
from termgames.store.settings import ASCII, COLOR, LANGUAGE

# Runs a command for another player, as an arcade does for its visitor.
Admit = Callable[[Sequence[str], Sequence[GameSpec], Venue], int]

ARCADE_LIMITS = (
    Number("idle-seconds", "", N_("end a visit after this long without a key"), 600, 1, 86_400),
    Number("max-players", "", N_("players at once"), 50, 1, 10_000),
    Number("max-per-key", "", N_("connections at once for one key"), 3, 1, 100),
    Number("max-rounds", "", N_("finished rounds to keep for each player"), 500, 1, 10**6),
    Number("max-new-players", "", N_("with --open, from one address in an hour"), 60, 1, 10**6),
)

# argparse looks its own words up by this name; these are the ones that our players meet.
vars(argparse)["_"] = _
ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
    N_("one of the arguments %s is required"),
    N_("ignored explicit argument %r"),
)


class Parser(argparse.ArgumentParser):
    """A flag that is not given leaves no trace, so it works before or after a subcommand."""

    colored = True

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, argument_default=argparse.SUPPRESS, **settings)
        self.color = Parser.colored  # Python colours its help from 3.14 on
        for option in ASCII, COLOR:
            self.add_argument(
                option.flag, action=argparse.BooleanOptionalAction, help=_(option.help)
            )
        self.add_argument(LANGUAGE.flag, choices=languages(), help=_(LANGUAGE.help))

    def _print_message(self, message: str, file: Any = None) -> None:
        print(message, end="", file=file)  # argparse would hide a failure to write

    def error(self, message: str) -> NoReturn:
        raise BadInput(message)

    def add_options(self, options: Iterable[Option]) -> None:
        for option in (each for each in options if each.offered):
            if isinstance(option, FlagChoice):
                group = self.add_mutually_exclusive_group()
                for choice, help in option.flags.items():
                    group.add_argument(
                        f"--{choice}", dest=option.name, action="store_const", const=choice,
                        help=_(help),
                    )  # fmt: skip
            elif isinstance(option, Switch):
                self.add_argument(
                    option.flag, dest=option.name, action="store_true", help=_(option.help)
                )
            else:
                default = _(" (default: {value})", value=option.default) if option.default else ""
                choices = list(option.labels) if isinstance(option, Choice) else None
                self.add_argument(
                    option.flag, dest=option.name, type=option.parse, choices=choices,
                    metavar=None if choices else _(option.metavar), help=_(option.help) + default,
                )  # fmt: skip


def build_parser(
    games: Mapping[str, GameSpec], for_visitor: bool = False, argv: Container[str] | None = None
) -> Parser:
    """For an arcade's visitor, this is the allow-list: what it leaves out does not exist.

    With `argv`, the long lists of flags are built only for the commands that it names.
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
            tool_parser.add_options([*tool.shared, *tool.flags])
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
    tasks.add_argument(
        "--print-sshd-config", action="store_true", help=_("print the file for sshd_config.d")
    )
    tasks.add_argument("--players", action="store_true", help=_("list the players and their keys"))
    tasks.add_argument(
        "--remove-player", metavar=_("NAME"), help=_("remove a player and their data")
    )
    tasks.add_argument("--check", action="store_true", help=_("name each problem with the set-up"))
    tasks.add_argument(
        "--rename-player",
        nargs=2,
        metavar=(_("OLD"), _("NEW")),
        help=_("rename a player, and lock the name"),
    )
    tasks.add_argument(
        "--link-key",
        nargs=2,
        metavar=(_("NAME"), _("FILE")),
        help=_("give a player another public key"),
    )
    tasks.add_argument(
        "--ban", metavar=_("NAME"), help=_("keep a player out, and keep their results")
    )
    tasks.add_argument("--unban", metavar=_("NAME"), help=_("let a player in again"))
    tasks.add_argument(
        "--restore", metavar=_("FILE"), help=_("put a backup in place of the database")
    )
    tasks.add_argument("--remove-score", metavar="ID", help=_("remove one score and its replay"))
    tasks.add_argument(
        "--backup", metavar=_("FILE"), help=_("copy the database, even while in use")
    )
