"""A list of students, as a school's system or a spreadsheet saves it.

Every row is taken, or else named with the reason. Where the columns are not clear, it is refused.
"""

import csv
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from termgames.errors import BadInput
from termgames.files import BadLine, decode, numbered_lines, read_bytes
from termgames.i18n import _
from termgames.text import fit

MAX_STUDENTS = 1000
MAX_MIB = 4
MOST_WORDS = 8  # More words than this are not one person's name.
LAST_HEADING_ROW = 10  # A title may stand above the headings.

# The headings of English, Portuguese, Spanish, German and French lists, without accents or spaces.
_WHOLE_NAME = (
    r"(full|student|students|display)?names?|students?|nomes?(completo|doalun[oa])?|alun[oa]s?"
    r"|nombre(completo)?|alumn[oa]s?|estudi?antes?|vollstandigername|nom(complet)?"
)
_GIVEN_NAME = r"(first|given)name|primeironome|nome|nombres?|vorname|prenom"
_FAMILY_NAME = r"(last|family)name|surname|sobrenome|apelidos?|apellidos?|nachname|nom(defamille)?"
_ID = (
    r"(student|sisuser|orgdefined)?id|identifier|idnumber|student(number|no)|(numerode)?matricula"
    r"|numerode(id|identificacao|aluno)|idnummer|matrikelnummer|numerodidentification"
)
_EMAIL = r".*(email|correo|courriel).*"
_KNOWN_HEADING = "|".join([_WHOLE_NAME, _GIVEN_NAME, _FAMILY_NAME, _ID, _EMAIL])
# Canvas, Classroom and spreadsheets have such rows among the students.
_NOT_PEOPLE = r"pointspossible|teststudent|date|points|total|(class|overall)?average"
_ADDRESS = re.compile(r"[<(]?([^\s<(,;]+@[^\s>),;]+)[>)]?")
_BULLET = re.compile(r"^(\d+[.)]|[-*•]) ")
_DELIMITERS = "\t;|,"
_DELIMITER = re.compile(f"[{_DELIMITERS}]")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    path: str
    rows: list[Row]  # It has at least one.


class Student(NamedTuple):
    line: int
    name: str
    id: str
    email: str
    cells: list[str]


class ClassList(NamedTuple):
    headings: list[str]
    students: list[Student]
    remarks: list[str]  # Each names a row that was skipped, or says what was chosen.


def read_sheet(path: str) -> Sheet:
    """The rows of a CSV file. Raises BadInput."""
    return _as_sheet(path, _lines_of(path))


def read_class_list(path: str, names: str | None) -> ClassList:
    """The students in a table, or in a list with one on each line. Raises BadInput.

    `names` has the columns with the names, as --names gives them.
    """
    lines = _lines_of(path)
    written = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    if names is None and _is_plain(list(written.values())):
        class_list = _plain_list(path, written)
    else:
        class_list = students_in(_as_sheet(path, lines), names)
    if not 0 < len(class_list.students) <= MAX_STUDENTS:
        limit = _("{file}: it must have 1 to {most} names", file=path, most=MAX_STUDENTS)
        raise BadInput("; ".join([limit, *class_list.remarks[:1]]))
    return class_list


def _lines_of(path: str) -> list[str]:
    data = read_bytes(path, path, MAX_MIB)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        raise BadInput(_("{file}: save the spreadsheet as CSV first", file=path))
    try:
        lines = [line for _number, line in numbered_lines(decode(data))]
    except BadLine as error:
        raise error.in_file(path) from None
    if re.fullmatch(r'"?sep=."?', lines[0]):  # Excel's hint is no row.
        lines[0] = ""
    return lines


def _as_sheet(path: str, lines: Sequence[str]) -> Sheet:
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in unquoted))
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = []
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise _stray_quote(path, line) from None
    if not rows:
        raise BadInput(_("{file}: it is empty", file=path))
    return Sheet(path, rows)


def _stray_quote(path: str, line: int) -> BadInput:
    return BadLine(line, _("it has a stray quote")).in_file(path)


