"""Importing on first use, so that the menu appears without loading what lies behind it."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def later(path: str) -> Callable[..., Any]:
    """Stand in for the function or class at "package.module:name"."""
    module, name = path.split(":")
    return lambda *arguments: getattr(import_module(module), name)(*arguments)
