"""Kinds of option. One declaration gives a flag, a row of the options screen and a check."""

from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from termgames.errors import BadInput
from termgames.files import Library
from termgames.i18n import N_, _
from termgames.text import fit

Values = Mapping[str, Any]

MAX_SIDE = 200  # No board has more cells across or down.


class Options(SimpleNamespace):
    """The values as attributes, which is how a game's own code gets them."""


class Option:
    """A choice is what the player picks; its value is what the rules get and a record keeps.

    The two differ only for levels, where a name is picked and the level itself is kept.

    `original` never changes: it is the value in records from before the option existed, and
    the one that a table's key leaves out. `default` is what new rounds get, and may change.
    """

    metavar = "N"

    def __init__(self, name: str, label: str, help: str, original: Any) -> None:
        self.name, self.label, self.help = name, label, help
        self.original = self.default = original
        self.flag = f"--{name}"
        self.scored = True
        self.offered = self.has_own_flag = True
        self.is_personal = False
        self.purpose = ""
        self._is_ignored: Callable[[Values], bool] = lambda options: False
        self._why_ignored = ""

    def cosmetic(self) -> "Option":
        """Declare that it changes nothing in the rules, so rounds share a score table."""
        self.scored = False
        return self

    def hidden(self) -> "Option":
        """Declare that it has no flag and no row: the program sets it."""
        self.offered = False
        return self

    def share_flag(self, other: "Option") -> None:
        """Declare that in its modes, another option's flag means this one."""
        self.flag, self.has_own_flag = other.flag, False

    def personal(self) -> "Option":
        """Declare that in an arcade's daily round, each visitor gets a number of their own."""
        self.is_personal = True
        return self

    def only_for(self, purpose: str) -> "Option":
        """Declare what to tell a player who sets it in a mode that does not use it."""
        self.purpose = purpose
        return self

    def unless(self, is_ignored: Callable[[Values], bool], why: str) -> "Option":
        """Declare when earlier options leave this one without effect."""
        self._is_ignored, self._why_ignored = is_ignored, why
        return self

    def why_ignored(self, options: Values) -> str:
        """Why earlier options leave it without effect; "" if they do not."""
        return self._why_ignored if self._is_ignored(options) else ""

    def is_choice(self, choice: Any) -> bool:
        raise NotImplementedError

    def expected(self) -> str:
        """What it allows, in words."""
        raise NotImplementedError

    def step(self, choice: Any, by: int) -> Any:
        """The choice after pressing left (-1) or right (1)."""
        return choice

    def convert(self, text: str) -> Any:
        return text.lower()

    def parse(self, text: str) -> Any:
        choice = self.convert(text.strip())
        if not self.is_choice(choice):
            message = _("{flag} must be {expected}, not '{text}'")
            raise BadInput(
                message.format(flag=self.flag, expected=self.expected(), text=fit(text, 24))
            )
        return choice

    def as_typed(self, choice: Any, library: Library) -> Any:
        """What a choice means when it comes from the command line."""
        return choice

    def load(self, choice: Any, library: Library) -> Any:
        return choice

    def is_value(self, value: Any) -> bool:
        """Whether a value from a stored record is valid."""
        return self.is_choice(value)

    def table_value(self, value: Any) -> Any:
        """The part of a value that goes into a score table's key."""
        return value

    def show(self, choice: Any) -> str:
        return str(choice)

    def describe(self, value: Any) -> str:
        """The value in a list of settings, where it has no label beside it."""
        return f"{_(self.label)} {self.show(value)}"


class Number(Option):
    def __init__(
        self, name: str, label: str, help: str, original: int | None, low: int, high: int
    ) -> None:
        super().__init__(name, label, help, original)
        self.low, self.high = low, high

    def convert(self, text: str) -> int | None:
        return int(text) if text.isdecimal() and len(text) < 20 else None

    def is_choice(self, choice: Any) -> bool:
        return type(choice) is int and self.low <= choice <= self.high

    def expected(self) -> str:
        return _("a whole number from {low} to {high}", low=self.low, high=self.high)

    def step(self, choice: int, by: int) -> int:
        return min(self.high, max(self.low, choice + by))


class Switch(Option):
    def __init__(self, name: str, label: str, help: str, original: bool = False) -> None:
        super().__init__(name, label, help, original)

    def is_choice(self, choice: Any) -> bool:
        return type(choice) is bool

    def step(self, choice: bool, by: int) -> bool:
        return not choice

    def show(self, choice: bool) -> str:
        return _("on") if choice else _("off")

    def describe(self, value: bool) -> str:
        return _(self.label)


class Choice(Option):
    def __init__(
        self, name: str, label: str, help: str, original: str, labels: Mapping[str, str]
    ) -> None:
        super().__init__(name, label, help, original)
        self.labels = labels
        self.spellings: Mapping[str, str] = {}  # A choice may also be typed as this.

    @property
    def typed(self) -> list[str]:
        return [self.spellings.get(choice, choice) for choice in self.labels]

    def convert(self, text: str) -> str:
        meant = (choice for choice, spelling in self.spellings.items() if spelling == text.lower())
        return next(meant, text.lower())

    def is_choice(self, choice: Any) -> bool:
        return type(choice) is str and choice in self.labels

    def expected(self) -> str:
        return _("one of {choices}", choices=", ".join(self.typed))

    def step(self, choice: str, by: int) -> str:
        choices = list(self.labels)
        return choices[(choices.index(choice) + by) % len(choices)]

    def show(self, choice: str) -> str:
        return _(self.labels.get(choice, choice))

    def describe(self, value: str) -> str:
        return self.show(value)


class FlagChoice(Choice):
    """A choice where each alternative to the default is a flag of its own."""

    def __init__(
        self, name: str, label: str, help: str, original: str, labels: Mapping[str, str],
        flags: Mapping[str, str],
    ) -> None:  # fmt: skip
        super().__init__(name, label, help, original, labels)
        self.flags = flags


class Size(Option):
    metavar = "WxH"
    PRESETS = ("14x10", "20x14", "28x18", "38x19", "76x19", "120x60")

    @staticmethod
    def sides(choice: str) -> tuple[int, int]:
        columns, _x, rows = choice.partition("x")
        return int(columns), int(rows)

    def convert(self, text: str) -> str | None:
        try:
            return "{}x{}".format(*self.sides(text.lower()))
        except ValueError:
            return None

    def is_choice(self, choice: Any) -> bool:
        if type(choice) is not str or self.convert(choice) != choice:
            return False
        return all(1 <= side <= MAX_SIDE for side in self.sides(choice))

    def expected(self) -> str:
        return _("like 28x18, and {side}x{side} at most", side=MAX_SIDE)

    def step(self, choice: str, by: int) -> str:
        sizes = sorted({choice, *self.PRESETS}, key=self.sides)
        return sizes[min(len(sizes) - 1, max(0, sizes.index(choice) + by))]

    def describe(self, value: str) -> str:
        return value


ROUNDS = Number("rounds", "", N_("how many rounds to play"), 1, 1, 10**6)
MAX_TURNS = Number("max-turns", "", N_("end a round after this many states"), None, 1, 10**9)
# The largest seed is the largest whole number that every JSON reader keeps exact.
SEED = Number("seed", N_("Seed"), N_("the same seed gives the same round"), None, 0, 2**53 - 1)
