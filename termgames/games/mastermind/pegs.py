"""How pegs look."""

from collections.abc import Sequence

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BLACK, MUTED, PLAIN, STRONG, WHITE, Color, Style, inverted
from termgames.games.mastermind.codes import DIGITS, Answer, answer

PITCH = 5  # columns from one hole to the next: a peg of three, and room for a cursor
_PEGS = (
    Style(WHITE, Color(160, "red", safe=130)),
    Style(BLACK, Color(220, "yellow", safe=227)),
    Style(BLACK, Color(40, "green", safe=36)),
    Style(WHITE, Color(27, "blue", safe=25)),
    Style(WHITE, Color(129, "magenta", safe=96)),
    Style(BLACK, Color(51, "cyan", safe=117)),
    Style(BLACK, Color(208, "white", safe=214)),
    Style(Color(16, "magenta"), Color(218, "white")),
    Style(Color(231, "yellow"), Color(94, "black", safe=238)),
    Style(Color(16, "cyan"), Color(250, "black")),
)
# Key pegs sit on a tray of their own, so that black and white show on any background.
_TRAY = Color(137, "cyan")
_BLACK_KEY, _WHITE_KEY = Style(BLACK, _TRAY), Style(WHITE, _TRAY, bold=True)


def draw_peg(canvas: Canvas, x: int, y: int, color: int | None, click: str = "") -> None:
    look = canvas.look
    if color is None:
        canvas.put(x, y, " · ", MUTED, click)
    elif not look.colors:
        canvas.put(x, y, f"({DIGITS[color]})", STRONG, click)
    else:
        label = DIGITS[color] if look.labels or look.colors < 256 else " "
        canvas.put(x, y, f" {label} ", _PEGS[color], click)


def draw_code(canvas: Canvas, x: int, y: int, code: Sequence[int | None]) -> None:
    for hole, color in enumerate(code):
        draw_peg(canvas, x + PITCH * hole, y, color)


def draw_hidden(canvas: Canvas, x: int, y: int, holes: int) -> None:
    for hole in range(holes):
        canvas.put(x + PITCH * hole, y, " ? ", inverted(PLAIN))


def draw_keys(canvas: Canvas, x: int, y: int, keys: Answer, holes: int) -> int:
    """Blacks, then whites, then empty holes. Returns the column after them."""
    black, white, empty = "#o." if canvas.look.ascii else "●○·"
    x = canvas.put(x, y, " " + f"{black} " * keys.black, _BLACK_KEY)
    x = canvas.put(x, y, f"{white} " * keys.white, _WHITE_KEY)
    return canvas.put(x, y, f"{empty} " * (holes - sum(keys)), _BLACK_KEY)


def poster(canvas: Canvas) -> None:
    secret, guesses = (2, 4, 0, 5), ((0, 1, 2, 3), (4, 1, 0, 2), (4, 2, 0, 5))
    draw_hidden(canvas, 7, 1, 4)
    for row, guess in enumerate(guesses):
        draw_code(canvas, 7, 3 + 2 * row, guess)
        draw_keys(canvas, 28, 3 + 2 * row, answer(secret, guess), 4)
