"""The editor's keys. They are fixed, as most letters are tools here."""

from termgames.engine.keys import Binding, Command
from termgames.i18n import N_
from termgames.ui.commands import SAVE


def _tool(key: str, hint: str, help: str) -> Command:
    return _several([key], hint, help)


def _several(keys: list[str], hint: str, help: str) -> Command:
    return Command(tuple(Binding(f"editor {key}", hint, (), (key,)) for key in keys), hint, help)


MOVE = _several(["left", "up", "down", "right"], "", N_("move the cursor"))
PAINT = _tool("enter", N_("paint"), N_("paint with the brush, or end a line or a box"))
BRUSH = _several(["[", "]"], "", N_("pick a brush; or type its character, or click it"))
PLAY = _tool("tab", N_("play"), N_("play the level, and come back"))
LINE = _tool("l", N_("line"), N_("start a line"))
BOX = _tool("b", N_("box"), N_("start a box"))
FILL = _tool("f", N_("fill"), N_("fill the area under the cursor"))
MIRROR = _tool("m", N_("mirror"), N_("mirror the left half to the right"))
MIRROR_DOWN = _tool("v", "", N_("mirror the top half to the bottom"))
RESIZE = _tool("r", N_("size"), N_("change the size"))
NAME = _tool("n", N_("name"), N_("give the level a name"))
UNDO = _tool("u", N_("undo"), N_("take a change back"))
REDO = _tool("y", "", N_("make that change again"))
WALK = _tool("w", N_("walk"), N_("in a puzzle, draw the snake by walking it, tail first"))
SOLUTION = _tool("s", N_("solution"), N_("in a puzzle, show the solution"))
CODE = _tool("c", N_("share"), N_("share the level as a code"))
TOOLS = LINE, BOX, FILL, MIRROR, RESIZE, NAME, UNDO
EVERY_KEY = (
    MOVE, PAINT, BRUSH, PLAY, SAVE, LINE, BOX, FILL, MIRROR, MIRROR_DOWN, RESIZE, NAME, UNDO, REDO,
    WALK, SOLUTION, CODE,
)  # fmt: skip
