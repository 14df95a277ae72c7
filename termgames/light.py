"""Stand-ins for the little that the menu needs of `typing` and `contextlib`.

Importing and using the real ones would add a fifth to the start. Type checkers see the real ones.
"""

from operator import itemgetter

__all__ = ["TYPE_CHECKING", "Any", "NamedTuple", "suppress"]

TYPE_CHECKING = False

if TYPE_CHECKING:
    from contextlib import suppress
    from typing import Any, NamedTuple
else:
    Any = object

    class NamedTuple(tuple):
        """Quick to declare, as it compiles no code. It has no `_asdict` or `_make`."""

        def __init_subclass__(cls) -> None:
            cls._fields = cls.__match_args__ = tuple(cls.__annotations__)
            cls._defaults = {name: vars(cls)[name] for name in cls._fields if name in vars(cls)}
            for index, name in enumerate(cls._fields):
                setattr(cls, name, property(itemgetter(index)))

        def __new__(cls, *values: Any, **named: Any) -> "NamedTuple":
            rest = map((cls._defaults | named).__getitem__, cls._fields[len(values) :])
            return super().__new__(cls, (*values, *rest))

        def __getnewargs__(self) -> tuple[Any, ...]:
            return tuple(self)

        def _replace(self, **changes: Any) -> "NamedTuple":
            return type(self)(*map(changes.get, self._fields, self))

    class suppress:
        def __init__(self, *kinds: type[BaseException]) -> None:
            self._kinds = kinds

        def __enter__(self) -> None:
            pass

        def __exit__(self, kind: object, error: object, traceback: object) -> bool:
            return isinstance(error, self._kinds)
