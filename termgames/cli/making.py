"""`termgames edit`, `termgames share` and `termgames open`."""

import os
from argparse import Namespace

from termgames.cli.full_screen import show
from termgames.cli.replay import stored_round
from termgames.engine import codes, replay_file
from termgames.engine.codes import SharedLevel
from termgames.engine.playback import Playback
from termgames.engine.work import Task
from termgames.errors import BadInput
from termgames.files import Library, decode, read_bytes, write_file
from termgames.i18n import _
from termgames.player.challenges import OpenChallenge, code_for
from termgames.player.document import Document
from termgames.player.making import kind_of_code, kind_of_file
from termgames.player.session import Session
from termgames.player.stored import load_to_watch
from termgames.store import records
from termgames.terminal import NoTerminal, read_input, reattach_input
from termgames.text import printable
from termgames.ui.screens import routes
from termgames.ui.screens.make.editor import EditorScreen

MAX_MIB = 2


def edit(arguments: Namespace, session: Session) -> int:
    kind = kind_of_file(session.games, arguments.file, getattr(arguments, "mode", ""))
    document = Document(session, kind, arguments.file)
    return show(session, lambda: EditorScreen(session, document))


def share(arguments: Namespace, session: Session) -> int:
    source = arguments.source
    if source is None or source.isdecimal():
        listing = stored_round(source, session)
        simulation = load_to_watch(session, listing).to_end()
        answered = records.challenge_of(session.database, listing)
        challenge = answered and OpenChallenge.of(session, answered)
        code = (
            challenge.reply(simulation)
            if challenge
            else code_for(session, listing.name, simulation, listing.day)
        )
    elif not session.venue.owns_files:
        raise BadInput(_("here, a replay is chosen by its ID"))
    elif source.lower().endswith(".json"):
        playback = Playback(replay_file.read(source), session.games)
        Task(playback.playing()).result()
        if flaw := playback.flaw():
            raise BadInput(f"{source}: {flaw}")
        code = code_for(session, session.name, playback.simulation)
    else:
        kind = kind_of_file(session.games, source)
        level = kind.option.load(os.path.join(os.curdir, source), Library("", allow_paths=True))
        assert not isinstance(level, str)
        code = kind.code_for(level)
    if "output" in arguments:
        write_file(arguments.output, code + "\n", overwrite=False)
    else:
        print(code)
    return 0


def open_code(arguments: Namespace, session: Session) -> int:
    text = _text_of(" ".join(arguments.code), session)
    content = codes.decode(text)
    if isinstance(content, SharedLevel):
        kind, level = kind_of_code(session.games, content), content.level
        size = f"{len(level['rows'][0])}x{len(level['rows'])}"
        line = f"{kind.noun}: {level['name']} ({size})"
        if "output" in arguments:
            write_file(arguments.output, kind.text_of(level), overwrite=False)
    else:
        challenge = OpenChallenge(session, content)
        theirs = challenge.theirs
        line = _(
            "A challenge from {name}: {game}, {score}",
            name=challenge.name,
            game=_(theirs.spec.title),
            score=theirs.mode.score_in_words(theirs.game.score),
        )
        if "output" in arguments:
            challenge.own_round()  # A replay would show a daily round early.
            replay_file.write(challenge.playback().record, arguments.output)
    if "output" in arguments:
        return 0
    try:
        return show(session, lambda: routes.open_code(session, text))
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
