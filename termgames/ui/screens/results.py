"""The card beside a finished round."""

from collections.abc import Callable

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, BAD, GOOD, MUTED, PLAIN, PRIZE, inverted
from termgames.engine.playback import Playback
from termgames.i18n import N_, _
from termgames.player.kinds import RANKED
from termgames.player.round import Round, check_watchable
from termgames.text import fit
from termgames.ui.screen import Navigation, Pop, Push, Screen
from termgames.ui.screens.chrome import HELP
from termgames.ui.screens.help import HelpScreen
from termgames.ui.screens.replay import ReplayScreen
from termgames.ui.screens.scene import Scene
from termgames.ui.screens.scores import ScoresScreen

SPARKLE_MS, SPARKLES = 120, 10
_KEYS = (
    ("Enter", N_("play again")), ("v", N_("view replay")), ("t", N_("table")),
    HELP, ("q", N_("leave")),
)  # fmt: skip


class ResultsScreen(Screen):
    def __init__(self, round: Round, stage: Scene, again: Callable[[], Navigation]) -> None:
        super().__init__(round.session)
        self._round, self._scene, self._again = round, stage, again
        self._game = round.simulation.game
        self._sparkle = 0
        self._share = self._share_text()
        if self._share:
            self.session.parting_words[round.table.text] = self._share

    def enter(self, now: int) -> Navigation:
        if self._sparkle < SPARKLES and (self._is_new_best or self._game.outcome == "win"):
            self.wake_at = now + SPARKLE_MS
        return None

    def tick(self, now: int) -> Navigation:
        if self.wake_at is not None and now >= self.wake_at:
            self._sparkle += 1
            self.wake_at = now + SPARKLE_MS if self._sparkle < SPARKLES else None
        return None

    def key(self, key: str) -> Navigation:
        session, round = self.session, self._round
        if key in ("enter", "r"):
            return self._again()
        if key in ("q", "esc"):
            return Pop()
        if key == "?":
            return Push(HelpScreen(session, round.simulation.spec))
        if key == "t":
            return Push(ScoresScreen(session, round.table))
        if key == "v":
            check_watchable(round.policy)
            playback = Playback(round.simulation.record(), session.games)
            return Push(ReplayScreen(session, playback, session.name))
        self._scene.view.action(key)  # its toggles and scrolling still work
        return None

    def size(self) -> tuple[int, int]:
        return self._scene.size()

    def draw(self, canvas: Canvas) -> None:
        style = {"win": GOOD, "draw": PRIZE}.get(self._game.outcome or "", BAD)
        card = self._scene.draw(canvas, _KEYS).frame(style=style._replace(bold=False))
        headline, detail = self._scene.verdict()
        won = self._game.outcome == "win"
        card.bar(0, self._sparkling(headline, card.width) if won else headline, inverted(style))
        y = card.paragraph(2, detail, centered=True) + 1
        self._draw_score(card.region(0, y, card.width, card.height - 2 - y))
        hidden = not self._round.policy.watchable
        seed = _("Seed hidden") if hidden else _("Seed {seed}", seed=self._round.simulation.seed)
        card.paragraph(card.height - 1 - (len(seed) > card.width), seed, MUTED, centered=True)
        if self._share:
            canvas.bar(0, fit(self._share, canvas.width), ACCENT)

    def _draw_score(self, card: Canvas) -> None:
        round = self._round
        card.pair(0, _("Score"), self._game.score, PRIZE)
        if self._is_new_best:
            card.bar(2, self._sparkling(_("New best!"), card.width), inverted(PRIZE))
        elif round.best_before is not None and round.policy.standing is RANKED:
            card.pair(1, _("Your best"), round.best_before, PLAIN)
        y = 4 if self._is_new_best else 3
        for remark in self._remarks():
            y = card.paragraph(y, remark, MUTED, centered=True)

    def _remarks(self) -> list[str]:
        round, receipt = self._round, self._round.receipt
        if receipt and receipt.closed_elsewhere:
            return [_("Not counted: it was closed in another terminal")]
        if not (receipt and receipt.ranked):
            return [_("Not ranked")]
        remarks = [_("assisted") * self._game.assisted, _("resumed") * round.resumed]
        for place, listing in enumerate(self.session.scores.top(round.table), 1):
            if listing.id == receipt.id and listing.score:
                remarks.insert(0, _("Place {place} on the table", place=place))
        return remarks

    @property
    def _is_new_best(self) -> bool:
        receipt, to_beat = self._round.receipt, self._round.best_before or 0
        return bool(receipt and receipt.ranked) and self._game.score > to_beat

    def _sparkling(self, text: str, columns: int) -> str:
        """Stars that fly outwards from the text, for a moment."""
        room = (columns - len(text)) // 2 - 1
        if self.wake_at is None or room < 1:
            return text
        stars = "".join("*" if (i - self._sparkle) % 3 == 0 else " " for i in range(room))
        return f"{stars[::-1]} {text} {stars}"

    def _share_text(self) -> str:
        round, day = self._round, self._round.table.day
        if day is None:
            return ""
        spec = round.simulation.spec
        streak = self.session.dailies.streak(spec.name, day)
        text = _(
            "termgames {game} {day}: {score} points, streak {streak}",
            game=_(spec.title), day=day, score=self._game.score, streak=streak,
        )  # fmt: skip
        marks = _("assisted") * self._game.assisted
        return ", ".join(filter(None, (text, marks, self._scene.view.summary())))
