"""The visual language that the games share: a board, a panel, banners and meters."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED, PRIZE, Style, inverted
from termgames.engine.grid import Cell

CARD_SIZE = 20, 20  # the least room that a result card needs


def arrange(canvas: Canvas, board: Cell, panel: Cell) -> tuple[Canvas, Canvas | None]:
    """Centred regions for a board and its side panel, from their (columns, rows).

    Where both do not fit there is no panel, and the last row is left for a status bar.
    """
    if board[0] + panel[0] > canvas.width:
        return canvas.region(0, 0, canvas.width, canvas.height - 1).middle(*board), None
    gap = min(2, canvas.width - board[0] - panel[0])
    both = canvas.middle(board[0] + gap + panel[0], max(board[1], panel[1]))
    left = both.region(0, 0, board[0], both.height).middle(*board)
    return left, both.region(board[0] + gap, 0, *panel)


def card_away_from(canvas: Canvas, column: int) -> Canvas:
    """Room for the result card, on the side that leaves a column of the frame in view."""
    columns, rows = CARD_SIZE[0] + 4, CARD_SIZE[1]
    x = 0 if column - canvas.left > canvas.width // 2 else canvas.width - columns
    return canvas.region(x, (canvas.height - rows) // 2, columns, rows)


def banner(canvas: Canvas, board: Canvas, text: str, style: Style = PRIZE) -> None:
    """A message on the board's top edge, where it hides nothing."""
    columns = len(text) + 2
    spare = board.width - columns  # where it is too long, it keeps clear of the panel
    x = max(0, board.left - canvas.left + min(spare, spare // 2))
    canvas.put(x, board.top - canvas.top, f" {text} ", inverted(style))


def meter(canvas: Canvas, y: int, value: int, most: int, style: Style) -> None:
    filled = max(0, min(canvas.width, -(-value * canvas.width // max(1, most))))
    after = canvas.put(0, y, "■" * filled, style._replace(bold=False))
    canvas.put(after, y, "·" * (canvas.width - filled), MUTED)
