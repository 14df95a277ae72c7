"""The title screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED, PRIZE, STRONG
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.store.tables import TableKey
from termgames.text import fit
from termgames.ui.screen import Navigation, Pop, Push, Screen
from termgames.ui.screens.chrome import HELP, page
from termgames.ui.screens.daily import DailyScreen
from termgames.ui.screens.help import HelpScreen
from termgames.ui.screens.history import ContinueScreen, ReplaysScreen
from termgames.ui.screens.logo import draw_logo
from termgames.ui.screens.options import OptionsScreen, play_at_once
from termgames.ui.screens.rows import Row, RowsScreen, grouped
from termgames.ui.screens.scores import ScoresScreen
from termgames.ui.screens.settings import SettingsScreen

TOP, HEIGHT = 6, 16
LIST_WIDTH, PREVIEW_WIDTH = 26, 50
POSTER = 44, 9
_GAME_KEYS = ("↑↓", N_("move")), ("Enter", N_("play")), ("→", N_("options"))
_PAGE_KEYS = ("↑↓", N_("move")), ("Enter", N_("select"))
# (title, note, screen, whether guests get it)
_PAGES = (
    (N_("Daily round"), N_("One round of each game, the same for everyone today."),
     DailyScreen, False),
    (N_("Scores"), N_("The best rounds, and your statistics."), ScoresScreen, True),
    (N_("Replays"), N_("Watch your finished rounds."), ReplaysScreen, False),
    (N_("Settings"), N_("Name, language and colours."), SettingsScreen, True),
)  # fmt: skip


class Preview(NamedTuple):
    title: str
    text: str
    poster: Callable[[Canvas], None] | None = None
    settings: str = ""
    best: str = ""


class MenuScreen(RowsScreen):
    def make_rows(self) -> list[Row]:
        self._previews: dict[int, Preview] = {}
        resume = []
        if self.session.rounds.unfinished(1):
            choose = partial(self._open, ContinueScreen)
            note = _("Go back to a round that you left.")
            resume = [Row(_("Continue"), choose, note=note, style=PRIZE)]
        self._specs = dict(enumerate(self.session.games.values(), len(resume)))
        games = [
            Row(_(spec.title), partial(self._open, play_at_once, spec), style=STRONG)
            for spec in self._specs.values()
        ]
        pages = [
            Row(_(title), partial(self._open, screen), note=_(note))
            for title, note, screen, for_guests in _PAGES
            if for_guests or not self.session.is_guest
        ]
        return grouped(resume, games, [*pages, Row(_("Quit"), Pop, note=_("Thanks for playing!"))])

    def refresh(self) -> None:
        # Continue comes and goes at the top, and the cursor must stay on its entry.
        from_end = len(self.rows) - self.cursor if self.rows else None
        super().refresh()
        if from_end is not None:
            self.cursor = max(0, len(self.rows) - from_end)

    def key(self, key: str) -> Navigation:
        spec = self._specs.get(self.cursor)
        if spec and key in ("right", "o"):
            return self._open(OptionsScreen, spec)
        if spec and key == "?":
            return self._open(HelpScreen, spec)
        return None if key == "esc" else super().key(key)

    def draw(self, canvas: Canvas) -> None:
        if self.cursor not in self._previews:
            self._previews[self.cursor] = self._preview()
        canvas.stamp(_draw_backdrop, self.session.name, self._previews[self.cursor])
        self.draw_rows(canvas.region(4, TOP + 2, LIST_WIDTH - 4, HEIGHT - 3))

    def _preview(self) -> Preview:
        spec, row = self._specs.get(self.cursor), self.rows[self.cursor]
        if spec is None:
            return Preview(row.label, row.note)
        try:
            table = TableKey.of(spec, spec.load(self.session.choices(spec), self.session.library))
        except BadInput:
            return Preview(
                row.label, _(spec.tagline), spec.kit().poster, _("Its options need a look")
            )
        best = self.session.scores.best(table)
        record = _("No score yet") if best is None else _("Best {score}", score=best)
        return Preview(row.label, _(spec.tagline), spec.kit().poster, table.label(spec), record)

    def _open(self, screen: Callable[..., Screen], *arguments: object) -> Navigation:
        return Push(screen(self.session, *arguments))


def _draw_backdrop(canvas: Canvas, player: str, preview: Preview) -> None:
    keys = *(_GAME_KEYS if preview.poster else _PAGE_KEYS), HELP, ("q", N_("quit"))
    page(canvas, "termgames", keys, corner=player)
    canvas.region(0, 2, canvas.width, 3).stamp(draw_logo)
    canvas.region(2, TOP, LIST_WIDTH, HEIGHT).frame()
    box = canvas.region(2 + LIST_WIDTH, TOP, PREVIEW_WIDTH, HEIGHT).frame(preview.title, margin=2)
    if preview.poster is None:
        box.paragraph(box.height // 2 - 1, preview.text, centered=True)
        return
    preview.poster(box.region(0, 1, *POSTER))
    box.center(POSTER[1] + 2, preview.text)
    best_at = box.width - len(preview.best)
    box.put(0, box.height - 1, fit(preview.settings, best_at - 2), MUTED)
    box.put(best_at, box.height - 1, preview.best, PRIZE)
