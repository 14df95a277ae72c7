"""A race on the screen: by itself, in the course, or as a heat of a tour."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, product
from typing import TypeVar

from termgames.drawing.camera import Piece
from termgames.drawing.canvas import Canvas
from termgames.drawing.effects import CATCH, COIN, STAR, Effect
from termgames.drawing.figures import Glide
from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.sprites import Sprite
from termgames.drawing.style import ACCENT, BAD, GOOD, PLAIN, PRIZE, Color, Style, inverted
from termgames.engine.game import Game
from termgames.engine.grid import Cell, around
from termgames.engine.keys import Control
from termgames.engine.options import Options
from termgames.engine.view import Controls, Tip, View, in_rows
from termgames.games.berg import art, keys
from termgames.games.berg.art import Field, Figure, gliding, legend
from termgames.games.berg.race import STEP_MS, CourseRace, Pickup, Race
from termgames.games.berg.terrain import ROCK, SAND, WATER
from termgames.games.berg.tour import CHAIN_MS, FREEZE_MS, HEAT_BONUS, LIVES, Tour
from termgames.games.berg.waves import WaveRace
from termgames.i18n import N_, _
from termgames.text import seconds_until, spell_stars

G = TypeVar("G", bound=Game)

SHARED_FRAME_MS = 50
POP_MS = 600
RISE_MS = 300
GO_MS = 700
NEWS_MS = 1200
WARNING_STEPS = 5  # Bill's route shows by itself once he is this near.
# Berg's and Bob's colours have tones here that can be read on any background.
COLORS = {
    "berg": Style(Color(196, "red", safe=166), bold=True),
    "bob": Style(Color(205, "magenta"), bold=True),
}
_BEFORE_THE_START = keys.RUN.each(str), keys.START.does(lambda: "start")
_WHILE_RACING = keys.RUN.each(str), keys.STOP.does(lambda: "stop")
_LEGEND = (
    (art.BERG, N_("You"), 1),
    (art.BILL, N_("Bill chases"), 1),
    (art.BOB, N_("Bob collects"), 1),
    (art.COIN, N_("Take these"), 2),
    (art.BLUE_COIN, N_("Bob's next"), 2),
    (art.COIN_IN_REACH, N_("Run for it!"), 3),
    (art.ground_sprite(WATER), N_("Swim across"), 4),
    (art.OBSTACLES, N_("Go round"), 4),
)


def _is_stopped_by_ground(race: Race) -> bool:
    berg = race.berg
    terrain = race.terrain
    if berg.due is not None or not race.racing or berg.rested_at <= (race.starts_at or 0):
        return False
    return not {SAND, ROCK}.isdisjoint(map(terrain.at, filter(terrain.contains, around(berg.cell))))


RACE_TIPS: tuple[Tip[Race], ...] = (
    Tip(
        "water",
        lambda race: race.terrain.at(race.berg.cell) == WATER,
        N_("You swim fast. They go round"),
    ),
    Tip("blocked", _is_stopped_by_ground, N_("Sand and rock stop only you")),
    Tip("pair", lambda race: race.bob_coins, N_("Bob goes for the closest pair, in blue")),
    Tip(
        "reach",
        lambda race: race.racing and race.bob_coins and race.blue_in_reach,
        N_("A coin with ! is yours if you run"),
    ),
    Tip(
        "steal",
        lambda race: race.pickup and race.pickup.by == "berg" and race.pickup.was_blue,
        N_("A blue coin: Bob must think again"),
    ),
    Tip("faster", lambda race: race.berg_coins > 2, N_("Each coin of yours speeds Bob up")),
)


# From each percentage of Berg's speed on, Bob's has this name.
_PACES = {0: N_("slow"), 55: N_("brisk"), 80: N_("fast"), 105: N_("flying")}


def _pace_in_words(race: Race) -> str:
    percent = 100 * STEP_MS // race.bob_ms
    return _(_PACES[max(least for least in _PACES if least <= percent)])


class RaceView(View[G]):
    legend_entries: tuple[tuple[Sprite, str, int], ...] = _LEGEND

    def __init__(self, game: G, options: Options) -> None:
        super().__init__(game, options)
        self._field = Field(self.race.terrain)

    @abstractmethod
    def race_of(self, game: G) -> Race:
        """The race that is under way in a game."""

    @property
    def race(self) -> Race:
        return self.race_of(self.game)

    def controls(self) -> Controls:
        return _WHILE_RACING if self.race.racing else _BEFORE_THE_START

    def toggles(self) -> Sequence[Control[None]]:
        return self._field.toggles

    def frame_time(self, due: int) -> int:
        """An enemy's step shares the frame of a step that soon follows it. Berg's never waits."""
        race = self.race
        soon = [t for t in (race.bill.due, race.bob.due) if t and due <= t <= due + SHARED_FRAME_MS]
        if race.berg.due is not None and due <= race.berg.due <= due + SHARED_FRAME_MS:
            return race.berg.due
        return max(soon, default=due)

    def verdict(self) -> tuple[str, str]:
        race = self.race
        headline = {"win": _("You win"), "draw": _("Draw")}.get(race.outcome or "", _("You lose"))
        if race.caught_for_good:
            return headline, f"{self.summary()}\n{_('Bill caught you.')}"
        why = _("Bob could no longer catch up, so the rest are yours.")
        if race.outcome != "win":
            why = _("You could no longer catch up, so Bob took the rest.")
        return headline, f"{self.summary()}\n{why if race.coins else ''}"

    def summary(self) -> str:
        return f"Berg {self.race.berg_coins}, Bob {self.race.bob_coins}"

    def grid(self) -> Sequence[str]:
        return in_rows("".join("+" if who == "berg" else "-" for who in self.race.takers))

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        race = self.race
        camera = self._field.camera
        lesson = self.lesson()
        layout = self._field.layout(canvas, bool(self.game.outcome), lesson)
        pieces = chain(self._warnings(), self.pieces())
        self._field.draw(layout, race, race.berg.cell, pieces, self._people(now))
        for effect in self.effects(now):
            camera.burst(*effect)
        pickup = race.pickup
        text = self.points_for(pickup.by) if pickup else ""
        if pickup and text and now < pickup.at + POP_MS and not race.outcome:
            x, y = pickup.cell
            risen = x, max(0, y - 1 - (now - pickup.at) // RISE_MS)
            if self._is_clear(risen, -(-len(text) // int(layout.scale.across))):
                camera.label(risen, text, inverted(COLORS[pickup.by]))
        if race.caught_for_good:
            camera.name_tag(race.berg.cell, "Bill", BAD)
        elif self._has_bob_sped_up(now):
            self._draw_haste(canvas.motion.is_smooth)
        key = legend(self.legend_entries, layout.scale, canvas.look.language)
        layout.show([*self.facts(now), *self.link_lines(), GAP, *key])
        if lesson and not race.racing:
            layout.lesson(lesson)
        if not self.game.outcome and (message := self.message(now)):
            layout.banner(*message)
        return layout.card(camera.column_of(race.berg.cell))

    def lesson(self) -> str:
        """What this map teaches, if it is of the course."""
        return ""

    def points_for(self, who: str) -> str:
        """What rises from a coin that has been taken. Berg's own have their sparks."""
        return "+1" if who == "bob" else ""

    def pieces(self) -> Iterable[Piece]:
        return ()

    def enemies(self, now: int) -> tuple[Figure, Figure]:
        return art.BOBS, art.BILLS

    def effects(self, now: int) -> Iterator[tuple[Effect, Cell, int]]:
        """The effect, the cell and the age of each of the latest events."""
        race = self.race
        if race.pickup and race.pickup.by == "berg":
            yield COIN, race.pickup.cell, now - race.pickup.at
        if race.caught_at is not None:
            yield CATCH, race.berg.cell, now - race.caught_at

    def message(self, now: int) -> tuple[str, Style] | None:
        race = self.race
        if race.starts_at is None:
            return _("Press an arrow or Enter to start"), PRIZE
        if not race.racing:
            seconds = seconds_until(race.starts_at, now)
            return _("Starting in {seconds} (Enter skips)", seconds=seconds), PRIZE
        if race.caught_for_good:
            return _("Caught! Bob takes the rest"), BAD
        if now < race.held_until:
            return _("Caught! Free in {seconds}", seconds=seconds_until(race.held_until, now)), BAD
        return (_("Run!"), GOOD) if now < race.starts_at + GO_MS else None

    def facts(self, now: int) -> list[Line]:
        race = self.race
        rise = "▲ " if self._has_bob_sped_up(now) else ""
        return [
            *self.counters(large=True),
            Line(_("Coins left"), race.coins_left, priority=1),
            Line(_("Bob is"), rise + _pace_in_words(race), COLORS["bob"], priority=2),
        ]

    def counters(self, large: bool) -> list[Line]:
        """The lines with Berg's and Bob's coins. Each meter is full at the coins needed to win."""
        race = self.race
        to_win = (race.berg_coins + race.bob_coins + race.coins_left) // 2 + 1
        return [
            Line(who.title(), count, COLORS[who], meter=(count, to_win), large=large)
            for who, count in (("berg", race.berg_coins), ("bob", race.bob_coins))
        ]

    def _warnings(self) -> Iterator[Piece]:
        """The last steps of Bill's way to Berg, and the blue coins that Berg could get first."""
        race = self.race
        if not race.racing or race.outcome:
            return
        if len(race.bill.route) <= WARNING_STEPS:
            yield from (
                (cell, art.BILLS_TRAIL) for cell in race.bill.route if cell not in race.coins
            )
        yield from ((cell, art.COIN_IN_REACH) for cell in race.blue_in_reach)

    def _has_bob_sped_up(self, now: int) -> bool:
        """Whether one of Berg's coins has just made him faster. His own do so only half as much."""
        pickup = self.race.pickup
        if pickup is None or self.race.outcome:
            return False
        return pickup.by == "berg" and now < pickup.at + POP_MS

    def _draw_haste(self, is_gliding: bool) -> None:
        """Draw streaks behind Bob. While he glides, he still covers the cell that he has left."""
        bob = self.race.bob
        across, down = bob.stride.step
        cells = 2 if is_gliding else 1
        behind = bob.cell[0] - cells * across, bob.cell[1] - cells * down
        if behind not in (bob.cell, self.race.berg.cell, self.race.bill.cell, *self.race.coins):
            self._field.camera.label(behind, "==" if across else "||", COLORS["bob"])

    def _people(self, now: int) -> list[Glide]:
        race = self.race
        bob, bill = self.enemies(now)
        if race.caught_for_good or now < race.held_until:
            berg = art.HELDS
        else:
            berg = art.BERGS
        people = [gliding(race.bob, bob, now), gliding(race.bill, bill, now)]
        ghost = self.ghost and self.race_of(self.ghost)
        is_on_this_map = ghost and ghost.terrain.ground_rows() == race.terrain.ground_rows()
        if ghost and is_on_this_map and ghost.berg.cell not in race.coins:  # A ghost hides no coin.
            people.insert(0, gliding(ghost.berg, art.GHOSTS, now + self.ghost_lead))
        return [*people, gliding(race.berg, berg, now)]

    def _is_clear(self, cell: Cell, cells: int) -> bool:
        race = self.race
        taken = {race.bill.cell, race.berg.cell, *race.coins}
        return taken.isdisjoint(
            product(range(cell[0] - 1, cell[0] + cells + 1), range(cell[1] - 1, cell[1] + 2))
        )


