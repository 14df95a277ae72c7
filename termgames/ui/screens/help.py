"""The help page: a game's own, or the general one."""

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _
from termgames.player.session import Session
from termgames.ui.screen import Navigation, Pop, Screen
from termgames.ui.screens.chrome import BACK, page

MEANINGS_AT = 19
_GENERAL = (
    N_("Pick a game and press Enter. The right arrow opens its options."),
    N_(
        "Leave a round whenever you like: it is saved, and Continue brings it back. "
        "Every finished round can be watched again, from Scores or Replays."
    ),
    N_("The daily round is the same for everyone, and changes at midnight UTC."),
)
_GENERAL_KEYS = (
    ("←↑↓→ Enter", N_("move and choose")),
    ("Esc  q", N_("go back; q also quits from the menu")),
    ("?", N_("help; in a round, that game's own")),
    ("Ctrl-L", N_("draw the screen again")),
)
_ROUND_KEYS = (
    ("p  Esc", N_("pause")),
    ("r", N_("restart, which counts as a loss")),
    ("q", N_("save the round and leave")),
)


class HelpScreen(Screen):
    def __init__(self, session: Session, spec: GameSpec | None = None) -> None:
        super().__init__(session)
        self._spec = spec

    def key(self, key: str) -> Navigation:
        return Pop() if key in ("esc", "q", "?", "enter") else None

    def draw(self, canvas: Canvas) -> None:
        spec = self._spec
        box = page(canvas, _(spec.title) if spec else "termgames", [BACK]).frame(
            _("Help"), margin=2
        )
        y = 1
        for text in spec.help if spec else _GENERAL:
            y = box.paragraph(y, _(text)) + 1
        for row, (keys, meaning) in enumerate(
            [*spec.keys, *_ROUND_KEYS] if spec else _GENERAL_KEYS
        ):
            box.put(0, y + row, _(keys), ACCENT)
            box.put(MEANINGS_AT, y + row, _(meaning))
