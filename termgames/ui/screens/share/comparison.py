"""The player's round and a friend's, side by side."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, draw_card, note
from termgames.drawing.style import ACCENT, BAD, GOOD, PLAIN, PRIZE, STRONG, inverted
from termgames.engine import keys
from termgames.engine.simulation import Simulation
from termgames.i18n import N_, _
from termgames.player.challenges import ChallengeRound, OpenChallenge
from termgames.player.session import Session
from termgames.text import fit, pad, width
from termgames.ui.commands import SHARE, TABLE, WATCH
from termgames.ui.screen import Controls, Navigation, Pop, Push, Screen
from termgames.ui.screens.play.replay import ReplayScreen
from termgames.ui.screens.play.results import ResultsScreen
from termgames.ui.screens.play.scene import Scene
from termgames.ui.screens.share.code import share_round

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
