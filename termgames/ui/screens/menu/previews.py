"""What the menu shows beside the selected entry."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, MUTED, PLAIN, PRIZE
from termgames.engine.mode import Mode
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.player import daily, presence, progress
from termgames.player.daily_status import status
from termgames.player.session import Session
from termgames.store.listings import Listing
from termgames.store.settings import SETTINGS
from termgames.store.tables import TableKey
from termgames.text import fit, width, wrap

MAX_FACTS = 6
MODES_WIDTH = 16


class Preview(NamedTuple):
    text: str
    poster: Callable[[Canvas], None] | None = None
    facts: tuple[tuple[str, str], ...] = ()  # These are shown in place of a poster.
    settings: str = ""
    progress_text: str = ""
    # Each mode has its label, the player's progress, and whether it is chosen.
    modes: tuple[tuple[str, str, bool], ...] = ()


def game(spec: GameSpec, session: Session, mode: Mode | None = None) -> Preview:
    """The preview of a game in that mode, or else in the mode that the player left it in."""
    choices = {**session.choices(spec), **(spec.choice_of(mode) if mode else {})}
    mode = spec.mode_of(choices)
    listed = spec.modes if len(spec.modes) > 1 else ()
    modes = tuple((_(m.label), progress.short_summary(session, spec, m), m is mode) for m in listed)
    try:
        options = spec.load(progress.with_next_level(session, spec, choices), session.library)
    except BadInput:
        poster = partial(spec.modes[0].draw_poster, values=spec.load({}, session.library))
        return Preview(_(mode.note), poster, settings=_("Its options need a look"), modes=modes)
    poster, label = (
        partial(mode.draw_poster, values=options),
        TableKey.of(spec, options).label(spec),
    )
    return Preview(_(mode.note), poster, (), label, progress.summary(session, spec, options), modes)


def unfinished(session: Session) -> Preview:
    facts = _rounds(session, session.rounds.unfinished(MAX_FACTS))
    return Preview(_("Go back to a round that you left."), facts=facts)


def finished(session: Session) -> Preview:
    facts = _rounds(session, session.rounds.finished(MAX_FACTS))
    none_yet = tuple((_(spec.title), _("not played")) for spec in session.games.values())
    return Preview(_("Watch your finished rounds."), facts=facts or none_yet)


def dailies(session: Session) -> Preview:
    day = daily.today()
    facts = tuple(
        (f"{_(spec.title)}: {_(daily.twist(spec, day).text)}", status(session, spec, day))
        for spec in session.games.values()
    )
    streak = _("streak {days}", days=session.dailies.streak(None, day))
    return Preview(_("The same rounds for everyone today."), facts=facts, progress_text=streak)


def together(session: Session) -> Preview:
    found = presence.live_adverts(session)
    facts = tuple(
        (
            _(spec.title),
            presence.activity(advert for advert in found if advert.game == spec.name) or "-",
        )
        for spec in session.games.values()
    )
    return Preview(_("Play against people on other terminals, or watch them."), facts=facts)


def scores(session: Session) -> Preview:
    facts = tuple(
        (_(spec.title), progress.summary(session, spec, spec.load({}, session.library)))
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
    box = canvas.frame(title, margin=1 + (canvas.width > 60))
    text_rows = len(wrap(preview.text, box.width))
    text_at = box.height - 1 - text_rows
    picture = box.region(0, int(box.height > 13), box.width, text_at - 1 - (box.height > 13))
    if preview.modes and picture.width >= 2 * MODES_WIDTH:
        columns = max(MODES_WIDTH, picture.width // 5)
        _draw_modes(picture.region(picture.width - columns, 0, columns, picture.height), preview)
        picture = picture.region(0, 0, picture.width - columns - 2, picture.height)
    if preview.poster:
        preview.poster(picture)
    pitch = 1 + (2 * len(preview.facts) <= picture.height)
    rows = picture.middle(52, pitch * len(preview.facts) - pitch + 1)
    for y, (label, value) in zip(range(0, rows.height, pitch), preview.facts, strict=False):
        rows.pair(y, fit(label, rows.width - width(value) - 2), value)
    box.paragraph(text_at, preview.text, centered=True)
    progress_at = box.width - width(preview.progress_text)
    box.put(0, box.height - 1, fit(preview.settings, progress_at - 2), MUTED)
    box.put(progress_at, box.height - 1, preview.progress_text, PRIZE)


def _draw_modes(canvas: Canvas, preview: Preview) -> None:
    pitch = min(3, (canvas.height + 1) // len(preview.modes)) or 1
    canvas = canvas.middle(canvas.width, pitch * len(preview.modes) - (pitch > 2))
    for y, (label, reached, chosen) in zip(
        range(0, canvas.height, pitch), preview.modes, strict=False
    ):
        after = canvas.put(
            0,
            y,
            fit(f"{'•' if chosen else ' '} {label}", canvas.width),
            ACCENT if chosen else PLAIN,
        )
        if after + width(reached) < canvas.width:
            canvas.put(canvas.width - width(reached), y, reached, MUTED)
        elif y + 1 < canvas.height and pitch > 1:
            canvas.put(canvas.width - width(reached), y + 1, reached, MUTED)


def _rounds(session: Session, listings: list[Listing]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (f"{_(spec.title)}: {listing.table.label(spec)}", str(listing.score))
        for listing in listings
        if (spec := session.games.get(listing.game))
    )
