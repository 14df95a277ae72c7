"""Options. One declaration gives a flag, a row of the options screen, a check and a typed value."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, NoReturn, TypeVar

from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.files import Library
from termgames.i18n import N_, _
from termgames.text import fit

C = TypeVar("C")
OptionsT = TypeVar("OptionsT", bound="Options")
Self = TypeVar("Self", bound="AnyOption")
Values = Mapping[str, object]  # Choices and values are kept by the names of their options.
MAX_SIDE = 200  # No board has more cells across or down.


def require_known(names: Iterable[str], known: Container[str]) -> None:
    """Raise LookupError for a name that no option has. That is a slip in the code."""
    for name in names:
        if name not in known:
            raise LookupError(f"there is no option called {name!r} here")


class Options(Mapping[str, object]):
    """The values of one mode's options, which never change.

    A subclass lists the options as attributes, such as `speed = SPEED`. An instance then has each
    value under that attribute, with its type. As a mapping it is what a record stores.
    """

    declared: ClassVar[dict[str, AnyOption]] = {}

    def __init_subclass__(cls) -> None:
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Option)}
        inherited = (base.declared for base in cls.__bases__ if issubclass(base, Options))
        cls.declared = {name: each for some in (*inherited, own) for name, each in some.items()}

    def __init__(self, values: Values, mode: Values | None = None) -> None:
        """Take those of the values that are declared. `mode` is the choice that names the mode."""
        own = {each.name: values.get(each.name, each.original) for each in self.declared.values()}
        vars(self).update({name: own[each.name] for name, each in self.declared.items()})
        vars(self)["_stored"] = {**(mode or {}), **own}
        self._stored: dict[str, object]

    def but(self: OptionsT, changes: Values) -> OptionsT:
        """The same options, with some values changed."""
        require_known(changes, self)
        return type(self)({**self, **changes}, self)

    def __getitem__(self, name: str) -> object:
        return self._stored[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)

    def __repr__(self) -> str:
        return repr(self._stored)

    if not TYPE_CHECKING:  # A type checker would take this to allow any attribute.

        def __setattr__(self, name: str, value: object) -> NoReturn:
            raise AttributeError(name)


class Option(Generic[C]):
    """A choice is what the player picks; its value is what the rules get and a record keeps.

    The two differ only for levels, where a name is picked and the level itself is kept.
    `original` never changes: it is the value in records from before the option existed, and
    the one that a table's key leaves out. `default` is what new rounds get, and may change.
    """

    metavar = "N"

    def __init__(self, name: str, label: str, help: str, original: C) -> None:
        self.name = name
        self.label = label
        self.help = help
        self.original = self.default = original
        self.flag = f"--{name}"
        self.scored = True
        self.offered = True
        self.has_own_flag = True
        self.is_personal = False
        self.purpose = ""
        self._is_ignored: Callable[[Values], bool] = lambda options: False
        self._why_ignored = ""

    def cosmetic(self: Self) -> Self:
        """Declare that it changes nothing in the rules, so rounds share a score table."""
        self.scored = False
        return self

    def hidden(self: Self) -> Self:
        """Declare that it has no flag and no row: the program sets it."""
        self.offered = False
        return self

    def personal(self: Self) -> Self:
        """Declare that in an arcade's daily round, each visitor gets a number of their own."""
        self.is_personal = True
        return self

    def only_for(self: Self, purpose: str) -> Self:
        """Declare what to tell a player who sets it in a mode that does not use it."""
        self.purpose = purpose
        return self

    def unless(self: Self, is_ignored: Callable[[Values], bool], why: str) -> Self:
        """Declare when earlier options leave this one without effect."""
        self._is_ignored = is_ignored
        self._why_ignored = why
        return self

    def why_ignored(self, options: Values) -> str:
        """Why earlier options leave it without effect; "" if they do not."""
        return self._why_ignored if self._is_ignored(options) else ""

    def is_choice(self, choice: object) -> bool:
        raise NotImplementedError

    def expected(self) -> str:
        """What it allows, in words."""
        raise NotImplementedError

    def step(self, choice: C, by: int) -> C:
        """The choice after pressing left (-1) or right (1)."""
        return choice

    def convert(self, text: str) -> C | None:
        raise NotImplementedError

    def parse(self, text: str) -> C:
        choice = self.convert(text.strip())
        if choice is None or not self.is_choice(choice):
            message = _("{flag} must be {expected}, not '{text}'")
            raise BadInput(
                message.format(flag=self.flag, expected=self.expected(), text=fit(text, 24))
            )
        return choice

    def as_typed(self, choice: C, library: Library) -> C:
        """What a choice means when it comes from the command line."""
        return choice

    def preparing(self, choice: C) -> Work[object]:
        """Do the long work, if there is any, that `load` would otherwise do."""
        yield from ()
        return None

    def load(self, choice: C, library: Library) -> object:
        return choice

    def is_value(self, value: object) -> bool:
        """Whether a value from a stored record is valid."""
        return self.is_choice(value)

    def table_value(self, value: object) -> object:
        """The part of a value that goes into a score table's key."""
        return value

    def show(self, choice: C) -> str:
        return str(choice)

    def describe(self, value: C) -> str:
        """The value in a list of settings, where it has no label beside it."""
        return f"{_(self.label)} {self.show(value)}"


