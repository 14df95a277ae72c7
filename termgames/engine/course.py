"""A course is a mode's built-in levels, in the order in which to learn from them."""

from collections.abc import Sequence
from typing import NamedTuple

from termgames.engine.levels import LevelOption

MOST_STARS = 3


class Chapter(NamedTuple):
    title: str
    idea: str
    levels: Sequence[str]


class Course(NamedTuple):
    """Built-in levels to work through. A round's score is the stars that it earns."""

    option: LevelOption  # This option picks the level.
    chapters: Sequence[Chapter]

    @property
    def levels(self) -> list[str]:
        return [level for chapter in self.chapters for level in chapter.levels]
