"""The map of a game's course, and the result of an entry, which leads on to the next."""

from functools import partial
from itertools import accumulate

from termgames.drawing.canvas import Canvas, scrolled
from termgames.drawing.panels import GAP, Line, note
from termgames.drawing.style import ACCENT, GOOD, MUTED, PLAIN, PRIZE, SELECTED, STRONG, inverted
from termgames.engine import keys
from termgames.engine.keys import OPTIONS, TABLE, Binding, Command
from termgames.engine.levels import MOST_STARS, LevelOption
from termgames.engine.options import Values
from termgames.engine.spec import GameSpec
from termgames.engine.work import Work
from termgames.i18n import N_, _
from termgames.play import progress
from termgames.play.picker import PickerScreen
from termgames.play.playing import play
from termgames.play.results import ResultsScreen
from termgames.play.round import Round, new_round
from termgames.session import Session
from termgames.text import fit, spell_stars
from termgames.ui.page import frame, page
from termgames.ui.screen import Controls, Navigation, Pop, Push, Replace, Screen

MAP_WIDTH = 40
LEAST_POSTER_WIDTH = 30
LARGEST = 150, 36
STOP_WIDTH = 5  # Each entry is a stop on the path, with the stretch that leads to it.
CHAPTER_ROWS = 3
_DIGITS = (Binding(digit, digit, (), (digit,)) for digit in "1234567890")
_NUMBER = Command(tuple(_DIGITS), "", N_("go to the stage with that number"))


def starting(session: Session, spec: GameSpec, choices: Values) -> Work[Round]:
    return new_round(
        session, spec, spec.load({**session.choices(spec), **choices}, session.library)
    )


