"""The ways to play a game that its menu offers."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import NamedTuple

from termgames.engine.levels import LevelOption
from termgames.engine.options import Values

MOST_STARS = 3


class Chapter(NamedTuple):
    title: str
    idea: str
    levels: Sequence[str]


class Course(NamedTuple):
    """Built-in levels to work through. A round's score is its stars."""

    option: LevelOption
    chapters: Sequence[Chapter]
    flag: str  # the option whose flag names one of them on the command line

    @property
    def levels(self) -> list[str]:
        return [level for chapter in self.chapters for level in chapter.levels]


class Mode(NamedTuple):
    label: str
    note: str
    choices: Values  # what picking it sets; the other options stay as the player left them
    course: Course | None = None


class Twist(NamedTuple):
    """What a day's round is like."""

    text: str
    choices: Values = MappingProxyType({})  # in one that is text, {seed} stands for the day's seed

    def choices_for(self, seed: int) -> Values:
        return {
            name: choice.format(seed=seed) if isinstance(choice, str) else choice
            for name, choice in self.choices.items()
        }
