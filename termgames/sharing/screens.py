"""Showing a code, opening one, comparing rounds, and the challenges that wait."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, draw_card, note
from termgames.drawing.style import ACCENT, BAD, GOOD, MUTED, PLAIN, PRIZE, STRONG, inverted
from termgames.engine import keys
from termgames.engine.keys import DISCARD, SHARE, TABLE, WATCH
from termgames.engine.levels import Level
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec, Mode
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.play.playing import PlayScreen, Scene
from termgames.play.replay import ReplayScreen
from termgames.play.results import ResultsScreen
from termgames.play.round import Kind, Round
from termgames.session import Session
from termgames.sharing import codes
from termgames.sharing.challenges import ChallengeRound, OpenChallenge, checking, code_for
from termgames.sharing.codes import SharedLevel
from termgames.sharing.levels import LevelKind, kind_of_code
from termgames.store.challenges import Challenges, Letter
from termgames.store.players import Players
from termgames.text import fit, pad, width
from termgames.ui.dialogs import PromptScreen
from termgames.ui.page import header, page
from termgames.ui.rows import Row, RowsScreen
from termgames.ui.screen import Controls, Copy, Navigation, Pop, Push, Screen, Tell, Wait

NOTICE_ROWS = 2  # The app's notice about the clipboard may cover this many.


class CodeScreen(Screen):
    def __init__(self, session: Session, game: str, code: str, rival: str = "") -> None:
        super().__init__(session)
        self._game, self._code, self._rival = game, code, rival
        self._has_copied = False

    def enter(self, now: int) -> Navigation:
        if self._has_copied:
            return None
        self._has_copied = True
        self.session.exit_messages[self._code] = self._code
        return Copy(self._code)

    def controls(self) -> Controls:
        can_send = self.session.venue.shared and not self.session.is_guest
        return [
            keys.CONFIRM.does(self._ask_name, N_("send to a player"))
            if can_send
            else keys.CONFIRM.does(Pop, ""),
            keys.BACK.does(Pop),
            keys.LEAVE.does(Pop, ""),
        ]

    def draw(self, canvas: Canvas) -> None:
        """The code fills whole rows, with no border that a selection would pick up."""
        body, code = header(canvas, _("Share")), self._code
        how = _("Your friend pastes this into the menu, or runs termgames open CODE.")
        top = body.paragraph(NOTICE_ROWS, how, MUTED) + 1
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
    session, simulation, game = round.session, round.simulation, round.spec.name
    if isinstance(round, ChallengeRound):
        return Push(
            CodeScreen(session, game, round.challenge.reply(simulation), round.challenge.name)
        )
    return Push(CodeScreen(session, game, code_for(session, session.name, simulation, round.day)))


def share_level(session: Session, spec: GameSpec, mode: Mode, level: Level) -> Navigation:
    encoding = LevelKind(spec, mode).encoding(level)
    return Wait(encoding, lambda code: Push(CodeScreen(session, spec.name, code)))


COLUMN = 6
_HEADLINES = {
    "win": (N_("You beat {name}"), GOOD),
    "loss": (N_("{name} wins"), BAD),
    "draw": (N_("Level with {name}"), PRIZE),
}


def side_by_side(challenge: OpenChallenge, own: Simulation, columns: int) -> list[Line]:
    def row(label: str, mine: object, theirs: object) -> str:
        cells = (fit(str(each), COLUMN - 1 + (columns > 24)) for each in (mine, theirs))
        right = "".join(" " * (COLUMN + (columns > 24) - width(cell)) + cell for cell in cells)
        space = columns - width(right)
        return (pad(fit(label, space), space) + right).replace(" ", "\N{NO-BREAK SPACE}")

    mine, theirs = (Scene(each, "").view for each in (own, challenge.theirs))
    their_facts = dict([theirs.score(), *theirs.result_facts()])
    facts = [
        row(label, value, their_facts.get(label, "-"))
        for label, value in (mine.score(), *mine.result_facts())
    ]
    (headline, style), (won, lost) = _HEADLINES[challenge.outcome_for(own)], challenge.tally
    hinted = [note(_("{name} had a hint", name=challenge.name), priority=2, centered=True)]
    return [
        Line(_(headline).format(name=challenge.name), style=inverted(style)),
        note(mine.verdict()[0], STRONG, 1, centered=True),
        GAP,
        note(row("", _("You"), challenge.name), STRONG, 0),
        note(facts[0], PRIZE, 0),
        *(note(each, PLAIN, 2) for each in facts[1:]),
        *([] if challenge.is_signed else [note(_("An old code: not counted"), PLAIN, 1, True)]),
        *(hinted if challenge.theirs.game.assisted else []),
        GAP,
        note(
            _("So far: you {won}, {name} {lost}", won=won, name=challenge.name, lost=lost),
            ACCENT,
            1,
            True,
        ),
    ]


def _watch_theirs(session: Session, challenge: OpenChallenge) -> Navigation:
    return Push(ReplayScreen(session, challenge.playback(), challenge.name))


class ChallengeResultsScreen(ResultsScreen):
    _round: ChallengeRound

    def card_lines(self, columns: int) -> list[Line]:
        return side_by_side(self._round.challenge, self._round.simulation, columns)

    def onward_controls(self) -> Controls:
        reply = SHARE.does(partial(share_round, self._round), N_("reply"))
        return [reply, *super().onward_controls()]

    def table_controls(self) -> Controls:
        return [
            TABLE.does(
                partial(_watch_theirs, self.session, self._round.challenge), N_("their round")
            )
        ]


class ComparisonScreen(Screen):
    """A friend's round on a board that the player has played before."""

    def __init__(self, session: Session, challenge: OpenChallenge, own: Simulation) -> None:
        super().__init__(session)
        self._challenge, self._own = challenge, own
        self._scene = Scene(challenge.theirs, challenge.name)
        self._scene.view.seats = ()

    def controls(self) -> Controls:
        return [
            WATCH.does(partial(_watch_theirs, self.session, self._challenge), N_("their round")),
            keys.BACK.does(Pop),
            keys.LEAVE.does(Pop, ""),
        ]

    def draw(self, canvas: Canvas) -> None:
        card = self._scene.draw(canvas).box(style=ACCENT)
        draw_card(card, side_by_side(self._challenge, self._own, card.width))


