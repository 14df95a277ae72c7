"""Projects as editors leave them, and computers that cannot run them."""

import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from termgames.arena.entrants import Entrant
from termgames.arena.processes import BotProcess, Limits
from termgames.arena.programs import HERE
from termgames.errors import Failure
from tests.arena.conftest import RIGHTS, zipped

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs the tools of POSIX")

LOOP = "import sys\nfor line in sys.stdin:\n    print({})\n"
JAVA = """package hw; // Jo\xe3o
public class Player { public static void main(String[] a) throws Exception {
  var in = new java.util.Scanner(System.in);
  while (in.hasNextLine()) { in.nextLine(); System.out.println(%s); } } }"""
PROJECTS = {
    "python3": {
        "beside/src/bot.py": LOOP.format("open('move').read()"),
        "beside/src/move": "up",
        "beside/README.md": "",
        "from the top/src/bot.py": "import src.own\n" + LOOP.format("open('src/move').read()"),
        "from the top/src/own.py": "",
        "from the top/src/move": "up",
        "above/src/bot.py": LOOP.format("open('../data/move').read()"),
        "above/data/move": "up",
    },
    "cc": {
        "c/src/bot.c": """#include <stdio.h>\n#include <time.h>\n#include "bot/move.h"
int main() { char s[9999]; time(0); while (fgets(s, 9999, stdin)) { move(); fflush(stdout); } }""",
        "c/src/move.c": '#include <stdio.h>\nvoid move(void) { puts("up"); }',
        "c/include/bot/move.h": "void move(void);",
        "c/include/time.h": "#error",
        "c/tests/check.c": "#include <check.h>",
        "c/old.c": "int main(){}",
    },
    "c++": {
        "cpp.cpp": """#include <iostream>\n#include <concepts>
void say(std::integral auto) { std::cout << "up" << std::endl; }
int main() { std::string s; while (getline(std::cin, s)) say(1); }"""
    },
    "node": {
        "js/bot.js": """require('readline').createInterface({input: process.stdin})
.on('line', () => console.log(require('move')))""",
        "js/node_modules/move/index.js": "module.exports = 'up' // not from stdin",
    },
    "javac": {
        "java_1_2_Player-1.java": (JAVA % '"up"').encode("latin-1"),
        "maven/pom.xml": "",
        "maven/src/main/java/module-info.java": "module hw { requires missing; }",
        "maven/src/main/java/hw/Player.java": JAVA
        % 'new String(Player.class.getResourceAsStream("/move").readAllBytes())',
        "maven/src/main/resources/move": "up",
        "maven/src/test/java/hw/PlayerTest.java": "import org.junit.Test; class PlayerTest {}",
        "maven/target/classes/hw/Player.class": "stale",
    },
    "sh": {
        "with/run": "#!/bin/sh\r\nwhile read line; do cat move; done\r\n",
        "with/move": "up\n",
        "without/run": "while read line\r\ndo echo up\r\ndone\r\n",
    },
}


def grade(arena, tmp_path, files):
    (path := tmp_path / "class.zip").write_bytes(zipped(files))
    return arena("snake", path, "--rounds", "1")[0]


@pytest.mark.parametrize("tool", PROJECTS)
def test_each_project_is_built_and_run(arena, tmp_path, tool):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    rows = grade(arena, tmp_path, PROJECTS[tool])
    assert len(rows) == len({name.split("/")[0] for name in PROJECTS[tool]})
    assert [row["note"] for row in rows.values() if row["faults"] or not row["rounds"]] == []


@pytest.mark.skipif(not shutil.which("javac"), reason="needs javac")
def test_a_jar_in_lib_is_on_the_class_path(arena, tmp_path):
    source = 'package lib; public class Move { public static String up() { return "up"; } }'
    (tmp_path / "Move.java").write_text(source)
    subprocess.run(["javac", "-d", tmp_path, tmp_path / "Move.java"], check=True)
    jar = zipped({"lib/Move.class": (tmp_path / "lib/Move.class").read_bytes()})
    files = {"ana/src/Player.java": JAVA % "lib.Move.up()", "ana/lib/move.jar": jar}
    ana = grade(arena, tmp_path, files)["ana"]
    assert ana["rounds"] == 1
    assert ana["faults"] == 0
    assert ana["file"] == "src/Player.java"


@pytest.mark.skipif(not shutil.which("cc"), reason="needs cc")
def test_a_build_that_fails_is_a_zero_with_its_error(arena, tmp_path):
    broken = grade(arena, tmp_path, {"broken.c": "int main( {", "fine.py": ""})["broken"]
    assert broken["rounds"] == 0
    assert broken["mark"] == 0
    assert broken["place"] == 2
    assert "error" in broken["note"]


def test_a_missing_tool_stops_the_run_before_any_mark(cli, tmp_path, monkeypatch):
    (path := tmp_path / "class.zip").write_bytes(zipped({"ana.py": "", "bia.js": ""}))
    monkeypatch.setenv("PATH", str(tmp_path))
    result = cli("arena", "snake", path, *RIGHTS, "--out", tmp_path / "out")
    assert result == (1, "", "termgames: bia needs node, which is not installed\n")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("files", [{"bia.js": ""}, {"bia/run": "node bot.js"}])
def test_a_tool_that_fails_stops_the_run_before_any_mark(cli, tmp_path, monkeypatch, files):
    (path := tmp_path / "class.zip").write_bytes(zipped({"ana.py": "", **files}))
    (tmp_path / "node").write_text("#!/bin/sh\necho no version is set >&2; exit 1")
    (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    status, output, errors = cli("arena", "snake", path, *RIGHTS)
    assert status == 1
    assert output == ""
    assert "JavaScript skeleton" in errors
    assert "no version is set" in errors


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells of noexec")
def test_a_folder_where_nothing_can_run_is_not_the_bots_fault(monkeypatch):
    monkeypatch.setattr("os.statvfs", lambda path: SimpleNamespace(f_flag=os.ST_NOEXEC))
    with pytest.raises(Failure, match="TMPDIR"):
        BotProcess(Entrant("a", (f"{HERE}program",), (("program", b"\x7fELF"),)), Limits())