AnyOption = Option[Any]
MAX_DIGITS = 19  # No option's number is longer, and `int` is slow on a huge one.


class PlainOption(Option[C]):
    """An option whose value is its choice."""

    if TYPE_CHECKING:  # Only a type checker needs to know what `Options` gives for this option.

        def __get__(self, options: object, owner: object) -> C: ...


class Number(PlainOption[int]):
    def __init__(
        self, name: str, label: str, help: str, original: int, low: int, high: int
    ) -> None:
        super().__init__(name, label, help, original)
        self.low = low
        self.high = high

    def convert(self, text: str) -> int | None:
        return int(text) if text.isdecimal() and len(text) <= MAX_DIGITS else None

    def is_choice(self, choice: object) -> bool:
        return type(choice) is int and self.low <= choice <= self.high

    def expected(self) -> str:
        return _("a whole number from {low} to {high}", low=self.low, high=self.high)

    def step(self, choice: int, by: int) -> int:
        return min(self.high, max(self.low, choice + by))


class Switch(PlainOption[bool]):
    def __init__(self, name: str, label: str, help: str, original: bool = False) -> None:
        super().__init__(name, label, help, original)

    def is_choice(self, choice: object) -> bool:
        return type(choice) is bool

    def step(self, choice: bool, by: int) -> bool:
        return not choice

    def show(self, choice: bool) -> str:
        return _("on") if choice else _("off")

    def describe(self, value: bool) -> str:
        return _(self.label)


class Choice(PlainOption[str]):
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

    def is_choice(self, choice: object) -> bool:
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
        self,
        name: str,
        label: str,
        help: str,
        original: str,
        labels: Mapping[str, str],
        flags: Mapping[str, str],
    ) -> None:
        super().__init__(name, label, help, original, labels)
        self.flags = flags


class Size(PlainOption[str]):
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

    def is_choice(self, choice: object) -> bool:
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
MAX_TURNS = Number("max-turns", "", N_("end a round after this many states"), 0, 1, 10**9)
# The largest seed is the largest whole number that every JSON reader keeps exact.
SEED = Number("seed", N_("Seed"), N_("the same seed gives the same round"), 0, 0, 2**53 - 1)


MOST_SEATS = 4
MAX_SEAT_NAME = 64
SKILLS = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}


class Names(PlainOption[list[str]]):
    """The name of each seat in a match across terminals. A computer's is empty."""

    def is_choice(self, choice: object) -> bool:
        if type(choice) is not list or len(choice) > MOST_SEATS:
            return False
        return all(type(name) is str and len(name) <= MAX_SEAT_NAME for name in choice)


PLAYERS = Number("players", N_("Players"), N_("people on this keyboard, in a match"), 1, 1, 2)
RIVALS = Number("rivals", N_("Rivals"), N_("computer rivals, in a match"), 1, 0, MOST_SEATS - 1)
SKILL = Choice("skill", N_("Rivals' skill"), N_("how well the computer plays"), "normal", SKILLS)
HEATS = Number("heats", N_("Heats to win"), N_("how many heats win a match"), 3, 1, 5)
NAMES = Names("names", "", "", []).cosmetic().hidden()


class SeatOptions(Options):
    """The options that every match has."""

    players = PLAYERS
    rivals = RIVALS
    skill = SKILL
    heats = HEATS
    names = NAMES


SEAT_OPTIONS = [each.only_for(N_("it is for a match")) for each in SeatOptions.declared.values()]


class Seats(NamedTuple):
    """Who can play a mode that is a match."""

    most: int = MOST_SEATS
    share_keyboard: bool = True  # If not, the players must not see each other's boards.

    def check(self, options: SeatOptions) -> None:
        if options.players > 1 and not self.share_keyboard:
            raise BadInput(_("two cannot play this match on one keyboard: use termgames match"))
        if not 2 <= options.players + options.rivals <= self.most:
            raise BadInput(_("a match needs 2 to {most} players and rivals in all", most=self.most))
