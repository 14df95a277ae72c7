"""One player's visit: who they are, what they have chosen, and where their rounds go."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

from termgames.engine.options import C, Option, Values
from termgames.engine.spec import GameSpec
from termgames.files import Library
from termgames.i18n import _, place_among, set_language
from termgames.session.keymap import Keymap
from termgames.session.venue import Venue
from termgames.store import spill
from termgames.store.dailies import Dailies, host_salt
from termgames.store.database import Database
from termgames.store.players import clean_name
from termgames.store.rounds import Rounds, TableKey
from termgames.store.scores import Scores, Statistics
from termgames.store.settings import COLOR, LANGUAGE, MOTION, WATCHABLE, Settings
from termgames.terminal import user

if TYPE_CHECKING:
    from termgames.session.person import Person


class Session:
    """Who is playing, with their settings and their part of the store."""

    def __init__(
        self, games: Sequence[GameSpec], home: str, venue: Venue, features: object
    ) -> None:
        self.games: Mapping[str, GameSpec] = {spec.name: spec for spec in games}
        self.library = Library(home)
        self.database = Database(home)
        self.venue = venue
        self.features = features  # Only the layers above know them: see `features_of`.
        self.overrides: dict[str, object] = {}  # An override is a setting for this run only.
        self.asked_for_smooth: bool | None = None
        # Each topic has one message, which is printed at the end.
        self.exit_messages: dict[object, str] = {}
        self.complaints: list[str] = []  # What was passed over in the input, for standard error.
        self.changes = 0  # A canvas is made anew when this count of changed settings grows.
        self._has_shown_fault = False
        unreadable = spill.recover(self.database)
        self._sign_in()
        self.apply_language()
        if venue.owns_files:
            for path in unreadable:
                message = _("{file}: this unsaved round or setting cannot be read: remove it")
                self.complaints.append(message.format(file=path))

    @property
    def name(self) -> str:
        return self.venue.name(self.settings)

    @property
    def is_guest(self) -> bool:
        return self.player is None

    @cached_property
    def guest_key(self) -> str:
        """What tells this visit from others in a room, where the database cannot."""
        return os.urandom(16).hex()

    def person(self, scope: str = "", by_name: bool = True) -> Person:
        """The player as others know them, with a key for one scope, such as an invite's secret.

        With `by_name`, one login is another person under each of its names.
        """
        from termgames.session.person import Person  # Loading hashlib is slow.

        login = self.venue.login(self.name if by_name else "")
        watchable = self.setting(WATCHABLE)
        guest = Person(
            self.name, self.guest_key, self.player, login, watchable, self.venue.max_rounds
        )
        return guest.with_key(host_salt(self.database), scope)

    def own_place(self, table: TableKey) -> str:
        """The player's place among other people, in words; "" where there are no others."""
        place = self.scores.own_place(table) if self.venue.shared else None
        return place_among(place, self.scores.size(table)) if place else ""

    def rename(self, text: str) -> None:
        self.venue.rename(clean_name(text), self.database, self.settings)
        if self.is_guest:
            self._sign_in()
            self.changes += 1

    def setting(self, option: Option[C]) -> C:
        if option.name in self.overrides:
            return cast(C, self.overrides[option.name])
        if option.name == COLOR.name and self.settings.get(COLOR.name) is None:
            return cast(C, user.wants_color())
        return self.settings.choice(option)

    def motion(self) -> str:
        """The setting for motion, with --smooth, --no-smooth and SSH taken into account."""
        choice = self.setting(MOTION)
        if self.asked_for_smooth is not None and choice != "reduced":
            return "smooth" if self.asked_for_smooth else "steps"
        is_far = self.venue.shared or user.is_over_ssh()
        return "steps" if choice == "auto" and is_far else choice

    def change_setting(self, option: Option[C], choice: C) -> None:
        self.overrides.pop(option.name, None)
        if option.name == MOTION.name:
            self.asked_for_smooth = None
        self.settings.choose(option, choice)
        self.apply_language()

    def change_keymap(self, keymap: Keymap) -> None:
        self.keymap = keymap
        self.settings.set("keys", keymap.custom)

    def apply_language(self) -> None:
        choice = self.setting(LANGUAGE)
        self.language: str = (
            (self.venue.language or user.language()) if choice == "auto" else choice
        )
        set_language(self.language)
        self.changes += 1

    def choices(self, spec: GameSpec) -> Values:
        """The game's options as the player last left them in the menu."""
        return {option.name: self.settings.choice(option, spec.name) for option in spec.options}

    def has_picked_a_mode(self, spec: GameSpec) -> bool:
        return self.settings.get(f"{spec.name}.{spec.options[0].name}") is not None

    def choose(self, spec: GameSpec, choices: Values) -> None:
        for option in spec.options:
            if option.name in choices:
                self.settings.choose(option, choices[option.name], spec.name)

    def tables(self, spec: GameSpec) -> list[TableKey]:
        """Every table with a score: the standard ones, the others, and then the daily ones."""
        standard = [
            spec.table_settings(spec.load(choices, self.library))
            for choices in map(spec.choice_of, spec.modes)
        ]

        def order(table: TableKey) -> tuple[int, ...]:
            if table.day or table.settings not in standard:
                return (len(standard) + bool(table.day),)
            return standard.index(table.settings), -table.rules

        return sorted(self.scores.tables(spec.name), key=order)

    def take_new_fault(self) -> str:
        """The store's fault, if it has one that the player has not been shown yet."""
        fault = ""
        if not self._has_shown_fault:
            fault = self.database.fault or self.venue.notice()
        self._has_shown_fault = self._has_shown_fault or bool(fault)
        return fault

    def close(self) -> None:
        paths = spill.close(self.database)
        if not paths:
            return
        if None in paths:
            words = _("What could not be saved is lost: no file could be written anywhere.")
        else:
            words = _("What could not be saved is kept in a file, and comes back at the next start")
            words += f": {paths[-1]}" if self.venue.owns_files else "."
        self.exit_messages["saved"] = words

    def _sign_in(self) -> None:
        self.player = player = self.venue.recognise(self.database)
        self.settings = Settings(self.database, player)
        self.keymap = Keymap(self.settings.get("keys"))
        self.rounds = Rounds(self.database, player)
        self.scores = Scores(self.database, player)
        self.statistics = Statistics(self.database, player)
        self.dailies = Dailies(self.database, player)
