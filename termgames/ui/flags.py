"""A command and its flags, declared as a class so that the type checker knows each one."""

from __future__ import annotations

import argparse
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar, cast

from termgames.engine.options import AnyOption, C, Option, Values
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.session import Session
from termgames.session.venue import Admit
from termgames.ui.parser import Parser

T = TypeVar("T")
Arguments = argparse._ActionsContainer  # A parser, or a group of its arguments.


class Offer(NamedTuple):
    """What a command line may name."""

    games: Mapping[str, GameSpec]
    for_visitor: bool


class Flag(Generic[T]):
    """A flag or an operand. As an attribute of a command, it gives its value from the command line.

    The attribute `print_shell` is the flag `--print-shell`.
    """

    def __init__(self, add: Callable[[Arguments, str, Offer], object], default: T) -> None:
        self._add = add
        self._default = default
        self._is_for_visitors = True
        self.group = ""

    def __set_name__(self, owner: type[Command], name: str) -> None:
        self._name = name

    def __get__(self, command: Command, owner: object) -> T:
        return cast(T, command.given.get(self._name, self._default))

    def not_for_visitors(self) -> Flag[T]:
        self._is_for_visitors = False
        return self

    def one_of(self, group: str) -> Flag[T]:
        """Declare that it cannot be given with another flag of that group."""
        self.group = group
        return self

    def add_to(self, arguments: Arguments, offer: Offer) -> None:
        if self._is_for_visitors or not offer.for_visitor:
            self._add(arguments, self._name, offer)


class Command(ABC):
    """One command, with what the command line has given it."""

    def __init__(self, given: Values, admit: Admit) -> None:
        self.given = given  # All that argparse has read. A flag that was not given is missing.
        self.admit = admit

    @classmethod
    def define(cls, parser: Parser, offer: Offer) -> None:
        """Add the flags to the command's parser: the class's own, and then those it inherits."""
        groups: dict[str, Arguments] = {"": parser}
        for owner in cls.__mro__:
            for flag in vars(owner).values():
                if isinstance(flag, Flag):
                    if flag.group not in groups:
                        groups[flag.group] = parser.add_mutually_exclusive_group()
                    flag.add_to(groups[flag.group], offer)

    @abstractmethod
    def run(self, session: Session) -> int:
        """Do what was asked, and return the exit status."""

    def choice(self, option: Option[C]) -> C | None:
        """What was given for an option, if anything."""
        return cast(C | None, self.given.get(option.name))

    def value(self, option: Option[C]) -> C:
        """What was given for an option, or else its default."""
        return cast(C, self.given.get(option.name, option.default))

    def choices(self, options: Iterable[AnyOption]) -> Values:
        """What was given for those options."""
        return {each.name: self.given[each.name] for each in options if each.name in self.given}

    def refuse(self, options: Iterable[AnyOption], reason: str) -> None:
        """Raise BadInput if any of those options was given."""
        for option in options:
            if option.name in self.given:
                raise BadInput(_("{flag} has no effect: {reason}", flag=option.flag, reason=reason))


def switch(help: str) -> Flag[bool]:
    def add(arguments: Arguments, name: str, offer: Offer) -> None:
        arguments.add_argument(_spelt(name), action="store_true", help=_(help))

    return Flag(add, default=False)


def text(metavar: str, help: str) -> Flag[str | None]:
    def add(arguments: Arguments, name: str, offer: Offer) -> None:
        arguments.add_argument(_spelt(name), metavar=_(metavar), help=_(help))

    return Flag(add, None)


def switch_or_text(metavar: str, help: str) -> Flag[bool | str]:
    """A flag whose value may be left out. It is then True."""

    def add(arguments: Arguments, name: str, offer: Offer) -> None:
        flag = _spelt(name)
        arguments.add_argument(flag, nargs="?", const=True, metavar=_(metavar), help=_(help))

    return Flag[bool | str](add, default=False)


def two_texts(first: str, second: str, help: str) -> Flag[list[str]]:
    def add(arguments: Arguments, name: str, offer: Offer) -> None:
        arguments.add_argument(_spelt(name), nargs=2, metavar=(_(first), _(second)), help=_(help))

    return Flag(add, [])


def operand(metavar: str, help: str) -> Flag[str]:
    def add(arguments: Arguments, name: str, offer: Offer) -> None:
        arguments.add_argument(name, metavar=_(metavar), help=_(help))

    return Flag(add, "")


def optional_operand(metavar: str, help: str, visitors_metavar: str = "") -> Flag[str | None]:
    def add(arguments: Arguments, name: str, offer: Offer) -> None:
        shown = visitors_metavar if offer.for_visitor and visitors_metavar else metavar
        arguments.add_argument(name, nargs="?", default=None, metavar=_(shown), help=_(help))

    return Flag(add, None)


def operands(metavar: str, help: str, visitors_metavar: str = "") -> Flag[list[str]]:
    def add(arguments: Arguments, name: str, offer: Offer) -> None:
        shown = visitors_metavar if offer.for_visitor and visitors_metavar else metavar
        arguments.add_argument(name, nargs="+", metavar=_(shown), help=_(help))

    return Flag(add, [])


def game_with(is_offered: Callable[[GameSpec], object]) -> Flag[str]:
    """An operand that names one of the games that have something, such as a course."""

    def add(arguments: Arguments, name: str, offer: Offer) -> None:
        names = [spec.name for spec in offer.games.values() if is_offered(spec)]
        arguments.add_argument(name, choices=names, help=_("which game"))

    return Flag(add, "")


def optional_game(help: str) -> Flag[str | None]:
    def add(arguments: Arguments, name: str, offer: Offer) -> None:
        arguments.add_argument(name, nargs="?", default=None, choices=offer.games, help=_(help))

    return Flag(add, None)


def added_by_define(default: T) -> Flag[T]:
    """A value whose arguments depend on the games, so that the command's `define` adds them."""
    return Flag(lambda arguments, name, offer: None, default)


def round_source(help: str) -> Flag[str | None]:
    return optional_operand(N_("ID|FILE"), help, visitors_metavar=N_("ID"))


def _spelt(name: str) -> str:
    return "--" + name.replace("_", "-")


PLAIN_HELP = N_("play line by line, without the full screen")


class TableCommand(Command):
    """A command that prints a table."""

    json = switch(N_("as JSON")).one_of("formats")
    csv = switch(N_("as CSV, for a spreadsheet")).one_of("formats")
    excel = switch(N_("with --csv, in the form that Excel opens"))

    def check_format(self) -> None:
        if self.excel and not self.csv:
            raise BadInput(_("--excel goes with --csv"))
