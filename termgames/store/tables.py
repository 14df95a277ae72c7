"""Which rounds compete with each other."""

import json
from typing import NamedTuple

from termgames.engine.options import Values
from termgames.engine.spec import GameSpec
from termgames.i18n import _, date

TABLE_ROWS = 10


class TableKey(NamedTuple):
    game: str
    rules: int
    day: str | None
    settings: Values  # those that differ from their original values

    @classmethod
    def of(
        cls, spec: GameSpec, options: Values, day: str | None = None, rules: int = 0
    ) -> "TableKey":
        version = rules or spec.rules_version(options)
        return cls(spec.name, version, day, {} if day else spec.brief(options))

    @classmethod
    def from_text(cls, text: str) -> "TableKey":
        """Raises ValueError if it has been damaged."""
        match json.loads(text):
            case [str(game), int(rules), str() | None as day, dict(settings)]:
                if day is None or day.count("-") == 2:
                    return cls(game, rules, day, settings)
        raise ValueError(text)

    @property
    def text(self) -> str:
        return json.dumps(self, sort_keys=True)

    def label(self, spec: GameSpec, printed: bool = False) -> str:
        """What is `printed` stays as programs know it."""
        if self.day:
            return _("Daily {day}", day=self.day if printed else date(self.day))
        try:
            label = spec.describe(self.settings)
        except (TypeError, LookupError, AttributeError):  # edited by hand
            return json.dumps(self.settings)
        options = {each.name: each.original for each in spec.options} | dict(self.settings)
        mode = None if printed else spec.mode_of(options)
        label = label or (_(mode.label) if mode else _("Standard"))
        is_old = self.rules < spec.rules_version(options)
        return _("{table} (old rules)", table=label) if is_old else label
