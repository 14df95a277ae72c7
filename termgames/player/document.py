"""A level in the editor: its history, its file, and the draft that outlives a crash."""

import os
from contextlib import suppress

from termgames.engine.sketch import Sketch
from termgames.errors import BadInput
from termgames.files import BadLine, numbered_lines, write_file
from termgames.i18n import _
from termgames.player.making import LevelKind
from termgames.player.session import Session


class Document:
    def __init__(
        self, session: Session, kind: LevelKind, path: str = "", start: Sketch | None = None
    ) -> None:
        """Open a file, or with no path start a new level. Raises BadInput if it cannot be read."""
        self._session, self.kind, self.path = session, kind, path and os.path.abspath(path)
        if path and not os.path.isdir(os.path.dirname(self.path)):
            raise BadInput(f"{os.path.dirname(path)}: {_('no such file or folder')}")
        self._saved = kind.read(path) if path else start or kind.maker.blank()
        self._history, self._undone = [self._saved], list[Sketch]()
        draft = session.settings.get(self._draft_key)
        if isinstance(draft, str):
            with suppress(BadLine):
                self.change(kind.maker.read(numbered_lines(draft)))

    @property
    def sketch(self) -> Sketch:
        return self._history[-1]

    @property
    def is_changed(self) -> bool:
        return self.sketch != self._saved

    @property
    def title(self) -> str:
        return self.sketch.name or os.path.basename(self.path) or _("Untitled")

    def change(self, sketch: Sketch) -> None:
        if sketch != self.sketch:
            self._history.append(sketch)
            self._undone.clear()
            self._keep_draft()

    def undo(self) -> None:
        if len(self._history) > 1:
            self._undone.append(self._history.pop())
            self._keep_draft()

    def redo(self) -> None:
        if self._undone:
            self._history.append(self._undone.pop())
            self._keep_draft()

    def discard(self) -> None:
        self.change(self._saved)

    def save(self) -> None:
        """Write the file. A new level gets one among the player's own. Raises Failure."""
        session, kind = self._session, self.kind
        path = self.path or kind.free_path(session.library, self.sketch.name)
        kind.read(path)  # Somebody may have put something else there meanwhile.
        write_file(path, kind.maker.write(self.sketch))
        self._saved = self.sketch
        self._keep_draft()
        self.path = path

    @property
    def _draft_key(self) -> str:
        what = self.path or f"{self.kind.spec.name} {self.kind.mode.name}"
        return f"draft {what!a}"

    def _keep_draft(self) -> None:
        text = self.kind.maker.write(self.sketch) if self.is_changed else None
        self._session.settings.set(self._draft_key, text)
