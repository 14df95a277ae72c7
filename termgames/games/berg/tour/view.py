"""A tour on the screen."""

from collections.abc import Iterator, Sequence
from functools import partial

from termgames.drawing.panels import GAP, Line
from termgames.drawing.sprite import Sprite
from termgames.drawing.style import ACCENT, BAD, GOOD, PRIZE, Style
from termgames.engine.grid import Cell
from termgames.engine.view import Controls, Tip, in_rows
from termgames.games.berg import keys
from termgames.games.berg.art import sprites
from termgames.games.berg.race.base import Race
from termgames.games.berg.race.view import COLORS, RACE_TIPS, RaceView
from termgames.games.berg.tour.rules import CHAIN_MS, HEAT_BONUS, LIVES, Tour
from termgames.i18n import N_, _

WAKING_MS = 600
_TOUR_LEGEND = (
    (sprites.BERG, N_("you: grab the most coins"), 2),
    (sprites.BILL, N_("Bill: costs a life"), 2),
    (sprites.BOB, N_("Bob: he steals blue coins"), 2),
    (sprites.BLUE_COIN, N_("worth five red coins"), 2),
    (sprites.STAR, N_("freezes both; triples coins"), 2),
)


def _in_this_heat(tip: Tip[Race], tour: Tour) -> object:
    return tip.applies(tour.race)


class TourView(RaceView[Tour]):
    legend_entries = _TOUR_LEGEND
    tips = (
        Tip(
            "chain", lambda tour: tour.race.chain > 1, N_("Blue coins raise the chain: keep going")
        ),
        Tip("lives", lambda tour: tour.lives < LIVES, N_("A catch or a lost heat costs a life")),
        *(Tip(tip.name, partial(_in_this_heat, tip), tip.text) for tip in RACE_TIPS),
    )

    def race_of(self, game: Tour) -> Race:
        return game.race

    def controls(self) -> Controls:
        won = self.race.leader == "berg" and not self.race.outcome
        onward = [keys.START.does(lambda: "start", N_("next heat"))] if won else []
        return [*onward, *super().controls()]

    def verdict(self) -> tuple[str, str]:
        beaten = self.race.outcome == "loss"
        return _("Game over"), _("Bob won the last heat.") if beaten else _("Bill caught you.")

    def result_facts(self) -> Sequence[tuple[str, object]]:
        tour = self.game
        return (
            (_("Heat"), tour.race.number),
            (_("Heats won"), tour.heats_won),
            (_("Best chain"), f"x{tour.best_chain}"),
        )

    def summary(self) -> str:
        return _("heat {number}", number=self.game.race.number)

    def grid(self) -> Sequence[str]:
        heats = (
            "-" if not won else "~" if catches else "+" for won, catches in self.game.earlier_heats
        )
        return in_rows("".join(heats) + "-", across=5)

    def points_for(self, who: str) -> str:
        gain = self.game.race.gain
        return f"+{gain.points}" if gain and who == "berg" else "+1"

    def pieces(self, now: int) -> Iterator[tuple[Cell, Sprite]]:
        if star := self.game.race.star:
            yield star, sprites.STAR
        yield from super().pieces(now)

    def enemies(self, now: int) -> tuple[Sprite, Sprite]:
        """They wake a moment before they move, as a warning."""
        is_asleep = now < self.game.race.frozen_until - WAKING_MS
        return (sprites.FROZEN,) * 2 if is_asleep else super().enemies(now)

    def message(self, now: int) -> tuple[str, Style] | None:
        heat = self.game.race
        if heat.outcome == "loss":
            return _("Bob wins the heat: a life is lost"), BAD
        if heat.outcome:
            caught = heat.bill.cell == heat.berg.cell and now >= heat.frozen_until
            if caught:
                return _("Heat won, but caught: a life is lost"), BAD
            return _("Heat won: +{points}", points=HEAT_BONUS * heat.number), GOOD
        if heat.leader == "berg":
            return _("Won! Risk the rest, or press Enter"), GOOD
        if now < heat.frozen_until:
            return _("Frozen! Coins are worth triple"), ACCENT
        if heat.chain > 1 and heat.chain_until < now < heat.chain_until + CHAIN_MS:
            return _("x{count} lost: too long without a coin", count=heat.chain), BAD
        return super().message(now)

    def facts(self, now: int) -> list[Line]:
        tour, heat = self.game, self.game.race
        left = max(0, heat.chain_until - now) if heat.chain else 0
        chain = f"x{heat.chain}" if left else "-"
        return [
            Line(_("Score"), tour.score, PRIZE, priority=1, large=True),
            Line(_("Heat"), heat.number, priority=1),
            Line(_("Lives"), "♥" * tour.lives or 0, COLORS["berg"]),
            GAP,
            *self.counters(large=False),
            Line(_("Chain"), chain, ACCENT, priority=2, meter=(left, CHAIN_MS)),
        ]
