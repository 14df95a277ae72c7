"""What a player has chosen, remembered between runs."""

import json
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple, cast

from termgames.drawing.style import MAX_SCALE
from termgames.engine.options import AnyOption, C, Choice, Number, Option, Switch
from termgames.i18n import N_, _, languages, own_name
from termgames.store.database import Database


class _Language(Choice):
    def show(self, choice: str) -> str:
        return _("Automatic") if choice == "auto" else own_name(choice)


class _Scale(Number):
    STEPS = 2, 3, 4, 5, 6, 8, MAX_SCALE

    def step(self, choice: int, by: int) -> int:
        at = sum(scale < choice for scale in self.STEPS)
        return self.STEPS[(at + by) % len(self.STEPS)]

    def show(self, choice: int) -> str:
        return _("no limit") if choice == MAX_SCALE else str(choice)


LANGUAGE = _Language(
    "lang",
    N_("Language"),
    N_("the language of every screen"),
    "auto",
    dict.fromkeys(["auto", *languages()], ""),
)
ASCII = Switch("ascii", N_("ASCII only"), N_("draw with plain ASCII characters"))
COLOR = Switch("color", N_("Colour"), N_("use colour, where the terminal has it"), original=True)
PALETTE = Choice(
    "palette",
    N_("Colours"),
    N_("try 8 if the colours look wrong, or 256 if they look poor; it may take a new start"),
    "auto",
    {"auto": N_("Automatic"), "256": "256", "8": "8"},
)
THEME = Choice(
    "theme",
    N_("Theme"),
    N_("the colour-blind theme never sets red against green"),
    "standard",
    {"standard": N_("Standard"), "colorblind": N_("Colour-blind")},
)
LABELS = Switch("labels", N_("Peg labels"), N_("show a digit on each coloured peg"), original=True)
SCALE = _Scale(
    "scale",
    N_("Largest scale"),
    N_("how far boards grow; at 2, a cell is two characters"),
    MAX_SCALE,
    2,
    MAX_SCALE,
)
MOTION = Choice(
    "motion",
    N_("Motion"),
    N_("automatic glides unless the link is slow or SSH; reduced has no effects either"),
    "auto",
    {
        "auto": N_("Automatic"),
        "smooth": N_("Smooth"),
        "steps": N_("Cell by cell"),
        "reduced": N_("Reduced"),
    },
)
WATCHABLE = Switch(
    "watchable", N_("Spectators"), N_("let others watch your rounds as you play"), original=True
)
CHALLENGES = Switch(
    "challenges",
    N_("Challenges"),
    N_("let other players leave challenges in your menu"),
    original=True,
)
SETTINGS: tuple[AnyOption, ...] = (
    LANGUAGE,
    ASCII,
    COLOR,
    PALETTE,
    THEME,
    MOTION,
    LABELS,
    SCALE,
    WATCHABLE,
)
LAST_GAME = "game"  # The menu starts on the game that was last played from it.
# The league's week that starts on this Monday has yet to be announced as over.
OPEN_WEEK = "open week"


class SettingChange(NamedTuple):
    player: int
    name: str
    value: str  # Each value is stored as JSON.

    def __call__(self, sql: Connection) -> None:
        sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?, ?)", self)


class Settings:
    def __init__(self, database: Database, player: int | None) -> None:
        self._database = database
        self._player = player
        self._values: dict[str, object] = {}
        query = "SELECT name, value FROM settings WHERE player = ?"
        waiting = (job for job in database.waiting.values() if isinstance(job, SettingChange))
        unwritten = [(each.name, each.value) for each in waiting if each.player == player]
        for name, value in *database.read(query, (player,)), *unwritten:
            with suppress(TypeError, ValueError, RecursionError):
                self._values[name] = json.loads(value)

    def get(self, name: str) -> object:
        return self._values.get(name)

    def choice(self, option: Option[C], game: str = "") -> C:
        """The remembered choice, or else the default."""
        value = self.get(_name(option, game))
        return cast(C, value) if option.is_choice(value) else option.default

    def choose(self, option: Option[C], choice: C, game: str = "") -> None:
        self.set(_name(option, game), choice)

    def set(self, name: str, value: object) -> None:
        if name in self._values and self._values[name] == value:
            return
        self._values[name] = value
        if self._player is not None:
            change = SettingChange(self._player, name, json.dumps(value))
            self._database.write(("setting", name), change)


def _name(option: Option[C], game: str) -> str:
    return f"{game}.{option.name}" if game else option.name
