"""The marks that the X-ray lays on the map. Each can be told by its characters alone."""

from termgames.drawing.pixels import Pixel
from termgames.drawing.sprite import Sprite
from termgames.drawing.style import BLACK, WHITE, Color, Style


def _tile(glyph: str, ascii: str, ink: Color, ground: Color, stands_out: bool = False) -> Sprite:
    def pixel(x: int, y: int, side: int) -> Pixel:
        return ground if side < 3 or max(x, y) < side - 1 else None

    return Sprite(glyph, ascii, Style(ink, ground), pixel, stands_out=stands_out)


CLOSED = _tile("--", "--", Color(250, "white"), Color(60, "blue"))
FRONTIER = _tile("++", "++", BLACK, Color(220, "yellow"))
ROUTE = _tile("**", "**", BLACK, WHITE, stands_out=True)
LEFT = _tile("L ", "L ", BLACK, Color(214, "yellow"))
RIGHT = _tile("R ", "R ", BLACK, Color(170, "magenta"))
BEST = _tile("**", "**", BLACK, Color(45, "cyan"), stands_out=True)
STRIP = _tile("//", "//", Color(250, "white"), Color(60, "blue"))
SPLIT = _tile("│ ", "| ", WHITE, Color(240, "blue"))
BARE = _tile("  ", "  ", BLACK, Color(234, ""))
