"""One player's visit: who they are, what they have chosen, and where their rounds go."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from termgames.files import Library
from termgames.i18n import _, set_language
from termgames.light import TYPE_CHECKING, Any, NamedTuple
from termgames.options import Option
from termgames.spec import GameSpec
from termgames.store.database import Database
from termgames.store.players import MAX_NAME, OWNER, Players, clean_name
from termgames.store.progress import Progress
from termgames.store.settings import LANGUAGE, Settings
from termgames.terminal import user
from termgames.text import fit

if TYPE_CHECKING:
    from termgames.prompter import Prompter
    from termgames.rules import Options
    from termgames.store.rounds import Rounds
    from termgames.store.scores import Scores


class Visit(NamedTuple):
    """What is different when the player has come to an arcade."""

    fingerprint: str | None  # None for a guest
    idle_seconds: float
    max_rounds: int
    prompter: Callable[[], Prompter]  # one that minds the idle time


class Session:
    def __init__(self, games: Sequence[GameSpec], home: str, visit: Visit | None = None) -> None:
        self.games: Mapping[str, GameSpec] = {spec.name: spec for spec in games}
        self.library = Library(home)
        self.database = Database(home)
        self.visit = visit
        self.overrides: dict[str, Any] = {}  # settings given for this run only
        self.parting_words: dict[object, str] = {}  # by topic, printed once the screen is gone
        self._fault_told = False
        self._visitor_name = ""
        if visit is None:
            self._sign_in(OWNER)
        elif visit.fingerprint and (known := Players(self.database).with_key(visit.fingerprint)):
            self._sign_in(known.id, known.name)
        else:
            self._sign_in(None)

    @property
    def name(self) -> str:
        if self.visit:
            return self._visitor_name or _("Guest")
        return fit(str(self.settings.get("name") or user.login_name()), MAX_NAME)

    @property
    def is_guest(self) -> bool:
        return self.player is None

    @property
    def is_newcomer(self) -> bool:
        """A visitor with a key that has no name yet."""
        return self.is_guest and bool(self.visit and self.visit.fingerprint)

    # The menu needs neither of these, so they load on first use.
    @property
    def rounds(self) -> Rounds:
        from termgames.store.rounds import Rounds

        return Rounds(self.database, self.player)

    @property
    def scores(self) -> Scores:
        from termgames.store.scores import Scores

        return Scores(self.database, self.player)

    def rename(self, text: str) -> None:
        name = clean_name(text)
        if self.visit is None:
            self.settings.set("name", name)
        elif self.visit.fingerprint:
            self._sign_in(Players(self.database).name(self.visit.fingerprint, name).id, name)

    def setting(self, option: Option) -> Any:
        return self.overrides.get(option.name, self.settings.choice(option))

    def change_setting(self, option: Option, choice: Any) -> None:
        self.overrides.pop(option.name, None)
        self.settings.choose(option, choice)
        self.apply_language()

    def apply_language(self) -> None:
        choice = self.setting(LANGUAGE)
        self.language: str = user.language() if choice == "auto" else choice
        set_language(self.language)

    def choices(self, spec: GameSpec) -> Options:
        """The game's options as the player last left them in the menu."""
        return {option.name: self.settings.choice(option, spec.name) for option in spec.options}

    def untold_fault(self) -> str:
        """The store's fault, the first time that this is asked after it."""
        fault = "" if self._fault_told else self.database.fault
        self._fault_told = self._fault_told or bool(fault)
        return fault

    def _sign_in(self, player: int | None, name: str = "") -> None:
        self.player, self._visitor_name = player, name
        self.settings = Settings(self.database, player)
        self.progress = Progress(self.database, player)
