"""A visitor's way in: confinement, the door, a place, and then their command."""

import os
import signal
import sys
from contextlib import closing

from termgames.arcade import door, visitor
from termgames.arcade.flags import (
    IDLE_SECONDS,
    MAX_NEW_PLAYERS,
    MAX_PER_KEY,
    MAX_PLAYERS,
    MAX_ROUNDS,
    ArcadeFlags,
)
from termgames.arcade.news import Messenger, refused
from termgames.arcade.visit import Visit, VisitLimits
from termgames.arcade.visitor import DOOR_LOCK, admitted
from termgames.errors import Failure
from termgames.i18n import _
from termgames.session import Session
from termgames.store.players import Players
from termgames.store.settings import LANGUAGE
from termgames.ui.full_screen import level_folders

assert sys.platform != "win32"

# So many may be at the door at once, each for so long.
DOOR_PLACES = 100
DOOR_SECONDS = 120


def admit(host: Session, flags: ArcadeFlags) -> int:
    """Run the command of the visitor whom sshd has let through, and return its exit status."""
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    messenger = Messenger(host.library.home)
    keys = visitor.fingerprints()
    try:
        if served := os.environ.get(visitor.SERVED):
            _come_in(host, flags, keys, is_confined=served == "confined")
        return _visit(host, flags, keys, messenger)
    except Failure as error:
        messenger.tell(refused(visitor.origin(), error))
        raise
    finally:
        host.take_new_fault()  # The visitor's own session reports any fault.


def _come_in(host: Session, flags: ArcadeFlags, keys: list[str], is_confined: bool) -> None:
    """What `serve` adds. Those who are asked for a code wait apart, and take no player's place."""
    if not keys:
        raise Failure(_("No SSH key yet? Run: ssh-keygen -t ed25519"))
    home = host.library.home
    players = Players(host.database)
    with closing(door.DoorCode(home)) as code:
        if is_confined:
            host.database.prepare()
            visitor.confine_visitor(home, level_folders(host))
        if flags.open or any(map(players.with_key, keys)):
            return
        try:
            with admitted(home, keys[0], DOOR_PLACES, flags.value(MAX_PER_KEY), DOOR_LOCK):
                prompter = Visit(keys, VisitLimits(DOOR_SECONDS)).prompter()
                door.ask_for_code(code, players, keys[0], prompter)
        finally:
            signal.alarm(0)


def _visit(host: Session, flags: ArcadeFlags, keys: list[str], messenger: Messenger) -> int:
    words = visitor.command()
    limits = VisitLimits(
        idle_seconds=flags.value(IDLE_SECONDS),
        max_rounds=flags.value(MAX_ROUNDS),
        max_new_players=flags.value(MAX_NEW_PLAYERS) if flags.open else None,
        language=flags.choice(LANGUAGE),
    )
    # A projector only watches, so it comes as a guest, and needs no name.
    is_projector = words[:1] == ["watch"] and not any(map(Players(host.database).with_key, keys))
    visit = Visit([] if is_projector else keys, limits, visitor.origin())
    names = list[str]()

    def announce(name: str) -> None:
        if not names:
            messenger.tell(_("{name} has arrived", name=name))
        names.append(name)

    visit.on_known = announce
    visit.on_banned = lambda name: messenger.tell(refused(name, _("banned")))
    key = keys[0] if keys else None
    try:
        with admitted(host.library.home, key, flags.value(MAX_PLAYERS), flags.value(MAX_PER_KEY)):
            return flags.admit(words, list(host.games.values()), visit)
    finally:
        if names:
            messenger.tell(_("{name} has left", name=names[-1]))
