"""A course is a game's built-in levels, in the order in which to learn from them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from termgames.engine.options import Choice, Option
from termgames.i18n import N_

MOST_STARS = 3


class Chapter(NamedTuple):
    title: str
    idea: str
    levels: Sequence[str]


class Course(NamedTuple):
    """The chapters that a mode adds to its game's course. A round's score is the stars it earns."""

    option: Option[str]  # This option picks the level.
    chapters: Sequence[Chapter]

    @property
    def levels(self) -> list[str]:
        return [level for chapter in self.chapters for level in chapter.levels]


def entry_option(titles: Mapping[str, str]) -> Choice:
    """The option for levels that exist only in a course. It has no flag: `course` picks them."""
    option = Choice("entry", N_("Entry"), "", "none", titles).hidden()
    option.default = next(iter(titles))
    return option


def stars_for(reached: int, goals: Sequence[int]) -> int:
    return sum(reached >= goal for goal in goals)
