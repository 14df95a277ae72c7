"""The bots that students start from. Each reads the state, and plays legally but poorly.

A language has one file. In it, the lines between `[GAME]` and `[all]` are for that game alone.
"""

import re
from pathlib import Path
from typing import NamedTuple


class Language(NamedTuple):
    title: str
    file_name: str


LANGUAGES = {
    "python": Language("Python", "bot.py"),
    "javascript": Language("JavaScript", "bot.js"),
    "java": Language("Java", "Bot.java"),
    "c": Language("C", "bot.c"),
    "cpp": Language("C++", "bot.cpp"),
}


def skeleton(game: str, language: str) -> str:
    """A skeleton's source code; "" for a game that has none."""
    text = (Path(__file__).parent / f"{language}.txt").read_text("utf-8")
    if f"[{game}]" not in text:
        return ""
    source = ""
    for games, lines in re.findall(r"(?ms)^\[([a-z ]+)\]\n(.*?)(?=^\[[a-z ]+\]\n|\Z)", text):
        if games == "all" or game in games.split():
            source += lines
    return source.replace("{game}", game)
