"""Corre Berg's modes. The code of each is in a folder of its own."""

from functools import partial

from termgames.engine.course import Course
from termgames.engine.mode import Making, Mode
from termgames.engine.seating import Seats
from termgames.games.berg.course.chapters import CHAPTERS
from termgames.games.berg.options import ARENA, COINS, DIFFICULTY, ENTRY, MAP, STEP
from termgames.i18n import N_
from termgames.lazy import Lazy

_code = partial(Lazy, __package__)

_XRAY = _code(".xray.pages:BergXRay")

RACE = Mode(
    "race",
    N_("Race"),
    N_("One quick race: get most of the coins before Bob does."),
    rules=[_code(".race.rules:SingleRaceV1"), _code(".race.rules:SingleRace")],
    view=_code(".race.view:SingleRaceView"),
    options=[DIFFICULTY, MAP, COINS, STEP],
    check=_code(".race.start:check"),
    has_ghosts=True,
    poster=_code(".art.poster:draw_race"),
    bot=_code(".race.bot:SingleRaceAdapter"),
    xray=_XRAY,
    making=Making(N_("Corre Berg map"), MAP, _code(".map_maker:MapMaker")),
)
COURSE = Mode(
    "course",
    N_("Course"),
    N_("Small races, each of which turns on one idea."),
    rules=[_code(".course.rules:CourseRace")],
    view=_code(".course.view:CourseView"),
    options=[ENTRY],
    why_unused=N_("each race of the course has its own"),
    winnable=False,
    has_ghosts=True,
    poster=_code(".art.poster:draw_course"),
    bot=RACE.bot,
    xray=_XRAY,
    course=Course(ENTRY, CHAPTERS),
)
TOUR = Mode(
    "tour",
    N_("Tour"),
    N_("Heat after heat on new maps, with three lives."),
    help=N_(
        "In a tour, being caught or losing a heat costs a life. Blue coins are worth five red "
        "ones, send Bob elsewhere, and raise your chain, which multiplies every coin until "
        "you dawdle. Later heats pay more. The star freezes both enemies, and triples "
        "the rest of the heat's coins."
    ),
    rules=[_code(".tour.rules:Tour")],
    view=_code(".tour.view:TourView"),
    options=[STEP],
    why_unused=N_("each heat has its own"),
    winnable=False,
    has_ghosts=True,
    poster=_code(".art.poster:draw_tour"),
    bot=_code(".tour.bot:TourAdapter"),
    xray=_XRAY,
)
VERSUS = Mode(
    "versus",
    N_("Versus"),
    N_("Race a friend on this keyboard, or the computer."),
    help=N_(
        "Versus: the most coins win a heat, and three heats the match. Bill chases the leader."
    ),
    rules=[_code(".versus.rules:BergMatchV1"), _code(".versus.rules:BergMatch")],
    view=_code(".versus.view:BergMatchView"),
    options=[ARENA, STEP],
    check=_code(".versus.rules:check"),
    why_unused=N_("each heat has its own"),
    ranked=False,
    winnable=False,
    poster=_code(".art.poster:draw_versus"),
    bot=_code(".versus.bot:VersusAdapter"),
    xray=_XRAY,
    seats=Seats(_code(".versus.rival:BergRival")),
)

MODES = RACE, COURSE, TOUR, VERSUS