class SingleRaceView(RaceView[Race]):
    tips = RACE_TIPS

    def race_of(self, game: Race) -> Race:
        return game

    @property
    def race(self) -> Race:
        return self.game  # A frame asks for it many times.


class WaveRaceView(SingleRaceView):
    @property
    def _waves(self) -> WaveRace:
        assert isinstance(self.game, WaveRace)
        return self.game

    def points_for(self, who: str) -> str:
        return f"+{self._waves.gain}" if who == "berg" else super().points_for(who)

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return [(_("Pairs spoiled"), self._waves.spoils)]

    def grid(self) -> Sequence[str]:
        """Each square is a stretch of the race, and shows who got more of its coins."""
        takers = self.race.takers
        length = math.ceil(len(takers) / GRID_SQUARES) or 1
        stretches = (takers[start : start + length] for start in range(0, len(takers), length))
        return in_rows("".join(map(_stretch_square, stretches)))

    def effects(self, now: int) -> Iterator[tuple[Effect, Cell, int]]:
        yield from super().effects(now)
        race = self._waves
        if spoil := self._latest_spoil():
            yield STAR, spoil.cell, now - spoil.at
        if race.wave > 1 and now < race.wave_landed_at + POP_MS:
            yield from ((COIN, cell, now - race.wave_landed_at) for cell in race.landed[:1])

    def message(self, now: int) -> tuple[str, Style] | None:
        if urgent := super().message(now):
            return urgent
        race = self._waves
        if (spoil := self._latest_spoil()) and now < spoil.at + NEWS_MS:
            if race.streak > 1:
                return _("Spoiled, {count} in a row!", count=race.streak), ACCENT
            return _("Spoiled! Bob must think again"), ACCENT
        is_last_wave = race.coins_left == len(race.coins)
        if is_last_wave and now < race.wave_landed_at + NEWS_MS:
            return _("The last wave!"), PRIZE
        return None

    def facts(self, now: int) -> list[Line]:
        score = Line(_("Score"), self.game.score, PRIZE, priority=1)
        return [score, *super().facts(now)]

    def _latest_spoil(self) -> Pickup | None:
        pickup = self.race.pickup
        return pickup if pickup and pickup.by == "berg" and pickup.was_blue else None


