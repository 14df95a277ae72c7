"""What a room tells each of its people about itself."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from termgames.engine.options import Number, Option, Values
from termgames.engine.seating import HEATS, SKILL
from termgames.engine.spec import GameSpec
from termgames.i18n import N_
from termgames.live.invite import Invite

MAX_PEOPLE = 8


class Attendee(NamedTuple):
    """One of the people in a room."""

    name: str
    status: str  # This is a key of STATUSES.
    wins: int
    round_trip: int


STATUSES = {
    "here": N_("not ready"), "ready": N_("ready"), "away": N_("away"),
    "playing": N_("playing"), "watching": N_("watching"),
}  # fmt: skip


class RoomState(NamedTuple):
    game: str
    choices: Values
    code: str
    invites: list[tuple[str, str]]  # Each has the name of its network interface.
    people: list[Attendee]
    you: int
    chooser: int  # This one of the people chooses the game and its options.
    matches: int  # The room has finished this many.
    stand_ins: list[int]  # The computer plays these people's seats for now.
    watchers: int

    @classmethod
    def from_json(cls, fields: Any, games: Mapping[str, GameSpec]) -> "RoomState":
        """Raises BadInput, LookupError, TypeError or ValueError for anything but a sound state."""
        state = cls(*fields)
        people = [Attendee(*each) for each in state.people[:MAX_PEOPLE]]
        counts = [state.matches, state.watchers, *state.stand_ins]
        counts += [number for each in people for number in (each.wins, each.round_trip)]
        is_sound = (
            all(type(count) is int and 0 <= count < 10_000 for count in counts)
            and all(type(each.name) is str and each.status in STATUSES for each in people)
            and all(o.is_choice(state.choices[o.name]) for o in room_options(games[state.game]))
            and all(type(i) is int and 0 <= i < len(people) for i in (state.you, state.chooser))
            and type(state.code) is str
            and len(state.code) <= 16
            and len(state.stand_ins) <= MAX_PEOPLE
        )
        if not is_sound:
            raise ValueError("room")
        invites = [(Invite.parse(str(word)).word, str(name)) for word, name in state.invites[:20]]
        choices = {o.name: state.choices[o.name] for o in room_options(games[state.game])}
        return state._replace(choices=choices, people=people, invites=invites)


def room_options(spec: GameSpec) -> list[Option]:
    """What can be chosen in a room, besides the game."""
    if not (spec.versus and spec.versus.seats):
        raise LookupError(spec.name)
    help = N_("seats for the computer; alone, you always get one")
    computers = Number("computers", N_("Computers"), help, 0, 0, spec.versus.seats.most - 1)
    return [*spec.versus.options, HEATS, computers, SKILL]