# A table.
def students_in(sheet: Sheet, names: str | None = None) -> ClassList:
    """The students in a table. Raises BadInput unless its columns of names are known."""
    remarks = []
    heading_row, name_columns = _find_columns(sheet, names)
    if heading_row:
        headings = [_tidy(cell) for cell in heading_row.cells]
    else:
        headings = [str(place + 1) for place in range(max(len(row.cells) for row in sheet.rows))]
        remarks.append(_("{file}: its first row is taken as a student", file=sheet.path))
    first_line = heading_row.line if heading_row else 0
    below = [row for row in sheet.rows if row.line > first_line]
    id_column = _filled_column(_ID, headings, below)
    email_column = _filled_column(_EMAIL, headings, below)
    students = []
    lines_by_id: dict[str, int] = {}
    for row in sheet.rows:
        if row is heading_row:
            continue
        cells = row.cells + [""] * (len(headings) - len(row.cells))
        parts = [cells[column] for column in name_columns]
        if any("\n" in part.strip() for part in parts):
            raise _stray_quote(sheet.path, row.line)
        name = _tidy(" ".join(map(_given_name_first, parts)))
        # Brightspace writes a # before each ID.
        id = "" if id_column is None else _tidy(cells[id_column]).lstrip("#")
        email = "" if email_column is None else _tidy(cells[email_column])
        if row.line < first_line:
            reason = _("it stands above the headings")
        elif heading_row and row.cells == heading_row.cells:
            reason = _("it repeats the headings")
        elif any(map(str.strip, cells[len(headings) :])):
            reason = _("it has more cells than there are headings")
        elif id in lines_by_id:
            reason = _("line {line} has the same ID", line=lines_by_id[id])
        else:
            reason = _why_no_name(name)
        if reason:
            remarks.append(_skipped(sheet.path, row.line, ", ".join(filter(None, cells)), reason))
            continue
        students.append(Student(row.line, name, id, email, cells[: len(headings)]))
        if id:
            lines_by_id[id] = row.line
    return ClassList(headings, students, remarks)


def _find_columns(sheet: Sheet, names: str | None) -> tuple[Row | None, list[int]]:
    """The row of headings, if there is one, and the columns that make up a name."""
    wanted = [] if names is None else [word.strip() for word in names.split(",")]
    for row in sheet.rows[:LAST_HEADING_ROW]:
        keys = [_key(cell) for cell in row.cells]
        if not wanted and (columns := _known_name_columns(keys)):
            return row, columns
        if columns := _chosen_columns(wanted, keys):
            is_by_number = all(map(str.isdecimal, wanted))
            return (None if is_by_number and not _is_heading(row, sheet) else row), columns
    widest = max(sheet.rows[:LAST_HEADING_ROW], key=lambda row: len(row.cells))
    listed = ", ".join(f"{n} {fit(_tidy(cell), 24)}" for n, cell in enumerate(widest.cells[:20], 1))
    message = _("{file}: choose the columns that have the names with --names, from: {columns}")
    raise BadInput(message.format(file=sheet.path, columns=listed))


def _known_name_columns(keys: Sequence[str]) -> list[int]:
    def find(pattern: str) -> list[int]:
        return [place for place, key in enumerate(keys) if re.fullmatch(pattern, key)][:1]

    # Beside one half of a name, a column that is just called "Name" is the other half.
    given = find(_GIVEN_NAME) or find("name")
    family = find(_FAMILY_NAME) or find("name")
    if given and family and given != family:
        return given + family
    return find(_WHOLE_NAME)


def _chosen_columns(wanted: Sequence[str], keys: Sequence[str]) -> list[int]:
    """The columns that --names chooses among these headings; none unless each is there."""
    columns = []
    for word in wanted:
        if word.isdecimal() and len(word) < 4 and 0 < int(word) <= len(keys):
            columns.append(int(word) - 1)
        elif _key(word) and _key(word) in keys:
            columns.append(keys.index(_key(word)))
        else:
            return []
    return columns


