"""Printing CSV that a spreadsheet opens safely."""

import csv
import io
import sys
from collections.abc import Iterable, Mapping, Sequence

from termgames.text import printable


def print_csv(fields: Sequence[str], rows: Iterable[Mapping[str, object]], for_excel: bool) -> None:
    """Print the rows. Excel splits UTF-16 at tabs, whatever the locale's list separator is."""
    if for_excel and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-16-le", newline="\r\n")
    print("\ufeff" if for_excel else "", end="")
    writer = csv.writer(sys.stdout, delimiter="\t" if for_excel else ",", lineterminator="\n")
    writer.writerows([fields, *([_as_text(row[field]) for field in fields] for row in rows)])


def _as_text(value: object) -> object:
    """Make a value safe for a spreadsheet, which would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    is_formula = value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return printable(f"'{value}" if is_formula else value)
