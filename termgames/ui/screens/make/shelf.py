"""Make, in the menu: new levels, the player's own, and codes to open."""

import os
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import STRONG
from termgames.engine.levels import Level
from termgames.i18n import _
from termgames.player.document import Document
from termgames.player.making import LevelKind, kind_of_file, level_kinds
from termgames.player.progress import with_next_level
from termgames.player.session import Session
from termgames.ui.screen import Navigation, Push, Replace, Wait
from termgames.ui.screens.common.header import page
from termgames.ui.screens.common.prompt import PromptScreen
from termgames.ui.screens.common.rows import Row, RowsScreen, grouped
from termgames.ui.screens.make.editor import EditorScreen
from termgames.ui.screens.menu.picker import PickerScreen
from termgames.ui.screens.share.opening import opening


class MakeScreen(RowsScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._kinds = level_kinds(session.games)

    def make_rows(self) -> list[Row]:
        library, note = self.session.library, _("Draw it, try it, and share it as a code.")
        new = [
            Row(
                _("New: {kind}", kind=kind.noun), partial(self._edit, kind), note=note, style=STRONG
            )
            for kind in self._kinds
        ]
        note = _("Start from one that comes with the game.")
        copies = [
            Row(_("Copy: {kind}", kind=kind.noun), partial(self._pick, kind), note=note)
            for kind in self._kinds
        ]
        code = Row(
            _("Open a code"),
            self._ask_code,
            note=_("Play a level or a challenge that a friend has sent."),
        )
        own = [
            Row(name, partial(self._edit, kind, path), kind.noun, note=path, can_shorten=True)
            for kind in (self._kinds if self.session.venue.owns_files else ())
            for name in kind.option.own_files(library)
            for path in [os.path.join(kind.option.own_folder(library), name)]
        ]
        return grouped(new, copies, [code], own)

    def pasted(self, text: str) -> Navigation:
        return Wait(opening(self.session, text), Push)

    def draw(self, canvas: Canvas) -> None:
        kind = self._kinds[self.cursor % len(self._kinds)]
        choices = with_next_level(self.session, kind.spec, kind.spec.choice_of(kind.mode))
        self.draw_form(
            self.beside_a_poster(page(canvas, "termgames"), kind.spec, choices), _("Make")
        )

    def _edit(self, kind: LevelKind, path: str = "", level: Level | None = None) -> Navigation:
        kind = kind_of_file(self.session.games, path) if path else kind
        start = kind.maker.from_level(level) if level else None
        return Push(EditorScreen(self.session, Document(self.session, kind, path, start)))

    def _pick(self, kind: LevelKind) -> Navigation:
        session, option = self.session, kind.option

        def copy(choice: str) -> Navigation:
            level = option.load(choice, session.library)
            return None if isinstance(level, str) else self._edit(kind, level=level)

        others = {**kind.spec.choice_of(kind.mode), option.name: ""}
        return Push(PickerScreen(session, kind.spec, option, option.built_in(), others, copy))

    def _ask_code(self) -> Navigation:
        def submit(text: str) -> Navigation:
            return Wait(opening(self.session, text), Replace)

        hint = _("Paste the code. You can also paste it straight into the menu.")
        return Push(PromptScreen(self.session, _("Open a code"), hint, submit, most_columns=None))
