"""Which rounds compete with each other."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from termgames.engine.options import Options, Values
from termgames.engine.spec import GameSpec
from termgames.i18n import _, date

TABLE_ROWS = 10
_encode = json.JSONEncoder(sort_keys=True).encode


class TableKey(NamedTuple):
    """What names a score table."""

    game: str
    rules: int
    day: str | None
    settings: Values  # These are the options that differ from their original values.

    @classmethod
    def of(
        cls, spec: GameSpec, options: Options, day: str | None = None, rules: int = 0
    ) -> "TableKey":
        version = rules or spec.mode_of(options).rules_version
        return cls(spec.name, version, day, {} if day else spec.table_settings(options))

    @classmethod
    def from_text(cls, text: str) -> "TableKey":
        """Read a stored key. Raises ValueError if it has been damaged."""
        match json.loads(text):
            case [str(game), int(rules), str() | None as day, dict(settings)]:
                if day is None or day.count("-") == 2:
                    return cls(game, rules, day, settings)
        raise ValueError(text)

    @property
    def text(self) -> str:
        return _encode(self)

    def label(self, spec: GameSpec, printed: bool = False) -> str:
        """The table's name. The `printed` form stays as programs know it."""
        if self.day:
            return _("Daily {day}", day=self.day if printed else date(self.day))
        try:
            label = spec.describe(self.settings)
        except (TypeError, LookupError, AttributeError):  # The key was edited by hand.
            return json.dumps(self.settings)
        mode = spec.mode_of(self.settings)
        if printed:
            label = label or _("Standard")
        elif mode is spec.modes[0]:
            label = ", ".join(filter(None, (_(mode.label), label)))
        is_old = self.rules < mode.rules_version
        return _("{table} (old rules)", table=label) if is_old else label


def places(best_first: Sequence[object]) -> list[int]:
    """The place of each result. Equal results share one."""
    return [best_first.index(result) + 1 for result in best_first]
