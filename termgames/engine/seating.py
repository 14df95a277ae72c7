"""The options that say who plays a match."""

from typing import Any, Literal, NamedTuple

from termgames.engine.options import Choice, Number, Option, Values
from termgames.errors import BadInput
from termgames.i18n import N_, _

MOST_SEATS = 4
SKILLS = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
Skill = Literal["easy", "normal", "hard"]


class Names(Option):
    """Of each seat in a match across terminals; a computer's is empty."""

    def is_choice(self, choice: Any) -> bool:
        is_list = type(choice) is list and len(choice) <= MOST_SEATS
        return is_list and all(type(name) is str and len(name) <= 64 for name in choice)


class Versus(NamedTuple):
    """How a game is played by several."""

    choices: Values  # those that select it
    most_seats: int = MOST_SEATS
    shares_keyboard: bool = True

    def is_on(self, options: Values) -> bool:
        return self.choices.items() <= options.items()

    def options(self) -> list[Option]:
        players = Number(
            "players", N_("Players"), N_("people on this keyboard, in a match"), 1, 1, 2
        )
        rivals = Number(
            "rivals", N_("Rivals"), N_("computer rivals, in a match"), 1, 0, MOST_SEATS - 1
        )
        skill = Choice(
            "skill", N_("Rivals' skill"), N_("how well the computer plays"), "normal", SKILLS
        )
        names = Names("names", "", "", []).cosmetic().hidden()
        why = N_("it is for a match")
        return [
            each.unless(lambda o: not self.is_on(o), why)
            for each in (players, rivals, skill, names)
        ]

    def check(self, options: Values) -> None:
        if options["players"] > 1 and not self.shares_keyboard:
            raise BadInput(_("two cannot play this match on one keyboard: use termgames match"))
        if not 2 <= options["players"] + options["rivals"] <= self.most_seats:
            raise BadInput(
                _("a match needs 2 to {most} players and rivals in all", most=self.most_seats)
            )

    def implied_by(self, flags: Values) -> Values:
        """The flags, with the match that --players, --rivals or --skill asks for."""
        players = flags.get("players", 1)
        rivals = flags.get("rivals", int("skill" in flags))
        if (players, rivals) == (1, 0) and not self.is_on(flags):
            return {name: flag for name, flag in flags.items() if name not in ("players", "rivals")}
        return {**self.choices, "rivals": 2 - players, **flags}
