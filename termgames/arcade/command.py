"""`termgames serve` and `termgames arcade`. Every system can show their help."""

import sys

from termgames.arcade.flags import ArcadeFlags, ServeFlags
from termgames.errors import Failure
from termgames.i18n import _
from termgames.session import Session


class ServeCommand(ServeFlags):
    def run(self, session: Session) -> int:
        _require_posix()
        from termgames.arcade.administration import run_serve

        return run_serve(self, session)


class ArcadeCommand(ArcadeFlags):
    def run(self, session: Session) -> int:
        _require_posix()
        from termgames.arcade.administration import run_arcade

        return run_arcade(self, session)


def _require_posix() -> None:
    if sys.platform == "win32":
        raise Failure(_("an arcade needs Linux or macOS"))
