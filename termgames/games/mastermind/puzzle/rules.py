"""The puzzle: the given rows leave one secret."""

from termgames.engine.work import Work
from termgames.games.mastermind.codes import Shuffle, Turn, shape_of
from termgames.games.mastermind.options import BoardOptions
from termgames.games.mastermind.puzzle.clues import make_puzzle
from termgames.games.mastermind.solo.rules import Guessing

POINTS_PER_PUZZLE_ATTEMPT = 1000  # A second costs one, so time only breaks ties.


def preparing(options: BoardOptions, seed: int) -> Work[object]:
    return make_puzzle.task(shape_of(options), seed).waiting()


class Puzzle(Guessing):
    longest_thought_ms = 1000 * POINTS_PER_PUZZLE_ATTEMPT
    scores_time = True
    seconds = 0

    def act(self, action: str, now: int) -> bool:
        if (taken := super().act(action, now)) and self.outcome == "win":
            self.seconds = now // 1000
            self.score -= min(self.seconds, POINTS_PER_PUZZLE_ATTEMPT - 1)
        return taken

    def _set_problem(self) -> None:
        secret, clues = make_puzzle(self.shape, self._rng.seed)
        shuffle = Shuffle(self.shape, self._shuffle)
        self.secret, self.given = shuffle(secret), len(clues)
        self.turns = [Turn(shuffle(guess), answer) for guess, answer in clues]
        self.attempts += self.given

    def _cracked(self) -> None:
        self.outcome, self.score = "win", POINTS_PER_PUZZLE_ATTEMPT * (self.attempts_left + 1)
