"""What each command does."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from termgames.cli import bot, replay, scores, standings, streams
from termgames.cli.flags import choices_from, library_for, options_from
from termgames.cli.full_screen import show
from termgames.cli.grammar import Admit, build_parser
from termgames.cli.parser import Parser
from termgames.engine.options import ROUNDS, Options, Values
from termgames.engine.spec import GameSpec
from termgames.errors import Failure
from termgames.i18n import _, languages
from termgames.player import daily
from termgames.player.line_mode import play_lines, play_round_in_lines, require_line_round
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
            bot.run(session, spec, options_from(spec, given, session), given.get("seed"), rounds)
            return 0
        case "match" | "watch":
            from termgames.cli import live  # It imports subprocess, which is slow.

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
    library, seed = library_for(session), given.get("seed")
    if tool := next((tool for tool in spec.tools if tool.name == given.get("tool")), None):
        values = {each.name: given.get(each.name, each.default) for each in tool.options}
        tool.run(Options(**values), given["operand"], library)
    elif "plain" in given:  # It checks the options that it uses.
        play_lines(session, spec, spec.load(choices_from(spec, given, session), library), seed)
    else:
        options = options_from(spec, given, session)
        return show(session, lambda: PlayScreen(Round.new(session, spec, options, seed)))
    return 0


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
        return bool(spec and spec.mode_of(listing.table.settings).line_mode)

    latest = (
        list(filter(suits, session.rounds.unfinished()))
        if in_lines
        else session.rounds.unfinished(1)
    )
    if not latest:
        raise Failure(session.take_new_fault() or _("there is no unfinished round"))
    if not in_lines:
        return show(session, lambda: resuming(session, latest[0]))
    play_round_in_lines(session, lambda: Round.resume(session, latest[0], load(session, latest[0])))
    return 0


def _arcade(arguments: Namespace, session: Session, admit: Admit) -> int:
    if sys.platform == "win32":
        raise Failure(_("an arcade needs Linux or macOS"))
    from termgames.cli import arcade

    return arcade.run(arguments, session, admit)
