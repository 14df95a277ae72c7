"""`termgames share` and `termgames open`."""

import os

from termgames.engine import replay_file
from termgames.engine.playback import Playback
from termgames.engine.work import with_progress
from termgames.errors import BadInput
from termgames.files import Library, decode, read_bytes, write_file
from termgames.i18n import _
from termgames.play.stored import finished_round, loading_to_watch
from termgames.session import Session
from termgames.sharing import codes, friends
from termgames.sharing.challenges import checking, code_for
from termgames.sharing.codes import SharedLevel
from termgames.sharing.levels import kind_of_code, kind_of_file, note_as_made
from termgames.sharing.screens import opening
from termgames.store.rounds import challenge_of
from termgames.terminal import NoTerminal, read_input, reattach_input
from termgames.text import printable
from termgames.ui.full_screen import show
from termgames.ui.parser import Flags, Parser, Run

MAX_MIB = 2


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
    text = _text_of(" ".join(flags["code"]), session)
    if (messages := friends.days_in(text)) and "output" in flags:
        raise BadInput(_("a day's message holds nothing that --output could write"))
    if messages:
        try:
            return show(session, opening(session, text))
        except NoTerminal:
            print(*map(printable, with_progress(friends.taking(session, messages)).lines), sep="\n")
            return 0
    content = codes.decode(text)
    if isinstance(content, SharedLevel):
        kind, level = kind_of_code(session.games, content), content.level
        size = f"{len(level['rows'][0])}x{len(level['rows'])}"
        line = f"{kind.noun}: {level['name']} ({size})"
        line = _("{level}, by {name}", level=line, name=content.author) if content.author else line
        if "output" in flags:
            write_file(flags["output"], kind.text_of(level), overwrite=False)
    else:
        challenge = with_progress(checking(session, content))
        theirs = challenge.theirs
        line = _(
            "A challenge from {name}: {game}, {score}",
            name=challenge.name,
            game=_(theirs.spec.title),
            score=theirs.mode.score_in_words(theirs.game.score),
        )
        if "output" in flags:
            challenge.own_round()  # A replay would show a daily round early.
            replay_file.write(challenge.playback().record, flags["output"])
    if "output" in flags:
        return 0
    try:
        return show(session, opening(session, text))
    except NoTerminal:
        print(printable(line))
        return 0


def _text_of(source: str, session: Session) -> str:
    """The text with the code in it: from standard input, from a file, or the words themselves."""
    if source == "-":
        prompt = _("Paste the code, and press Enter.")
        text = read_input(prompt, MAX_MIB * 2**20, codes.has_whole_code)
        reattach_input()
        return text
    is_a_file = os.path.exists(source) or (codes.PREFIX not in source.lower() and "." in source)
    return (
        decode(read_bytes(source, source, MAX_MIB))
        if session.venue.owns_files and is_a_file
        else source
    )
