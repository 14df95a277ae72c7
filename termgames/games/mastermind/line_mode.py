"""Mastermind one line at a time, for pipes and screen readers."""

from collections.abc import Callable
from typing import TypeVar

from termgames.engine.prompter import Prompter
from termgames.engine.rng import Rng
from termgames.errors import BadInput
from termgames.games.mastermind import wording
from termgames.games.mastermind.codes import DIGITS, spell
from termgames.games.mastermind.options import MAX_ATTEMPTS, MastermindOptions
from termgames.games.mastermind.rules import (
    Answering,
    Guessing,
    new_game,
    parse_attempts,
)
from termgames.games.mastermind.solver import Solver
from termgames.i18n import _
from termgames.text import printable

T = TypeVar("T")


def play(options: MastermindOptions, rng: Rng, prompter: Prompter) -> None:
    LineMode(options, rng, prompter).play()


class LineMode:
    def __init__(self, options: MastermindOptions, rng: Rng, prompter: Prompter) -> None:
        self._game = new_game(options, rng, 1)
        self._prompter = prompter
        self._solver = Solver(self._game.shape)

    def play(self) -> None:
        game, shape = self._game, self._game.shape
        rule = wording.repeats(shape)
        colors = " ".join(DIGITS[: shape.colors])
        print(_("The secret is {pegs} pegs from {colors}.", pegs=shape.pegs, colors=colors), rule)
        print(_("Black: right colour, right place. White: right colour, wrong place."))
        try:
            while not game.outcome:
                if isinstance(game, Guessing):
                    self._guess(game)
                elif isinstance(game, Answering):
                    self._answer(game)
        except EOFError:
            print("\n" + _("Goodbye!"))
        else:
            print("{}. {}".format(*wording.verdict(game)))

    def _guess(self, game: Guessing) -> None:
        if game.awaits == "secret":
            self._set_up(game)
        prompt = _(
            "Guess {number} of {attempts} (h for a hint, q to quit): ",
            number=len(game.turns) + 1,
            attempts=game.attempts,
        )
        guess = self._ask(prompt, lambda text: None if text == "h" else game.shape.parse(text))
        if guess:
            game.act(f"guess {spell(guess)}", 0)
            print(f"{spell(guess)}: {game.turns[-1].answer}")
        elif advice := self._solver.advise(game.turns):
            print(wording.hint(advice))

    def _set_up(self, game: Guessing) -> None:
        secret = self._ask(_("Secret (it is not shown): "), game.shape.parse, secret=True)
        game.act(f"secret {spell(secret)}", 0)
        prompt = _("Attempts ({default} if empty): ", default=game.attempts)
        attempts = self._ask(prompt, lambda text: _attempts(text or str(game.attempts)))
        game.act(f"attempts {attempts}", 0)

    def _answer(self, game: Answering) -> None:
        if advice := self._solver.advise(game.turns):
            guess = spell(advice.guess)
            prompt = _("I guess {guess}. How many blacks, and whites? ", guess=guess)
            black, white = self._ask(prompt, game.shape.parse_answer)
            game.act(f"answer {guess} {black}{white}", 0)
            return
        print(_("No secret fits these answers."))
        rows = [str(number) for number in range(1, len(game.turns) + 1)]
        for row, turn in zip(rows, game.turns, strict=True):
            print(f"{row}. {spell(turn.guess)}: {turn.answer}")
        prompt = _("The number of an answer to correct, or your secret: ")
        reply = self._ask(prompt, lambda text: text if text in rows else game.shape.parse(text))
        if isinstance(reply, str):
            black, white = self._ask(_("How many blacks, and whites? "), game.shape.parse_answer)
            game.act(f"correct {int(reply) - 1} {black}{white}", 0)
        else:
            game.act(f"reveal {spell(reply)}", 0)

    def _ask(self, prompt: str, parse: Callable[[str], T], secret: bool = False) -> T:
        while True:
            text = (self._prompter.ask_secret if secret else self._prompter.ask)(prompt).lower()
            if text == "q":
                raise EOFError
            if not self._prompter.interactive:
                print()
            try:
                return parse(text)
            except BadInput as error:
                print(printable(wording.reason(error)))


def _attempts(text: str) -> int:
    if attempts := parse_attempts(text):
        return attempts
    raise BadInput(_("attempts go from 1 to {most}", most=MAX_ATTEMPTS))
