"""The menu's entries, and what it shows beside the selected one."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import NamedTuple

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED, PRIZE
from termgames.engine.spec import GameSpec, Mode
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.play import progress
from termgames.session import Session
from termgames.store.rounds import TableKey
from termgames.text import fit, width, wrap


class Page(Enum):
    """The menu's entries that are not games."""

    REJOIN = N_("Rejoin")
    CONTINUE = N_("Continue")
    FRIENDS = N_("Friends")
    TOGETHER = N_("Play together")
    TODAY = N_("Today")
    MAKE = N_("Make")
    SCORES = N_("Scores")
    REPLAYS = N_("Replays")
    SETTINGS = N_("Settings")
    QUIT = N_("Quit")


class Preview(NamedTuple):
    text: str
    poster: Callable[[Canvas], None] | None = None
    facts: tuple[tuple[str, str], ...] = ()  # Facts are shown in place of a poster.
    settings: str = ""
    progress_text: str = ""


def game(spec: GameSpec, session: Session, mode: Mode | None = None) -> Preview:
    """The preview of a game in that mode, or else in the mode that the player left it in."""
    choices = {**progress.menu_choices(session, spec), **(spec.choice_of(mode) if mode else {})}
    try:
        options = spec.load(
            progress.with_next_level(session, spec, choices, in_any_mode=True), session.library
        )
    except BadInput:
        poster = partial(spec.modes[0].draw_poster, options=spec.load({}, session.library))
        return Preview(_(spec.mode_of(choices).note), poster, settings=_("Its options need a look"))
    mode = spec.mode_of(options)
    label = TableKey.of(spec, options).label(spec)
    poster = partial(mode.draw_poster, options=options)
    return Preview(_(mode.note), poster, (), label, progress.summary(session, spec, options))


def draw_preview(canvas: Canvas, title: str, preview: Preview) -> None:
    box = canvas.box(title, margin=1 + (canvas.width > 60))
    text_rows = len(wrap(preview.text, box.width))
    text_at = box.height - 1 - text_rows
    picture = box.region(0, int(box.height > 13), box.width, text_at - 1 - (box.height > 13))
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
