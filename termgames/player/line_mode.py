"""Starting a game's line mode."""

from termgames.engine.options import Values
from termgames.engine.rng import Rng, fresh_seed
from termgames.engine.spec import GameSpec
from termgames.player.session import Session


def play_lines(session: Session, spec: GameSpec, options: Values, seed: int | None) -> None:
    rng = Rng(fresh_seed() if seed is None else seed)
    spec.kit().play_lines(options, rng, session.venue.prompter())
