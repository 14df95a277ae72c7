"""What each command does."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from termgames.cli import bot, replay, scores, standings, streams
from termgames.cli.full_screen import show
from termgames.cli.grammar import Admit, build_parser
from termgames.cli.parser import Parser
from termgames.engine.kit import ToolCall
from termgames.engine.options import ROUNDS, Values
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput, Failure
from termgames.files import Library
from termgames.i18n import _, languages
from termgames.player import daily
from termgames.player.line_mode import play_lines, play_round_in_lines, require_line_round
from termgames.player.progress import with_next_level
from termgames.player.round import Round, load
from termgames.player.session import Session
from termgames.store.listings import Listing
from termgames.store.settings import COLOR, SETTINGS
from termgames.ui.screens.menu.title import MenuScreen
from termgames.ui.screens.play.playing import PlayScreen, resuming


def run(argv: Sequence[str], session: Session, admit: Admit) -> int:
    _speak_as_asked(argv, session)
    parser = build_parser(session.games, not session.venue.owns_files, argv)
    arguments = parser.parse_args(argv)
    given = vars(arguments)
    session.overrides |= {each.name: given[each.name] for each in SETTINGS if each.name in given}
    match given.get("command"):
        case "daily":
            return _daily(session.games[arguments.game], session, "plain" in given)
        case "bot":
            spec, rounds = session.games[arguments.game], given.get(ROUNDS.name, ROUNDS.default)
            bot.run(session, spec, _checked(spec, given, session), given.get("seed"), rounds)
            return 0
        case "match" | "watch":
            from termgames.cli import live  # subprocess is slow to import

            return live.run(arguments, session)
        case "resume":
            return _resume(session, "plain" in given)
        case "scores":
            return scores.run(arguments, session)
        case "standings":
            return standings.run(arguments, session)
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
    library, seed = _library(session), given.get("seed")
    if tool := next((tool for tool in spec.tools if tool.name == given.get("tool")), None):
        flags = {flag.name: given.get(flag.name, flag.default) for flag in tool.flags}
        call = ToolCall(given["operand"], flags, library)
        spec.kit().run_tool(tool.name, spec.load(given, library), call)
    elif "plain" in given:  # it checks the options that it uses
        play_lines(session, spec, spec.load(_choices(spec, given, session), library), seed)
    else:
        options = _checked(spec, given, session)
        return show(session, lambda: PlayScreen(Round.new(session, spec, options, seed)))
    return 0


def _library(session: Session) -> Library:
    return session.library._replace(allow_paths=session.venue.owns_files)


def _choices(spec: GameSpec, given: Values, session: Session) -> Values:
    """What the flags choose."""
    given = dict(spec.versus.implied_by(given) if spec.versus else given)
    if (mode := spec.mode_of(given)) and mode.course:
        if mode.course.flag in given:
            given[mode.course.option.name] = given.pop(mode.course.flag)
        else:
            given.update(with_next_level(session, spec, given))
    typed = (option for option in spec.options if option.name in given)
    return {option.name: option.as_typed(given[option.name], _library(session)) for option in typed}


def _checked(spec: GameSpec, given: Values, session: Session) -> Values:
    choices = _choices(spec, given, session)
    options = spec.load(choices, _library(session))
    for option in spec.options:
        if option.name in choices and (reason := option.overruled(options)):
            raise BadInput(_("{flag} has no effect: {reason}", flag=option.flag, reason=_(reason)))
    spec.check(options)
    return options


def _daily(spec: GameSpec, session: Session, in_lines: bool) -> int:
    begin = partial(Round.daily, session, spec, daily.today())
    if not in_lines:
        return show(session, lambda: PlayScreen(begin()))
    require_line_round(spec, daily.twist(spec, daily.today()).choices)
    play_round_in_lines(session, begin)
    return 0


def _resume(session: Session, in_lines: bool) -> int:
    def suits(listing: Listing) -> bool:
        spec = session.games.get(listing.game)
        return bool(spec and spec.plays_in_lines(listing.table.settings))

    latest = (
        list(filter(suits, session.rounds.unfinished()))
        if in_lines
        else session.rounds.unfinished(1)
    )
    if not latest:
        raise Failure(session.untold_fault() or _("there is no unfinished round"))
    if not in_lines:
        return show(session, lambda: resuming(session, latest[0]))
    play_round_in_lines(session, lambda: Round.resume(session, latest[0], load(session, latest[0])))
    return 0


def _arcade(arguments: Namespace, session: Session, admit: Admit) -> int:
    if sys.platform == "win32":
        raise Failure(_("an arcade needs Linux or macOS"))
    from termgames.cli import arcade

    return arcade.run(arguments, session, admit)
