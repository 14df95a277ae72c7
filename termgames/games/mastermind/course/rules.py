"""A puzzle of the course. Its score is its stars: three, less one for each wrong try."""

from termgames.engine.course import MOST_STARS
from termgames.engine.rng import Rng
from termgames.games.mastermind.codes import Shape, Turn, answer
from termgames.games.mastermind.course.puzzles import PUZZLES
from termgames.games.mastermind.options import BoardOptions, CourseOptions
from termgames.games.mastermind.solo.rules import Guessing


class CoursePuzzle(Guessing):
    def __init__(self, options: CourseOptions, rng: Rng) -> None:
        super().__init__(BoardOptions(options), rng)
        colors, repeats, secret, guesses = PUZZLES[int(options.entry) - 1]
        self.shape = shape = Shape(len(secret), colors, repeats)
        self.secret = code = shape.parse(secret)
        self.turns = [
            Turn(guess, answer(code, guess)) for guess in map(shape.parse, guesses.split())
        ]
        self.given = len(self.turns)
        self.attempts = self.given + MOST_STARS

    def _cracked(self) -> None:
        self.outcome, self.score = "win", 1 if self.assisted else self.attempts_left + 1
