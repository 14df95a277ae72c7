"""A box that asks for a line of text."""

from collections.abc import Callable

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, BAD, MUTED, SELECTED
from termgames.engine import keys
from termgames.errors import Failure
from termgames.i18n import N_
from termgames.player.session import Session
from termgames.text import sentence, width
from termgames.ui.screen import Controls, Navigation, Pop, Screen

MAX_COLUMNS, MAX_LETTERS = 20, 40


class PromptScreen(Screen):
    overlay = typing = True

    def __init__(
        self, session: Session, title: str, hint: str, submit: Callable[[str], Navigation],
        text: str = "",
    ) -> None:  # fmt: skip
        super().__init__(session)
        self._title, self._hint, self._submit, self._text = title, hint, submit, text
        self._error = ""

    def controls(self) -> Controls:
        return [
            keys.CONFIRM.does(self._confirm, N_("confirm")),
            keys.ERASE.does(lambda: self._edit(self._text[:-1]), ""),
            keys.BACK.does(Pop, N_("cancel")),
        ]

    def typed(self, key: str) -> Navigation:
        return self._edit(self._text + key) if len(key) == 1 else None

    def draw(self, canvas: Canvas) -> None:
        box = canvas.middle(52, 11).frame(self._title, ACCENT, margin=2)
        box.put(box.put(0, 1, f"> {self._text}"), 1, "_", SELECTED)
        box.paragraph(3, sentence(self._error or self._hint), BAD if self._error else MUTED)

    def _edit(self, text: str) -> Navigation:
        if width(text) <= MAX_COLUMNS and len(text) <= MAX_LETTERS:
            self._text, self._error = text, ""
        return None

    def _confirm(self) -> Navigation:
        try:
            return self._submit(self._text) or Pop()
        except Failure as error:
            self._error = str(error)
            return None
