"""A class list, as a school's system or a spreadsheet saves it, and each student's code."""

import csv
import hmac
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import count

from termgames.arcade.door import LINK_LETTERS, digest, spelt
from termgames.errors import BadInput, StoreFailure
from termgames.files import decode, read_bytes
from termgames.i18n import _
from termgames.store.dailies import host_salt
from termgames.store.database import Database
from termgames.store.players import MAX_NAME, Players, clean_name, folded
from termgames.text import width

MAX_STUDENTS = 1000
# A column holds a whole name, a given name or a family name.
_HEADINGS = (
    r"((full|student|students|display) ?)?names?|students?|nome( completo| do aluno)?|alun[oa]s?",
    r"(first|given) ?name|primeiro nome|nome",
    r"(last|family) ?name|surname|sobrenome|apelido",
)
# Canvas has the first two rows in its gradebook. The last heads a list that has no names.
_NOT_PEOPLE = r"points possible|test student|e-?mail( address)?"


def names_in(path: str) -> list[str]:
    """Every student's whole name. Raises BadInput."""
    data = read_bytes(path, path, 4)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf")):
        raise BadInput(_("{file}: save the spreadsheet as CSV first", file=path))
    lines = [
        line for line in decode(data).lstrip("\ufeff").splitlines(keepends=True) if line.strip()
    ]
    lines = [line for line in lines if not line.startswith(("sep=", "#"))]
    delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    if all(re.fullmatch(r"[^,\d@]+(, [^,\d@]+)?", line) for line in lines) and delimiter == ",":
        delimiter = "\t"  # Each line is one name, such as "Silva, Ana".
    try:
        table = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = [[" ".join(cell.split()) for cell in row] for row in table]
    except csv.Error:
        rows = []
    names = [" ".join(map(str.strip, name.split(",")[::-1])) for name in _names(rows)]
    names = [
        name
        for name in names
        if re.fullmatch(r"[^@]*[^\W\d_][^@]*", name) and not re.fullmatch(_NOT_PEOPLE, folded(name))
    ]
    if not 0 < len(names) <= MAX_STUDENTS:
        raise BadInput(_("{file}: it must have 1 to {most} names", file=path, most=MAX_STUDENTS))
    return [unicodedata.normalize("NFC", name) for name in names]


def _names(rows: list[list[str]]) -> Iterator[str]:
    def cells(row: list[str], columns: list[int]) -> str:
        return " ".join(row[column] for column in columns if column < len(row)).strip()

    for number, row in enumerate(rows[:10]):
        words = [re.sub(r"[\W_]+", " ", cell.replace("'", "")).strip().casefold() for cell in row]
        whole, first, last = (
            [column for column, word in enumerate(words) if re.fullmatch(heading, word)][:1]
            for heading in _HEADINGS
        )
        if columns := (first or whole) + last if last else whole or first:
            return (cells(each, columns) for each in rows[number + 1 :] if each != row)
    # With no heading, the names are in the first column that has the most words and no numbers.
    scores = Counter[int]()
    for row in rows:
        for column, cell in enumerate(row):
            scores[column] += not re.search(r"[\d@]", cell) and min(2, len(cell.split()))
    return (cells(row, [column]) for column, _score in scores.most_common(1) for row in rows)


def enrol(database: Database, names: list[str]) -> Iterator[tuple[str, str, str]]:
    """Add the students who are new. Gives each one's whole name, locked name and unused code."""
    database.prepare()
    if (salt := host_salt(database)) is None:
        raise StoreFailure(database.fault)
    players = Players(database)
    seen = Counter[str]()
    for name in names:
        seen[folded(name)] += 1
        student = f"{folded(name)} {seen[folded(name)]}"  # Two students may have one name.
        # The code comes from the arcade's secret, so that a second run can print it again.
        code = spelt(hmac.digest(salt, f"roster {student}".encode(), "sha256")[:LINK_LETTERS])
        locked, is_unused = players.enrol(student, _short_names(name), digest(code))
        yield name, locked, code if is_unused else ""


def _short_names(name: str) -> Iterator[str]:
    """Ever shorter forms of a name that fit a score table, and then numbered ones."""
    words = "".join(
        c for c in name.replace("’", "'") if unicodedata.category(c)[0] in "LMN" or c in " .-'"
    ).split()
    first = words[0]
    last = words[-1]
    forms = [" ".join(words), f"{first} {last}", f"{first[0]}. {last}", f"{first} {last[0]}."]
    fitting = [form for form in forms[: 4 if words[1:] else 1] if width(form) <= MAX_NAME]
    yield from map(clean_name, fitting[:1])
    stem = (fitting or forms)[0]
    while width(stem) > MAX_NAME - 3 or len(stem) > 2 * MAX_NAME - 4:
        stem = stem[:-1]
    yield from (clean_name(f"{stem} {number}") for number in count(2 if fitting else 1))