def _is_heading(row: Row, sheet: Sheet) -> bool:
    """Whether it has a known heading, or lacks the numbers or addresses of the rows below it."""
    if _has_a_known_heading(row.cells):
        return True

    def has_data(row: Row) -> bool:
        return any(re.search(r"@|^#?\d", cell) for cell in row.cells)

    return not has_data(row) and any(has_data(each) for each in sheet.rows if each.line > row.line)


def _has_a_known_heading(cells: Sequence[str]) -> bool:
    words = [cell for cell in cells if not re.search(r"[\d@]", cell)]
    return any(re.fullmatch(_KNOWN_HEADING, _key(cell)) for cell in words)


def _filled_column(pattern: str, headings: Sequence[str], rows: Sequence[Row]) -> int | None:
    """The first column with such a heading that is not empty throughout."""
    for place, heading in enumerate(headings):
        is_filled = any("".join(row.cells[place : place + 1]).strip("# ") for row in rows)
        if re.fullmatch(pattern, _key(heading)) and is_filled:
            return place
    return None


# A list with a student on each line.
def _is_plain(lines: Sequence[str]) -> bool:
    """Whether the lines are no table: none is a heading, and at most half have several cells."""
    if any(_has_a_known_heading(_DELIMITER.split(line)) for line in lines[:LAST_HEADING_ROW]):
        return False
    with_cells = sum(bool(_DELIMITER.search(line.strip(f"{_DELIMITERS} "))) for line in lines)
    return 2 * with_cells <= len(lines) or _has_family_names_first(lines)


def _has_family_names_first(lines: Sequence[str]) -> bool:
    """Whether all are like "Silva, Ana". Two whole names on a line would have more words."""
    halves = [re.fullmatch(r"([^\t;|,\d@]+), ([^\t;|,\d@]+)", line.strip()) for line in lines]
    whole = [found for found in halves if found]
    has_a_short_half = any(len(half.split()) == 1 for found in whole for half in found.groups())
    return len(whole) == len(lines) and has_a_short_half


def _plain_list(path: str, lines_by_number: dict[int, str]) -> ClassList:
    remarks = []
    is_inverted = _has_family_names_first(list(lines_by_number.values()))
    if is_inverted:
        remarks.append(_("{file}: each line is taken as family name, given name", file=path))
    students = []
    for number, line in lines_by_number.items():
        address = _ADDRESS.search(line)
        name = _BULLET.sub("", _tidy(_ADDRESS.sub("", line))).strip('";|, -')
        if is_inverted:
            name = _given_name_first(name)
        if line.lstrip().startswith("#"):
            reason = _("it is a comment")
        elif _DELIMITER.search(name) or "\t" in line.strip() or line.count("@") > 1:
            reason = _("it may hold several names")
        else:
            reason = _why_no_name(name)
        if reason:
            remarks.append(_skipped(path, number, line, reason))
        else:
            email = address[1] if address else ""
            students.append(Student(number, name, "", email, [name, email]))
    if any(student.email for student in students):
        return ClassList(["name", "email"], students, remarks)
    return ClassList(["name"], [each._replace(cells=[each.name]) for each in students], remarks)


# Names.
def _why_no_name(name: str) -> str:
    if not re.search(r"[^\W\d_]", name) or "@" in name:
        return _("it has no name")
    if re.fullmatch(_NOT_PEOPLE, _key(name)):
        return _("it is no student")
    if len(name.split()) > MOST_WORDS:
        return _("it may hold several names")
    return ""


def _given_name_first(name: str) -> str:
    family, _comma, given = name.rpartition(",")
    return f"{given.strip()} {family.replace(',', '').strip()}".strip()


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _key(heading: str) -> str:
    """A heading's letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading.casefold())))


def _skipped(path: str, line: int, text: str, reason: str) -> str:
    cause = _("'{text}' was skipped: {reason}", text=fit(_tidy(text), 40), reason=reason)
    return str(BadLine(line, cause).in_file(path))
