"""The flags of `termgames serve` and `termgames arcade`."""

from termgames.engine.options import Number
from termgames.i18n import N_
from termgames.store.settings import LANGUAGE
from termgames.ui.flags import Command, Flag, Offer, switch, switch_or_text, text, two_texts
from termgames.ui.parser import Parser

IDLE_SECONDS = Number(
    "idle-seconds", "", N_("end a visit after this long without a key"), 600, low=1, high=86_400
)
MAX_PLAYERS = Number("max-players", "", N_("players at once"), 48, low=1, high=10_000)
MAX_PER_KEY = Number("max-per-key", "", N_("connections at once for one key"), 3, low=1, high=100)
MAX_ROUNDS = Number(
    "max-rounds", "", N_("finished rounds to keep for each player"), 500, low=1, high=10**6
)
MAX_NEW_PLAYERS = Number(
    "max-new-players", "", N_("with --open, from one address in an hour"), 60, low=1, high=10**6
)
LIMITS = IDLE_SECONDS, MAX_PLAYERS, MAX_PER_KEY, MAX_ROUNDS, MAX_NEW_PLAYERS
USUAL_PORT = "2222"
USUAL_ACCOUNT = "play"


class HouseRules(Command):
    """What a host sets for every visit."""

    open = switch(N_("admit any key, with no registration"))
    timezone = text(N_("ZONE"), N_("where the day turns, such as Europe/Lisbon"))

    @classmethod
    def define(cls, parser: Parser, offer: Offer) -> None:
        parser.add_options(LIMITS)
        super().define(parser, offer)

    def as_words(self) -> list[str]:
        """The same rules, as the flags of the command that sshd runs for each visitor."""
        words = []
        for limit in LIMITS:
            words += [limit.flag, str(self.value(limit))]
        if language := self.choice(LANGUAGE):
            words += [LANGUAGE.flag, language]
        if self.timezone is not None:
            words += ["--timezone", self.timezone]
        if self.open:
            words.append("--open")
        return words


class ServeFlags(HouseRules):
    listen = text(N_("[ADDRESS:]PORT"), N_("where visitors connect (default: 2222)"))
    unconfined = switch(N_("run the visitors' games with your own rights"))
    print_service = switch(N_("print a systemd unit"))


def _task(help: str) -> Flag[bool]:
    return switch(help).one_of("tasks")


def _task_on(metavar: str, help: str) -> Flag[str | None]:
    return text(metavar, help).one_of("tasks")


class ArcadeFlags(HouseRules):
    user = text(N_("NAME"), N_("the account to match (default: play)"))
    sshd_config = text(N_("FILE"), N_("for --check, in place of sshd's usual one"))
    print_sshd_config = _task(N_("print the file for sshd_config.d"))
    roster = _task_on(N_("FILE"), N_("print a code for each student on a class list"))
    names = text(N_("COLUMN[,COLUMN]"), N_("for --roster, the columns that have the names"))
    new_code = switch_or_text(
        N_("NAME"), N_("change the door code, or give that student a code in place of their keys")
    ).one_of("tasks")
    print_shell = _task(N_("print a login shell that runs only the arcade"))
    check = _task(N_("name each problem with the set-up"))
    players = _task(N_("list the players and their keys"))
    rename_player = two_texts(
        N_("OLD"), N_("NEW"), N_("rename a player, and lock the name")
    ).one_of("tasks")
    link_key = two_texts(N_("NAME"), N_("FILE"), N_("give a player another public key")).one_of(
        "tasks"
    )
    ban = _task_on(N_("NAME"), N_("keep a player out, and keep their results"))
    unban = _task_on(N_("NAME"), N_("let a player in again"))
    remove_player = _task_on(N_("NAME"), N_("remove a player and their data"))
    remove_score = _task_on(N_("ID"), N_("remove one score and its replay"))
    backup = _task_on(N_("FILE"), N_("copy the whole arcade, even while in use"))
    restore = _task_on(N_("FILE"), N_("put a backup in place of the arcade"))
