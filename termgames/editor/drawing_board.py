"""The editor's keys, cursor, brush and tools, and how they look."""

from collections.abc import Callable
from functools import partial

from termgames.drawing.camera import Camera
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Layout, layout_for
from termgames.drawing.style import MUTED, PLAIN, PRIZE, SELECTED, inverted
from termgames.editor.document import Document
from termgames.engine.grid import Cell, beside
from termgames.engine.keys import Binding, Command
from termgames.engine.maker import Brush, Pieces, line
from termgames.i18n import N_, _
from termgames.session.keymap import caption
from termgames.text import fit


# The editor's keys. They are fixed, as most letters are tools here.
def _tool(key: str, hint: str, help: str) -> Command:
    return _several([key], hint, help)


def _several(keys: list[str], hint: str, help: str) -> Command:
    return Command(tuple(Binding(f"editor {key}", hint, (), (key,)) for key in keys), hint, help)


MOVE = _several(["left", "up", "down", "right"], "", N_("move the cursor"))
PAINT = _tool("enter", N_("paint"), N_("paint with the brush, or end a line or a box"))
BRUSH = _several(["[", "]"], "", N_("pick a brush; or type its character, or click it"))
PLAY = _tool("tab", N_("play"), N_("play the level, and come back"))
LINE = _tool("l", N_("line"), N_("start a line"))
BOX = _tool("b", N_("box"), N_("start a box"))
FILL = _tool("f", N_("fill"), N_("fill the area under the cursor"))
MIRROR = _tool("m", N_("mirror"), N_("mirror the left half to the right"))
MIRROR_DOWN = _tool("v", "", N_("mirror the top half to the bottom"))
RESIZE = _tool("r", N_("size"), N_("change the size"))
NAME = _tool("n", N_("name"), N_("give the level a name"))
UNDO = _tool("u", N_("undo"), N_("take a change back"))
REDO = _tool("y", "", N_("make that change again"))
WALK = _tool("w", N_("walk"), N_("in a puzzle, draw the snake by walking it, tail first"))
SOLUTION = _tool("s", N_("solution"), N_("in a puzzle, show the solution"))
CODE = _tool("c", N_("share"), N_("share the level as a code"))
TOOLS = LINE, BOX, FILL, MIRROR, RESIZE, NAME, UNDO


Shape = Callable[[Cell, Cell], list[Cell]]


class DrawingBoard:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._maker = document.kind.maker
        self.cursor: Cell = (len(self._maker.border),) * 2
        self.brush = self._maker.brushes[1]
        self.shape: tuple[Shape, Cell] | None = None  # A line or a box is begun from this cell.
        self.steps: int | None = None  # While a figure is being walked, this counts its steps.
        self._camera = Camera((0, 0), document.sketch.size)
        self._has_drawn = False  # The button that is down has changed the sketch.

    def move(self, way: str) -> None:
        document = self._document
        ahead = beside(self.cursor, way)
        if not self._maker.is_inside(document.sketch, ahead):
            return
        if self.steps is not None:
            document.change(self._maker.walked(document.sketch, self.cursor, ahead, not self.steps))
            self.steps += 1
        self.cursor = ahead

    def paint(self, brush: Brush | None = None) -> None:
        """Paint the cell under the cursor, or the line or box that ends there."""
        self.brush = brush or self.brush
        self._paint(self._pending_cells() or [self.cursor])

    def click(self, cell: Cell, erases: bool, is_drag: bool) -> None:
        """Paint or erase a cell. A drag covers the cells on its way, and is undone as one."""
        document = self._document
        before = self._document.sketch
        if not is_drag:
            self._has_drawn = False
        if not self._maker.is_inside(before, cell):
            return
        cells = line(self.cursor, cell) if is_drag else [cell]
        char = (self._maker.brushes[0] if erases else self.brush).char
        self.cursor = cell
        cells = self._pending_cells() or cells
        self.put_tools_down()
        document.change(self._maker.painted(before, ((c, char) for c in cells)), self._has_drawn)
        self._has_drawn = self._has_drawn or document.sketch is not before

    def fill(self) -> None:
        if self.brush.is_unique:
            self._paint([self.cursor])
        else:
            self._paint(self._document.sketch.region_of(self.cursor))

    def start_shape(self, shape: Shape) -> None:
        if self.shape:
            self.paint()
        else:
            self.shape = (shape, self.cursor)
            self.steps = None

    def toggle_walk(self) -> None:
        self.steps = 0 if self.steps is None else None
        self.shape = None

    def put_tools_down(self) -> None:
        self.shape = None
        self.steps = None

    def next_brush(self, by: int) -> None:
        brushes = self._maker.brushes
        self.brush = brushes[(brushes.index(self.brush) + by) % len(brushes)]

    def draw(self, canvas: Canvas, marks: Pieces, solution: list[Cell]) -> Layout:
        sketch = self._document.sketch
        margin = len(self._maker.border)
        if self._camera.size != sketch.size:
            self._camera = Camera((0, 0), sketch.size)
            width, height = sketch.size
            x = min(self.cursor[0], width - 1 - margin)
            y = min(self.cursor[1], height - 1 - margin)
            self.cursor = (x, y)
            self.shape = None
        camera = self._camera
        layout = layout_for(canvas, self._camera, wants_panel=True, needs_text=True)
        ground, pieces = self._maker.picture(sketch)
        pending = [(cell, self.brush.sprite) for cell in self._pending_cells()]
        camera.draw(
            layout.board,
            layout.scale,
            self.cursor,
            ground,
            [*pieces, *marks, *pending],
            sketch.rows,
        )
        for number, cell in reversed(list(enumerate(solution, 1))):
            camera.label(cell, f"{number:2}", inverted(PRIZE))
        camera.label(self.cursor, "[]", SELECTED)
        camera.on_click(lambda cell: cell)
        return layout

    def draw_palette(self, canvas: Canvas, in_a_row: bool) -> int:
        """Draw the brushes, each with the key that paints it. Returns the rows used."""
        brushes = self._maker.brushes
        for index, brush in enumerate(brushes):
            click = partial(brushes.__getitem__, index)
            style = SELECTED if brush is self.brush else PLAIN
            glyph, glyph_style = brush.sprite.tile(canvas.look)
            if in_a_row:
                x = canvas.put(5 * index, 0, brush.char.replace(" ", "_"), style, click)
                canvas.put(x, 0, glyph, glyph_style, click)
            else:
                x = canvas.put(0, index, glyph, glyph_style, click) + 1
                key = caption(brush.char)
                canvas.put(
                    x, index, fit(_(brush.label), canvas.width - x - len(key) - 1), style, click
                )
                canvas.put(canvas.width - len(key), index, key, MUTED, click)
        return 1 if in_a_row else len(brushes)

    def _pending_cells(self) -> list[Cell]:
        return self.shape[0](self.shape[1], self.cursor) if self.shape else []

    def _paint(self, cells: list[Cell]) -> None:
        self.put_tools_down()
        strokes = ((cell, self.brush.char) for cell in cells)
        self._document.change(self._maker.painted(self._document.sketch, strokes))