GRID_SQUARES = 10


def _stretch_square(takers: Sequence[str]) -> str:
    lead = takers.count("berg") - takers.count("bob")
    if lead > 0:
        return "+"
    return "-" if lead else "~"


def single_race_view(game: Race, options: Options) -> SingleRaceView:
    view = WaveRaceView if isinstance(game, WaveRace) else SingleRaceView
    return view(game, options)


STAR_MS = 1200


class CourseView(RaceView[CourseRace]):
    tips = RACE_TIPS

    def race_of(self, game: CourseRace) -> Race:
        return game

    def verdict(self) -> tuple[str, str]:
        game = self.game
        why = _("Bob took too many for another star.")
        if not self.next_star():
            why = _("That is the third star, so the race ends.") if game.coins else ""
        if game.caught_for_good:
            why = _("Bill caught you.")
        return _("You win") if game.score else _("You lose"), f"{self.summary()}\n{why}"

    def score(self) -> tuple[str, object]:
        return _("Stars"), spell_stars(self.game.score)

    def advice(self) -> str:
        return _(self.game.note) if self.next_star() else ""

    def next_star(self) -> str:
        goals = self.game.goals[self.game.score :]
        return _("Next star: {count} coins", count=goals[0]) if goals else ""

    def lesson(self) -> str:
        return _(self.game.note)

    def effects(self, now: int) -> Iterator[tuple[Effect, Cell, int]]:
        yield from super().effects(now)
        if self.game.score:
            yield STAR, self.game.berg.cell, now - self.game.latest_star_at

    def facts(self, now: int) -> list[Line]:
        game = self.game
        lines = [
            *self.counters(large=False),
            Line(_("Stars"), spell_stars(game.score), PRIZE, priority=1),
        ]
        if aim := self.next_star():
            lines.append(note(aim, PRIZE, priority=2))
        return [*lines, GAP, note(self.lesson(), PLAIN, priority=0)]

    def message(self, now: int) -> tuple[str, Style] | None:
        if self.game.score and now < self.game.latest_star_at + STAR_MS:
            return f"{_('A star!')} {spell_stars(self.game.score)}", PRIZE
        return super().message(now)


