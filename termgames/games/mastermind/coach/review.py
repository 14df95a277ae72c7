"""The coach's findings, in words."""

from termgames.games.mastermind.base import Mastermind
from termgames.games.mastermind.coach import lessons
from termgames.games.mastermind.coach.lessons import GuessReview
from termgames.games.mastermind.codes import Shape, Turn, contradicted, spell
from termgames.games.mastermind.ladder.rules import Ladder
from termgames.games.mastermind.solver.greedy import Solver
from termgames.games.mastermind.solver.optimal import is_quick
from termgames.i18n import _, decimal

LUCKY_GUESSES = 0.3


def _played(game: Mastermind) -> list[tuple[Shape, list[Turn]]]:
    """Each board that was played on, with the current one last."""
    if not isinstance(game, Ladder):
        return [(game.shape, game.turns)]
    return game.climbed if game.outcome == "win" else [*game.climbed, (game.shape, game.turns)]


def boards(game: Mastermind) -> list[list[GuessReview]]:
    played = _played(game)
    rows = sum(len(turns) for _shape, turns in played)
    return [lessons.lessons(shape, tuple(turns), rows) for shape, turns in played]


def is_coached(game: Mastermind) -> bool:
    """Whether there is a guess to judge."""
    return game.at_stake()


def skill(game: Mastermind) -> int | None:
    """The round's skill, where it is exact and so compares with that of other rounds."""
    if is_coached(game) and is_quick(game.shape):
        return lessons.skill(boards(game)[0])
    return None


def label(lesson: GuessReview) -> str:
    """The verdict on a guess in a word, for beside its row."""
    if lesson.cost < lessons.NOTICEABLE_GUESSES:
        return _("best") if lesson.cost <= 0 else _("good")
    if lesson.won:
        return _("lucky")
    return _("weak") if lesson.ruled_out_by is None else _("ruled out")


def costliest(game: Mastermind) -> str:
    """Advice on the guess that cost the most."""
    found = boards(game)[-1]
    row = max(range(len(found)), key=lambda row: found[row].cost, default=None)
    if row is None or found[row].cost < lessons.NOTICEABLE_GUESSES:
        return "" if row is None else _("No guess was wasted.")
    return _advice(row + 1, found[row])


def paragraphs(game: Mastermind) -> list[str]:
    if not is_coached(game):
        return []
    text = []
    for rung, ((shape, turns), found) in enumerate(
        zip(_played(game), boards(game), strict=True), 1
    ):
        if found:
            heading = _("Rung {number}", number=rung) + ". " if isinstance(game, Ladder) else ""
            text.append(heading + _overall(found, exact=is_quick(shape)))
            text += (_of_a_guess(row + 1, turns[row], found[row]) for row in range(len(found)))
    return text


def _overall(found: list[GuessReview], exact: bool) -> str:
    text = _(
        "Skill {skill}%. Perfect play takes {perfect} guesses on average. "
        "Your choices added {cost} to that.",
        skill=lessons.skill(found),
        perfect=decimal(found[0].expected_at_best, 2),
        cost=decimal(sum(lesson.cost for lesson in found), 2),
    )
    luck = sum(lesson.luck for lesson in found)
    chance = _("Good luck saved {luck}.") if luck >= 0 else _("Bad luck added {luck}.")
    estimated = "" if exact else " " + _("This board is large, so the figures are estimates.")
    return f"{text} {chance.format(luck=decimal(abs(luck), 2))}{estimated}"


def _of_a_guess(number: int, turn: Turn, lesson: GuessReview) -> str:
    row = f"{number}. {spell(turn.guess)}: {turn.answer}."
    if lesson.secrets_before == 1 and lesson.cost <= 0:
        return f"{row} {_('It was the only secret left.')}"
    narrowed = _(
        "Possible secrets: {before} before, {after} after.",
        before=lesson.secrets_before,
        after=lesson.secrets_after,
    )
    to_come = _("Guesses still to expect: {own}", own=decimal(lesson.expected - 1, 2))
    if lesson.cost > 0:
        to_come += _(", or {least} after the best", least=decimal(lesson.expected_at_best - 1, 2))
    luck = _("A lucky answer.") if lesson.luck > 0 else _("An unlucky answer.")
    luck = luck if abs(lesson.luck) >= LUCKY_GUESSES else _("An ordinary answer.")
    return f"{row} {narrowed}\n{_advice(number, lesson)}\n{to_come}. {luck}"


def _advice(number: int, lesson: GuessReview) -> str:
    if lesson.cost <= 0:
        return _("No guess was better.")
    best = _("{guess} was best.", guess=spell(lesson.best))
    if lesson.cost < lessons.NOTICEABLE_GUESSES:
        return f"{_('A good guess.')} {best}"
    if lesson.ruled_out_by is None:
        return _("Guess {number} told you less than it could.", number=number) + f" {best}"
    return f"{_ruled_out(number, lesson.ruled_out_by)} {best}"


def _ruled_out(number: int, earlier: int) -> str:
    text = _("Guess {number} could not be the secret: answer {earlier} had ruled it out.")
    return text.format(number=number, earlier=earlier + 1)


def puzzle_paragraphs(game: Mastermind) -> list[str]:
    solver, text = Solver(game.shape), []
    for row, turn in enumerate(game.turns):
        if row < game.given:
            before, after = (len(solver.possible(game.turns[:rows])) for rows in (row, row + 1))
            why = _("Possible secrets: {before} before, {after} after.", before=before, after=after)
        elif (earlier := contradicted(turn.guess, game.turns[:row])) is not None:
            why = _ruled_out(row + 1, earlier)
        else:
            why = _("It was the only secret left.")
        text.append(f"{row + 1}. {spell(turn.guess)}: {turn.answer}. {why}")
    return text