def opening(session: Session, text: str) -> Work[Screen]:
    """The round to play; or the comparison, if the player has played that board already."""
    content = codes.decode(text)
    if isinstance(content, SharedLevel):
        kind = kind_of_code(session.games, content)
        return PlayScreen((yield from kind.new_round(session, content.level, Kind.SHARED)))
    challenge = yield from checking(session, content)
    if own := challenge.own_round():
        challenge.count(own)
        return ComparisonScreen(session, challenge, own)
    return PlayScreen((yield from challenge.new_round()))


class InboxScreen(RowsScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._store = Challenges(session.database, session.player)

    def make_rows(self) -> list[Row]:
        games, note = self.session.games, _("Opening it takes it off this list.")
        self._letters = [letter for letter in self._store.waiting() if letter.game in games]
        rows = [
            Row(letter.sender, partial(self._open, letter), _(games[letter.game].title), note=note)
            for letter in self._letters
        ]
        return rows or [Row(_("No challenge is waiting."), style=MUTED)]

    def more_controls(self) -> Controls:
        return [DISCARD.does(self._discard)] if self._letters else []

    def draw(self, canvas: Canvas) -> None:
        self.draw_form(page(canvas, "termgames"), _("Challenges"))

    def _open(self, letter: Letter) -> Navigation:
        def show(screen: Screen) -> Navigation:
            self._store.remove(letter)
            return Push(screen)

        return Wait(opening(self.session, letter.code), show)

    def _discard(self) -> None:
        self._store.remove(self._letters[self.cursor])
        self.refresh()
