"""What can be chosen in a room, and what both its sides must agree on."""

from collections.abc import Mapping

from termgames.engine.options import HEATS, SEAT_OPTIONS, SKILL, AnyOption, Number, Options, Values
from termgames.engine.spec import GameSpec
from termgames.files import Library
from termgames.i18n import N_
from termgames.rooms.shared import adverts


def room_options(spec: GameSpec) -> list[AnyOption]:
    """What can be chosen in a room, besides the game."""
    if not (spec.versus and spec.versus.seats):
        raise LookupError(spec.name)
    help = N_("seats for the computer; alone, you always get one")
    computers = Number("computers", N_("Computers"), help, 0, 0, spec.versus.seats.most - 1)
    others = *SEAT_OPTIONS, *spec.common_options
    return [*(each for each in spec.versus.options if each not in others), HEATS, computers, SKILL]


def match_options(spec: GameSpec, choices: Values, library: Library) -> Options:
    """The options of a match with a room's choices. Raises BadInput if it cannot be played."""
    assert spec.versus
    # How many computers are wanted is the room's business, and no option of the game.
    of_game = {name: choice for name, choice in choices.items() if name != "computers"}
    return spec.check(spec.load({**of_game, **spec.choice_of(spec.versus)}, library))


def versions(games: Mapping[str, GameSpec]) -> dict[str, int]:
    """All that must be alike for two programs to play together."""
    rules = {name: spec.versus.rules_version for name, spec in games.items() if spec.versus}
    return {"protocol": adverts.PROTOCOL, **rules}
