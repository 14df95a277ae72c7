"""Showing a code, opening one, and comparing rounds."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.style import ACCENT, BAD, GOOD, MUTED, PLAIN, PRIZE, STRONG, inverted
from termgames.engine import keys
from termgames.engine.keys import GHOST, SHARE, TABLE, WATCH, Control
from termgames.engine.levels import Level
from termgames.engine.playback import Playback
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec, Mode
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.play.playing import PlayScreen, play
from termgames.play.replay import ReplayScreen
from termgames.play.results import ResultsScreen
from termgames.play.round import Kind, Round, features_of
from termgames.play.scene import Scene
from termgames.session import Session
from termgames.sharing import chats, friends
from termgames.sharing.challenges import (
    ChallengeRound,
    OpenChallenge,
    checking,
    code_for,
    is_a_drawn_puzzle,
    is_unbeatable,
    rematch,
    score_to_beat,
)
from termgames.sharing.chats import Chat
from termgames.sharing.codes import Challenge, SharedLevel
from termgames.sharing.levels import LevelKind, kind_of_code, note_as_made
from termgames.store.challenges import Challenges
from termgames.store.players import Players
from termgames.store.rounds import TableKey
from termgames.text import fit, pad, printable, width
from termgames.text import sentence as as_sentence
from termgames.ui.dialogs import PromptScreen
from termgames.ui.page import header
from termgames.ui.screen import Controls, Copy, Navigation, Pop, Push, Replace, Screen, Tell, Wait

NOTICE_ROWS = 2  # The app's notice about the clipboard may cover this many.


class CodeScreen(Screen):
    def __init__(
        self, session: Session, game: str, sentence: str, code: str, rival: str = ""
    ) -> None:
        super().__init__(session)
        self._game = game
        self._code = code
        self._rival = rival
        self._sentence = printable(sentence)
        self._line = f"termgames open {code}"
        self._has_copied = False

    def enter(self, now: int) -> Navigation:
        if self._has_copied:
            return None
        self._has_copied = True
        self.session.exit_messages[self._code] = message = f"{self._sentence}\n{self._line}"
        return Copy(message)

    def controls(self) -> Controls:
        can_send = self.session.venue.shared and not self.session.is_guest
        confirm: Control[Navigation] = keys.CONFIRM.does(Pop, "")
        if can_send:
            confirm = keys.CONFIRM.does(self._ask_name, N_("send to a player"))
        return [confirm, keys.BACK.does(Pop), keys.LEAVE.does(Pop, "")]

    def draw(self, canvas: Canvas) -> None:
        """The code fills whole rows, with no border that a selection would pick up."""
        body = header(canvas, _("Share"))
        code = self._line
        how = _("Your friend pastes this into the menu, or runs its last line.")
        top = body.paragraph(body.paragraph(NOTICE_ROWS, how, MUTED) + 1, self._sentence, STRONG)
        if len(code) > body.width * (body.height - top):
            body.paragraph(top, _("It is too long for this window, and is printed when you quit."))
            return
        for y, start in enumerate(range(0, len(code), body.width), top):
            body.put(0, y, code[start : start + body.width], STRONG)

    def _ask_name(self) -> Navigation:
        session = self.session

        def send(name: str) -> Navigation:
            recipient = Players(session.database).called(name.strip())
            if recipient.id == session.player:
                raise BadInput(_("that is you"))
            Challenges(session.database, session.player).send(recipient.id, self._game, self._code)
            return Pop(lambda: Tell(_("It waits in {name}'s menu.", name=recipient.name)))

        return Push(
            PromptScreen(session, _("Name"), _("Whom do you challenge?"), send, self._rival)
        )


def share_round(round: Round) -> Navigation:
    session = round.session
    simulation = round.simulation
    what = _what(simulation, round.day)
    words = {"name": session.name, "score": score_to_beat(simulation), "what": what}
    if isinstance(round, ChallengeRound):
        sentence = _("{name} answers {rival} with {score} in {what}. See both:")
        sentence = sentence.format(rival=round.rival, **words)
        code = round.challenge.reply(simulation)
    else:
        sentence = f"{_('{name} got {score} in {what}.').format(**words)} {_dare(simulation)}"
        code = code_for(session, session.name, simulation, round.day)
    return Push(CodeScreen(session, round.spec.name, sentence, code, round.rival))


def share_level(
    session: Session,
    spec: GameSpec,
    mode: Mode,
    level: Level,
    is_own: bool,
    best: Simulation | None = None,
) -> Navigation:
    """Share a level. With the author's best round on it, it goes as a challenge."""
    kind = LevelKind(spec, mode)
    words = {"name": session.name, "kind": kind.noun, "level": level["name"]}

    def sharing() -> Work[Screen]:
        code = yield from kind.encoding(level, session.name if is_own else "")
        sentence = _('{name} sends you a {kind}, "{level}". Play it:').format(**words)
        if best:
            record = best.record()._replace(options=dict(kind.options_for(level)))
            own = (yield from Playback.opening(record, session.games)).to_end()
            if not session.rounds.like(spec.name, own.seed, own.game.score):
                Round(session, own, Kind.SHARED, None).write()  # A reply is compared with it.
            code = code_for(session, session.name, own, is_author=True)
            sentence = _('{name} made a {kind}, "{level}", and got {score}.')
            sentence = f"{sentence.format(score=score_to_beat(own), **words)} {_dare(own)}"
        if is_own:
            note_as_made(session, level)
        return CodeScreen(session, spec.name, sentence, code)

    return Wait(sharing(), Push)


