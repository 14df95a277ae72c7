"""Corre Berg's picture in the menu and in the picker."""

from termgames.drawing.camera import Camera, draw_still
from termgames.drawing.canvas import Canvas
from termgames.engine.match_view import SEAT_STYLES
from termgames.engine.rng import Rng
from termgames.games.berg import generator
from termgames.games.berg.art import sprites
from termgames.games.berg.options import BergOptions
from termgames.games.berg.terrain import BERG, BILL, BOB, Terrain

SAMPLE_COINS = 14


def draw_poster(canvas: Canvas, options: BergOptions, whole: bool) -> None:
    rng = Rng(3)
    terrain = Terrain(
        generator.generate(rng) if isinstance(options.map, str) else options.map["rows"]
    )
    coins = terrain.drawn_coins()
    if not (coins or whole):
        spots = terrain.coin_spots()
        coins = rng.sample(spots, min(SAMPLE_COINS, len(spots)))
    people = {BERG: sprites.BERG, BILL: sprites.BILL, BOB: sprites.BOB}
    pieces = [(coin, sprites.COIN) for coin in coins]
    pieces += [(coins[0], sprites.STAR)] if options.mode == "tour" else []
    pieces += [(terrain.start_of(who), sprite) for who, sprite in people.items()]
    if options.mode == "versus":
        near = list(terrain.reachable(terrain.start_of(BERG)))[:12:5]
        pieces += [
            (cell, sprites.runner(seat + 1, SEAT_STYLES[seat].fg, False))
            for seat, cell in enumerate(near)
        ]
    camera, focus = Camera((0, 0), (terrain.width, terrain.height)), terrain.start_of(BERG)
    draw_still(canvas, camera, sprites.ground(terrain), pieces, focus, 1 if whole else 2)
