"""argparse, as every command here needs it: translated, and raising its errors."""

from __future__ import annotations

import argparse
import gettext
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from termgames.engine.options import AnyOption, Choice, FlagChoice, Switch
from termgames.errors import BadInput
from termgames.i18n import DOMAIN, FOLDER, N_, _, languages
from termgames.store.settings import ASCII, COLOR, LANGUAGE

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

# Players meet these words of argparse's own, so the catalogues translate them.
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


@contextmanager
def translated(language: str) -> Iterator[None]:
    """Have argparse find its words in our catalogue. It asks gettext, which reads LANGUAGE."""
    gettext.bindtextdomain(gettext.textdomain(DOMAIN), FOLDER)
    before = os.environ.get("LANGUAGE")
    os.environ["LANGUAGE"] = language
    try:
        yield
    finally:
        del os.environ["LANGUAGE"]
        os.environ.update({} if before is None else {"LANGUAGE": before})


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
        help = _("glide from cell to cell (default: unless the link is slow or SSH)")
        self.add_argument("--smooth", action=argparse.BooleanOptionalAction, help=help)
        self.add_argument(LANGUAGE.flag, choices=languages(), help=_(LANGUAGE.help))

    def print_help(self, file: SupportsWrite[str] | None = None) -> None:
        self.formatter_class = argparse.HelpFormatter
        super().print_help(file)

    def _print_message(self, message: str, file: SupportsWrite[str] | None = None) -> None:
        print(message, end="", file=file)  # argparse would hide a failure to write.

    def error(self, message: str) -> NoReturn:
        raise BadInput(message)

    def add_options(self, options: Iterable[AnyOption]) -> None:
        for option in options:
            if not (option.offered and option.has_own_flag):
                continue
            if isinstance(option, FlagChoice):
                self._add_flag_choice(option)
            elif isinstance(option, Switch):
                help = _(option.help)
                self.add_argument(option.flag, dest=option.name, action="store_true", help=help)
            else:
                self._add_valued(option)

    def _add_flag_choice(self, option: FlagChoice) -> None:
        group = self.add_mutually_exclusive_group()
        group.add_argument(
            "--mode",
            dest=option.name,
            type=option.parse,
            choices=_Shown(option.typed),
            help=_(option.help),
        )
        for choice, help in option.flags.items():
            words = dict.fromkeys([option.spellings.get(choice, choice), choice])
            flags = [f"--{word}" for word in words]
            group.add_argument(
                *flags, dest=option.name, action="store_const", const=choice, help=_(help)
            )

    def _add_valued(self, option: AnyOption) -> None:
        choices = None
        default = option.default
        if isinstance(option, Choice):
            choices = _Shown(option.typed)
            default = option.spellings.get(default, default)
        help = _(option.help)
        if default:
            help += _(" (default: {value})", value=default)
        self.add_argument(
            option.flag,
            dest=option.name,
            type=option.parse,
            choices=choices,
            metavar=None if choices else _(option.metavar),
            help=help,
        )
