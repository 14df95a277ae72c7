"""The options that say who plays a match."""

from typing import NamedTuple

from termgames.engine.options import Choice, Number, Options, PlainOption
from termgames.errors import BadInput
from termgames.i18n import N_, _

MOST_SEATS = 4
SKILLS = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}


class Names(PlainOption[list[str]]):
    """The name of each seat in a match across terminals. A computer's is empty."""

    def is_choice(self, choice: object) -> bool:
        if type(choice) is not list or len(choice) > MOST_SEATS:
            return False
        return all(type(name) is str and len(name) <= 64 for name in choice)


PLAYERS = Number("players", N_("Players"), N_("people on this keyboard, in a match"), 1, 1, 2)
RIVALS = Number("rivals", N_("Rivals"), N_("computer rivals, in a match"), 1, 0, MOST_SEATS - 1)
SKILL = Choice("skill", N_("Rivals' skill"), N_("how well the computer plays"), "normal", SKILLS)
HEATS = Number("heats", N_("Heats to win"), N_("how many heats win a match"), 3, 1, 5)
NAMES = Names("names", "", "", []).cosmetic().hidden()


class SeatOptions(Options):
    """The options that every match has."""

    players = PLAYERS
    rivals = RIVALS
    skill = SKILL
    heats = HEATS
    names = NAMES


SEAT_OPTIONS = [each.only_for(N_("it is for a match")) for each in SeatOptions.declared.values()]


class Seats(NamedTuple):
    """Who can play a mode that is a match."""

    most: int = MOST_SEATS
    share_keyboard: bool = True  # If not, the players must not see each other's boards.

    def check(self, options: SeatOptions) -> None:
        if options.players > 1 and not self.share_keyboard:
            raise BadInput(_("two cannot play this match on one keyboard: use termgames match"))
        if not 2 <= options.players + options.rivals <= self.most:
            raise BadInput(_("a match needs 2 to {most} players and rivals in all", most=self.most))
