"""Corre Berg's modes. Each function here imports a mode's code when it is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgames.drawing.canvas import Canvas
from termgames.engine.levels import Course
from termgames.engine.options import Seats
from termgames.engine.spec import Code, Making, Mode
from termgames.games.berg.options import (
    CHAPTERS,
    ENTRY,
    MAP,
    CourseOptions,
    RaceOptions,
    TourOptions,
    VersusOptions,
)
from termgames.i18n import N_

if TYPE_CHECKING:
    from termgames.engine.maker import Maker


def _race() -> Code[RaceOptions]:
    from termgames.games.berg.bots import SingleRaceAdapter
    from termgames.games.berg.race import SingleRaceV1, check
    from termgames.games.berg.race_view import single_race_view
    from termgames.games.berg.waves import single_race
    from termgames.games.berg.xray import BergXRay

    return Code(
        [SingleRaceV1, single_race],
        single_race_view,
        check=check,
        bot=SingleRaceAdapter,
        xray=BergXRay,
    )


def _draw_race(canvas: Canvas, options: RaceOptions, whole: bool) -> None:
    from termgames.games.berg.art import draw_race

    draw_race(canvas, options, whole)


def _map_maker() -> Maker:
    from termgames.games.berg.map_maker import MapMaker

    return MapMaker(MAP.format)


RACE = Mode(
    "race",
    N_("Race"),
    N_("Get most of the coins before Bob does."),
    RaceOptions,
    _race,
    help=N_(
        "Get over half of the coins before Bob does, and keep away from Bill. Bob goes for the "
        "blue pair, and each coin speeds him up. A red coin scores 10. A blue one scores 20, and "
        "20 more for each in a row before Bob gets one. A coin marked ! is yours if you run."
    ),
    has_ghosts=True,
    rules_version=2,
    poster=_draw_race,
    making=Making(N_("Corre Berg map"), MAP, _map_maker),
)


def _course() -> Code[CourseOptions]:
    from termgames.games.berg.bots import SingleRaceAdapter
    from termgames.games.berg.race import CourseRace
    from termgames.games.berg.race_view import CourseView
    from termgames.games.berg.xray import BergXRay

    return Code([CourseRace], CourseView, bot=SingleRaceAdapter, xray=BergXRay)


def _draw_course(canvas: Canvas, options: CourseOptions, whole: bool) -> None:
    from termgames.games.berg.art import draw_course

    draw_course(canvas, options, whole)


COURSE = Mode(
    "course",
    N_("Course"),
    N_("Small races, each of which turns on one idea."),
    CourseOptions,
    _course,
    help=N_(
        "Each race turns on one idea, and your coins earn its stars. Bob goes for the blue pair, "
        "and a catch by Bill ends the race."
    ),
    why_unused=N_("each race of the course has its own"),
    winnable=False,
    has_ghosts=True,
    course=Course(ENTRY, CHAPTERS),
    poster=_draw_course,
)


def _tour() -> Code[TourOptions]:
    from termgames.games.berg.bots import TourAdapter
    from termgames.games.berg.race_view import TourView
    from termgames.games.berg.tour import Tour, TourV1
    from termgames.games.berg.xray import BergXRay

    return Code([TourV1, Tour], TourView, bot=TourAdapter, xray=BergXRay)


def _draw_tour(canvas: Canvas, options: TourOptions, whole: bool) -> None:
    from termgames.games.berg.art import draw_tour

    draw_tour(canvas, options, whole)


TOUR = Mode(
    "tour",
    N_("Tour"),
    N_("Heat after heat on new maps, with three lives."),
    TourOptions,
    _tour,
    help=N_(
        "Beat Bob to the coins, heat after heat. A catch or a lost heat costs a life. Blue coins "
        "score five red ones and raise your chain, which multiplies every coin until you dawdle. "
        "The star freezes both enemies, and triples the heat's other coins. Score a heat's par, "
        "and they hardly speed up for the next."
    ),
    why_unused=N_("each heat has its own"),
    winnable=False,
    has_ghosts=True,
    rules_version=2,
    poster=_draw_tour,
)


def _versus() -> Code[VersusOptions]:
    from termgames.games.berg.bots import VersusAdapter
    from termgames.games.berg.versus import BergMatch, BergMatchV1, BergRival, check
    from termgames.games.berg.versus_view import BergMatchView
    from termgames.games.berg.xray import BergXRay

    return Code(
        [BergMatchV1, BergMatch],
        BergMatchView,
        check=check,
        bot=VersusAdapter,
        rival=BergRival,
        xray=BergXRay,
    )


def _draw_versus(canvas: Canvas, options: VersusOptions, whole: bool) -> None:
    from termgames.games.berg.art import draw_versus

    draw_versus(canvas, options, whole)


VERSUS = Mode(
    "versus",
    N_("Versus"),
    N_("Race a friend on this keyboard, or the computer."),
    VersusOptions,
    _versus,
    help=N_(
        "The most coins win a heat, and three heats the match. Bill chases the leader, and Bob "
        "takes the blue pair."
    ),
    why_unused=N_("each heat has its own"),
    ranked=False,
    winnable=False,
    rules_version=2,
    poster=_draw_versus,
    seats=Seats(),
)


MODES = RACE, COURSE, TOUR, VERSUS
