"""A score table for onlookers."""

from termgames import days
from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED, PRIZE
from termgames.i18n import _
from termgames.player.session import Session
from termgames.store.names import MAX_NAME
from termgames.text import fit


def draw_leaders(canvas: Canvas, session: Session, turn: int) -> None:
    """Draw a game's table: today's daily round if it has scores, or else its first.

    Each `turn` shows another game.
    """
    specs = list(session.games.values())
    spec = specs[turn % len(specs)]
    tables = session.tables(spec)
    table = max(tables, key=lambda each: each.day == days.today(), default=None)
    title = _(spec.title) + (f": {table.label(spec)}" if table else "")
    box = canvas.middle(60, 24).box(fit(title, 32))
    rows = session.scores.top_with_places(table)[: box.height] if table else []
    gap = int(box.height > 20)
    for y, (place, row) in enumerate(rows):
        name = f"{place:2} {fit(row.name, MAX_NAME)}"
        box.pair(gap + y * (1 + gap), name, row.score, PRIZE)
    if not rows:
        box.center(box.height // 2, _("No score yet"), MUTED)
