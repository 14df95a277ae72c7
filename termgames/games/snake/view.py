"""Snake on the screen."""

from termgames.drawing.camera import Camera, Tile
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import arrange, banner, card_away_from, meter
from termgames.drawing.style import ACCENT, BAD, GOOD, MUTED, PRIZE, STRONG, Look
from termgames.engine.grid import Cell
from termgames.engine.view import KeyHints, View
from termgames.games.snake.body import decimal
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.rules.base import Bite, SnakeGame
from termgames.games.snake.rules.fixed_1 import FOODS_PER_STAGE, FRESH_WORTH, FixedV1
from termgames.games.snake.tiles import BLOCK, FOOD, Tiles, head_tile, tiles_for
from termgames.i18n import N_, _
from termgames.terminal.events import STEERING

PANEL = 20, 20
MIN_INSPECTOR_WIDTH = 28
POP_MS, BANNER_MS = 500, 1500
_HITS = {
    "wall": N_("You hit the wall"),
    "body": N_("You hit your own body"),
    "block": N_("You hit a block"),
}
_GOALS = {
    "fixed": N_("Eat fast: food loses worth. Each bite drops a block behind you."),
    "classic": N_("Each bite makes you longer. Fill the board to win."),
    "practice": N_("Crashes are forgiven. Watch d: each digit is a step, from tail to head."),
}


class SnakeView(View[SnakeGame]):
    def __init__(self, game: SnakeGame, options: SnakeOptions) -> None:
        super().__init__(game)
        self._mode = options.mode
        self._inspecting: bool = options.inspect
        self._camera = Camera(first=(-1, -1), size=(game.arena.width + 2, game.arena.height + 2))

    def action(self, key: str) -> str | None:
        if key == "i":
            self._inspecting = not self._inspecting
        return STEERING.get(key)

    def keys(self) -> KeyHints:
        return ("←↑↓→", N_("steer")), ("i", N_("inspector"))

    def size(self) -> tuple[int, int]:
        return 2 * self._camera.size[0] + PANEL[0] + 2, self._camera.size[1] + 1

    def verdict(self) -> tuple[str, str]:
        game = self.game
        if game.outcome == "win":
            return _("You win"), _("You filled the board")
        if self._mode == "practice" or game.bump is None:
            return _("Game over"), _("No move is left")
        cell = "({},\N{NO-BREAK SPACE}{})".format(*game.snake.head)
        return _("Game over"), _("{cause} at {cell}", cause=self._hit(), cell=cell)

    def summary(self) -> str:
        return _("stage {stage}", stage=self.game.stage)

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        columns, rows = self._camera.size
        cell_width = 1 if columns <= canvas.width < 2 * columns else 2
        board_size = columns * cell_width, min(rows, canvas.height - 1)
        board, panel = arrange(canvas, board_size, PANEL)
        self._camera.aim(board, self.game.snake.head, cell_width)
        self._draw_board(canvas.look, now)
        self._draw_banner(canvas, board, now)
        status = canvas.region(0, board.top - canvas.top + board.height, canvas.width, 1)
        if panel:
            self._draw_panel(panel.frame())
            columns = max(board.width, MIN_INSPECTOR_WIDTH)
            right = board.left - canvas.left + board.width
            self._draw_inspector(status.region(right - columns, 0, columns, 1))
            return panel
        after = status.put(1, 0, self._status(), STRONG)
        self._draw_inspector(status.region(after + 3, 0, status.width, 1))
        return card_away_from(canvas, self._camera.column_of(self.game.snake.head))

    def _draw_board(self, look: Look, now: int) -> None:
        game, camera, tiles = self.game, self._camera, tiles_for(look)
        camera.scenery(lambda cell: self._ground(cell, tiles))
        if game.bite and now < game.bite.at + POP_MS and not game.outcome:
            self._draw_points(game.bite)
        for block in game.blocks:
            camera.put(block, tiles.block)
        if game.food:
            camera.put(game.food, tiles.food)
            camera.point_to(game.food, FOOD)
        for cell in game.crawler.cells:
            camera.put(cell, tiles.body)
        camera.put(game.snake.head, head_tile(look, game.heading, camera.cell_width))
        if game.bump and game.outcome:
            camera.put(game.bump.cell, tiles.crash)

    def _draw_points(self, bite: Bite) -> None:
        """Beside the bite, on cells where it hides nothing and nothing hides it."""
        game, (x, y) = self.game, bite.cell
        taken = {*game.crawler.cells, *game.blocks, game.food}
        for left, row in (x + 1, y - 1), (x - 3, y - 1), (x + 1, y + 1), (x - 3, y + 1):
            cells = [(left + step, row) for step in range(3)]
            if taken.isdisjoint(cells) and all(map(game.arena.is_floor, cells)):
                self._camera.label(cells[0], f"+{bite.worth}", PRIZE)
                return

    def _ground(self, cell: Cell, tiles: Tiles) -> Tile:
        arena = self.game.arena
        if arena.is_floor(cell):
            return tiles.floor
        return tiles.portal if arena.wraps and not arena.contains(cell) else tiles.wall

    def _draw_banner(self, canvas: Canvas, board: Canvas, now: int) -> None:
        game = self.game
        if game.outcome:
            return
        if game.bump and (game.wake_at is None or now < game.bump.at + BANNER_MS):
            banner(canvas, board, _("{cause}: turn", cause=self._hit()), BAD)
        elif not game.started:
            banner(canvas, board, _("Press an arrow key to start"))
        elif isinstance(game, FixedV1) and game.stage > 1 and now < game.stage_began + BANNER_MS:
            banner(canvas, board, _("Stage {stage}: faster!", stage=game.stage), GOOD)

    def _draw_panel(self, panel: Canvas) -> None:
        game = self.game
        panel.pair(1, _("Score"), game.score, PRIZE)
        if isinstance(game, FixedV1):
            panel.pair(3, _("Food worth"), game.worth)
            meter(panel, 4, game.worth, FRESH_WORTH, FOOD)
            panel.pair(6, _("Stage"), game.stage)
            meter(panel, 7, game.eaten_in_stage, FOODS_PER_STAGE, BLOCK)
        else:
            panel.pair(3, _("Eaten"), game.eaten)
            panel.pair(6, _("Length"), game.length)
        panel.pair(9, _("Step"), f"{game.step_ms} ms")
        panel.paragraph(11, _(_GOALS[self._mode]), MUTED)

    def _status(self) -> str:
        game = self.game
        parts = [(_("Score"), game.score), (_("Length"), game.length)]
        if isinstance(game, FixedV1):
            parts[1:] = (_("Stage"), game.stage), (_("Food worth"), game.worth)
        return "  ".join(f"{label} {value}" for label, value in parts)

    def _draw_inspector(self, line: Canvas) -> None:
        if self._inspecting or self._mode == "practice":
            x, y, d = self.game.snake
            start, digits = f"x={x} y={y} d=", decimal(d)
            room = max(4, line.width - len(start))
            # The digits nearest the head are the ones that the player has just made.
            cut = digits if len(digits) <= room else "..." + digits[3 - room :]
            line.put(0, 0, start + cut, ACCENT)

    def _hit(self) -> str:
        return _(_HITS[self.game.bump.obstacle]) if self.game.bump else ""
