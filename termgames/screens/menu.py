"""The title screen."""

from functools import partial

from termgames.canvas import Canvas
from termgames.errors import BadInput
from termgames.i18n import N_, _
from termgames.round import Round
from termgames.screen import Move, Pop, Push
from termgames.screens.chrome import HELP, page
from termgames.screens.daily import DailyScreen
from termgames.screens.help import HelpScreen
from termgames.screens.history import ContinueScreen, ReplaysScreen
from termgames.screens.logo import draw_logo
from termgames.screens.options import OptionsScreen
from termgames.screens.play import PlayScreen
from termgames.screens.rows import Row, RowsScreen
from termgames.screens.scores import ScoresScreen
from termgames.screens.settings import SettingsScreen
from termgames.spec import GameSpec
from termgames.store.tables import Table
from termgames.style import MUTED, PRIZE, STRONG
from termgames.text import fit

LIST_WIDTH, PREVIEW_WIDTH, HEIGHT = 26, 50, 16
POSTER = 44, 9
_PAGES = (
    (DailyScreen, N_("Daily round"), N_("One round of each game, the same for everyone today.")),
    (ScoresScreen, N_("Scores"), N_("The best rounds, and your statistics.")),
    (ReplaysScreen, N_("Replays"), N_("Watch your finished rounds.")),
    (SettingsScreen, N_("Settings"), N_("Name, language and colours.")),
)


class MenuScreen(RowsScreen):
    def make_rows(self) -> list[Row]:
        session = self.session
        self._captions: dict[str, tuple[str, str]] = {}
        resume = []
        if session.rounds.unfinished(1):
            note = _("Go back to a round that you left.")
            resume = [
                Row(_("Continue"), partial(self._open, ContinueScreen), note=note, style=PRIZE)
            ]
        self._specs = dict(enumerate(session.games.values(), len(resume)))
        games = [
            Row(
                _(spec.title),
                partial(self._play, spec),
                style=STRONG,
                gap_above=row == len(resume) > 0,
            )
            for row, spec in self._specs.items()
        ]
        pages = [
            Row(_(title), partial(self._open, screen), note=_(note))
            for screen, title, note in _PAGES
            if not (session.is_guest and screen in (DailyScreen, ReplaysScreen))
        ]
        leave = Row(_("Quit"), Pop, note=_("Thanks for playing!"))
        return [*resume, *games, pages[0]._replace(gap_above=True), *pages[1:], leave]

    def refresh(self) -> None:
        # Continue comes and goes at the top, and the cursor must stay on its entry.
        from_end = len(self.rows) - self.cursor if self.rows else None
        super().refresh()
        if from_end is not None:
            self.cursor = max(0, len(self.rows) - from_end)

    def key(self, key: str) -> Move:
        spec = self._specs.get(self.cursor)
        if spec and key in ("right", "o"):
            return Push(OptionsScreen(self.session, spec))
        if spec and key == "?":
            return Push(HelpScreen(self.session, spec))
        return None if key == "esc" else super().key(key)

    def draw(self, canvas: Canvas) -> None:
        spec = self._specs.get(self.cursor)
        choose = (
            [("Enter", N_("play")), ("→", N_("options"))] if spec else [("Enter", N_("select"))]
        )
        keys = ("↑↓", N_("move")), *choose, HELP, ("q", N_("quit"))
        body = page(canvas, "termgames", keys, corner=self.session.name)
        draw_logo(body.region(0, 1, body.width, 3))
        panes = body.region(2, 5, LIST_WIDTH + PREVIEW_WIDTH, HEIGHT)
        self.draw_rows(
            panes.region(0, 0, LIST_WIDTH, HEIGHT).frame().region(0, 1, LIST_WIDTH, HEIGHT)
        )
        row = self.rows[self.cursor]
        preview = panes.region(LIST_WIDTH, 0, PREVIEW_WIDTH, HEIGHT).frame(row.label, margin=2)
        if spec is None:
            preview.paragraph(preview.height // 2 - 1, row.note, centered=True)
            return
        spec.poster(preview.region(0, 1, *POSTER))
        preview.center(POSTER[1] + 2, _(spec.tagline))
        settings, best = self._caption(spec)
        preview.put(0, preview.height - 1, fit(settings, preview.width - len(best) - 2), MUTED)
        preview.put(preview.width - len(best), preview.height - 1, best, PRIZE)

    def _caption(self, spec: GameSpec) -> tuple[str, str]:
        """The remembered options, and the player's best with them."""
        if spec.name not in self._captions:
            try:
                table = Table.of(spec, self.session.remembered_options(spec))
            except BadInput:
                self._captions[spec.name] = _("Its options need a look"), ""
            else:
                best = self.session.scores.best(table)
                record = _("No score yet") if best is None else _("Best {score}", score=best)
                self._captions[spec.name] = table.label(spec), record
        return self._captions[spec.name]

    def _open(self, screen: type[RowsScreen]) -> Move:
        return Push(screen(self.session))

    def _play(self, spec: GameSpec) -> Move:
        try:
            options = self.session.remembered_options(spec)
        except BadInput:
            return Push(OptionsScreen(self.session, spec))  # which shows what is wrong
        return Push(PlayScreen(Round.new(self.session, spec, options, None)))
