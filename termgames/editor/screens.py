"""The editor and its shelf of levels. A mode's maker gives it the palette and the picture."""

import os
from collections.abc import Callable
from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, draw_lines, note
from termgames.drawing.style import ACCENT, BAD, GOOD, MUTED, PRIZE, STRONG, Style
from termgames.editor.document import Document, changed_meanwhile
from termgames.editor.drawing_board import (
    BOX,
    BRUSH,
    CODE,
    FILL,
    LINE,
    MIRROR,
    MIRROR_DOWN,
    MOVE,
    NAME,
    PAINT,
    PLAY,
    REDO,
    RESIZE,
    SOLUTION,
    TOOLS,
    UNDO,
    WALK,
    DrawingBoard,
)
from termgames.engine import keys as general
from termgames.engine.keys import SAVE
from termgames.engine.levels import Level
from termgames.engine.maker import Brush, Sketch, Verdict, box, line
from termgames.engine.options import Size
from termgames.engine.simulation import Simulation
from termgames.engine.work import Task
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.play.picker import PickerScreen
from termgames.play.playing import play
from termgames.play.progress import with_next_level
from termgames.session import Session
from termgames.sharing.codes import has_whole_code
from termgames.sharing.levels import LevelKind, checksum, kind_of_file, level_kinds, level_of
from termgames.sharing.screens import opening, share_level
from termgames.terminal.events import Click
from termgames.text import fit
from termgames.ui.dialogs import ConfirmScreen, PromptScreen
from termgames.ui.page import WIDE_COLUMNS, header
from termgames.ui.rows import Row, RowsScreen, grouped
from termgames.ui.screen import Controls, Navigation, Pop, Push, Replace, Screen, Tell, Wait

# The editor. It knows no game: a mode's maker gives it the palette and the check.
QUIET_MS = 120  # The check starts once the hand has rested for this long.
_SIZE = Size("size", N_("Size"), "", "")


