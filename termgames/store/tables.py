"""Which rounds compete with each other."""

from __future__ import annotations

from termgames.i18n import _
from termgames.light import TYPE_CHECKING, NamedTuple
from termgames.store import light_json

if TYPE_CHECKING:
    from termgames.rules import Options
    from termgames.spec import GameSpec

TABLE_ROWS = 10


class Table(NamedTuple):
    game: str
    rules: int
    day: str | None
    settings: Options  # those that differ from the defaults

    @classmethod
    def of(cls, spec: GameSpec, options: Options, day: str | None = None) -> Table:
        return cls(spec.name, spec.rules_version, day, {} if day else spec.brief(options))

    @classmethod
    def from_key(cls, key: str) -> Table:
        return cls(*light_json.loads(key))

    @property
    def key(self) -> str:
        return light_json.dumps(self)

    def label(self, spec: GameSpec) -> str:
        return _("Daily {day}", day=self.day) if self.day else spec.describe(self.settings)
