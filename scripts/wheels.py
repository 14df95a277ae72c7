"""Check that installing needs no compiler on other systems: python -m scripts.wheels

pip takes the newest release that is allowed, even if that has only source. So for each dependency
this compares that release with the newest one that has a wheel. pip's --platform does not apply to
a requirement's markers, so they are judged here.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from email import message_from_bytes
from importlib.metadata import requires
from itertools import product
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

PYTHONS = "3.10", "3.14"


class System(NamedTuple):
    sys_platform: str
    platform_system: str
    platform_machine: str
    tags: list[str]


SYSTEMS = {
    "Intel Mac": System("darwin", "Darwin", "x86_64", ["macosx_13_0_x86_64"]),
    "ARM Mac": System("darwin", "Darwin", "arm64", ["macosx_13_0_arm64"]),
    "Windows": System("win32", "Windows", "AMD64", ["win_amd64"]),
    "ARM Linux": System(
        "linux",
        "Linux",
        "aarch64",
        ["manylinux2014_aarch64", *(f"manylinux_2_{glibc}_aarch64" for glibc in range(17, 36))],
    ),
}


def pip(system, python, *arguments):
    target = ["--python-version", python, *(f"--platform={tag}" for tag in system.tags)]
    command = [sys.executable, "-m", "pip", *arguments, *target]
    return subprocess.run(command, capture_output=True, text=True)


def wanted(lines, system, python):
    """The requirements that apply on a system, as each package's allowed versions."""
    environment = system._asdict() | {
        "os_name": "nt" if system.sys_platform == "win32" else "posix",
        "python_version": python,
        "python_full_version": f"{python}.0",
        "extra": "",
    }
    allowed = {}
    for requirement in map(Requirement, lines):
        if not requirement.marker or requirement.marker.evaluate(environment):
            name = canonicalize_name(requirement.name)
            allowed[name] = allowed.get(name, SpecifierSet()) & requirement.specifier
    return allowed


def newest_release(name, allowed, system, python):
    listing = pip(system, python, "index", "versions", name).stdout
    versions = re.search(r"Available versions: (.*)", listing)[1].split(", ")
    return max(allowed.filter(map(Version, versions)))


def requirements_of(wheel):
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        return message_from_bytes(archive.read(name)).get_all("Requires-Dist", [])


def problems(system, python):
    """A line for each dependency, direct or not, that pip would have to compile."""
    found = []
    seen = set()
    waiting = wanted(requires("termgames"), system, python)
    while waiting:
        seen.update(waiting)
        further = []
        with tempfile.TemporaryDirectory() as folder:
            flags = "--no-deps", "--only-binary=:all:", "--dest", folder
            lines = (f"{name}{allowed}" for name, allowed in waiting.items())
            download = pip(system, python, "download", *flags, *lines)
            if download.returncode:
                return [download.stderr.strip().splitlines()[-1]]
            for wheel in Path(folder).iterdir():
                name, version, _build, _tags = parse_wheel_filename(wheel.name)
                further += requirements_of(wheel)
                if wheel.name.endswith("-none-any.whl"):
                    continue  # Pure Python needs no compiler, even from source.
                newest = newest_release(name, waiting[name], system, python)
                if newest != version:
                    found.append(f"{name} {newest} has no wheel; {version} is the last with one")
        waiting = wanted(further, system, python)
        waiting = {name: allowed for name, allowed in waiting.items() if name not in seen}
    return found


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    cases = list(product(SYSTEMS, PYTHONS))
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda case: problems(SYSTEMS[case[0]], case[1]), cases))
    for (name, python), found in zip(cases, results, strict=True):
        print(f"{name}, Python {python}: {'; '.join(found) or 'all wheels'}")
    return int(any(results))


if __name__ == "__main__":
    sys.exit(main())
