"""What the views of all matches share: names, the score, and who steers which seat."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.style import PRIZE, Color, Style
from termgames.engine.game import Outcome
from termgames.engine.keys import CONFIRM, SECOND_PLAYER, Command
from termgames.engine.match import HEATS_TO_WIN, Match
from termgames.engine.view import Controls, View
from termgames.i18n import N_, _
from termgames.text import fit, seconds_until, spell_stars

M = TypeVar("M", bound=Match)
SEAT_STYLES = (
    Style(Color(40, "green", safe=32), bold=True), Style(Color(208, "yellow"), bold=True),
    Style(Color(44, "cyan", safe=245), bold=True), Style(Color(170, "magenta"), bold=True),
)  # fmt: skip
START = Command(CONFIRM.bindings, N_("start"))


class MatchView(View[M]):
    @property
    def outcome(self) -> Outcome | None:
        """The outcome for the player at this screen. For a watcher or two players, it is a win."""
        return self.game.results()[self.seats[0]].outcome if len(self.seats) == 1 else "win"

    def name(self, seat: int) -> str:
        """A seat's name, with the number that it also carries on the board."""
        number = seat + 1
        if name := self.game.names[seat]:
            return f"{fit(name, 11)} ({number})"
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
        results = self.game.results()
        winners = [seat for seat in self.game.seats if results[seat].outcome == "win"]
        told = _("{name} takes the match.", name=self.name(winners[0])) if winners else ""
        if len(self.seats) == 1 and self.outcome != "draw":
            return (_("You win"), "") if self.outcome == "win" else (_("You lose"), told)
        return _("Game over") if winners else _("Draw"), told

    def score(self) -> tuple[str, object]:
        return _("Heats"), "-".join(map(str, self.game.wins))

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return [(fit(self.name(seat), 13), self.game.wins[seat]) for seat in self.game.seats]

    def scoreboard(self, detail: Callable[[int], str], has_panel: bool) -> list[Line]:
        """The heat and each seat's wins. `detail` says in a few characters how a seat is doing."""
        lines = [Line(_("Heat"), self.game.heat, PRIZE, priority=int(not has_panel)), GAP]
        for seat, style in zip(self.game.seats, SEAT_STYLES, strict=False):
            stars = spell_stars(self.game.wins[seat], HEATS_TO_WIN)
            mark = "►" if self.seats == (seat,) else ""
            if has_panel:
                lines += [
                    note(fit(mark + self.name(seat), 16), style, priority=0),
                    Line(detail(seat), stars, style),
                    GAP,
                ]
            else:
                lines.append(Line(f"{mark}{seat + 1}", stars, style))
        return [*lines, *self.link_lines()]

    def message(self, now: int) -> tuple[str, Style] | None:
        game = self.game
        if game.outcome or game.phase == "running":
            return None
        if game.phase == "ready":
            return _("Press Enter to start"), PRIZE
        if game.phase == "countdown":
            start = _("Starting in {seconds}", seconds=seconds_until(game.began, now))
            if len(self.seats) != 1:
                return start, PRIZE
            [seat] = self.seats
            return f"{_('You are number {number}.', number=seat + 1)} {start}", SEAT_STYLES[seat]
        if not game.heat_winners:
            return _("Nobody wins the heat"), PRIZE
        winner, *others = game.heat_winners
        if others:
            return _("The heat is shared"), PRIZE
        return _("The heat goes to {name}", name=self.name(winner)), SEAT_STYLES[winner]
