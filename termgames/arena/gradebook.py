"""Writing marks into the sheet that Canvas or Moodle has exported, so that it imports them."""

import csv
import io
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from termgames.arena.entrants import Entrant
from termgames.arena.scales import TOP_MARK
from termgames.class_list import Sheet, Student, read_sheet, students_in
from termgames.errors import BadInput
from termgames.files import whole_file, write_file
from termgames.i18n import _
from termgames.text import fit
from termgames.ui.streams import as_text

_NUMBER = re.compile(r"\d+([.,]\d+)?")
_CANVAS_HEADINGS = {
    "Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID",
    "Root Account", "Section",
}  # fmt: skip
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")  # An assignment's heading ends with its own ID.
_POINTS_POSSIBLE = "Points Possible"
_EXCUSED = "EX"
_MOODLE_IDENTIFIER = re.compile(r"[^\d@]+(\d+)")  # In English it is like "Participant 7001".
_COLUMNS_WITHOUT_NAMES = 2  # Before the grade, an anonymous worksheet has only an ID and a status.
_MOODLE_LATE = re.compile(r" - .*\b(late|atrasad[oa]|tarde|zu spät|retard)\b")


class Gradebook(ABC):
    """A sheet's students, and its column for the marks."""

    students: list[Student]
    heading: str
    maximum: float
    column: int | None  # A column that is new has no place in the sheet.

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.remarks: list[str] = []
        self._absent: set[str] = set()  # The students with these IDs have handed in nothing.

    def matched(self, entrants: Sequence[Entrant]) -> list[Entrant]:
        """The entrants, and one more for each student who has handed in nothing."""
        by_id = {student.id: student for student in self.students}
        handed_in = [each.id for each in entrants if each.id in by_id]
        if not handed_in:
            message = _(
                "{file}: no submission has the ID of a student in it: use the download and the "
                "sheet of one assignment, which is not graded anonymously"
            )
            raise BadInput(message.format(file=self.sheet.path))
        if len(handed_in) > len(set(handed_in)):
            raise BadInput(_("two submissions have one ID: give only the latest download"))
        everybody = []
        for entrant in entrants:
            if student := by_id.pop(entrant.id, None):
                entrant = entrant._replace(is_late=entrant.is_late or self._is_late(student))
            else:
                remark = _("it is not in the gradebook")
                self.remarks.append(f"{entrant.name}: {remark}")
                entrant = entrant._replace(remarks=(*entrant.remarks, remark))
            everybody.append(entrant)
        for student in by_id.values():
            problem = _("nothing was handed in")
            self.remarks.append(f"{student.name}: {problem}")
            everybody.append(Entrant(student.name, id=student.id, problem=problem))
        self._absent = set(by_id)
        return everybody

    def write(self, folder: str, marks: Mapping[str, float]) -> list[str]:
        """Write gradebook.csv, from each ID's mark. Returns a line for each grade that stays."""
        grades = {}
        remarks = []
        for student in self.students:
            old = "" if self.column is None else student.cells[self.column].strip()
            if old.upper() == _EXCUSED or (old and student.id in self._absent):
                grades[student.id] = old
                remarks.append(_("{name} keeps the grade {grade}", name=student.name, grade=old))
            else:
                grades[student.id] = f"{marks[student.id] * self.maximum / TOP_MARK:.2f}"
        text = io.StringIO()
        csv.writer(text).writerows(self._rows(grades))
        write_file(os.path.join(folder, "gradebook.csv"), text.getvalue())
        return remarks

    def write_feedback(self, folder: str, files: Mapping[str, Sequence[Path]]) -> None:
        """Write each ID's files as the system takes them, if it does."""
        return

    def _is_late(self, student: Student) -> bool:
        return False

    @abstractmethod
    def _rows(self, grades: Mapping[str, str]) -> Iterator[Sequence[object]]:
        """The sheet to import, with each ID's grade."""


