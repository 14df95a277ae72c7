"""Rounds played line by line. On a terminal they are stored like any other; on a pipe, not."""

import time
from collections.abc import Callable
from typing import Any

from termgames.engine.kit import LineRound
from termgames.engine.options import Values
from termgames.engine.prompter import Prompter
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import _, date
from termgames.player import daily, league
from termgames.player.kinds import Kind
from termgames.player.round import Round, load
from termgames.player.session import Session
from termgames.player.sharing import share_text
from termgames.store.tables import TableKey
from termgames.text import sentence


def play_lines(session: Session, spec: GameSpec, options: Values, seed: int | None) -> None:
    prompter = session.venue.prompter()

    def begin() -> Round:
        spec.check(options)
        if spec.is_match(options):
            raise BadInput(_("{game} has no such round for --plain", game=_(spec.title)))
        if not prompter.interactive:
            return Round(
                session,
                Simulation(spec, options, fresh_seed() if seed is None else seed),
                Kind.PIPED,
            )
        greet(session, prompter)
        return (seed is None and _left_off(session, spec, options)) or Round.new(
            session, spec, options, seed
        )

    _play(spec, options, prompter, begin)


def play_round_in_lines(session: Session, begin: Callable[[], Round]) -> None:
    """A daily or unfinished round. It is stored even on a pipe, or a pipe would be a free try."""
    greet(session, prompter := session.venue.prompter())
    round = begin()
    if round.day:
        print(
            f"{_('Daily {day}', day=date(round.day))}: {_(daily.twist(round.spec, round.day).text)}"
        )
    _play(round.spec, round.simulation.options, prompter, lambda: round)


def greet(session: Session, prompter: Prompter) -> None:
    """Ask a newcomer for a name."""
    while prompter.interactive and session.venue.is_newcomer():
        try:
            session.rename(
                prompter.ask(
                    _("Choose a name for the score tables. Your key will remember it.") + " "
                )
            )
        except BadInput as error:
            print(sentence(str(error)))
        except EOFError:
            return


def _left_off(session: Session, spec: GameSpec, options: Values) -> Round | None:
    table = TableKey.of(spec, options).text
    for listing in session.rounds.unfinished():
        if (listing.table_key, listing.kind) == (table, Kind.FREE.value):
            return Round.resume(session, listing, load(session, listing))
    return None


def _play(spec: GameSpec, options: Values, prompter: Prompter, begin: Callable[[], Round]) -> None:
    round: Round | None = None
    asked_at = 0.0

    def start() -> LineRound[Any]:
        nonlocal round, asked_at
        round, asked_at = begin(), time.monotonic()
        if round.resumed:
            print(_("Going on with your unfinished round."))
        return LineRound(round.simulation.game, act)

    def act(action: str) -> None:
        nonlocal asked_at
        assert round
        thought, asked_at = time.monotonic() - asked_at, time.monotonic()
        round.simulation.elapse(int(1000 * thought))
        round.simulation.act(action)
        round.checkpoint()

    spec.kit().play_lines(options, prompter, start)
    if round and round.kind is not Kind.PIPED:
        _report(round)


def _report(round: Round) -> None:
    game, session = round.simulation.game, round.session
    if not game.outcome:
        if round.receipt:
            print(_("Your round is saved: resume --plain brings it back."))
        return
    standing = _("Not ranked")
    if place := round.place or (round.receipt and round.receipt.ranked):
        standing = league.own_place(session, round.table) or _(
            "Place {place} on the table", place=place
        )
    print(f"{_('Score')}: {game.score}. {standing}.", *round.spec.kit().review(game), sep="\n\n")
    if round.day:
        session.parting_words["share"] = share_text(session, round.spec, round.day)
