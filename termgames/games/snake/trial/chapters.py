"""The trials of the course. Records depend on their order and their goals."""

from termgames.engine.course import Chapter
from termgames.i18n import N_

# Each has the name of its stage's walls, and the points for one, two and three stars.
_TRIALS = {
    "open-field": (N_("Open field"), (200, 700, 1600)),
    "boulders": (N_("Boulders"), (150, 400, 800)),
    "crossroads": (N_("Crossroads"), (150, 450, 900)),
    "lanes": (N_("Lanes"), (150, 550, 1250)),
    "lagoon": (N_("Lagoon"), (200, 600, 1100)),
    "forest": (N_("Forest"), (100, 500, 1200)),
    "four-rooms": (N_("Four rooms"), (200, 550, 1200)),
    "switchbacks": (N_("Switchbacks"), (100, 250, 500)),
    "stairs": (N_("Stairs"), (100, 400, 900)),
    "whirlpool": (N_("Whirlpool"), (200, 600, 1300)),
}
TRIAL_TITLES = {name: title for name, (title, _goals) in _TRIALS.items()}
GOALS = {name: goals for name, (_title, goals) in _TRIALS.items()}
TRIAL_CHAPTERS = (
    Chapter(
        N_("Time trials"),
        N_("A shortest way raises your multiplier. Turn for the dot as you bite."),
        list(_TRIALS)[:5],
    ),
    Chapter(
        N_("Tight trials"),
        N_("Your blocks stay. Do not leave them in a door that you still need."),
        list(_TRIALS)[5:],
    ),
)
