"""The card beside a finished round."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, draw_card, note
from termgames.drawing.style import ACCENT, PLAIN, PRIZE, STRONG, inverted
from termgames.engine import keys
from termgames.engine.keys import GHOST, SHARE, TABLE, WATCH
from termgames.engine.playback import Playback
from termgames.i18n import N_, _, ngettext
from termgames.play.overlays import coach_controls
from termgames.play.playing import play
from termgames.play.replay import ReplayScreen
from termgames.play.round import RANKED, Kind, Round, features_of, race_against
from termgames.play.scene import Scene
from termgames.play.stored import check_watchable
from termgames.store.rounds import Listing
from termgames.text import width
from termgames.ui.screen import Controls, Navigation, Pop, Push, Replace, Screen

SPARKLE_MS = 120
SPARKLES = 10


class ResultsScreen(Screen):
    shares_as_a_challenge = True

    def __init__(self, round: Round, scene: Scene) -> None:
        super().__init__(round.session)
        self._round = round
        self._scene = scene
        self._game = round.simulation.game
        self._stored: Listing | None = None
        self._came_up_at: int | None = None
        self._sparkle_phase = SPARKLES
        self._coach = coach_controls(self.session, round.simulation)
        self.help_on = round.spec, round.mode

    def enter(self, now: int) -> Navigation:
        self._round.rate()
        if self._came_up_at is None:
            self._came_up_at = now
        return None

    def tick(self, now: int) -> Navigation:
        self._round.rate()
        return None

    def controls(self) -> Controls:
        round = self._round
        controls = [*round.controls(), *self.onward_controls()]
        if round.mode.ranked and self.shares_as_a_challenge and round.kind is not Kind.TEST:
            controls.append(SHARE.does(self._pass_on))
        controls += [*self._coach, WATCH.does(self._watch)]
        if round.mode.has_ghosts:
            controls.append(GHOST.does(self._race_its_ghost))
        return [
            *controls,
            *self.table_controls(),
            *self._scene.view.toggles(),
            keys.HELP.does(self.help),
            keys.BACK.unlisted.does(Pop, guarded=True),
            keys.LEAVE.does(Pop),
        ]

    def onward_controls(self) -> Controls:
        hint = N_("rematch") if self._round.mode.seats else N_("play again")
        return [
            keys.CONFIRM.does(self._again, hint, guarded=True),
            keys.RESTART.unlisted.does(self._again, guarded=self._round.at_stake),
        ]

    def table_controls(self) -> Controls:
        if not self._round.mode.ranked:
            return []
        return [TABLE.does(lambda: Push(features_of(self.session).score_table(self._round)))]

    def draw(self, canvas: Canvas) -> None:
        style = PRIZE if self._is_new_best else self._scene.result_style
        card = self._scene.draw(canvas).box(style=style._replace(bold=False))
        if self._is_new_best or self._scene.view.outcome == "win":
            age = canvas.motion.now - (self._came_up_at or 0)
            self._sparkle_phase = canvas.motion.phase(age, SPARKLE_MS, SPARKLES)
        draw_card(card, self.card_lines(card.width))

    def card_lines(self, columns: int) -> list[Line]:
        if self._is_new_best:
            return self._new_best_lines(columns)
        card = self._scene.result_card()
        if card.has_winner and self._scene.view.outcome == "win":
            headline = self._sparkling(card.verdict.text, columns)
            card = card._replace(verdict=card.verdict._replace(text=headline))
        return [*card.head, *card.details, *self.comparison()]

    def _new_best_lines(self, columns: int) -> list[Line]:
        """A new best comes first, and its score counts up from the old one."""
        old = self._round.best_before or 0
        counted = old + (self._total - old) * self._sparkle_phase // SPARKLES
        card = self._scene.result_card(Line(_("Best"), counted, PRIZE, large=True))
        record = Line(self._sparkling(_("New best!"), columns), style=inverted(PRIZE))
        ending = note(card.verdict.text, STRONG, priority=0, centered=True)
        return [record, GAP, card.score, GAP, ending, *card.details, *self.comparison()]

    def comparison(self) -> list[Line]:
        """The lines that compare this round with others on its table."""
        round = self._round
        if not round.mode.ranked:
            return []
        seed = _("Seed {seed}", seed=round.simulation.seed)
        return [
            GAP,
            *self._aim(),
            *(note(remark, priority=1, centered=True) for remark in self._remarks() if remark),
            GAP,
            note(seed if round.policy.watchable else _("Seed hidden"), centered=True),
        ]

    def _pass_on(self) -> Navigation:
        check_watchable(self._round.policy)
        return features_of(self.session).share_round(self._round)

    def _again(self) -> Navigation:
        return play(self._round.again(), Replace)

    def _race_its_ghost(self) -> Navigation:
        check_watchable(self._round.policy)
        return play(race_against(self.session, self._round.simulation.record()), Replace)

    def _watch(self) -> Navigation:
        check_watchable(self._round.policy)
        playback = Playback(self._round.simulation.record(), self.session.games)
        return Push(ReplayScreen(self.session, playback, self.session.name))

    def _aim(self) -> list[Line]:
        """What to aim for next: the rest of the series, the place above, or the player's best."""
        round = self._round
        if round.policy.visibility is not RANKED or (round.series > 1 and not self._listing):
            return []
        if self._games_played < round.series:
            return self._series_so_far()
        best = max(self._total, round.best_before or 0)
        lines = []
        if self._total < best:
            lines.append(Line(_("Your best"), best, PLAIN, priority=1))
        elif self._is_new_best and round.best_before:
            gain = _("Up by {points}", points=self._total - round.best_before)
            lines.append(note(gain, PLAIN, priority=2, centered=True))
        if round.series > 1 and not self._is_new_best:
            lines.append(Line(_("Total of {count}", count=round.series), self._total, priority=1))
        if not round.day:
            lines.append(note(self._next_goal(best), ACCENT, priority=1, centered=True))
        return lines

    def _series_so_far(self) -> list[Line]:
        games = self._games_played
        left = self._round.series - games
        aim = ngettext("Next: {count} more game", "Next: {count} more games", left)
        lines = [note(aim, ACCENT, priority=1, centered=True)]
        if games:
            lines.insert(
                0, Line(_("Total of {count}", count=games), self._total, PLAIN, priority=1)
            )
        return lines

    def _next_goal(self, best: int) -> str:
        scores = self.session.scores
        table = self._round.table
        # In an arcade a player has one row, for their best.
        above = scores.score_above(table, best if self.session.venue.shared else self._total)
        if above is not None:
            return _(
                "Next: {score} for place {place}", score=above, place=scores.place_for(table, above)
            )
        if best:
            return _("Next: beat {score}", score=best)
        return _("Next: your first points")

    def _remarks(self) -> list[str]:
        round = self._round
        receipt = self._round.receipt
        if receipt and receipt.closed_elsewhere:
            return [_("Not counted: it was closed in another terminal")]
        if receipt is None and round.policy.visibility is RANKED:
            return [_("Not saved yet")]
        if not (receipt and receipt.ranked):
            return [_("Not ranked"), _("assisted") if self._game.assisted else ""]
        return [round.place_in_words(), _("resumed") if round.resumed else ""]

    @property
    def _total(self) -> int:
        """What the table ranks: the score, or the total of its series."""
        return self._listing.total if self._listing else self._game.score

    @property
    def _games_played(self) -> int:
        if self._round.series <= 1:
            return 1
        return self._listing.games if self._listing else 0

    @property
    def _listing(self) -> Listing | None:
        round = self._round
        is_in_series = round.series > 1 and round.receipt and round.receipt.ranked
        if is_in_series and not self._stored:
            self._stored = self.session.rounds.with_token(round.token)
        return self._stored

    @property
    def _is_new_best(self) -> bool:
        receipt = self._round.receipt
        to_beat = self._round.best_before or 0
        # A round that could have been won, and was lost, is nothing to celebrate.
        is_lost = self._round.mode.winnable and self._game.outcome == "loss"
        is_complete = self._games_played == self._round.series
        return (
            bool(receipt and receipt.ranked and is_complete and not is_lost)
            and self._total > to_beat
        )

    def _sparkling(self, text: str, columns: int) -> str:
        """The text between stars that fly outwards for a moment."""
        count = (columns - width(text)) // 2 - 1
        if self._sparkle_phase == SPARKLES or count < 1:
            return text
        space = "\N{NO-BREAK SPACE}"
        stars = "".join("*" if (i - self._sparkle_phase) % 3 == 0 else space for i in range(count))
        return f"{stars[::-1]} {text} {stars}"
