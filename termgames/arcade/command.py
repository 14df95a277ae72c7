"""`termgames serve` and `termgames arcade`: their arguments, which every system can show."""

import sys

from termgames.engine.options import Number
from termgames.errors import Failure
from termgames.i18n import N_, _
from termgames.session import Session
from termgames.ui.parser import Flags, Parser, Run

ARCADE_LIMITS = (
    Number("idle-seconds", "", N_("end a visit after this long without a key"), 600, 1, 86_400),
    Number("max-players", "", N_("players at once"), 50, 1, 10_000),
    Number("max-per-key", "", N_("connections at once for one key"), 3, 1, 100),
    Number("max-rounds", "", N_("finished rounds to keep for each player"), 500, 1, 10**6),
    Number("max-new-players", "", N_("with --open, from one address in an hour"), 60, 1, 10**6),
)


def define_serve(parser: Parser) -> Run:
    help = _("where visitors connect (default: 2222)")
    parser.add_argument("--listen", default="2222", metavar=_("[ADDRESS:]PORT"), help=help)
    _add_house_rules(parser)
    help = _("run the visitors' games with your own rights")
    parser.add_argument("--unconfined", action="store_true", help=help)
    parser.add_argument("--print-service", action="store_true", help=_("print a systemd unit"))
    return _arcade


def _add_house_rules(parser: Parser) -> None:
    parser.add_options(ARCADE_LIMITS)
    parser.add_argument(
        "--open", action="store_true", help=_("admit any key, with no registration")
    )
    parser.add_argument(
        "--timezone", metavar=_("ZONE"), help=_("where the day turns, such as Europe/Lisbon")
    )


def define_arcade(parser: Parser) -> Run:
    _add_house_rules(parser)
    parser.add_argument("--user", metavar=_("NAME"), help=_("the account to match (default: play)"))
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
    task("--roster", _("print a code for each student on a class list"), _("FILE"))
    task("--new-code", _("change the door code"))
    task("--print-shell", _("print a login shell that runs only the arcade"))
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
    return _arcade


def _arcade(flags: Flags, session: Session) -> int:
    if sys.platform == "win32":
        raise Failure(_("an arcade needs Linux or macOS"))
    from termgames.arcade.administration import run

    limits = {limit.name: flags.get(limit.name, limit.default) for limit in ARCADE_LIMITS}
    return run(flags, limits, session)
