"""A player's totals in one game."""

from termgames import days
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, draw_lines, meter, note
from termgames.drawing.style import GOOD, MUTED, STRONG, Look
from termgames.engine.spec import GameSpec
from termgames.i18n import _
from termgames.player.session import Session

MAX_BARS, RECENT = 10, 10


def draw_statistics(box: Canvas, session: Session, spec: GameSpec) -> None:
    totals = session.statistics.totals(spec.name)
    lines = [Line(_("Rounds"), totals.rounds)]
    if spec.modes[0].winnable:
        lines += [
            Line(_("Wins"), totals.wins),
            Line(_("Wins in a row"), totals.streak),
            Line(_("Longest run"), totals.best_streak),
        ]
    lines.append(Line(_("Daily streak"), session.dailies.streak(spec.name, days.today())))
    if skills := session.statistics.skills(spec.name, 2 * RECENT):
        earlier, recent = skills[:-RECENT], skills[-RECENT:]
        lines.append(Line(_("Skill, last {count}", count=len(recent)), _average(recent), GOOD))
        if earlier:
            lines.append(Line(_("Skill before"), _average(earlier)))
        lines.append(note(_trend(skills[-box.width :], box.look), GOOD))
    top = int(box.height > (17 if skills else 14))
    draw_lines(box, [GAP, *lines] if top else lines)
    if histogram := session.statistics.histogram(spec.name):
        y = top + len(lines) + top
        box.put(0, y, _(spec.tally_label), STRONG)
        _draw_histogram(box.region(0, y + 1, box.width, MAX_BARS), histogram)


def _average(skills: list[int]) -> str:
    return f"{sum(skills) // len(skills)}%"


def _trend(skills: list[int], look: Look) -> str:
    """A bar for each round, from 60% to 100%."""
    bars = "▁▂▃▄▅▆▇█" if look.charset == "full" else "__..--^^"
    return "".join(bars[max(0, min(7, (skill - 61) // 5))] for skill in skills)


def _draw_histogram(canvas: Canvas, histogram: dict[int, int]) -> None:
    last = canvas.height
    bars = {str(tally): histogram.get(tally, 0) for tally in range(1, last)}
    bars[f"{last}+"] = sum(count for tally, count in histogram.items() if tally >= last)
    for y, (label, count) in enumerate(bars.items()):
        canvas.pair(y, f"{label:>3}", count, MUTED)
        meter(canvas.region(4, y, canvas.width - 11, 1), 0, count, max(bars.values()), GOOD)
