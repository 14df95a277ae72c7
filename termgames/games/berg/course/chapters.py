"""The races of the course, by chapter."""

from termgames.engine.course import Chapter
from termgames.i18n import N_

_COURSE = (
    (
        N_("The blue pair"),
        N_("Bob always runs for the two coins that are closest together."),
        {
            "first-steps": N_("First steps"),
            "blue-first": N_("Blue first"),
            "break-the-pair": N_("Break the pair"),
            "by-a-nose": N_("By a nose"),
            "wild-goose-chase": N_("Wild goose chase"),
            "leave-the-loners": N_("Leave the loners"),
        },
    ),
    (
        N_("Lie of the land"),
        N_("You swim as fast as you run. Bill and Bob hate to get wet."),
        {
            "short-swim": N_("Short swim"),
            "island": N_("Island"),
            "the-ford": N_("The ford"),
            "long-wall": N_("Long wall"),
            "two-shores": N_("Two shores"),
            "dead-end": N_("Dead end"),
        },
    ),
    (
        N_("Bill"),
        N_("Bill takes the cheapest way to you, which is seldom the shortest."),
        {
            "round-the-dune": N_("Round the dune"),
            "moat": N_("Moat"),
            "watchdog": N_("Watchdog"),
            "merry-go-round": N_("Merry-go-round"),
            "one-door": N_("One door"),
            "grand-prix": N_("Grand prix"),
        },
    ),
)
CHAPTERS = tuple(Chapter(title, idea, tuple(races)) for title, idea, races in _COURSE)
TITLES = {name: title for _title, _idea, races in _COURSE for name, title in races.items()}
