"""Choosing a level or a map, with a preview."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BAD, MUTED, PLAIN
from termgames.engine.keys import SHARE
from termgames.engine.levels import Level, LevelOption
from termgames.engine.options import Options, Values
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.play.round import features_of
from termgames.session import Session
from termgames.store.rounds import TableKey
from termgames.text import fit, wrap
from termgames.ui.page import header
from termgames.ui.rows import LazyRows, Row, RowsScreen
from termgames.ui.screen import Controls, Navigation, Pop

LIST_WIDTH = 30
NOTE_ROWS = 3


class PickerScreen(RowsScreen):
    def __init__(
        self,
        session: Session,
        spec: GameSpec,
        option: LevelOption,
        offered: Sequence[str],
        others: Values,
        pick: Callable[[str], Navigation],
    ) -> None:
        """Offer these levels.

        `others` has the current choice of every option, this one included.
        """
        super().__init__(session)
        self._spec = spec
        self._option = option
        self._others = others
        self._pick = pick
        self._choices = offered
        current = others[option.name]
        self.cursor = offered.index(current) if current in offered else 0

    def make_rows(self) -> LazyRows:
        return LazyRows(len(self._choices), lambda index: self._row(self._choices[index]))

    def more_controls(self) -> Controls:
        if self.rows and any(mode.making for mode in self._spec.modes):
            return [SHARE.does(self._share)]
        return []

    def draw(self, canvas: Canvas) -> None:
        body = header(canvas, _(self._option.label))
        where = wrap(self._where(), body.width - 2)[-4:]
        for y, line in enumerate(where, body.height - len(where)):
            body.put(1, y, line, MUTED)
        body = body.region(0, 0, body.width, body.height - len(where))
        if not self.rows:
            box = body.box()
            box.paragraph(box.height // 2, _("There are none of your own yet."), centered=True)
            return
        if body.width < 2 * LIST_WIDTH:
            box = body.box()
            rows = box.height - len(wrap(self._note(box.width), box.width))
            self.draw_rows(box.region(0, 0, box.width, rows))
            self._draw_note(box.region(0, rows, box.width, box.height))
            return
        self.draw_rows(body.region(0, 0, LIST_WIDTH, body.height).box())
        box = body.region(LIST_WIDTH, 0, body.width, body.height).box()
        rows = box.height - NOTE_ROWS
        if self.rows[self.cursor].style is not BAD:
            choice = self._choices[self.cursor]
            box.region(0, 0, box.width, rows).draw_cached(self._draw_level, choice)
        self._draw_note(box.region(0, rows, box.width, NOTE_ROWS))

    def _load(self, choice: str) -> Options:
        choices = {**self._others, self._option.name: choice}
        return self._spec.load(choices, self.session.library)

    def _row(self, choice: str) -> Row:
        try:
            options = self._load(choice)
        except BadInput as error:
            return Row(f"! {choice}", note=str(error), style=BAD, can_shorten=True)
        level = cast(Level | str, options[self._option.name])
        best = self.session.scores.best(TableKey.of(self._spec, options))
        if isinstance(level, str):
            name, note = self._option.fileless[level]
        else:
            name = level["name"]
            note = level["note"]
        score = "" if best is None else str(best)
        return Row(_(name), partial(self._choose, choice), score, note=_(note), can_shorten=True)

    def _choose(self, choice: str) -> Navigation:
        return Pop(partial(self._pick, choice))

    def _share(self) -> Navigation:
        level = self._option.load(self._choices[self.cursor], self.session.library)
        if isinstance(level, str):
            raise BadInput(_("that one has no drawing to share"))
        format = self._option.format
        mode = next(m for m in self._spec.modes if m.making and m.making.option.format is format)
        is_own = self._choices[self.cursor] not in self._option.built_in()
        return features_of(self.session).share_level(self.session, self._spec, mode, level, is_own)

    def _where(self) -> str:
        if not self.session.venue.owns_files:
            return ""
        folder = self._option.own_folder(self.session.library)
        return _(
            "Your own {suffix} files go in {folder}",
            suffix=self._option.format.suffix,
            folder=folder,
        )

    def _note(self, columns: int) -> str:
        return "\n".join(wrap(fit(self.rows[self.cursor].note, 400), columns)[-NOTE_ROWS:])

    def _draw_note(self, canvas: Canvas) -> None:
        style = BAD if self.rows[self.cursor].style is BAD else PLAIN
        canvas.paragraph(0, self._note(canvas.width), style, centered=True)

    def _draw_level(self, canvas: Canvas, choice: str) -> None:
        self._spec.mode_of(self._others).draw_poster(canvas, self._load(choice), whole=True)
