"""argparse, as every command here needs it: translated, and raising its errors."""

import argparse
from collections.abc import Iterable
from functools import partial
from typing import Any, NoReturn

from termgames.engine.options import Choice, FlagChoice, Option, Switch
from termgames.errors import BadInput
from termgames.i18n import N_, _, languages
from termgames.store.settings import ASCII, COLOR, LANGUAGE

# argparse looks its own words up by this name; these are the ones that our players meet.
vars(argparse)["_"] = _
ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
    N_("one of the arguments %s is required"),
    N_("ignored explicit argument %r"),
)


class _Shown(list[str]):
    """The choices for the help. The option checks a value itself, and knows other spellings."""

    def __contains__(self, value: object) -> bool:
        return True


class Parser(argparse.ArgumentParser):
    """A parser whose flags work before or after a subcommand, as one not given sets nothing."""

    colored = True

    def __init__(self, **settings: Any) -> None:
        # argparse would load shutil, and with it three compressors, to ask for the width.
        formatter = partial(argparse.HelpFormatter, width=500)  # `print_help` sets the real one.
        super().__init__(
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
            formatter_class=formatter,
            **settings,
        )
        self.color = Parser.colored  # Python colours its help from 3.14 on.
        for option in ASCII, COLOR:
            self.add_argument(
                option.flag, action=argparse.BooleanOptionalAction, help=_(option.help)
            )
        self.add_argument(LANGUAGE.flag, choices=languages(), help=_(LANGUAGE.help))

    def print_help(self, file: Any = None) -> None:
        self.formatter_class = argparse.HelpFormatter
        super().print_help(file)

    def _print_message(self, message: str, file: Any = None) -> None:
        print(message, end="", file=file)  # argparse would hide a failure to write.

    def error(self, message: str) -> NoReturn:
        raise BadInput(message)

    def add_options(self, options: Iterable[Option]) -> None:
        for option in (each for each in options if each.offered and each.has_own_flag):
            if isinstance(option, FlagChoice):
                group = self.add_mutually_exclusive_group()
                for choice, help in option.flags.items():
                    words = dict.fromkeys([option.spellings.get(choice, choice), choice])
                    group.add_argument(
                        *(f"--{word}" for word in words),
                        dest=option.name, action="store_const", const=choice, help=_(help),
                    )  # fmt: skip
            elif isinstance(option, Switch):
                self.add_argument(
                    option.flag, dest=option.name, action="store_true", help=_(option.help)
                )
            else:
                choices, value = None, option.default
                if isinstance(option, Choice):
                    choices, value = _Shown(option.typed), option.spellings.get(value, value)
                default = _(" (default: {value})", value=value) if value else ""
                self.add_argument(
                    option.flag, dest=option.name, type=option.parse, choices=choices,
                    metavar=None if choices else _(option.metavar), help=_(option.help) + default,
                )  # fmt: skip