WAKING_MS = 600
_TOUR_LEGEND = (
    (art.BERG, N_("You"), 2),
    (art.BILL, N_("Bill: a life"), 2),
    (art.BOB, N_("Bob collects"), 2),
    (art.BLUE_COIN, N_("Worth five"), 2),
    (art.STAR, N_("Freezes both; coins x3"), 1),
)


def _in_this_heat(tip: Tip[Race], tour: Tour) -> object:
    return tip.applies(tour.race)


class TourView(RaceView[Tour]):
    legend_entries = _TOUR_LEGEND
    tips = (
        Tip(
            "chain", lambda tour: tour.race.chain > 1, N_("Blue coins raise the chain: keep going")
        ),
        Tip(
            "par",
            lambda tour: tour.has_par and tour.race.number > 1,
            N_("Score a heat's par to keep them slow"),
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
        if self.game.outcome == "win":
            return _("Tour complete"), ""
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
        heats = (_square(won, catches) for won, catches in self.game.earlier_heats)
        last = _square(self.race.outcome == "win", self.game.race.catches)
        return in_rows("".join(heats) + (last if self.game.outcome == "win" else "-"), across=5)

    def points_for(self, who: str) -> str:
        gain = self.game.race.gain
        return f"+{gain.points}" if gain and who == "berg" else "+1"

    def pieces(self) -> Iterable[Piece]:
        return [(star, art.STAR)] if (star := self.game.race.star) else ()

    def effects(self, now: int) -> Iterator[tuple[Effect, Cell, int]]:
        yield from super().effects(now)
        heat = self.game.race
        if heat.frozen_until:
            yield STAR, heat.berg.cell, now - heat.frozen_until + FREEZE_MS

    def enemies(self, now: int) -> tuple[Figure, Figure]:
        """They wake a moment before they move, as a warning."""
        is_asleep = now < self.game.race.frozen_until - WAKING_MS
        return (art.FROZENS,) * 2 if is_asleep else super().enemies(now)

    def message(self, now: int) -> tuple[str, Style] | None:
        heat = self.game.race
        if heat.outcome == "loss":
            return _("Bob wins the heat: a life is lost"), BAD
        if heat.outcome:
            caught = heat.bill.cell == heat.berg.cell and now >= heat.frozen_until
            if caught:
                return _("Heat won, but caught: a life is lost"), BAD
            if self.game.has_par and heat.score >= heat.par:
                return _("Par! They hardly speed up"), GOOD
            return _("Heat won: +{points}", points=HEAT_BONUS * heat.number), GOOD
        if heat.leader == "berg":
            return _("Won! Risk the rest, or press Enter"), GOOD
        if now < heat.frozen_until:
            return _("Frozen! Coins are worth triple"), ACCENT
        if heat.chain > 1 and heat.chain_until < now < heat.chain_until + CHAIN_MS:
            return _("x{count} lost: too long without a coin", count=heat.chain), BAD
        return super().message(now)

    def facts(self, now: int) -> list[Line]:
        tour = self.game
        heat = self.game.race
        left = max(0, heat.chain_until - now) if heat.chain else 0
        chain = f"x{heat.chain}" if left else "-"
        number = f"{heat.number}/{tour.last_heat}" if tour.last_heat else heat.number
        style = GOOD if heat.score >= heat.par else PRIZE
        par = Line(_("Par"), heat.par, style, priority=1, meter=(heat.score, heat.par))
        return [
            Line(_("Score"), tour.score, PRIZE, priority=1, large=True),
            Line(_("Heat"), number, priority=1),
            Line(_("Lives"), "♥" * tour.lives or 0, COLORS["berg"]),
            GAP,
            *self.counters(large=False),
            Line(_("Chain"), chain, ACCENT, priority=2, meter=(left, CHAIN_MS)),
            *([par] if tour.has_par else []),
        ]


def _square(has_won: bool, catches: int) -> str:
    """A heat as a square of `View.grid`."""
    if not has_won:
        return "-"
    return "~" if catches else "+"
