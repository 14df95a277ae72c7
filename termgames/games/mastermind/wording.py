"""What the full-screen game and the line mode both say."""

from termgames.games.mastermind.answering.rules import Answering
from termgames.games.mastermind.base import Mastermind
from termgames.games.mastermind.codes import DIGITS, Shape, answer, spell
from termgames.games.mastermind.ladder.rules import RUNGS, Ladder
from termgames.games.mastermind.puzzle.rules import Puzzle
from termgames.games.mastermind.solo.rules import Guessing
from termgames.games.mastermind.solver.greedy import Suggestion
from termgames.i18n import _
from termgames.text import clock


def verdict(game: Mastermind) -> tuple[str, str]:
    count, secret = len(game.turns), spell(game.secret or ())
    if isinstance(game, Answering):
        if game.outcome == "win":
            return _("Solved"), _("I found {secret} on guess {count}.", secret=secret, count=count)
        if game.outcome == "loss":
            return _("Out of attempts"), _("Your secret is safe from me. Well chosen!")
        return _("Revealed"), _mistakes(game)
    if isinstance(game, Guessing) and game.is_evil:
        headline = _("Solved") if game.outcome == "win" else _("Out of attempts")
        return headline, _(
            "You drove the secret to {secret} in {count} guesses.", secret=secret, count=count
        )
    if game.outcome != "win":
        text = _("The secret was {secret}. Better luck next time!", secret=secret)
        return _("Out of attempts"), text
    if isinstance(game, Ladder):
        return _("Solved"), _("You reached the top of the ladder.")
    text = (
        _("You found {secret} on try {count}.")
        if game.given
        else _("You cracked {secret} on guess {count}.")
    )
    return _("Solved"), text.format(secret=secret, count=count - game.given)


def new_rung(game: Ladder) -> str:
    """What to say when a rung has been cracked."""
    _shape, below = game.climbed[-1]
    text = _("{secret} it is! You earn {count} guesses, and climb to rung {rung}.")
    return text.format(secret=spell(below[-1].guess), count=game.refill, rung=game.rung)


def summary(game: Mastermind, with_pegs: bool = True) -> str:
    """A finished round in a few words. Key pegs without their guesses give nothing away."""
    if isinstance(game, Ladder):
        return _("{count} of {most} rungs", count=len(game.climbed), most=len(RUNGS))
    tries = len(game.turns) - game.given
    text = _("solved on guess {count}", count=tries) if game.outcome == "win" else _("not solved")
    if isinstance(game, Puzzle):
        return f"{text} ({clock(1000 * game.seconds)})" if game.outcome == "win" else text
    pegs = [turn.answer.pegs(game.shape.pegs) for turn in game.turns] if with_pegs else []
    return " ".join([text, *pegs])


def board(shape: Shape) -> str:
    colors = " ".join(DIGITS[: shape.colors])
    return _("The secret is {pegs} pegs from {colors}.", pegs=shape.pegs, colors=colors)


def repeats(shape: Shape) -> str:
    return _("Colours may repeat.") if shape.repeats else _("No colour repeats.")


def twists(game: Guessing) -> str:
    strict = _("Strict: each guess must fit all the answers so far.") if game.is_strict else ""
    evil = _("Evil: there is no secret until only one fits.") if game.is_evil else ""
    return f"{strict} {evil}".strip()


def hint(suggestion: Suggestion) -> str:
    text = _(
        "Hint: {guess}. Possible secrets: {count}.",
        guess=spell(suggestion.guess),
        count=suggestion.possible,
    )
    return text + (" " + _("Chosen from a sample.") if suggestion.sampled else "")


def reason(error: Exception) -> str:
    return _("Not counted: {reason}.", reason=error)


def _mistakes(game: Answering) -> str:
    if not (game.wrong_rows and game.secret):
        return _("All your answers were right.")
    row = game.wrong_rows[0]
    right = answer(game.secret, game.turns[row].guess)
    text = _("Answer {row} was wrong: it should be {answer}.", row=row + 1, answer=right)
    others = ", ".join(str(row + 1) for row in game.wrong_rows[1:])
    return text + (" " + _("Also wrong: {rows}.", rows=others) if others else "")