class _Canvas(Gradebook):
    """Canvas leaves alone every assignment that a sheet leaves out, so only one is written."""

    def __init__(self, sheet: Sheet, title: str, is_title_given: bool) -> None:
        super().__init__(sheet)
        headings = sheet.rows[0].cells
        # Canvas's own rows, such as the points possible, have no ID.
        id_column = headings.index("ID")
        with_ids = [row for row in sheet.rows if "".join(row.cells[id_column:][:1]).strip()]
        _headings, self.students, self.remarks = students_in(sheet._replace(rows=with_ids))
        self._kept = [place for place, name in enumerate(headings) if name in _CANVAS_HEADINGS]
        titles = {
            place: found[1]
            for place, name in enumerate(headings)
            if (found := _CANVAS_ASSIGNMENT.fullmatch(name))
        }
        places = [
            place
            for place in titles
            if title.casefold() in (titles[place].casefold(), headings[place].casefold())
        ]
        if len(places) > 1 or (is_title_given and not places):
            listed = ", ".join(headings[place] for place in titles)
            message = _("{file}: --column must name one of its assignments: {names}")
            raise BadInput(message.format(file=sheet.path, names=listed))
        if places:
            self.column = places[0]
            self.heading = headings[self.column]
            self.maximum = self._points_possible(self.column)
        else:
            self.column = None
            self.heading = title
            self.maximum = TOP_MARK
            remark = _("No assignment is called {title}: choose one with --column, or in Canvas")
            self.remarks.append(remark.format(title=title))

    def _points_possible(self, column: int) -> float:
        for row in self.sheet.rows:
            if _POINTS_POSSIBLE in row.cells[0] and column < len(row.cells):
                return _maximum_in(row.cells[column], self.sheet)
        raise BadInput(_("{file}: its row 'Points Possible' is missing", file=self.sheet.path))

    def _rows(self, grades: Mapping[str, str]) -> Iterator[Sequence[object]]:
        headings = self.sheet.rows[0].cells
        yield [*(headings[place] for place in self._kept), self.heading]
        yield [_POINTS_POSSIBLE, *[""] * (len(self._kept) - 1), f"{self.maximum:.2f}"]
        for student in self.students:
            yield [*(as_text(student.cells[place]) for place in self._kept), grades[student.id]]


class _Moodle(Gradebook):
    """Moodle's headings are in the teacher's language, so its columns are known by their order."""

    column: int

    def __init__(self, sheet: Sheet, heading: str | None) -> None:
        super().__init__(sheet)
        headings, *rows = sheet.rows
        self.students = []
        for line, cells in rows:
            found = _MOODLE_IDENTIFIER.fullmatch(cells[0].strip())
            if not found or len(cells) != len(headings.cells):
                message = _("{file}, line {line}: this is no row of a grading worksheet")
                raise BadInput(message.format(file=sheet.path, line=line))
            self.students.append(Student(line, " ".join(cells[1].split()), found[1], "", cells))
        # The grade comes just before the maximum, which is the same number for everybody.
        maximums = [
            place
            for place in range(_COLUMNS_WITHOUT_NAMES + 1, len(headings.cells) - 1)
            if len({row.cells[place] for row in rows}) == 1
            and _NUMBER.fullmatch(rows[0].cells[place])
        ]
        if heading is not None:
            maximums = [place for place in maximums if headings.cells[place - 1] == heading]
        if not maximums:
            message = _("{file}: it has no grade with a maximum in points beside it")
            raise BadInput(message.format(file=sheet.path))
        self.column = maximums[-1] - 1
        self.heading = headings.cells[self.column]
        self.maximum = _maximum_in(rows[0].cells[maximums[-1]], sheet)
        if self.column == _COLUMNS_WITHOUT_NAMES:
            self.students = [each._replace(name=each.cells[0]) for each in self.students]

    def _is_late(self, student: Student) -> bool:
        return any(map(_MOODLE_LATE.search, student.cells[: self.column]))

    def _rows(self, grades: Mapping[str, str]) -> Iterator[Sequence[object]]:
        yield self.sheet.rows[0].cells
        for student in self.students:
            before = map(as_text, student.cells[:2])
            between = student.cells[2 : self.column]
            yield [*before, *between, grades[student.id], *student.cells[self.column + 1 :]]

    def write_feedback(self, folder: str, files: Mapping[str, Sequence[Path]]) -> None:
        with (
            whole_file(os.path.join(folder, "feedback.zip"), overwrite=True) as draft,
            ZipFile(draft, "w", ZIP_DEFLATED) as archive,
        ):
            for student in self.students:
                # Moodle takes the ID from between the first two underscores.
                name = re.sub(r"[^\w '-]|_", " ", student.name)
                for path in files[student.id]:
                    archive.write(path, f"{name}_{student.id}_assignsubmission_file/{path.name}")


def read_gradebook(path: str, column: str | None, usual_title: str) -> Gradebook:
    """Read the sheet of --gradebook. Raises BadInput."""
    sheet = read_sheet(path)
    headings, *rows = sheet.rows
    book: Gradebook
    if headings.cells[0] in ("Student", "LastName") and {"ID", "Section"} <= set(headings.cells):
        book = _Canvas(sheet, column or usual_title, is_title_given=column is not None)
    elif rows and len(headings.cells) > 4 and _MOODLE_IDENTIFIER.fullmatch(rows[0].cells[0]):
        book = _Moodle(sheet, column)
    else:
        message = _("{file}: this is neither Canvas's gradebook nor Moodle's grading worksheet")
        raise BadInput(message.format(file=path))
    remark = _("The marks go into the column {heading}, out of {maximum}")
    book.remarks.append(remark.format(heading=fit(book.heading, 80), maximum=f"{book.maximum:g}"))
    return book


def _maximum_in(cell: str, sheet: Sheet) -> float:
    if _NUMBER.fullmatch(cell.strip()) and (maximum := float(cell.replace(",", "."))):
        return maximum
    raise BadInput(_("{file}: it has no grade with a maximum in points beside it", file=sheet.path))
