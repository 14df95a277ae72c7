"""Imports make no circle, and stand inside a function only where that keeps the start quick."""

import ast
import re
from graphlib import TopologicalSorter

from harness.helpers import ROOT

FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "termgames").rglob("*.py")
}


def imports_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for each in node.names:
                submodule = f"{node.module}.{each.name}"
                yield submodule if submodule in FILES else node.module
        elif isinstance(node, ast.Import):
            yield from (each.name for each in node.names)


def parsed(path):
    return ast.parse(path.read_text("utf-8"))


def test_imports_make_no_circle():
    graph = {name: FILES.keys() & imports_in(parsed(path)) for name, path in FILES.items()}
    order = list(TopologicalSorter(graph).static_order())  # It raises CycleError for a circle.
    assert order.index("termgames.engine.game") < order.index("termgames.cli.main")


# These files are nothing but doors: to the commands, the features, and each game's modes.
DOOR_FILES = (
    r"__main__|cli\.commands|menu\.(features|pages|title)|games\.\w+(\.modes|\.options)?"
    r"|arcade\.(command|administration)"
)
# Elsewhere, only these may be imported late. Each is a feature that a first frame does not show.
FEATURES = (
    r"crash|engine\.(game|playback|prompter)|games\.berg\.course_maps|sharing\.link_screen|session\.person"
    r"|play\.(line_mode|overlays|stored)|ui\.(dialogs|reading)|terminal\.(posix|windows)"
    r"|rooms\.\w+\.\w+|store\.(challenges|saving|settings)"
)
SLOW_LIBRARIES = (
    "binascii charset_normalizer confusable_homoglyphs copy cryptography csv distributed gettext "
    "msgspec pathlib psutil py_landlock pyperclip pyseccomp random socket ssl tqdm wcwidth"
)
NOT_ON_EVERY_SYSTEM = "fcntl readline resource select termios tty"


def test_an_import_inside_a_function_is_a_door_or_a_slow_library():
    libraries = f"{SLOW_LIBRARIES} {NOT_ON_EVERY_SYSTEM}".split()
    misplaced = [
        (name, imported)
        for name, path in FILES.items()
        if not re.fullmatch(rf"termgames\.({DOOR_FILES})", name)
        for node in ast.walk(parsed(path))
        if isinstance(node, ast.FunctionDef)
        for imported in imports_in(node)
        if imported.partition(".")[0] not in libraries
        and not re.fullmatch(rf"termgames\.({FEATURES})", imported)
    ]
    assert misplaced == []
