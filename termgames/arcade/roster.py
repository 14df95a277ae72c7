"""Enrolling a class list in an arcade, and each student's own code."""

import hmac
import secrets
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from termgames.arcade.door import LINK_LETTERS, digest, spelt
from termgames.class_list import Student
from termgames.errors import BadInput, StoreFailure
from termgames.i18n import _
from termgames.store.dailies import host_salt
from termgames.store.database import Database
from termgames.store.players import (
    MAX_NAME,
    MAX_NAME_LETTERS,
    Player,
    Players,
    clean_name,
    folded,
    is_mark,
)
from termgames.store.students import Enrolment, Register, enrolments, give_new_code, with_register
from termgames.text import width


class Enrolled(NamedTuple):
    student: Student
    locked_name: str
    code: str  # A code that has been used is not shown again.


def enrol(database: Database, students: Sequence[Student]) -> tuple[list[Enrolled], list[str]]:
    """Add the students who are new. Also gives a line for each that was renamed or skipped."""
    salt = _salt_of(database)

    def enrol_in(register: Register) -> tuple[list[Enrolled], list[str]]:
        known = _recognised(students, register.enrolments)
        names = {each.folded_name for each in register.enrolments}
        short_names: dict[str, Iterator[str]] = {}  # Namesakes go on where the last left off.
        enrolled = []
        remarks = []
        for student in students:
            earlier = known.get(student.line)
            if not earlier:
                topic = secrets.token_hex()
                choices = short_names.setdefault(student.name, _short_names(student.name))
                earlier = register.add(choices, topic, digest(_code(salt, topic)))
            elif earlier.folded_name != folded(student.name):
                both = {"name": student.name, "other": earlier.name}
                if folded(student.name) in names:  # Such IDs may only be the rows' numbers.
                    remarks.append(_("{name} was skipped: that ID is {other}'s", **both))
                    continue
                remarks.append(_("{name} has the ID of {other}, and takes their place", **both))
            id = student.id or earlier.id
            email = student.email or earlier.email
            register.describe(earlier._replace(name=student.name, id=id, email=email))
            if earlier.locked_name != student.name:
                short = earlier.locked_name
                remarks.append(_("{name} plays as {short}", name=student.name, short=short))
            code = _code(salt, earlier.code_topic)
            is_unused = digest(code) == earlier.unused_code
            enrolled.append(Enrolled(student, earlier.locked_name, code if is_unused else ""))
        return enrolled, remarks

    return with_register(database, enrol_in)


def _recognised(students: Sequence[Student], known: Sequence[Enrolment]) -> dict[int, Enrolment]:
    """Who is enrolled already, by their line: known by an ID, else an address, else the name."""
    by_id = {each.id: each for each in known if each.id}
    found = {each.line: by_id[each.id] for each in students if each.id in by_id}
    matched = {each.player for each in found.values()}
    namesakes = defaultdict(list)
    for each in known:
        if each.player not in matched:
            namesakes[each.folded_name].append(each)
    for is_same in _has_same_address, _could_be_same:
        for student in (each for each in students if each.line not in found):
            free = namesakes[folded(student.name)]
            if same := next((each for each in free if is_same(student, each)), None):
                found[student.line] = same
                free.remove(same)
    return found


def _has_same_address(student: Student, known: Enrolment) -> bool:
    return bool(student.email) and student.email.casefold() == known.email.casefold()


def _could_be_same(student: Student, known: Enrolment) -> bool:
    """Whether nothing tells two of one name apart."""
    return not (student.id and known.id) and not (student.email and known.email)


def new_code(database: Database, player: int) -> str:
    """End the use of a player's keys, and give the code that lets them in again."""
    topic = secrets.token_hex()
    code = _code(_salt_of(database), topic)
    give_new_code(database, player, topic, digest(code))
    return code


def player_called(name: str, database: Database) -> Player:
    """A player, by the name that they play under, or else by their name or ID on the list."""
    try:
        return Players(database).called(name)
    except BadInput:
        listed = [e for e in enrolments(database) if folded(name) == e.folded_name or name == e.id]
        if len(listed) != 1 or not name:
            raise
        return Players(database).called(listed[0].locked_name)


def _salt_of(database: Database) -> bytes:
    database.prepare()
    if (salt := host_salt(database)) is None:
        raise StoreFailure(database.fault)
    return salt


def _code(salt: bytes, topic: str) -> str:
    """A code comes from the arcade's secret, so that a second run can print it again."""
    return spelt(hmac.digest(salt, f"roster {topic}".encode(), "sha256")[:LINK_LETTERS])


def _short_names(name: str) -> Iterator[str]:
    """The longest form of a name that fits a score table, and then numbered ones."""
    plain = unicodedata.normalize("NFKC", name).replace("’", "'")
    allowed = "".join(c for c in plain if c.isalnum() or c in " .-'" or is_mark(c))
    words = [word for word in allowed.split() if not is_mark(word[0])] or ["-"]
    forms = [" ".join(words)]
    if len(words) > 1:
        first, last = words[0], words[-1]
        forms += f"{first} {last}", f"{first[0]}. {last}", f"{first} {last[0]}."
    fitting = [form for form in forms if _fits(form, spare=0)]
    if fitting:
        yield clean_name(fitting[0])
    stem = (fitting or forms)[0]
    for number in count(2 if fitting else 1):
        while not _fits(stem, spare=1 + len(str(number))):
            stem = stem[:-1]
        yield clean_name(f"{stem} {number}")


def _fits(name: str, spare: int) -> bool:
    return width(name) + spare <= MAX_NAME and len(name) + spare <= MAX_NAME_LETTERS
