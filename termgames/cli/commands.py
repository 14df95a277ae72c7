"""What each command does."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from itertools import pairwise

from termgames.cli import streams
from termgames.cli.full_screen import show
from termgames.cli.grammar import Admit, build_parser
from termgames.cli.parser import Parser
from termgames.cli.play import play
from termgames.errors import Failure
from termgames.i18n import _, languages
from termgames.lazy import Lazy
from termgames.player.session import Session
from termgames.store.settings import COLOR, SETTINGS
from termgames.ui.screens import routes

# Each command's code is loaded only when it is run.
_COMMANDS: dict[str, Callable[[Namespace, Session], int]] = {
    "course": Lazy(__package__, ".course:run"),
    "daily": Lazy(__package__, ".rounds:daily_round"),
    "resume": Lazy(__package__, ".rounds:resume"),
    "bot": Lazy(__package__, ".bot:run"),
    "arena": Lazy(__package__, ".arena:run"),
    "match": Lazy(__package__, ".live:match"),
    "join": Lazy(__package__, ".live:join"),
    "watch": Lazy(__package__, ".live:watch"),
    "edit": Lazy(__package__, ".making:edit"),
    "share": Lazy(__package__, ".making:share"),
    "open": Lazy(__package__, ".making:open_code"),
    "scores": Lazy(__package__, ".scores:run"),
    "standings": Lazy(__package__, ".standings:run"),
    "replay": Lazy(__package__, ".replay:run"),
}


def run(argv: Sequence[str], session: Session, admit: Admit) -> int:
    _speak_as_asked(argv, session)
    parser = build_parser(session.games, not session.venue.owns_files, argv[0] if argv else "")
    arguments = parser.parse_args(argv)
    given = vars(arguments)
    session.overrides |= {each.name: given[each.name] for each in SETTINGS if each.name in given}
    match given.get("command"):
        case "arcade":
            return _arcade(arguments, session, admit)
        case None:
            return show(session, lambda: routes.menu(session))
        case game if game in session.games:
            return play(session.games[game], given, session)
        case command:
            return _COMMANDS[command](arguments, session)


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


def _arcade(arguments: Namespace, session: Session, admit: Admit) -> int:
    if sys.platform == "win32":
        raise Failure(_("an arcade needs Linux or macOS"))
    from termgames.cli import arcade

    return arcade.run(arguments, session, admit)
