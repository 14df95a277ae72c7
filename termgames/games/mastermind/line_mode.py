"""Mastermind one line at a time, for pipes and screen readers."""

from collections.abc import Callable
from typing import TypeVar

from termgames.engine.prompter import Prompter
from termgames.engine.work import with_progress
from termgames.errors import BadInput
from termgames.games.mastermind import wording
from termgames.games.mastermind.codes import Code, refuse_repeat, spell
from termgames.games.mastermind.optimal import solver_for
from termgames.games.mastermind.options import (
    MAX_ATTEMPTS,
    STRATEGY,
    AnsweringOptions,
    MastermindOptions,
)
from termgames.games.mastermind.rules import Answering, Guessing, Ladder, TwoPlayers, parse_attempts
from termgames.games.mastermind.solver import Solver
from termgames.games.mastermind.wording import Hints
from termgames.i18n import N_, _
from termgames.text import printable

T = TypeVar("T")
_KEY_PEGS = N_("Black: right colour, right place. White: right colour, wrong place.")


def play(
    game: Guessing | Answering,
    options: MastermindOptions,
    act: Callable[[str], bool],
    prompter: Prompter,
) -> None:
    if isinstance(options, AnsweringOptions):
        strategy = options.strategy
    else:
        strategy = STRATEGY.default
    LineMode(game, act, prompter, solver_for(game.shape, strategy)).play()


class LineMode:
    def __init__(
        self,
        game: Guessing | Answering,
        act: Callable[[str], bool],
        prompter: Prompter,
        solver: Solver,
    ) -> None:
        self._game = game
        self._act = act
        self._prompter = prompter
        self._solver = solver
        self._hints: Hints | None = None

    def play(self) -> None:
        game = self._game
        self._describe_board()
        print(_(_KEY_PEGS))
        self._list_rows()
        if game.scores_time:
            print(_("Only one secret fits these rows. Wrong tries and time cost points."))
        if isinstance(game, Guessing) and (twists := wording.twists(game)):
            print(twists)
        try:
            while not game.outcome:
                if isinstance(game, Guessing):
                    self._guess(game)
                else:
                    self._answer(game)
        except EOFError:
            print("\n" + _("Goodbye!"))
        else:
            print("{}. {}".format(*wording.verdict(game)))

    def _describe_board(self) -> None:
        print(wording.board(self._game.shape), wording.repeats(self._game.shape))

    def _list_rows(self) -> None:
        for number, turn in enumerate(self._game.turns, 1):
            print(f"{number}. {spell(turn.guess)}: {turn.answer}")

    def _help(self) -> None:
        self._describe_board()
        print(_(_KEY_PEGS))
        if isinstance(self._game, Guessing):
            print(_("Type a guess as digits, or h for a hint."))
        print(_("rows lists the rows so far, and q quits."))

    def _guess(self, game: Guessing) -> None:
        if isinstance(game, TwoPlayers) and game.awaits != "guess":
            self._set_up(game)
        prompt = _(
            "Guess {number} of {attempts} (h for a hint, q to quit): ",
            number=len(game.turns) - game.given + 1,
            attempts=game.attempts - game.given,
        )
        turns = game.turns
        guess = self._ask(prompt, lambda text: None if text == "h" else self._new_guess(text))
        if guess is None:
            if not self._act("hint"):
                return
            self._hints = hints = self._hints or Hints(game.shape, game.is_strict)
            # A pipe gets the guess at once: programs rely on that.
            hint = hints.next if self._prompter.interactive else hints.guess
            print(with_progress(hint(turns))[0])
            return
        self._act(f"guess {spell(guess)}")
        print(f"{spell(guess)}: {turns[-1].answer}")
        if isinstance(game, Ladder) and not game.turns:
            self._hints = None
            print(wording.new_rung(game))
            self._describe_board()
            if game.is_evil:
                print(wording.twists(game))

    def _new_guess(self, text: str) -> Code:
        code = self._game.shape.parse(text)
        if self._prompter.interactive:
            refuse_repeat(code, self._game.turns)
        if isinstance(self._game, Guessing):
            self._game.check_guess(code)
        return code

    def _set_up(self, game: TwoPlayers) -> None:
        if game.awaits == "secret":
            secret = self._ask(_("Secret (it is not shown): "), game.shape.parse, secret=True)
            self._act(f"secret {spell(secret)}")
        prompt = _("Attempts ({default} if empty): ", default=game.attempts)
        attempts = self._ask(prompt, lambda text: _attempts(text or str(game.attempts)))
        self._act(f"attempts {attempts}")

    def _answer(self, game: Answering) -> None:
        if suggestion := with_progress(self._solver.suggesting(game.turns)):
            guess = spell(suggestion.guess)
            prompt = _("I guess {guess}. How many blacks, and whites? ", guess=guess)
            black, white = self._ask(prompt, game.shape.parse_answer)
            self._act(f"answer {guess} {black}{white}")
            return
        print(_("No secret fits these answers."))
        rows = [str(number) for number in range(1, len(game.turns) + 1)]
        self._list_rows()
        prompt = _("The number of an answer to correct, or your secret: ")
        reply = self._ask(prompt, lambda text: text if text in rows else game.shape.parse(text))
        if isinstance(reply, str):
            black, white = self._ask(_("How many blacks, and whites? "), game.shape.parse_answer)
            self._act(f"correct {int(reply) - 1} {black}{white}")
        else:
            self._act(f"reveal {spell(reply)}")

    def _ask(self, prompt: str, parse: Callable[[str], T], secret: bool = False) -> T:
        while True:
            text = (self._prompter.ask_secret if secret else self._prompter.ask)(prompt).lower()
            if text == "q":
                raise EOFError
            if not self._prompter.interactive:
                print()
            try:
                if text in ("help", "?", _("help")):
                    self._help()
                elif text not in ("rows", _("rows")):
                    return parse(text)
                elif self._game.turns:
                    self._list_rows()
                else:
                    print(_("There is no row yet."))
            except BadInput as error:
                print(printable(wording.reason(error)))


def _attempts(text: str) -> int:
    if attempts := parse_attempts(text):
        return attempts
    raise BadInput(_("attempts go from 1 to {most}", most=MAX_ATTEMPTS))
