"""Standard input, output and error outside the full screen, and CSV for spreadsheets."""

import codecs
import io
import os
import sys
from collections.abc import Iterable, Mapping, Sequence

from termgames.session import Session
from termgames.text import printable, to_ascii


def prepare() -> None:
    """Make sure that no character, typed or printed, can raise."""
    codecs.register_error("fold", _fold)
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "fold"), (sys.stderr, "fold"):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


def use_ascii() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii", errors="fold")


def complain(message: str) -> None:
    try:
        print(f"termgames: {printable(message)}", file=sys.stderr, flush=True)
    except OSError:
        silence()


def tell(lines: Iterable[str]) -> None:
    """Print remarks beside a command's output."""
    for line in lines:
        print(printable(line), file=sys.stderr)


def print_exit_messages(session: Session) -> None:
    for complaint in session.complaints:
        complain(complaint)
    if fault := session.take_new_fault():
        complain(fault)
    try:
        for words in session.exit_messages.values():
            print("\n".join(map(printable, words.splitlines())))
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        if not session.exit_messages:
            raise
        silence()  # The terminal is gone.


def silence() -> None:
    """Stop Python from reporting, as it exits, that it cannot flush."""
    for descriptor in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def _fold(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return to_ascii(error.object[error.start : error.end]), error.end


def print_csv(fields: Sequence[str], rows: Iterable[Mapping[str, object]], for_excel: bool) -> None:
    """Print the rows. Excel splits UTF-16 at tabs, whatever the locale's list separator is."""
    import csv  # The first frame does not need it.

    if for_excel and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-16-le", newline="\r\n")
    print("\ufeff" if for_excel else "", end="")
    writer = csv.writer(sys.stdout, delimiter="\t" if for_excel else ",", lineterminator="\n")
    writer.writerow(map(as_text, fields))
    writer.writerows([as_text(row[field]) for field in fields] for row in rows)


def as_text(value: object) -> object:
    """Make a value safe for a spreadsheet, which would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    is_formula = value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return printable(f"'{value}" if is_formula else value)
