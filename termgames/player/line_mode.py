"""Rounds played line by line. On a terminal they are stored like any other; on a pipe, not."""

import time
from collections.abc import Callable
from functools import partial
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
        require_line_round(spec, options)
        if not prompter.interactive:
            simulation = Simulation(spec, options, fresh_seed() if seed is None else seed)
            return Round(session, simulation, Kind.PIPED)
        _greet(session, prompter)
        unfinished = _left_off(session, spec, options) if seed is None else None
        return unfinished or Round.new(session, spec, options, seed)

    _Dialogue(begin).play(spec, options, prompter)


def play_round_in_lines(session: Session, begin: Callable[[], Round]) -> None:
    """A daily or unfinished round. It is stored even on a pipe, or a pipe would be a free try."""
    _greet(session, prompter := session.venue.prompter())
    round = begin()
    if round.day:
        twist = daily.twist(round.spec, round.day)
        print(f"{_('Daily {day}', day=date(round.day))}: {_(twist.text)}")
    _Dialogue(lambda: round).play(round.spec, round.simulation.options, prompter)


def require_line_round(spec: GameSpec, options: Values) -> None:
    if not spec.plays_in_lines(options):
        raise BadInput(_("{game} has no such round for --plain", game=_(spec.title)))


class _Dialogue:
    """A game's line mode, and the round that it may ask for."""

    def __init__(self, begin: Callable[[], Round]) -> None:
        self._begin = begin
        self._round: Round | None = None
        self._asked_at = 0.0

    def play(self, spec: GameSpec, options: Values, prompter: Prompter) -> None:
        spec.kit().play_lines(options, prompter, self._start)
        if self._round and self._round.kind is not Kind.PIPED:
            _report(self._round)

    def _start(self) -> LineRound[Any]:
        self._round = round = self._begin()
        self._asked_at = time.monotonic()
        if round.resumed:
            print(_("Going on with your unfinished round."))
        return LineRound(round.simulation.game, partial(self._act, round))

    def _act(self, round: Round, action: str) -> None:
        now = time.monotonic()
        round.simulation.elapse(int(1000 * (now - self._asked_at)))
        self._asked_at = now
        round.simulation.act(action)
        round.checkpoint()


def _greet(session: Session, prompter: Prompter) -> None:
    """Ask a newcomer for a name."""
    question = _("Choose a name for the score tables. Your key will remember it.") + " "
    while prompter.interactive and session.venue.is_newcomer():
        try:
            session.rename(prompter.ask(question))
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


def _report(round: Round) -> None:
    game, session = round.simulation.game, round.session
    if not game.outcome:
        if round.receipt:
            print(_("Your round is saved: resume --plain brings it back."))
        return
    standing = _("Not ranked")
    if place := round.place or (round.receipt and round.receipt.ranked):
        among_others = league.own_place(session, round.table)
        standing = among_others or _("Place {place} on the table", place=place)
    print(f"{_('Score')}: {game.score}. {standing}.", *round.spec.kit().review(game), sep="\n\n")
    if round.day:
        session.parting_words["share"] = share_text(session, round.spec, round.day)
