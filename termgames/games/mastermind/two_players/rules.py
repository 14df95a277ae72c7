"""One player sets the secret and the attempts, and then the other guesses."""

from termgames.games.mastermind.options import MAX_ATTEMPTS
from termgames.games.mastermind.solo.rules import Guessing


def parse_attempts(text: str) -> int | None:
    valid = text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_ATTEMPTS
    return int(text) if valid else None


class TwoPlayers(Guessing):
    """The actions `secret CODE` and `attempts N` come before the guesses."""

    awaits = "secret"

    def _set_problem(self) -> None:
        """Leave the secret to the first player."""

    def _apply(self, verb: str, argument: str) -> bool:
        if self.awaits == "guess":
            return super()._apply(verb, argument)
        if verb == self.awaits == "secret":
            self.secret, self.awaits = self.shape.parse(argument), "attempts"
        elif verb == self.awaits and (attempts := parse_attempts(argument)):
            self.attempts, self.awaits = attempts, "guess"
        else:
            return False
        return True
