"""What the menu shows beside the selected entry."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED, PRIZE
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.player.session import Session
from termgames.store.listings import Listing
from termgames.store.settings import SETTINGS
from termgames.store.tables import TableKey
from termgames.text import fit, width, wrap
from termgames.ui.screens.daily import standing

MAX_FACTS = 6


class Preview(NamedTuple):
    text: str
    poster: Callable[[Canvas], None] | None = None
    facts: tuple[tuple[str, str], ...] = ()  # in place of a poster
    settings: str = ""
    standing: str = ""


def game(spec: GameSpec, session: Session) -> Preview:
    try:
        options = spec.load(session.choices(spec), session.library)
    except BadInput:
        poster = partial(spec.kit().draw_poster, values=spec.load({}, session.library))
        return Preview(_(spec.tagline), poster, settings=_("Its options need a look"))
    table = TableKey.of(spec, options)
    poster = partial(spec.kit().draw_poster, values=options)
    return Preview(_(spec.tagline), poster, (), table.label(spec), _best(session, table))


def unfinished(session: Session) -> Preview:
    facts = _rounds(session, session.rounds.unfinished(MAX_FACTS))
    return Preview(_("Go back to a round that you left."), facts=facts)


def finished(session: Session) -> Preview:
    facts = _rounds(session, session.rounds.finished(MAX_FACTS))
    none_yet = tuple((_(spec.title), _("not played")) for spec in session.games.values())
    return Preview(_("Watch your finished rounds."), facts=facts or none_yet)


def daily(session: Session) -> Preview:
    facts = tuple((_(spec.title), standing(session, spec)) for spec in session.games.values())
    return Preview(_("One round of each game, the same for everyone today."), facts=facts)


def scores(session: Session) -> Preview:
    facts = tuple(
        (_(spec.title), _best(session, TableKey.of(spec, spec.load({}, session.library))))
        for spec in session.games.values()
    )
    return Preview(_("The best rounds, and your statistics."), facts=facts)


def settings(session: Session) -> Preview:
    facts = tuple((_(each.label), each.show(session.setting(each))) for each in SETTINGS)
    return Preview(_("Name, language, looks and keys."), facts=facts)


def farewell(session: Session) -> Preview:
    facts = tuple(
        (_(spec.title), _("Rounds: {count}", count=session.statistics.totals(spec.name).rounds))
        for spec in session.games.values()
    )
    return Preview(_("Thanks for playing!"), facts=facts)


def draw_preview(canvas: Canvas, title: str, preview: Preview) -> None:
    box = canvas.frame(title, margin=2)
    text_rows = len(wrap(preview.text, box.width))
    text_at = box.height - 1 - text_rows
    picture = box.region(0, int(box.height > 13), box.width, text_at - 1 - (box.height > 13))
    if preview.poster:
        preview.poster(picture)
    pitch = 1 + (2 * len(preview.facts) <= picture.height)
    rows = picture.middle(46, pitch * len(preview.facts) - pitch + 1)
    for y, (label, value) in zip(range(0, rows.height, pitch), preview.facts, strict=False):
        rows.pair(y, fit(label, rows.width - width(value) - 2), value)
    box.paragraph(text_at, preview.text, centered=True)
    standing_at = box.width - width(preview.standing)
    box.put(0, box.height - 1, fit(preview.settings, standing_at - 2), MUTED)
    box.put(standing_at, box.height - 1, preview.standing, PRIZE)


def _best(session: Session, table: TableKey) -> str:
    best = session.scores.best(table)
    return _("No score yet") if best is None else _("Best {score}", score=best)


def _rounds(session: Session, listings: list[Listing]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (f"{_(spec.title)}: {listing.table.label(spec)}", str(listing.score))
        for listing in listings
        if (spec := session.games.get(listing.game))
    )
