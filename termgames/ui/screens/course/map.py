"""The map of a course: every level with its stars, all of them open."""

from termgames.drawing.canvas import Canvas, scrolled
from termgames.drawing.style import GOOD, MUTED, PLAIN, PRIZE, SELECTED, STRONG, inverted
from termgames.engine import keys
from termgames.engine.course import MOST_STARS
from termgames.engine.mode import Mode
from termgames.engine.options import Values
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _
from termgames.player import progress
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.text import spell_stars, wrap
from termgames.ui.commands import OPTIONS
from termgames.ui.screen import Controls, Navigation, Pop, Push, Screen
from termgames.ui.screens import routes
from termgames.ui.screens.common.header import header
from termgames.ui.screens.common.help import HelpScreen
from termgames.ui.screens.menu.picker import PickerScreen

MAP_WIDTH, CELL_WIDTH = 40, 6


class CourseScreen(Screen):
    def __init__(self, session: Session, spec: GameSpec, mode: Mode) -> None:
        super().__init__(session)
        assert mode.course
        self._spec, self._mode, self._course = spec, mode, mode.course
        self._stars: dict[str, int] = {}
        self._level, self._first = "", 0

    def enter(self, now: int) -> Navigation:
        before, self._stars = self._stars, progress.stars(self.session, self._spec, self._mode)
        self._next = progress.next_level(self.session, self._spec, self._mode)
        if self._stars != before:
            self._level = progress.next_level(self.session, self._spec, self._mode, self._level)
        return None

    def controls(self) -> Controls:
        return [
            keys.CONFIRM.does(lambda: self._play(self._level), N_("play")),
            keys.MOVE.each(self._move),
            OPTIONS.does(self._pick_a_file, N_("your own")),
            keys.HELP.does(lambda: Push(HelpScreen(self.session, self._spec))),
            keys.BACK.does(Pop),
            keys.LEAVE.does(Pop, ""),
        ]

    def draw(self, canvas: Canvas) -> None:
        total = f"* {sum(self._stars.values())}/{MOST_STARS * len(self._stars)}"
        body = header(canvas, _(self._spec.title), _(self._mode.label), total).middle(150, 44)
        wide = body.width >= MAP_WIDTH + 30
        box = (
            body.region(0, 0, MAP_WIDTH, body.height) if wide else body.middle(MAP_WIDTH, 99)
        ).frame()
        title = self._course.option.show(self._level)
        if wide:
            self._draw_map(box)
            self._draw_level(body.region(MAP_WIDTH, 0, body.width, body.height).frame(title))
        else:
            self._draw_map(box.region(0, 0, box.width, box.height - 1))
            box.center(box.height - 1, title, STRONG)

    @property
    def _place(self) -> tuple[int, int]:
        """The index of the cursor's chapter, and of its level in that chapter."""
        for row, chapter in enumerate(self._course.chapters):
            if self._level in chapter.levels:
                return row, chapter.levels.index(self._level)
        raise LookupError(self._level)

    def _move(self, way: str) -> None:
        chapters, levels, (row, column) = self._course.chapters, self._course.levels, self._place
        by = 1 if way in ("down", "right") else -1
        if way in ("left", "right"):
            self._level = levels[(levels.index(self._level) + by) % len(levels)]
        else:
            others = chapters[(row + by) % len(chapters)].levels
            self._level = others[min(column, len(others) - 1)]

    def _choices(self, level: str) -> Values:
        return {
            **self.session.choices(self._spec),
            **self._spec.choice_of(self._mode),
            self._course.option.name: level,
        }

    def _play(self, level: str) -> Navigation:
        options = self._spec.prepare(self._choices(level), self.session.library)
        return Push(routes.play(Round.new(self.session, self._spec, options, None)))

    def _pick_a_file(self) -> Navigation:
        option = self._course.option
        own = option.own_files(self.session.library)
        return Push(
            PickerScreen(self.session, self._spec, option, own, self._choices(""), self._play)
        )

    def _draw_map(self, box: Canvas) -> None:
        chapters = self._course.chapters
        pitch = max(2, min(6, box.height // len(chapters)))
        rows, visible = min(3, pitch), min(len(chapters), box.height // pitch)
        self._first = scrolled(self._first, self._place[0], visible, len(chapters))
        box = box.middle(box.width, (visible - 1) * pitch + rows)
        for slot, chapter in enumerate(chapters[self._first :][:visible]):
            top, earned = slot * pitch, sum(map(self._stars.__getitem__, chapter.levels))
            tally = f"{earned}/{MOST_STARS * len(chapter.levels)}"
            box.put(0, top, _(chapter.title), STRONG)
            box.put(box.width - 1 - len(tally), top, tally, PRIZE if earned else MUTED)
            box.put(0, top + 1, "─" * (CELL_WIDTH * len(chapter.levels) - 1), MUTED)
            for column, level in enumerate(chapter.levels):
                self._draw_tile(box.region(column * CELL_WIDTH, top + 1, 5, rows - 1), level)

    def _draw_tile(self, tile: Canvas, level: str) -> None:
        """Draw a level's number, with its stars below it, or else in its place."""
        stars, text = self._stars[level], str(self._course.levels.index(level) + 1)
        if stars and tile.height == 1:
            text = spell_stars(stars)
        elif stars:
            tile.center(1, spell_stars(stars), PRIZE)
        if level == self._level:
            tile.put(0, 0, f"[{text:^3}]", SELECTED)
        elif level == self._next:
            tile.put(0, 0, f"►{text:^3} ", inverted(GOOD))
        else:
            tile.put(0, 0, f" {text:^3} ", inverted(PRIZE) if stars else PLAIN)

    def _draw_level(self, box: Canvas) -> None:
        idea = _(self._course.chapters[self._place[0]].idea)
        rows = box.height - max(2, len(wrap(idea, box.width))) - 1
        box.region(0, 1, box.width, rows - 1).draw_cached(self._draw_poster, self._level)
        box.paragraph(rows + 1, idea, PLAIN, centered=True)

    def _draw_poster(self, canvas: Canvas, level: str) -> None:
        options = self._spec.load(self._choices(level), self.session.library)
        self._mode.draw_poster(canvas, options, whole=True)
