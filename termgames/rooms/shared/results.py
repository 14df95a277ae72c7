"""A match's result, which the referee and each terminal both store."""

from termgames.engine.match import Match
from termgames.engine.simulation import Simulation
from termgames.session.person import Person
from termgames.store.saving import Save, save_of


def cut_short(token: str) -> str:
    """The token of what a terminal keeps of a match after it has lost the referee."""
    return f"{token.removesuffix('-cut')}-cut"


def match_save(
    simulation: Simulation, seat: int, token: str, person: Person, is_rated: bool
) -> Save:
    """A seat's result. If the match is rated and was played out, it counts in the table of wins."""
    game = simulation.game
    assert isinstance(game, Match)
    assert person.player is not None
    save = save_of(
        simulation,
        token=token,
        kind="match",
        player=person.player,
        name=person.name,
        max_rounds=person.max_rounds,
    )
    has_won = game.results()[seat].outcome == "win"
    counts = is_rated and not game.was_adjourned
    return save._replace(
        seat=seat, replaces=cut_short(token), won_against_people=has_won if counts else None
    )
