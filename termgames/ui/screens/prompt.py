"""A box that asks for a line of text."""

from collections.abc import Callable

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, BAD, MUTED, SELECTED
from termgames.errors import Failure
from termgames.i18n import N_
from termgames.player.session import Session
from termgames.text import sentence
from termgames.ui.screen import Navigation, Pop, Screen
from termgames.ui.screens.chrome import footer

MAX_LENGTH = 20


class PromptScreen(Screen):
    overlay = typing = True

    def __init__(
        self,
        session: Session,
        title: str,
        hint: str,
        submit: Callable[[str], Navigation],
        text: str = "",
    ) -> None:
        super().__init__(session)
        self._title, self._hint, self._submit, self._text = title, hint, submit, text
        self._error = ""

    def key(self, key: str) -> Navigation:
        self._error = ""
        if key == "esc":
            return Pop()
        if key == "enter":
            try:
                return self._submit(self._text) or Pop()
            except Failure as error:
                self._error = str(error)
        elif key == "backspace":
            self._text = self._text[:-1]
        elif len(key) == 1:
            self._text = (self._text + key)[:MAX_LENGTH]
        return None

    def draw(self, canvas: Canvas) -> None:
        box = canvas.middle(52, 9).frame(self._title, ACCENT, margin=2)
        box.put(box.put(0, 1, f"> {self._text}"), 1, "_", SELECTED)
        box.paragraph(3, sentence(self._error or self._hint), BAD if self._error else MUTED)
        footer(canvas, [("Enter", N_("confirm")), ("Esc", N_("cancel"))])
