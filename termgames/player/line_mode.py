"""Rounds played line by line. On a terminal they are stored like any other; on a pipe, not."""

import time
from collections.abc import Callable

from termgames.engine.options import Options, Values
from termgames.engine.prompter import LineRound, Prompter
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import _, date
from termgames.player import daily, league, stored
from termgames.player.kinds import Kind
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.player.sharing import share_text
from termgames.player.stored import load
from termgames.store.tables import TableKey
from termgames.text import sentence


def play_lines(session: Session, spec: GameSpec, options: Values, seed: int | None) -> None:
    prompter = session.venue.prompter()
    if spec.dialogue:
        spec.dialogue(prompter)
        return
    spec.check(options)
    require_line_round(spec, options)
    if prompter.interactive:
        _greet(session, prompter)
        unfinished = _left_off(session, spec, options) if seed is None else None
        round = unfinished or Round.new(session, spec, options, seed)
    else:
        simulation = Simulation(spec, options, fresh_seed() if seed is None else seed)
        round = Round(session, simulation, Kind.PIPED)
    _play(round, prompter)


def play_round_in_lines(session: Session, begin: Callable[[], Round]) -> None:
    """Play a daily or unfinished round.

    It is stored even on a pipe, or that would be a free try.
    """
    _greet(session, prompter := session.venue.prompter())
    round = begin()
    if round.day:
        twist = daily.twist(round.spec, round.day)
        print(f"{_('Daily {day}', day=date(round.day))}: {_(twist.text)}")
    _play(round, prompter)


def require_line_round(spec: GameSpec, options: Values) -> None:
    if not spec.mode_of(options).line_mode:
        raise BadInput(_("{game} has no such round for --plain", game=_(spec.title)))


def _play(round: Round, prompter: Prompter) -> None:
    simulation, asked_at = round.simulation, time.monotonic()

    def act(action: str) -> None:
        nonlocal asked_at
        now = time.monotonic()
        simulation.elapse(int(1000 * (now - asked_at)))
        asked_at = now
        simulation.act(action)
        round.checkpoint()

    if round.resumed:
        print(_("Going on with your unfinished round."))
    assert round.mode.line_mode
    round.mode.line_mode(LineRound(simulation.game, act), Options(**simulation.options), prompter)
    if round.kind is not Kind.PIPED:
        _report(round)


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
            return stored.resume(session, listing, load(session, listing))
    return None


def _report(round: Round) -> None:
    game, session = round.simulation.game, round.session
    session.database.flush(None)
    if not game.outcome:
        if round.receipt:
            print(_("Your round is saved: resume --plain brings it back."))
        return
    round.rate()
    place_text = _("Not ranked")
    if place := round.place or (round.receipt and round.receipt.ranked):
        among_others = league.own_place(session, round.table)
        place_text = among_others or _("Place {place} on the table", place=place)
    print(f"{_('Score')}: {game.score}. {place_text}.", *round.mode.review_of(game), sep="\n\n")
    if round.day:
        session.exit_messages["share"] = share_text(session, round.spec, round.day)
