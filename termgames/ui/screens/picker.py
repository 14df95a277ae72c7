"""Choosing a level or a map, with a preview."""

from collections.abc import Callable, Mapping
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BAD, MUTED, PLAIN, Style
from termgames.engine.levels import Level, LevelOption
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.player.session import Session
from termgames.text import fit
from termgames.ui.screen import Navigation, Pop
from termgames.ui.screens.chrome import BACK, page
from termgames.ui.screens.rows import Row, RowsScreen

LIST_WIDTH = 28
PREVIEW_ROWS = 13


class PickerScreen(RowsScreen):
    def __init__(
        self, session: Session, option: LevelOption, current: str, pick: Callable[[str], object]
    ) -> None:
        super().__init__(session)
        self._option, self._pick = option, pick
        self._choices = option.choices(session.library)
        self._loaded = [self._load(choice) for choice in self._choices]
        self.cursor = self._choices.index(current) if current in self._choices else 0

    def make_rows(self) -> list[Row]:
        rows = []
        for choice, loaded in zip(self._choices, self._loaded, strict=True):
            if isinstance(loaded, BadInput):
                rows.append(Row(fit(f"! {choice}", LIST_WIDTH - 8), style=BAD))
            else:
                name = self._option.show(choice) if isinstance(loaded, str) else _(loaded["name"])
                rows.append(Row(fit(name, LIST_WIDTH - 8), partial(self._choose, choice)))
        return rows

    def draw(self, canvas: Canvas) -> None:
        option = self._option
        where = _(
            "Add {suffix} files to '{folder}' in the data folder",
            suffix=option.format.suffix,
            folder=option.format.folder,
        )
        keys = ("↑↓", N_("row")), ("Enter", N_("select")), BACK
        body = page(
            canvas, _(option.label), keys, corner="" if self.session.venue.shared else where
        )
        self.draw_rows(body.region(0, 0, LIST_WIDTH, body.height).frame())
        box = body.region(LIST_WIDTH, 0, body.width, body.height).frame()
        loaded = self._loaded[self.cursor]
        if isinstance(loaded, BadInput):
            box.paragraph(1, str(loaded), BAD)
        elif isinstance(loaded, str):
            box.paragraph(box.height // 2 - 1, _(option.fileless[loaded][1]), centered=True)
        else:
            rows = loaded["rows"]
            draw_preview(box.region(0, 1, box.width, PREVIEW_ROWS), rows, {"#": MUTED, "@": BAD})
            box.center(PREVIEW_ROWS + 1, f"{len(rows[0])}x{len(rows)}", MUTED)
            box.paragraph(PREVIEW_ROWS + 3, _(loaded["note"]), centered=True)

    def _load(self, choice: str) -> Level | str | BadInput:
        try:
            return self._option.load(choice, self.session.library)
        except BadInput as error:
            return error

    def _choose(self, choice: str) -> Navigation:
        self._pick(choice)
        return Pop()


def draw_preview(canvas: Canvas, rows: list[str], inks: Mapping[str, Style]) -> None:
    """A board at two cells a character, shrunk further if it must be."""
    scale = max(-(-len(rows[0]) // canvas.width), -(-len(rows) // (2 * canvas.height)))
    rank = {char: index for index, char in enumerate(inks)}

    def pixel(x: int, y: int) -> str:
        block = "".join(
            row[x * scale : (x + 1) * scale] for row in rows[y * scale : (y + 1) * scale]
        )
        return max(block, key=lambda char: rank.get(char, -1), default=" ")

    columns, lines = -(-len(rows[0]) // scale), -(-len(rows) // (2 * scale))
    picture, look = canvas.middle(columns, lines), canvas.look
    for y in range(lines):
        for x in range(columns):
            top, bottom = pixel(x, 2 * y), pixel(x, 2 * y + 1)
            if look.ascii or not look.colors:
                char = max(top, bottom, key=lambda char: rank.get(char, -1))
                picture.put(x, y, char, inks.get(char, PLAIN))
            elif top in inks:
                picture.put(x, y, "▀", Style(inks[top].fg, inks.get(bottom, PLAIN).fg))
            elif bottom in inks:
                picture.put(x, y, "▄", Style(inks[bottom].fg))
