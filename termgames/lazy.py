"""Naming a function or class without loading it, so that the program starts quickly."""

from functools import cached_property
from importlib import import_module
from typing import Any


class Lazy:
    """A function or class whose module is imported at the first call.

    `path` is like ".stages.rules:Stages", and is relative to `package`.
    """

    def __init__(self, package: str | None, path: str) -> None:
        self._package, self._path = package, path

    @cached_property
    def target(self) -> Any:
        module, _colon, name = self._path.partition(":")
        return getattr(import_module(module, self._package), name)

    def __call__(self, *arguments: Any) -> Any:
        return self.target(*arguments)