class EditorScreen(Screen):
    def __init__(self, session: Session, document: Document) -> None:
        super().__init__(session)
        self._document = document
        self._maker = document.kind.maker
        self._board = DrawingBoard(document)
        self._offers_draft = document.is_changed
        self._judged: Sketch | None = None
        self._task: Task[Verdict] | None = None
        self._verdict: Verdict | None = None
        self._shows_solution = False
        self.tries: list[Simulation] = []
        self._now = 0

    def enter(self, now: int) -> Navigation:
        self.tick(now)
        if copy := self._document.rescued_as:
            self._document.rescued_as = ""
            return Tell(changed_meanwhile(copy))
        if not self._offers_draft:
            return None
        self._offers_draft = False
        text = _("Your unsaved work from last time is back.")
        discard = self._document.discard
        return Push(
            ConfirmScreen(
                self.session, _("Unsaved work"), text, _("Discard it"), discard, _("Go on with it")
            )
        )

    def tick(self, now: int) -> Navigation:
        self._now = now
        self._follow_sketch()
        if self.wake_at is not None and now >= self.wake_at:
            self.wake_at = None
            self._task = Task(self._maker.judging(self._document.sketch))
        if self._task:
            self._verdict = self._task.poll()
        return None

    def controls(self) -> Controls:
        board = self._board
        document = self._document
        has_files = self.session.venue.owns_files
        return [
            MOVE.each(lambda name: board.move(name.split()[1])),
            PAINT.does(board.paint if board.steps is None else board.put_tools_down, ""),
            PLAY.does(self._play),
            *([SAVE.does(self._save)] if has_files else []),
            CODE.does(self.share),
            *([WALK.does(board.toggle_walk)] if self._maker.can_walk else []),
            *([SOLUTION.does(self._toggle_solution)] if self._maker.needs_solution else []),
            UNDO.does(document.undo),
            REDO.does(document.redo),
            LINE.does(partial(board.start_shape, line)),
            BOX.does(partial(board.start_shape, box)),
            FILL.does(board.fill),
            MIRROR.does(partial(self._mirror, 0)),
            MIRROR_DOWN.does(partial(self._mirror, 1)),
            RESIZE.does(self._ask_size),
            NAME.does(self._ask_name),
            BRUSH.each(lambda name: board.next_brush(1 if name.endswith("]") else -1)),
            general.HELP.does(self.help),
            general.BACK.does(board.put_tools_down if self._tool_hint() else self._leave, ""),
            general.LEAVE.does(self._leave),
        ]

    def typed(self, key: str) -> Navigation:
        brushes = self._maker.brushes
        by_key = {brush.char.lower(): brush for brush in brushes}
        by_key |= dict.fromkeys([" ", ".", "delete", "backspace"], brushes[0])
        if brush := by_key.get(key.lower()):
            self._board.paint(brush)
        return None

    def pasted(self, text: str) -> Navigation:
        if has_whole_code(text):
            return super().pasted(text)
        self._document.change(self._maker.pasted(self._document.sketch, self._board.cursor, text))
        return None

    def clicked(self, target: Callable[[], object], click: Click) -> Navigation:
        match target():
            case Brush() as brush if not click.is_drag:
                self._board.brush = brush
            case (int(x), int(y)):
                self._board.click((x, y), click.is_right, click.is_drag)
        return None

    def share(self) -> Navigation:
        """Share the level with the best try at it. A nameless one gets a name first."""
        kind = self._document.kind
        level = self._level()
        if not (self._document.sketch.name or self._document.path):
            return self._ask_name(then=self.share)
        tries = [
            each
            for each in self.tries
            if each.game.score and checksum(level_of(each) or level) == checksum(level)
        ]
        best = max(tries, key=lambda each: each.game.merit, default=None)
        return share_level(self.session, kind.spec, kind.mode, level, is_own=True, best=best)

    def draw(self, canvas: Canvas) -> None:
        self._follow_sketch()
        document = self._document
        verdict = self._verdict
        title = fit(document.title, 24) + (" *" if document.is_changed else "")
        body = header(canvas, title, document.kind.noun, "{}x{}".format(*document.sketch.size))
        solution = list(verdict.solution) if verdict and self._shows_solution else []
        if body.width >= WIDE_COLUMNS:
            above_palette = body
        else:
            above_palette = body.region(0, 0, body.width, body.height - 1)
        layout = self._board.draw(above_palette, verdict.marks if verdict else (), solution)
        text, style = self._status()
        if not layout.panel:
            self._board.draw_palette(body.region(0, body.height - 1, body.width, 1), in_a_row=True)
            body.center(0, fit(text, body.width), style)
            return
        panel = layout.panel.box()
        top = self._board.draw_palette(panel, in_a_row=False) + 1
        digits = []
        if document.sketch.body:
            length = len(document.sketch.body.lstrip("0")) + 1
            digits = [GAP, Line(_("Snake's length"), length, ACCENT, priority=3)]
        draw_lines(
            panel.region(0, top, panel.width, panel.height),
            [note(text, style, 1), *digits, GAP, note(self._tool_list(), MUTED, 4)],
        )

    def _follow_sketch(self) -> None:
        """Drop the verdict on an earlier sketch, and have the new one judged soon."""
        if self._judged is not self._document.sketch:
            if self._task:
                self._task.cancel()
            self._judged = self._document.sketch
            self._task = None
            self._verdict = None
            self.wake_at = self._now + QUIET_MS

    def _status(self) -> tuple[str, Style]:
        if hint := self._tool_hint():
            return hint, PRIZE
        if self._verdict is None:
            return _("Checking..."), MUTED
        return self._verdict.text, GOOD if self._verdict.is_good else BAD

    def _tool_list(self) -> str:
        caption = self.session.keymap.caption
        return ", ".join(f"{caption(tool)}\N{NO-BREAK SPACE}{_(tool.hint)}" for tool in TOOLS)

    def _tool_hint(self) -> str:
        if self._board.steps is not None:
            return _("Walk from tail to head, then Enter")
        return _("Move to its end, then Enter") if self._board.shape else ""

    def _toggle_solution(self) -> None:
        self._shows_solution = not self._shows_solution

    def _mirror(self, axis: int) -> None:
        self._document.change(self._maker.mirrored(self._document.sketch, axis))

    def _ask_size(self) -> Navigation:
        def resize(text: str) -> Navigation:
            size = _SIZE.convert(text.strip())
            if not _SIZE.is_choice(size):
                raise BadInput(_SIZE.expected())
            resized = self._maker.resized(self._document.sketch, *Size.sides(str(size)))
            change = partial(self._document.change, resized)
            if not (lost := self._maker.lost(self._document.sketch, resized)):
                return Pop(change)
            things = ", ".join(f"{_(brush.label)} x{count}" for brush, count in lost.items())
            cost = _("This cuts off: {things}.", things=things)
            return Replace(
                ConfirmScreen(self.session, _("Shrink?"), cost, _("Yes, shrink"), change)
            )

        return Push(PromptScreen(self.session, _("Size"), _SIZE.expected(), resize))

    def _ask_name(self, then: Callable[[], Navigation] | None = None) -> Navigation:
        def rename(text: str) -> Navigation:
            name = text.strip() or (_("{name}'s", name=self.session.name) if then else "")
            self._document.change(self._document.sketch._replace(name=name))
            return Pop(then)

        name = fit(self._document.sketch.name, 20)
        hint = _("give the level a name")
        return Push(PromptScreen(self.session, _("Name"), hint, rename, name))

    def _level(self) -> Level:
        document = self._document
        stem = os.path.splitext(os.path.basename(document.path))[0].capitalize()
        return self._maker.level(
            document.sketch._replace(name=document.sketch.name or fit(stem, 24))
        )

    def _play(self) -> Navigation:
        return play(self._document.kind.new_round(self.session, self._level(), editor=self))

    def _save(self) -> Navigation:
        return Tell(self._document.save())

    def _leave(self) -> Navigation:
        # A visitor has no files, and finds their work here when they come back.
        if not (self._document.is_changed and self.session.venue.owns_files):
            return Pop()

        def save_and_leave() -> Navigation:
            path = self._document.path
            words = self._document.save()
            if path and path != self._document.path:
                self.session.exit_messages[path] = words
            return Pop(partial(Tell, words))

        def discard() -> Navigation:
            self._document.discard()
            return Pop()

        save = Row(_("Save and leave"), partial(Pop, save_and_leave))
        text = _("This level has unsaved changes.")
        answers = _("Leave without saving"), discard, _("Go on with it"), [save]
        return Push(ConfirmScreen(self.session, _("Leave?"), text, *answers))


class MakeScreen(RowsScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._kinds = level_kinds(session.games)

    def make_rows(self) -> list[Row]:
        library = self.session.library
        note = _("Draw it, try it, and share it as a code.")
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

    def draw(self, canvas: Canvas) -> None:
        kind = self._kinds[self.cursor % len(self._kinds)]
        choices = with_next_level(self.session, kind.spec, kind.spec.choice_of(kind.mode))
        self.draw_beside_a_poster(canvas, _("Make"), kind.spec, choices)

    def _edit(self, kind: LevelKind, path: str = "", level: Level | None = None) -> Navigation:
        if path:
            kind = kind_of_file(self.session.games, path)
        start = kind.maker.from_level(level) if level else None
        return Push(EditorScreen(self.session, Document(self.session, kind, path, start)))

    def _pick(self, kind: LevelKind) -> Navigation:
        session = self.session
        option = kind.option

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