class CourseScreen(Screen):
    def __init__(self, session: Session, spec: GameSpec) -> None:
        super().__init__(session)
        self._spec = spec
        self._chapters = [
            each for mode in spec.modes if mode.course for each in mode.course.chapters
        ]
        ends = list(accumulate(len(chapter.levels) for chapter in self._chapters))
        # Each chapter has a range of the course's entries.
        self._entries = list(map(range, [0, *ends], ends))
        self._stars: list[int] = []
        self._entry = 0
        self._first = 0
        self._typed = ""

    def enter(self, now: int) -> Navigation:
        before = self._stars
        self._stars = progress.stars(self.session, self._spec)
        self._typed = ""
        self._next = progress.next_entry(self.session, self._spec)
        if self._stars != before:
            self._entry = progress.next_entry(self.session, self._spec, self._entry + bool(before))
        return None

    def controls(self) -> Controls:
        session = self.session
        spec = self._spec
        self.help_on = spec, spec.course[self._entry][0]
        course = self.help_on[1].course
        option = course.option if course else None
        has_files = isinstance(option, LevelOption) and option
        controls = [
            keys.CONFIRM.does(lambda: play(starting(session, spec, self._choices)), N_("play")),
            _NUMBER.each(self._type_digit),
            keys.MOVE.each(self._move),
        ]
        if has_files:
            controls.append(OPTIONS.does(partial(self._pick_a_file, has_files), N_("your own")))
        return [*controls, keys.HELP.does(self.help), keys.BACK.does(Pop), keys.LEAVE.does(Pop, "")]

    def draw(self, canvas: Canvas) -> None:
        total = f"* {sum(self._stars)}/{MOST_STARS * len(self._stars)}"
        mode, level = self._spec.course[self._entry]
        assert mode.course
        title = f"{self._entry + 1}. {mode.course.option.show(level)}"
        body = page(canvas, _(self._spec.title), total, rows=LARGEST[1], columns=LARGEST[0])
        if body.width < MAP_WIDTH + LEAST_POSTER_WIDTH:
            self._draw_map(frame(body, _("Course"), title, STRONG))
            return
        self._draw_map(frame(body.region(0, 0, MAP_WIDTH, body.height), _("Course")))
        pane = body.region(MAP_WIDTH, 0, body.width, body.height)
        idea = _(self._chapters[self._chapter].idea)
        frame(pane, title, idea, PLAIN, note_rows=2).draw_cached(self._draw_poster, self._entry)

    @property
    def _choices(self) -> Values:
        return progress.choices_for(self._spec, self._entry)

    @property
    def _chapter(self) -> int:
        return next(row for row, entries in enumerate(self._entries) if self._entry in entries)

    def _type_digit(self, digit: str) -> None:
        """Go to the number that has been typed. A digit that cannot continue it starts another."""
        numbers = (self._typed + digit, digit)
        self._typed = next((n for n in numbers if 0 < int(n) <= len(self._stars)), "")
        if self._typed:
            self._entry = int(self._typed) - 1

    def _move(self, way: str) -> None:
        self._typed = ""
        by = 1 if way in ("down", "right") else -1
        row = self._chapter
        if way in ("left", "right"):
            self._entry = (self._entry + by) % len(self._stars)
        else:
            others = self._entries[(row + by) % len(self._entries)]
            self._entry = others[min(self._entries[row].index(self._entry), len(others) - 1)]

    def _pick_a_file(self, option: LevelOption) -> Navigation:
        session = self.session
        spec = self._spec
        choices = self._choices

        def pick(file: str) -> Navigation:
            return play(starting(session, spec, {**choices, option.name: file}))

        others = {**session.choices(spec), **choices}
        return Push(
            PickerScreen(session, spec, option, option.own_files(session.library), others, pick)
        )

    def _draw_map(self, content: Canvas) -> None:
        """Draw one path, which winds from each chapter's end to the next one's start."""
        count = len(self._chapters)
        visible = min(count, content.height // CHAPTER_ROWS)
        self._first = scrolled(self._first, self._chapter, visible, count)
        path_width = 3 + STOP_WIDTH * max(map(len, self._entries))
        content = content.region((content.width - path_width) // 2, 0, path_width, content.height)
        for slot in range(visible):
            rows = content.region(0, slot * CHAPTER_ROWS, content.width, CHAPTER_ROWS)
            self._draw_chapter(rows, self._first + slot)

    def _draw_chapter(self, rows: Canvas, chapter: int) -> None:
        entries = self._entries[chapter]
        right = rows.width - 1
        is_reached = self._is_reached(entries[0])
        way_in = PRIZE if is_reached else MUTED
        rows.put(0, 0, "┌" + "─" * (right - 1) + ("┘" if chapter else "─"), way_in)
        rows.put(2, 0, f" {fit(_(self._chapters[chapter].title), rows.width - 6)} ", STRONG)
        rows.put(0, 1, "└", way_in)
        for column, entry in enumerate(entries):
            self._draw_stop(rows.region(1 + column * STOP_WIDTH, 1, STOP_WIDTH, 2), entry)
        if chapter < len(self._chapters) - 1:
            way_out = PRIZE if self._stars[entries[-1]] else MUTED
            end = 1 + len(entries) * STOP_WIDTH
            rows.put(end, 1, "─" * (right - end) + "┐", way_out)
            rows.put(right, 2, "│", way_out)

    def _is_reached(self, entry: int) -> bool:
        """The path is lit up to the first entry, and to each that follows a solved one."""
        return entry == 0 or bool(self._stars[entry - 1])

    def _draw_stop(self, stop: Canvas, entry: int) -> None:
        """Draw the stretch that leads to an entry, its number, and its stars below that."""
        stars = self._stars[entry]
        number = f"{entry + 1:^3}"
        stop.put(0, 0, "──", PRIZE if self._is_reached(entry) else MUTED)
        if entry == self._entry:
            stop.put(1, 0, f"►{number}", SELECTED)
        elif entry == self._next:
            stop.put(2, 0, number, inverted(GOOD))
        else:
            stop.put(2, 0, number, inverted(PRIZE) if stars else PLAIN)
        earned = stop.put(2, 1, "*" * stars, PRIZE)
        stop.put(earned, 1, "·" * (MOST_STARS - stars), MUTED)

    def _draw_poster(self, canvas: Canvas, entry: int) -> None:
        options = self._spec.load(progress.choices_for(self._spec, entry), self.session.library)
        self._spec.mode_of(options).draw_poster(canvas, options, whole=True)


SPARKLES_PER_STAR = 3


class CourseResultsScreen(ResultsScreen):
    def onward_controls(self) -> Controls:
        if not self._game.score:
            return [
                keys.CONFIRM.does(self._again, N_("again"), guarded=True),
                keys.RESTART.unlisted.does(self._again),
            ]
        return [
            keys.CONFIRM.does(self._next_entry, N_("next"), guarded=True),
            keys.RESTART.does(self._again, N_("again")),
        ]

    def table_controls(self) -> Controls:
        spec = self._round.spec
        return [TABLE.does(lambda: Replace(CourseScreen(self.session, spec)), N_("map"))]

    def card_lines(self, columns: int) -> list[Line]:
        """The stars land one by one."""
        stars = self._game.score
        landed = min(stars, 1 + self._sparkle_phase // SPARKLES_PER_STAR)
        card = self._scene.result_card(
            Line(_("Stars"), spell_stars(landed), PRIZE, large=stars > 0)
        )
        lines = [*card.head, *card.details]
        if aim := self._scene.view.next_star():
            lines += GAP, note(aim, ACCENT, priority=1, centered=True)
        return lines

    def _next_entry(self) -> Navigation:
        session = self.session
        spec = self._round.spec
        entry = progress.entry_of(spec, self._round.table.settings)
        after = progress.next_entry(session, spec, 0 if entry is None else entry + 1)
        return play(starting(session, spec, progress.choices_for(spec, after)), Replace)
