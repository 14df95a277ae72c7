"""What the menu shows beside the selected entry."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import NamedTuple

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, MUTED, PLAIN, PRIZE
from termgames.engine.mode import Mode
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.player import progress
from termgames.player.session import Session
from termgames.store.tables import TableKey
from termgames.text import fit, width, wrap

MODES_WIDTH = 18


class Page(Enum):
    """The menu's entries that are not games."""

    REJOIN = N_("Rejoin")
    CONTINUE = N_("Continue")
    CHALLENGES = N_("Challenges")
    TOGETHER = N_("Play together")
    DAILY = N_("Daily round")
    MAKE = N_("Make")
    SCORES = N_("Scores")
    REPLAYS = N_("Replays")
    SETTINGS = N_("Settings")
    QUIT = N_("Quit")


class Preview(NamedTuple):
    text: str
    poster: Callable[[Canvas], None] | None = None
    facts: tuple[tuple[str, str], ...] = ()  # These are shown in place of a poster.
    settings: str = ""
    progress_text: str = ""
    # Each mode has its label, the player's progress, and whether it is chosen.
    modes: tuple[tuple[str, str, bool], ...] = ()


def name_in_menu(mode: Mode) -> str:
    return _("Course") if mode.course else _(mode.label)


def first_list(spec: GameSpec) -> dict[str, Mode]:
    """The modes that the menu shows first, by name. The course stands for all of its modes."""
    listed: dict[str, Mode] = {}
    for mode in spec.modes:
        if not mode.is_extra:
            listed.setdefault(name_in_menu(mode), mode)
    return listed


def game(spec: GameSpec, session: Session, mode: Mode | None = None) -> Preview:
    """The preview of a game in that mode, or else in the mode that the player left it in."""
    choices = {**session.choices(spec), **(spec.choice_of(mode) if mode else {})}
    mode = spec.mode_of(choices)
    listed = {**first_list(spec), name_in_menu(mode): mode} if len(spec.modes) > 1 else {}
    modes = tuple(
        (name, progress.short_summary(session, spec, m), m is mode) for name, m in listed.items()
    )
    try:
        options = spec.load(
            progress.with_next_level(session, spec, choices, in_any_mode=True), session.library
        )
    except BadInput:
        poster = partial(spec.modes[0].draw_poster, options=spec.load({}, session.library))
        return Preview(_(mode.note), poster, settings=_("Its options need a look"), modes=modes)
    poster = partial(spec.mode_of(options).draw_poster, options=options)
    label = TableKey.of(spec, options).label(spec)
    return Preview(
        _(spec.mode_of(options).note),
        poster,
        (),
        label,
        progress.summary(session, spec, options),
        modes,
    )


def draw_preview(canvas: Canvas, title: str, preview: Preview) -> None:
    box = canvas.box(title, margin=1 + (canvas.width > 60))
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
