"""What each command does."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import pairwise

from termgames.cli import replay, scores, streams
from termgames.cli.full_screen import show
from termgames.cli.parser import build_parser
from termgames.errors import BadInput, Failure
from termgames.i18n import LANGUAGES, _
from termgames.line_mode import play_lines
from termgames.round import Round
from termgames.screens.menu import MenuScreen
from termgames.screens.play import PlayScreen
from termgames.session import Session
from termgames.spec import GameSpec
from termgames.store.settings import SETTINGS


def run(argv: Sequence[str], session: Session) -> int:
    _speak_as_asked(argv, session)
    arguments = build_parser(session.games, for_visitor=bool(session.visit)).parse_args(argv)
    given = vars(arguments)
    session.overrides |= {each.name: given[each.name] for each in SETTINGS if each.name in given}
    match given.get("command"):
        case "daily":
            spec = session.games[arguments.game]
            return show(session, lambda: PlayScreen(Round.daily(session, spec)))
        case "resume":
            return _resume(session)
        case "scores":
            return scores.run(arguments, session)
        case "replay":
            return replay.run(arguments, session)
        case "arcade":
            return _arcade(arguments, session)
        case None:
            return show(session, lambda: MenuScreen(session))
        case game:
            return _play(session.games[game], arguments, session)


def _speak_as_asked(argv: Sequence[str], session: Session) -> None:
    """Honour --lang and --ascii before parsing, since the parser has things to say too."""
    words = [part for word in argv for part in word.split("=", 1)]
    for flag, value in pairwise(words):
        if flag == "--lang" and value in LANGUAGES:
            session.overrides["lang"] = value
            session.apply_language()
    if [word for word in argv if word in ("--ascii", "--no-ascii")][-1:] == ["--ascii"]:
        streams.use_ascii()


def _play(spec: GameSpec, arguments: Namespace, session: Session) -> int:
    given = vars(arguments)
    library = session.library._replace(allow_paths=session.visit is None)
    options = spec.prepare(given, library)
    for option in spec.options:
        if option.name in given and not option.applies(options):
            reason = _(option.overruled_by)
            raise BadInput(_("{flag} has no effect: {reason}", flag=option.flag, reason=reason))
    seed = given.get("seed")
    if tool := next((tool for tool in spec.tools if tool.name == given.get("tool")), None):
        tool.run(options, arguments)
    elif "plain" in given:
        play_lines(session, spec, options, seed)
    else:
        return show(session, lambda: PlayScreen(Round.new(session, spec, options, seed)))
    return 0


def _resume(session: Session) -> int:
    latest = session.rounds.unfinished(1)
    if not latest:
        raise Failure(session.untold_fault() or _("there is no unfinished round"))
    return show(session, lambda: PlayScreen(Round.resume(session, latest[0])))


def _arcade(arguments: Namespace, session: Session) -> int:
    if sys.platform == "win32":
        raise Failure(_("an arcade needs Linux or macOS"))
    from termgames.arcade import command

    return command.run(arguments, session)
