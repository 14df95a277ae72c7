"""`termgames share` and `termgames open`."""

import os

from termgames.engine import replay_file
from termgames.engine.playback import Playback
from termgames.engine.prompter import Prompter
from termgames.engine.work import with_progress
from termgames.errors import BadInput, Failure
from termgames.files import Library, write_file
from termgames.i18n import N_, _
from termgames.play.stored import finished_round, loading_to_watch
from termgames.session import Session
from termgames.sharing import chats, codes, friends, identity
from termgames.sharing.challenges import checking, code_for
from termgames.sharing.chats import Export
from termgames.sharing.codes import Challenge, SharedLevel
from termgames.sharing.levels import kind_of_code, kind_of_file, note_as_made
from termgames.sharing.link_screen import LINK_WARNING, LINKED
from termgames.sharing.screens import opening_chat
from termgames.sharing.week import SharedDay
from termgames.store.rounds import challenge_of
from termgames.terminal import read_input, reattach_input
from termgames.terminal.base import NoTerminal
from termgames.text import printable
from termgames.ui import flags
from termgames.ui.flags import Command, operands, round_source
from termgames.ui.full_screen import show


class ShareCommand(Command):
    source = round_source(N_("a round (default: your last), or a level's file"))
    output = flags.text(N_("FILE"), N_("write the code to a new file")).not_for_visitors()

    def run(self, session: Session) -> int:
        if self.source is None or self.source.isdecimal():
            code = _code_of_stored_round(self.source, session)
        elif not session.venue.owns_files:
            raise BadInput(_("here, a replay is chosen by its ID"))
        elif self.source.lower().endswith(".json"):
            code = _code_of_replay(self.source, session)
        else:
            code = _code_of_level(self.source, session)
        if self.output is None:
            print(code)
        else:
            write_file(self.output, code + "\n", overwrite=False)
        return 0


def _code_of_stored_round(round_id: str | None, session: Session) -> str:
    listing = finished_round(round_id, session)
    simulation = with_progress(loading_to_watch(session, listing)).to_end()
    if answered := challenge_of(session.database, listing):
        challenge = with_progress(checking(session, codes.decode(answered)))
        return challenge.reply(simulation)
    return code_for(session, listing.name, simulation, listing.day)


def _code_of_replay(path: str, session: Session) -> str:
    playback = with_progress(Playback.opening(replay_file.read(path), session.games))
    with_progress(playback.playing())
    if flaw := playback.flaw():
        raise BadInput(f"{path}: {flaw}")
    return code_for(session, session.name, playback.simulation)


def _code_of_level(path: str, session: Session) -> str:
    kind = kind_of_file(session.games, path)
    level = kind.option.load(os.path.join(os.curdir, path), Library("", allow_paths=True))
    assert not isinstance(level, str)
    code = with_progress(kind.encoding(level, session.name))
    note_as_made(session, level)
    return code


class LinkCommand(Command):
    code = flags.optional_operand(N_("CODE"), N_("the code from your other computer"))

    def run(self, session: Session) -> int:
        friends.require_own_league(session)
        if self.code is None:
            print(identity.link_code(session))
            session.complaints.append(_(LINK_WARNING))
            return 0
        secret = identity.secret_in(self.code)
        prompter = session.venue.prompter()
        if prompter.interactive and not _agrees(prompter):
            raise Failure(_("nothing has changed"))
        friends.link(session, secret)
        print(_(LINKED))
        return 0


def _agrees(prompter: Prompter) -> bool:
    question = _("From now on, you are that person here. Type {yes} to go on:", yes=_("yes"))
    try:
        return prompter.ask(question + " ").lower() in (_("yes"), _("yes")[0])
    except EOFError:
        return False


class OpenCommand(Command):
    code = operands(
        N_("CODE|FILE|-"),
        N_("a code, or any text with codes in it; - reads the input"),
        visitors_metavar=N_("CODE"),
    )
    output = flags.text(
        N_("FILE"), N_("write the level or the replay that it holds, and do not play")
    ).not_for_visitors()

    def run(self, session: Session) -> int:
        export = _export_of(self.code, session)
        session.complaints += export.skipped
        chat = with_progress(chats.reading(export.text))
        if self.output is not None:
            _write_out(chat.content, self.output, session)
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
        if content.author:
            line = _("{level}, by {name}", level=line, name=content.author)
        return [line]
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
    if any(map(os.path.isfile, words)) and not os.path.exists(text):
        paths = words
    else:
        paths = [text]
    exports = [_file_or_text(each) for each in paths]
    skipped = [line for each in exports for line in each.skipped]
    return Export("\n".join(each.text for each in exports), skipped)


def _file_or_text(word: str) -> Export:
    is_like_a_file = "." in word and codes.PREFIX not in word.lower()
    if os.path.exists(word) or is_like_a_file:
        return chats.read_file(word)
    return Export(word, [])
