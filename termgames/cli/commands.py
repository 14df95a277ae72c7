"""What each command does."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import pairwise

from termgames.cli import replay, scores, streams
from termgames.cli.full_screen import show
from termgames.cli.parser import Admit, Parser, build_parser
from termgames.engine.kit import ToolCall
from termgames.engine.options import Values
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput, Failure
from termgames.i18n import _, languages
from termgames.player import daily
from termgames.player.line_mode import play_lines
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.store.settings import COLOR, SETTINGS
from termgames.ui.screens.menu import MenuScreen
from termgames.ui.screens.play import PlayScreen, resuming


def run(argv: Sequence[str], session: Session, admit: Admit) -> int:
    _speak_as_asked(argv, session)
    parser = build_parser(session.games, for_visitor=not session.venue.owns_files)
    arguments = parser.parse_args(argv)
    given = vars(arguments)
    session.overrides |= {each.name: given[each.name] for each in SETTINGS if each.name in given}
    match given.get("command"):
        case "daily":
            spec = session.games[arguments.game]
            return show(session, lambda: PlayScreen(Round.daily(session, spec, daily.today())))
        case "resume":
            return _resume(session)
        case "scores":
            return scores.run(arguments, session)
        case "replay":
            return replay.run(arguments, session)
        case "arcade":
            return _arcade(arguments, session, admit)
        case None:
            return show(session, lambda: MenuScreen(session))
        case game:
            return _play(session.games[game], given, session)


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


def _play(spec: GameSpec, given: Values, session: Session) -> int:
    library = session.library._replace(allow_paths=session.venue.owns_files)
    choices = {o.name: o.as_typed(given[o.name], library) for o in spec.options if o.name in given}
    options, seed = spec.load(choices, library), given.get("seed")
    if tool := next((tool for tool in spec.tools if tool.name == given.get("tool")), None):
        flags = {flag.name: given.get(flag.name, flag.default) for flag in tool.flags}
        spec.kit().run_tool(tool.name, options, ToolCall(given["operand"], flags, library))
    elif "plain" in given:
        play_lines(session, spec, options, seed)  # it checks the options that it uses
    else:
        _refuse_idle_flags(spec, choices, options)
        spec.kit().check(options)
        return show(session, lambda: PlayScreen(Round.new(session, spec, options, seed)))
    return 0


def _refuse_idle_flags(spec: GameSpec, choices: Values, options: Values) -> None:
    for option in spec.options:
        if option.name in choices and not option.applies(options):
            reason = _(option.overruled_by)
            raise BadInput(_("{flag} has no effect: {reason}", flag=option.flag, reason=reason))


def _resume(session: Session) -> int:
    latest = session.rounds.unfinished(1)
    if not latest:
        raise Failure(session.untold_fault() or _("there is no unfinished round"))
    return show(session, lambda: resuming(session, latest[0]))


def _arcade(arguments: Namespace, session: Session, admit: Admit) -> int:
    if sys.platform == "win32":
        raise Failure(_("an arcade needs Linux or macOS"))
    from termgames.cli import arcade

    return arcade.run(arguments, session, admit)
