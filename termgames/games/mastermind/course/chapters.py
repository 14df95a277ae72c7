"""The chapters of the course. Each has six puzzles, which are known by their numbers."""

from termgames.engine.course import Chapter
from termgames.i18n import N_

_IDEAS = (
    (N_("First deductions"), N_("No black peg means that every peg is in a wrong hole.")),
    (N_("Crossing out"), N_("Take one row at a time, and mark what it rules out with M.")),
    (N_("Two rows together"), N_("Compare two rows: what changed, and what did the answer do?")),
    (N_("Repeats"), N_("A colour may come twice, and each peg earns one key peg at most.")),
    (N_("Suppose"), N_("Suppose that a peg is right, and follow it through three rows.")),
)
CHAPTERS = tuple(
    Chapter(title, idea, [str(6 * row + column + 1) for column in range(6)])
    for row, (title, idea) in enumerate(_IDEAS)
)
TITLES = {number: chapter.title for chapter in CHAPTERS for number in chapter.levels}
