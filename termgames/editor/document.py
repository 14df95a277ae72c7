"""A level in the editor: its history, its file, and the draft that outlives a crash."""

import os
from contextlib import suppress
from zlib import crc32

from termgames.engine.levels import MAX_MIB
from termgames.engine.maker import Sketch
from termgames.errors import BadInput
from termgames.files import BadLine, numbered_lines, read_bytes, write_file
from termgames.i18n import _
from termgames.session import Session
from termgames.sharing.levels import LevelKind


class Document:
    def __init__(
        self, session: Session, kind: LevelKind, path: str = "", start: Sketch | None = None
    ) -> None:
        """Open a file, or with no path start a new level. Raises BadInput if it cannot be read."""
        self._session = session
        self.kind = kind
        self.path = path and os.path.abspath(path)
        if path and not os.path.isdir(os.path.dirname(self.path)):
            raise BadInput(f"{os.path.dirname(path)}: {_('no such file or folder')}")
        self._on_disk = _checksum(self.path)  # The file was like this when it was last seen.
        self._saved = kind.read(path) if path else start or kind.maker.blank()
        self._history = [self._saved]
        self._undone = list[Sketch]()
        self.rescued_as = ""  # A draft that is older than its file has been saved there.
        match session.settings.get(self._draft_key):
            case [str(draft), int() | None as base]:
                self._recover(draft, base)
            case str(draft):  # Version 3 did not note which file a draft came from.
                self._recover(draft, None)

    @property
    def sketch(self) -> Sketch:
        return self._history[-1]

    @property
    def is_changed(self) -> bool:
        return self.sketch != self._saved

    @property
    def title(self) -> str:
        return self.sketch.name or os.path.basename(self.path) or _("Untitled")

    def change(self, sketch: Sketch, amends: bool = False) -> None:
        """Make a change. One that `amends` the last is undone together with it."""
        if sketch != self.sketch:
            if amends:
                self._history.pop()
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

    def save(self) -> str:
        """Write the file, and say so in words. Raises Failure.

        A new level gets a file among the player's own. If another program has changed the file,
        that stays as it is, and the level goes on in a copy.
        """
        text = self.kind.maker.write(self.sketch)
        old_path = self.path
        is_outdated = _checksum(old_path) not in (None, self._on_disk)
        path = self._free_path() if is_outdated or not old_path else old_path
        write_file(path, text, overwrite=path == old_path)
        self._saved = self.sketch
        self._keep_draft()
        self.path = path
        self._on_disk = _checksum(path)
        if is_outdated:
            return changed_meanwhile(path)
        return _("Saved as {file}", file=path)

    def _recover(self, draft: str, base: int | None) -> None:
        if self._on_disk in (None, base):
            with suppress(BadLine):
                self.change(self.kind.maker.read(numbered_lines(draft)))
            return
        if draft != self.kind.maker.write(self.sketch):
            self.rescued_as = self._free_path()
            write_file(self.rescued_as, draft, overwrite=False)
        self._keep_draft()

    def _free_path(self) -> str:
        """A new file's path: beside this one if that can be, and else among the player's own."""
        folder, name = os.path.split(self.path)
        if not (folder and os.access(folder, os.W_OK)):
            folder = self.kind.option.own_folder(self._session.library)
        return self.kind.free_path(folder, os.path.splitext(name)[0] or self.sketch.name)

    @property
    def _draft_key(self) -> str:
        what = self.path or f"{self.kind.spec.name} {self.kind.mode.name}"
        return f"draft {what!a}"

    def _keep_draft(self) -> None:
        draft = None
        if self.is_changed:
            draft = [self.kind.maker.write(self.sketch), self._on_disk]
        self._session.settings.set(self._draft_key, draft)


def changed_meanwhile(copy: str) -> str:
    return _("The file has changed meanwhile, so your work is in {file}", file=copy)


def _checksum(path: str) -> int | None:
    """What tells a file's content from another; None if there is no such file."""
    if not os.path.lexists(path):
        return None
    return crc32(read_bytes(path, path, MAX_MIB))
