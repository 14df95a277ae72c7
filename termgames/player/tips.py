"""Explaining each rule once, at the moment when it first matters."""

from collections.abc import Sequence

from termgames.engine.game import Game
from termgames.engine.view import Tip
from termgames.i18n import _
from termgames.player.session import Session

SETTING = "tips"
SHOWN_MS = 4500


class Tips:
    """The tips of one round, of those that the player has not had yet."""

    def __init__(self, session: Session, tips: Sequence[Tip[Game]]) -> None:
        self._settings, self.text, self._until = session.settings, "", 0
        self._unseen = [tip for tip in tips if tip.name not in self._seen]

    def update(self, game: Game, now: int) -> None:
        """Put the next tip that applies in `text`, once the last one has had its time."""
        if now < self._until:
            return
        self.text = ""
        if tip := next((tip for tip in self._unseen if tip.applies(game)), None):
            self.text, self._until = _(tip.text), now + SHOWN_MS
            self._unseen.remove(tip)
            self._settings.set(SETTING, [*self._seen, tip.name])

    @property
    def _seen(self) -> list[str]:
        seen = self._settings.get(SETTING)
        return seen if isinstance(seen, list) else []
