"""Rounds played line by line. On a terminal they are stored like any other; on a pipe, not."""

import time
from collections.abc import Sequence

from termgames.engine.options import Options, Values
from termgames.engine.prompter import Prompter
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec
from termgames.engine.work import Work, with_progress
from termgames.errors import BadInput
from termgames.i18n import _, date
from termgames.play import stored
from termgames.play.round import Kind, Round, new_round
from termgames.session import Session
from termgames.store.rounds import TableKey
from termgames.text import sentence


def play_lines(session: Session, spec: GameSpec, options: Options, seed: int | None) -> None:
    prompter = session.venue.prompter()
    if spec.dialogue:
        spec.dialogue(prompter)
        return
    require_line_round(spec, spec.check(options))
    if not prompter.interactive:
        _play(with_progress(new_round(session, spec, options, seed, Kind.PIPED)), prompter)
    elif seed is None:
        play_round_in_lines(session, _left_off_or_new(session, spec, options))
    else:
        play_round_in_lines(session, new_round(session, spec, options, seed))


def play_round_in_lines(session: Session, starting: Work[Round]) -> None:
    """Play a round that is stored. A daily or unfinished one is so even on a pipe."""
    prompter = session.venue.prompter()
    _greet(session, prompter)
    round = with_progress(starting)
    if round.day:
        twist = round.spec.twist(round.day, round.table.edition)
        print(f"{_('Daily {day}', day=date(round.day))}: {_(twist.text)}")
    _play(round, prompter)


def require_line_round(spec: GameSpec, options: Values) -> None:
    if not spec.mode_of(options).code.line_mode:
        raise BadInput(_("{game} has no such round for --plain", game=_(spec.title)))


def review_of(simulation: Simulation) -> Sequence[str]:
    """What the coach says of a finished round, in paragraphs."""
    coach = simulation.mode.code.coach
    return with_progress(coach(simulation.game).reviewing())[1] if coach else ()


def _play(round: Round, prompter: Prompter) -> None:
    asked_at = time.monotonic()

    def act(action: str) -> bool:
        """Returns False if the player thinks better of it."""
        nonlocal asked_at
        cost = round.cost_of_help if action == "hint" and prompter.interactive else ""
        if cost and prompter.ask(f"{cost} {_('Type h again to take it:')} ") != "h":
            return False
        now = time.monotonic()
        round.driver.elapse(int(1000 * (now - asked_at)))
        asked_at = now
        round.driver.act(action)
        return True

    if round.resumed:
        print(_("Going on with your unfinished round."))
    assert round.mode.code.line_mode
    round.mode.code.line_mode(round.simulation.game, round.simulation.options, act, prompter)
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


def _left_off_or_new(session: Session, spec: GameSpec, options: Options) -> Work[Round]:
    table = TableKey.of(spec, options).text
    for listing in session.rounds.unfinished():
        if (listing.table_key, listing.kind) == (table, Kind.FREE.value):
            return (yield from stored.resuming(session, listing))
    return (yield from new_round(session, spec, options))


def _report(round: Round) -> None:
    game = round.simulation.game
    session = round.session
    session.database.flush(None)
    if not game.outcome:
        if round.receipt:
            print(_("Your round is saved: resume --plain brings it back."))
        return
    round.rate()
    is_ranked = round.receipt and round.receipt.ranked
    place = round.place_in_words() if is_ranked else _("Not ranked")
    sentences = filter(None, (f"{_('Score')}: {game.score}", place))
    print(". ".join(sentences) + ".", *review_of(round.simulation), sep="\n\n")
    if message := round.last_words():
        session.exit_messages["share"] = message
