"""A code, shown so that it can be selected in one piece."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED, STRONG
from termgames.engine import keys
from termgames.engine.levels import Level
from termgames.engine.mode import Mode
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.player.challenges import ChallengeRound, code_for
from termgames.player.making import LevelKind
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.store.challenges import Challenges
from termgames.store.players import Players
from termgames.ui.screen import Controls, Copy, Navigation, Pop, Push, Screen, Tell, Wait
from termgames.ui.screens.common.header import header
from termgames.ui.screens.common.prompt import PromptScreen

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
