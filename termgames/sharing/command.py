"""`termgames share` and `termgames open`."""

import os

from termgames.engine import replay_file
from termgames.engine.playback import Playback
from termgames.engine.work import with_progress
from termgames.errors import BadInput
from termgames.files import Library, write_file
from termgames.i18n import _
from termgames.play.stored import finished_round, loading_to_watch
from termgames.session import Session
from termgames.sharing import chats, codes, friends
from termgames.sharing.challenges import checking, code_for
from termgames.sharing.chats import Export
from termgames.sharing.codes import Challenge, SharedDay, SharedLevel
from termgames.sharing.levels import kind_of_code, kind_of_file, note_as_made
from termgames.sharing.screens import opening_chat
from termgames.store.rounds import challenge_of
from termgames.terminal import read_input, reattach_input
from termgames.terminal.base import NoTerminal
from termgames.text import printable
from termgames.ui.full_screen import show
from termgames.ui.parser import Flags, Parser, Run


def define_share(parser: Parser, for_visitor: bool) -> Run:
    parser.add_source(for_visitor, _("a round (default: your last), or a level's file"))
    if not for_visitor:
        parser.add_argument("--output", metavar=_("FILE"), help=_("write the code to a new file"))
    return _share


def _share(flags: Flags, session: Session) -> int:
    source = flags["source"]
    if source is None or source.isdecimal():
        listing = finished_round(source, session)
        simulation = with_progress(loading_to_watch(session, listing)).to_end()
        answered = challenge_of(session.database, listing)
        challenge = answered and with_progress(checking(session, codes.decode(answered)))
        code = (
            challenge.reply(simulation)
            if challenge
            else code_for(session, listing.name, simulation, listing.day)
        )
    elif not session.venue.owns_files:
        raise BadInput(_("here, a replay is chosen by its ID"))
    elif source.lower().endswith(".json"):
        playback = with_progress(Playback.opening(replay_file.read(source), session.games))
        with_progress(playback.playing())
        if flaw := playback.flaw():
            raise BadInput(f"{source}: {flaw}")
        code = code_for(session, session.name, playback.simulation)
    else:
        kind = kind_of_file(session.games, source)
        level = kind.option.load(os.path.join(os.curdir, source), Library("", allow_paths=True))
        assert not isinstance(level, str)
        code = with_progress(kind.encoding(level, session.name))
        note_as_made(session, level)
    if "output" in flags:
        write_file(flags["output"], code + "\n", overwrite=False)
    else:
        print(code)
    return 0


def define_open(parser: Parser, for_visitor: bool) -> Run:
    metavar = _("CODE") if for_visitor else _("CODE|FILE|-")
    parser.add_argument(
        "code",
        nargs="+",
        metavar=metavar,
        help=_("a code, or any text with codes in it; - reads the input"),
    )
    if not for_visitor:
        help = _("write the level or the replay that it holds, and do not play")
        parser.add_argument("--output", metavar=_("FILE"), help=help)
    return _open


def _open(flags: Flags, session: Session) -> int:
    export = _export_of(flags["code"], session)
    session.complaints += export.skipped
    chat = with_progress(chats.reading(export.text))
    if "output" in flags:
        _write_out(chat.content, flags["output"], session)
    else:
        try:
            return show(session, opening_chat(session, chat))
        except NoTerminal:
            print(*map(printable, _in_words(chat.content, session)), sep="\n")
    session.complaints += chat.skipped
    return 0


def _write_out(
    content: list[SharedDay] | SharedLevel | Challenge, path: str, session: Session
) -> None:
    if isinstance(content, list):
        raise BadInput(_("a day's message holds nothing that --output could write"))
    if isinstance(content, SharedLevel):
        kind = kind_of_code(session.games, content)
        write_file(path, kind.text_of(content.level), overwrite=False)
        return
    challenge = with_progress(checking(session, content))
    challenge.own_round()  # A replay would show a daily round early.
    replay_file.write(challenge.playback().record, path)


def _in_words(content: list[SharedDay] | SharedLevel | Challenge, session: Session) -> list[str]:
    """Take the messages, or else say what the code holds."""
    if isinstance(content, list):
        taken = with_progress(friends.taking(session, content))
        session.complaints += taken.skipped
        return taken.lines
    if isinstance(content, SharedLevel):
        kind = kind_of_code(session.games, content)
        rows = content.level["rows"]
        line = f"{kind.noun}: {content.level['name']} ({len(rows[0])}x{len(rows)})"
        return [
            _("{level}, by {name}", level=line, name=content.author) if content.author else line
        ]
    theirs = with_progress(checking(session, content)).theirs
    line = _(
        "A challenge from {name}: {game}, {score}",
        name=content.name,
        game=_(theirs.spec.title),
        score=theirs.mode.score_in_words(theirs.game.score),
    )
    return [line]


def _export_of(words: list[str], session: Session) -> Export:
    """The text with the codes in it: from standard input, from files, or the words themselves."""
    if words == ["-"]:
        prompt = _("Paste the code, and press Enter.")
        data = read_input(prompt, chats.MAX_MIB * 2**20 + 1, codes.has_whole_code)
        reattach_input()
        return chats.read_data(data, _("the input"))
    text = " ".join(words)
    if not session.venue.owns_files:
        return Export(text, [])
    # A name with spaces in it may have been typed without quotes.
    paths = words if any(map(os.path.isfile, words)) and not os.path.exists(text) else [text]
    exports = [_file_or_text(each) for each in paths]
    skipped = [line for each in exports for line in each.skipped]
    return Export("\n".join(each.text for each in exports), skipped)


def _file_or_text(word: str) -> Export:
    is_like_a_file = "." in word and codes.PREFIX not in word.lower()
    return chats.read_file(word) if os.path.exists(word) or is_like_a_file else Export(word, [])
