"""What the full-screen game and the line mode both say."""

from termgames.games.mastermind.codes import Shape, answer, spell
from termgames.games.mastermind.rules import Answering, Mastermind
from termgames.games.mastermind.solver import Advice
from termgames.i18n import _


def verdict(game: Mastermind) -> tuple[str, str]:
    count, secret = len(game.turns), spell(game.secret or ())
    if isinstance(game, Answering):
        if game.outcome == "win":
            return _("Solved"), _("I found {secret} on guess {count}.", secret=secret, count=count)
        if game.outcome == "loss":
            return _("Out of attempts"), _("Your secret is safe from me. Well chosen!")
        return _("Revealed"), _mistakes(game)
    if game.outcome == "win":
        return _("Solved"), _("You cracked {secret} on guess {count}.", secret=secret, count=count)
    return _("Out of attempts"), _("The secret was {secret}. Better luck next time!", secret=secret)


def repeats(shape: Shape) -> str:
    return _("Colours may repeat.") if shape.repeats else _("No colour repeats.")


def hint(advice: Advice) -> str:
    text = _(
        "Hint: {guess}. Possible secrets: {count}.",
        guess=spell(advice.guess),
        count=advice.possible,
    )
    return text + (" " + _("Chosen from a sample.") if advice.sampled else "")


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
