"""Starting a game's line mode."""

from termgames.prompter import Prompter
from termgames.rng import Rng, fresh_seed
from termgames.rules import Options
from termgames.session import Session
from termgames.spec import GameSpec


def play_lines(session: Session, spec: GameSpec, options: Options, seed: int | None) -> None:
    assert spec.line_mode
    rng = Rng(fresh_seed() if seed is None else seed)
    spec.line_mode(options, rng, session.visit.prompter() if session.visit else Prompter())
