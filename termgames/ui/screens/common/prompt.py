"""A box that asks for a line of text."""

from collections.abc import Callable

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, BAD, MUTED, SELECTED
from termgames.engine import keys
from termgames.errors import Failure
from termgames.i18n import N_
from termgames.player.session import Session
from termgames.text import fit, sentence, width
from termgames.ui.screen import Controls, Navigation, Pop, Screen, Wait

MAX_COLUMNS = 20


def edited(before: str, after: str, key: str) -> tuple[str, str]:
    """The text before and after the cursor, once a key has done what it does in any text box."""
    match key:
        case "left":
            return before[:-1], before[-1:] + after
        case "right":
            return before + after[:1], after[1:]
        case "home" | "ctrl-a":
            return "", before + after
        case "end" | "ctrl-e":
            return before + after, ""
        case "backspace":
            return before[:-1], after
        case "delete":
            return before, after[1:]
        case "ctrl-u":
            return "", after
        case "ctrl-k":
            return before, ""
        case "ctrl-w":
            return before[: before.rstrip().rfind(" ") + 1], after
    return (before + key if len(key) == 1 else before), after


class PromptScreen(Screen):
    overlay = typing = True

    def __init__(
        self, session: Session, title: str, hint: str, submit: Callable[[str], Navigation],
        text: str = "", most_columns: int | None = MAX_COLUMNS,
    ) -> None:  # fmt: skip
        super().__init__(session)
        self._title, self._hint, self._submit, self._text = title, hint, submit, text
        self._error, self._cursor = "", len(text)
        self._most_columns = most_columns

    def controls(self) -> Controls:
        return [
            keys.CONFIRM.does(self._confirm, N_("confirm")),
            keys.BACK.does(Pop, N_("cancel")),
        ]

    def typed(self, key: str) -> Navigation:
        before, after = edited(self._text[: self._cursor], self._text[self._cursor :], key)
        if self._fits(before + after):
            self._text, self._cursor, self._error = before + after, len(before), ""
        return None

    def pasted(self, text: str) -> Navigation:
        """Insert as much of a paste as fits, as one line."""
        words = "".join(filter(str.isprintable, " ".join(text.split())))
        before, after = self._text[: self._cursor], self._text[self._cursor :]
        words = words[: 2 * self._most_columns] if self._most_columns else words
        while words and not self._fits(before + words + after):
            words = words[:-1]
        self._text, self._cursor, self._error = before + words + after, len(before + words), ""
        return None

    def _fits(self, text: str) -> bool:
        most = self._most_columns
        return most is None or (len(text) <= 2 * most and width(text) <= most)

    def draw(self, canvas: Canvas) -> None:
        box = canvas.middle(52, 11).box(self._title, ACCENT, margin=2)
        before, after = self._text[: self._cursor], self._text[self._cursor :]
        before = before[-2 * box.width :]
        while width(before) > box.width - 5:  # A long text scrolls.
            before = before[1:]
        after = fit(after, box.width - 3 - width(before))
        x = box.put(box.put(0, 1, f"> {before}"), 1, after[:1] or "_", SELECTED)
        box.put(x, 1, after[1:])
        box.paragraph(3, sentence(self._error or self._hint), BAD if self._error else MUTED)

    def _confirm(self) -> Navigation:
        try:
            navigation = self._submit(self._text)
            if isinstance(navigation, Wait):  # Work that is quick shows its error here too.
                navigation.task.poll()
            return navigation or Pop()
        except Failure as error:
            self._error = str(error)
            return None
