"""What the views of all matches share: names, the score, and who steers which seat."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.style import ACCENT, PRIZE, Color, Style
from termgames.engine.game import Outcome
from termgames.engine.keys import CONFIRM, SECOND_PLAYER, Command
from termgames.engine.match import Match
from termgames.engine.view import Controls, View
from termgames.i18n import N_, _
from termgames.text import fit, seconds_until, spell_stars

M = TypeVar("M", bound=Match)
SEAT_STYLES = (
    Style(Color(40, "green", safe=32), bold=True), Style(Color(208, "yellow"), bold=True),
    Style(Color(44, "cyan", safe=245), bold=True), Style(Color(170, "magenta"), bold=True),
)  # fmt: skip
START = Command(CONFIRM.bindings, N_("start"))


@lru_cache(maxsize=8)
def _seat_lines(name: str, detail: str, stars: str, style: Style) -> tuple[Line, ...]:
    return note(fit(name, 16), style, priority=0), Line(detail, stars, style), GAP


class MatchView(View[M]):
    seat_styles = SEAT_STYLES

    def how_heat_was_won(self) -> str:
        """A few words on how the heat that has just ended was won."""
        return ""

    def news(self, now: int) -> str:
        """What has just happened in a running heat, if anything."""
        return ""

    def name_tags(self) -> dict[int, str]:
        """The names to write on the board: all for a watcher, and a player's own before a heat."""
        if not self.seats:
            return {seat: fit(self.game.names[seat], 8) for seat in self.game.seats}
        is_before = self.game.phase in ("ready", "countdown")
        return {self.seats[0]: _("You")} if is_before and len(self.seats) == 1 else {}

    @property
    def outcome(self) -> Outcome | None:
        """The outcome for the player at this screen. For a watcher or two players, it is a win."""
        if len(self.seats) != 1:
            return "win"
        return self.game.results()[self.seats[0]].outcome

    def name(self, seat: int) -> str:
        """A seat's name, with the number that it also carries on the board."""
        number = seat + 1
        if name := self.game.names[seat]:
            return f"{fit(name, 12)} #{number}"
        if seat not in self.game.people:
            return _("Computer {number}", number=number)
        return _("Player {number}", number=number)

    def steering(self, command: Command) -> Controls:
        """The controls that steer.

        The second player's come first, as the first player also has those keys when alone.
        """
        if self.game.phase == "ready":
            return [START.does(lambda: "start"), command.each(lambda way: "start", "")]
        if len(self.seats) < 2:
            return [command.each(str)]
        return [
            SECOND_PLAYER.each(lambda name: (1, name.removeprefix("second-"))),
            command.each(str, N_("player 1")),
        ]

    def verdict(self) -> tuple[str, str]:
        game = self.game
        results = self.game.results()
        winners = [seat for seat in game.seats if results[seat].outcome == "win"]
        why = self._why_it_ended()
        has_lost = len(self.seats) == 1 and self.outcome == "loss"
        if len(self.seats) == 1 and self.outcome == "win":
            return _("You win"), why
        if winners:
            lost = f"{_('You lose')}. " if has_lost else ""
            return _("{name} wins", name=self.name(winners[0])), f"{lost}{why}".strip()
        is_drawn = any(result.outcome == "draw" for result in results)
        if has_lost:
            return _("You lose"), why
        return _("Draw") if is_drawn else _("Game over"), why

    def score(self) -> tuple[str, object]:
        """The heats that each seat has won, with the winner's first."""
        return _("Heats"), "-".join(str(self.game.wins[seat]) for seat in self._best_first)

    def advice(self) -> str:
        is_after_a_heat = self.game.phase == "verdict"
        if not is_after_a_heat:
            return ""
        return _("Last heat: {how}", how=self.how_heat_was_won())

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return [(fit(self.name(seat), 13), self.game.wins[seat]) for seat in self._best_first]

    def scoreboard(self, detail: Callable[[int], str], has_panel: bool) -> list[Line]:
        """The heat and each seat's wins. `detail` says in a few characters how a seat is doing."""
        lines = [Line(_("Heat"), self.game.heat, PRIZE, priority=int(not has_panel)), GAP]
        for seat, style in zip(self.game.seats, self.seat_styles, strict=False):
            stars = spell_stars(self.game.wins[seat], self.game.heats_to_win)
            mark = "►" if self.seats == (seat,) else ""
            if has_panel:
                lines += _seat_lines(mark + self.name(seat), detail(seat), stars, style)
            else:
                lines.append(Line(f"{mark}{seat + 1}", stars, style))
        return [*lines, *self.link_lines()]

    def message(self, now: int) -> tuple[str, Style] | None:
        game = self.game
        if game.outcome:
            return None
        if game.phase == "running":
            return (news, ACCENT) if (news := self.news(now)) else None
        if game.phase == "ready":
            return _("Press Enter to start"), PRIZE
        if game.phase == "countdown":
            start = _("Starting in {seconds}", seconds=seconds_until(game.began, now))
            if len(self.seats) != 1:
                return start, PRIZE
            [seat] = self.seats
            which = _("You are number {number}.", number=seat + 1)
            return f"{which} {start}", self.seat_styles[seat]
        how = self.how_heat_was_won()
        if not game.heat_winners:
            return _("No winner: {how}", how=how), PRIZE
        winner, *others = game.heat_winners
        if others:
            return _("Shared heat: {how}", how=how), PRIZE
        return _("Heat to {name}: {how}", name=self.name(winner), how=how), self.seat_styles[winner]

    @property
    def _best_first(self) -> list[int]:
        results = self.game.results()
        return sorted(
            self.game.seats, key=lambda s: (results[s].outcome != "win", -results[s].score)
        )

    def _why_it_ended(self) -> str:
        game = self.game
        if absent := game.absent.intersection(game.leaders):
            return _("The computer played most of it for {name}.", name=self.name(min(absent)))
        if game.was_adjourned:
            return _("The match was cut short.")
        if game.forfeited and max(game.wins) < game.heats_to_win:
            return _("{name} forfeited.", name=self.name(max(game.forfeited)))
        return ""