def _what(simulation: Simulation, day: str | None) -> str:
    spec = simulation.spec
    return f"{_(spec.title)} ({TableKey.of(spec, simulation.options, day).label(spec)})"


def _dare(simulation: Simulation) -> str:
    return _("Match it:") if is_unbeatable(simulation) else _("Beat it:")


COLUMN = 7
WIDE_CARD = 22
_HEADLINES = {
    "win": (N_("You beat {name}"), GOOD),
    "loss": (N_("{name} wins"), BAD),
    "draw": (N_("Level with {name}"), PRIZE),
}


def side_by_side(challenge: OpenChallenge, own: Simulation, columns: int) -> list[Line]:
    def row(label: str, *values: object) -> str:
        """A label and two values. On a narrow card, the label has a line of its own."""
        is_narrow = columns < WIDE_CARD
        each = columns // 2 if is_narrow else COLUMN
        cells = (fit(str(value), each - 1) for value in values)
        right = "".join(" " * (each - width(cell)) + cell for cell in cells)
        space = columns - width(right)
        if label and (is_narrow or width(label) > space):
            left = f"{label}\n" + " " * space
        else:
            left = pad(label, space)
        return (left + right).replace(" ", "\N{NO-BREAK SPACE}")

    mine = Scene(own, "").view
    theirs = Scene(challenge.theirs, "").view
    their_facts = dict([theirs.score(), *theirs.result_facts()])
    facts = [
        row(label, value, their_facts.get(label, "-"))
        for label, value in (mine.score(), *mine.result_facts())
    ]
    headline, style = _HEADLINES[challenge.outcome_for(own)]
    won, lost = challenge.tally
    hinted = [note(_("{name} had a hint", name=challenge.name), priority=2, centered=True)]
    lines = [
        Line(_(headline).format(name=challenge.name), style=inverted(style)),
        note(mine.verdict()[0], STRONG, priority=1, centered=True),
        GAP,
        note(row("", _("You"), challenge.name), STRONG, priority=0),
        note(facts[0], PRIZE, priority=0),
        *(note(each, PLAIN, priority=2) for each in facts[1:]),
    ]
    if not challenge.is_signed:
        lines.append(note(_("An old code: not counted"), PLAIN, priority=1, centered=True))
    if challenge.theirs.game.assisted:
        lines += hinted
    tally = _("So far: you {won}, {name} {lost}", won=won, name=challenge.name, lost=lost)
    return [*lines, GAP, note(tally, ACCENT, priority=1, centered=True)]


