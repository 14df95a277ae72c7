"""Importing on first use, so that the menu appears without loading what lies behind it."""

from collections.abc import Callable

from termgames.light import Any


def later(path: str) -> Callable[..., Any]:
    """Stand in for the function or class at "package.module:name"."""
    module, name = path.split(":")
    return lambda *arguments: getattr(__import__(module, fromlist=[name]), name)(*arguments)
