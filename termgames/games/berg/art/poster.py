"""Corre Berg's picture in the menu and in the picker."""

from termgames.drawing.camera import Camera, draw_still
from termgames.drawing.canvas import Canvas
from termgames.drawing.sprite import Sprite
from termgames.engine.grid import Cell
from termgames.engine.levels import Level
from termgames.engine.rng import Rng
from termgames.games.berg import generator
from termgames.games.berg import terrain as marks
from termgames.games.berg.art import sprites
from termgames.games.berg.options import (
    RANDOM,
    CourseOptions,
    RaceOptions,
    TourOptions,
    VersusOptions,
)
from termgames.games.berg.terrain import Terrain

SAMPLE_COINS = 14


def draw_race(canvas: Canvas, options: RaceOptions, whole: bool) -> None:
    terrain, coins = _sample(options.map, whole)
    _draw(canvas, terrain, coins, [], whole)


def draw_tour(canvas: Canvas, options: TourOptions, whole: bool) -> None:
    terrain, coins = _sample(RANDOM, whole)
    _draw(canvas, terrain, coins, [(coin, sprites.STAR) for coin in coins[:1]], whole)


def draw_course(canvas: Canvas, options: CourseOptions, whole: bool) -> None:
    from termgames.games.berg.course.maps import MAPS  # The menu seldom starts on this picture.

    terrain = Terrain(MAPS[options.entry].drawing.split())
    _draw(canvas, terrain, terrain.drawn_coins(), [], whole)


def draw_versus(canvas: Canvas, options: VersusOptions, whole: bool) -> None:
    terrain, coins = _sample(options.map, whole)
    near = list(terrain.within_reach)[:12:5]
    runners = [(cell, sprites.runner(seat, str(seat + 1), False)) for seat, cell in enumerate(near)]
    _draw(canvas, terrain, coins, runners, whole)


def _sample(map: Level | str, whole: bool) -> tuple[Terrain, list[Cell]]:
    """A map and its coins. Only a part of a map gets coins that it does not have itself."""
    rng = Rng(3)
    terrain = generator.terrain_of(map, rng)
    if (coins := terrain.drawn_coins()) or whole:
        return terrain, coins
    spots = terrain.coin_spots
    return terrain, rng.sample(spots, min(SAMPLE_COINS, len(spots)))


def _draw(
    canvas: Canvas, terrain: Terrain, coins: list[Cell], on_top: list[tuple[Cell, Sprite]],
    whole: bool,
) -> None:  # fmt: skip
    people = {marks.BERG: sprites.BERG, marks.BILL: sprites.BILL, marks.BOB: sprites.BOB}
    pieces = [(coin, sprites.COIN) for coin in coins]
    pieces += [(terrain.start_of(who), sprite) for who, sprite in people.items()] + on_top
    camera, focus = Camera((0, 0), (terrain.width, terrain.height)), terrain.start_of(marks.BERG)
    draw_still(canvas, camera, sprites.ground(terrain), pieces, focus, 1 if whole else 2)
