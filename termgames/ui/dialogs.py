"""Small screens that ask one thing: a yes, a line of text, patience, or a newcomer's name."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import meter
from termgames.drawing.style import ACCENT, BAD, MUTED, PRIZE, SELECTED
from termgames.engine import keys
from termgames.engine.work import Work
from termgames.errors import Failure
from termgames.i18n import N_, _
from termgames.session import Session
from termgames.text import fit, sentence, width, wrap
from termgames.ui.page import draw_logo
from termgames.ui.rows import Row, RowsScreen
from termgames.ui.screen import Controls, Navigation, Pop, Replace, Screen, Tell, Wait


class ConfirmScreen(RowsScreen):
    """A yes-or-no question. The harmless answer comes first, so no repeated key gives the other."""

    overlay = True

    def __init__(
        self,
        session: Session,
        title: str,
        cost: str,
        yes: str,
        then: Callable[[], Navigation],
        no: str = "",
        others: Sequence[Row] = (),
    ) -> None:
        super().__init__(session)
        self._title = title
        self._cost = cost
        self._yes = yes
        self._then = then
        self._no = no or _("No, keep it")
        self._others = others

    def make_rows(self) -> list[Row]:
        return [Row(self._no, Pop), *self._others, Row(self._yes, lambda: Pop(self._then))]

    def draw(self, canvas: Canvas) -> None:
        lines = len(wrap(self._cost, 32))
        box = canvas.middle(38, lines + len(self.rows) + 5).box(self._title, PRIZE, margin=2)
        self.draw_rows(box.region(0, box.paragraph(1, self._cost) + 1, box.width, len(self.rows)))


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
    overlay = True
    typing = True

    def __init__(
        self,
        session: Session,
        title: str,
        hint: str,
        submit: Callable[[str], Navigation],
        text: str = "",
        most_columns: int | None = MAX_COLUMNS,
    ) -> None:
        super().__init__(session)
        self._title = title
        self._hint = hint
        self._submit = submit
        self._text = text
        self._error = ""
        self._cursor = len(text)
        self._most_columns = most_columns

    def controls(self) -> Controls:
        return [
            keys.CONFIRM.does(self._confirm, N_("confirm")),
            keys.BACK.does(Pop, N_("cancel")),
        ]

    def typed(self, key: str) -> Navigation:
        before, after = edited(self._text[: self._cursor], self._text[self._cursor :], key)
        if self._fits(before + after):
            self._text = before + after
            self._cursor = len(before)
            self._error = ""
        return None

    def pasted(self, text: str) -> Navigation:
        """Insert a paste as one line, if all of it fits."""
        words = "".join(filter(str.isprintable, " ".join(text.split())))
        before = self._text[: self._cursor]
        after = self._text[self._cursor :]
        if self._fits(before + words + after):
            self._text = before + words + after
            self._cursor = len(before + words)
            self._error = ""
        else:
            self._error = _("that is too long: {most} characters at most", most=self._most_columns)
        return None

    def _fits(self, text: str) -> bool:
        most = self._most_columns
        return most is None or (len(text) <= 2 * most and width(text) <= most)

    def draw(self, canvas: Canvas) -> None:
        box = canvas.middle(52, 11).box(self._title, ACCENT, margin=2)
        before = self._text[: self._cursor]
        after = self._text[self._cursor :]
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


class ProgressScreen(Screen):
    """A progress bar over long work. Short work ends before it is ever drawn."""

    overlay = True

    def __init__(self, session: Session, wait: Wait) -> None:
        super().__init__(session)
        self._wait = wait
        self._task = wait.task

    def enter(self, now: int) -> Navigation:
        return self.tick(now)

    def tick(self, now: int) -> Navigation:
        self.wake_at = now
        with suppress(Failure):  # The screen underneath shows it, once this one has gone.
            self._task.poll()
        return Pop(self._wait.go_on) if self._task.is_done else None

    def controls(self) -> Controls:
        return [keys.BACK.does(Pop, N_("stop")), keys.LEAVE.does(Pop, "")]

    def pasted(self, text: str) -> Navigation:
        return Tell(_("Wait for this, and then paste it."))

    def draw(self, canvas: Canvas) -> None:
        box = canvas.middle(38, 5).box(_(self._wait.title), ACCENT, margin=2)
        if (done := self._task.progress) is not None:
            meter(box, 1, round(100 * done), 100, ACCENT)
        else:  # A mark that moves along shows that it is still at work.
            meter(box, 1, 0, 1, ACCENT)
            box.put((self.wake_at or 0) // 100 % (box.width - 2), 1, "■■■", ACCENT)


class WelcomeScreen(PromptScreen):
    def __init__(self, session: Session, then: Work[Screen]) -> None:
        hint = _("Choose a name for the score tables. Your key will remember it.")
        hint += " " + _("Played with another key? Type the code from its Settings.")
        super().__init__(session, _("Welcome"), hint, self._register)
        self._then = then

    def draw(self, canvas: Canvas) -> None:
        canvas.region(
            0, max(0, canvas.height // 2 - 10), canvas.width, 3 if canvas.height > 18 else 1
        ).draw_cached(draw_logo)
        super().draw(canvas)

    def _register(self, name: str) -> Navigation:
        self.session.rename(name)
        return Wait(self._then, Replace)
