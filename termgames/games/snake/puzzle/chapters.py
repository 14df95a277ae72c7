"""The puzzles that come with the game. Tests prove each par, so that opening one never waits."""

from termgames.engine.course import Chapter
from termgames.i18n import N_

_COURSE = (
    (N_("Table manners"), N_("The nearest fruit is not always the one to eat first."),
     {"breakfast": 5, "the-long-way": 11, "two-doors": 13,
      "courtyard": 14, "figure-eight": 22, "paper-round": 28}),
    (N_("Strike a pose"), N_("The last step must leave your body on every ring."),
     {"lie-down": 7, "elbow": 10, "horseshoe": 15,
      "hammock": 20, "zigzag": 25, "portrait": 26}),
    (N_("Deliveries"), N_("A bite leaves a block behind your tail. Leave it on a ring."),
     {"special-delivery": 8, "measuring-tape": 13, "two-letters": 16,
      "far-corners": 18, "stepping-stones": 26, "postman": 31}),
    (N_("Chase your tail"), N_("Your head may enter the cell that your tail is leaving."),
     {"roundabout": 8, "tight-squeeze": 10, "three-point-turn": 15,
      "ouroboros": 16, "sardines": 19, "gearbox": 26}),
    (N_("Self-control"), N_("A bite at the wrong moment leaves a block in your way."),
     {"not-yet": 11, "dessert": 16, "drawbridge": 20,
      "window-shopping": 25, "forbidden-fruit": 22, "patience": 35}),
    (N_("All together"), N_("Each of these needs several tricks at once."),
     {"warm-up": 18, "clockwork": 26, "knot-garden": 30,
      "cathedral": 36, "lighthouse": 37, "grand-finale": 46}),
)  # fmt: skip
CHAPTERS = tuple(Chapter(title, idea, tuple(pars)) for title, idea, pars in _COURSE)
PARS = {name: par for _title, _idea, pars in _COURSE for name, par in pars.items()}


def chapter_of(name: str) -> int:
    """The index of a puzzle's chapter. A player's own puzzle has the first."""
    return next((index for index, each in enumerate(CHAPTERS) if name in each.levels), 0)