def _watch_theirs(session: Session, challenge: OpenChallenge) -> Navigation:
    return Push(ReplayScreen(session, challenge.playback(), challenge.name))


class ChallengeResultsScreen(ResultsScreen):
    _round: ChallengeRound
    shares_as_a_challenge = False

    def card_lines(self, columns: int) -> list[Line]:
        return side_by_side(self._round.challenge, self._round.simulation, columns)

    def onward_controls(self) -> Controls:
        reply = SHARE.does(partial(share_round, self._round), N_("reply"))
        starting = partial(rematch, self.session, self._round.simulation, self._round.rival)
        again = keys.CONFIRM.does(lambda: play(starting(), Replace), N_("rematch"), guarded=True)
        return [reply, again, keys.RESTART.does(self._again, N_("again"))]

    def table_controls(self) -> Controls:
        return [
            TABLE.does(
                partial(_watch_theirs, self.session, self._round.challenge), N_("their round")
            )
        ]


class ComparisonScreen(ReplayScreen):
    """A friend's round beside the player's own. A solution of a puzzle plays at once."""

    def __init__(self, session: Session, challenge: OpenChallenge, own: Simulation | None) -> None:
        playback = challenge.playback()
        if not is_a_drawn_puzzle(challenge.theirs.mode):
            playback.to_end()
        super().__init__(session, playback, challenge.name)
        self._challenge = challenge
        self._own = own

    def controls(self) -> Controls:
        challenge = self._challenge
        starting = partial(rematch, self.session, challenge.theirs, challenge.name)
        controls = [
            keys.CONFIRM.does(lambda: play(starting(), Replace), N_("rematch")),
            WATCH.does(lambda: self.go_to(0), N_("their round")),
        ]
        if challenge.theirs.mode.has_ghosts and challenge.theirs.mode.timed:
            controls.append(GHOST.does(lambda: play(challenge.new_round(), Replace)))
        return [*controls, *super().controls()]

    def card_lines(self, columns: int) -> list[Line]:
        if self._own:
            return side_by_side(self._challenge, self._own, columns)
        return super().card_lines(columns)


def opening(session: Session, text: str) -> Work[Screen]:
    """What a pasted text leads to: the league, a round to play, or a comparison."""
    chat = yield from chats.reading(text)
    return (yield from opening_chat(session, chat))


def opening_chat(session: Session, chat: Chat) -> Work[Screen]:
    """What is passed over is told in short on the screen, and in full on leaving."""
    skipped = chat.skipped
    news = ""
    if isinstance(chat.content, list):
        taken = yield from friends.taking(session, chat.content)
        skipped = [*skipped, *taken.skipped]
        names = ", ".join(taken.names)
        if names:
            news = _("New results from {names}.", names=names)
        else:
            news = _("Nothing new.")
        screen = features_of(session).day_screen(session, taken.day)
    else:
        screen = yield from _opening_one(session, chat.content)
    session.complaints += skipped
    more = ""
    if len(skipped) > 1:
        more = _("{count} more are listed when you quit.", count=len(skipped) - 1)
    first = f"{as_sentence(skipped[0])}." if skipped else ""
    screen.greeting = " ".join(filter(None, (first, more, news)))
    return screen


def _opening_one(session: Session, content: SharedLevel | Challenge) -> Work[Screen]:
    if isinstance(content, SharedLevel):
        kind = kind_of_code(session.games, content)
        return PlayScreen((yield from kind.new_round(session, content.level, content.author)))
    challenge = yield from checking(session, content)
    if (own := challenge.own_round()) or challenge.is_on_own_puzzle:
        challenge.note_sender(awaits_answer=False)
        if own:
            challenge.count(own)
        return ComparisonScreen(session, challenge, own)
    challenge.note_sender(awaits_answer=True)
    return PlayScreen((yield from challenge.new_round()))
