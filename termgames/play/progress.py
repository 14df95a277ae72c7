"""A player's progress in each mode and course, and the options that it and the flags give."""

from collections.abc import Container

from termgames.engine.levels import MOST_STARS
from termgames.engine.options import PLAYERS, RIVALS, SKILL, Options, Values
from termgames.engine.spec import GameSpec, Mode
from termgames.engine.work import with_progress
from termgames.errors import BadInput
from termgames.files import Library
from termgames.i18n import _, ngettext
from termgames.session import Session
from termgames.store.rounds import TableKey


def stars(session: Session, spec: GameSpec) -> list[int]:
    """The stars earned on each entry of a game's course. A solution with a hint counts too."""
    tables = [
        TableKey(spec.name, mode.rules_version, None, choices_for(spec, index))
        for index, (mode, _level) in enumerate(spec.course)
    ]
    return session.scores.bests_with_hints(tables)


def choices_for(spec: GameSpec, index: int) -> Values:
    """The choices that select an entry of the course."""
    mode, level = spec.course[index]
    assert mode.course
    return {**spec.choice_of(mode), mode.course.option.name: level}


def entry_of(spec: GameSpec, settings: Values) -> int | None:
    """The index of the entry that a table is for, if it is for one."""
    return next((i for i in range(len(spec.course)) if choices_for(spec, i) == settings), None)


def next_entry(session: Session, spec: GameSpec, start: int = 0, mode: Mode | None = None) -> int:
    """From an index on, the next entry that is unsolved, or else that is short of stars."""
    earned = stars(session, spec)
    count = len(spec.course)
    in_turn = [index % count for index in range(start, start + count)]
    in_turn = [index for index in in_turn if mode in (None, spec.course[index][0])]
    return min(in_turn, key=lambda index: (earned[index] > 0, earned[index] == MOST_STARS))


def with_next_level(
    session: Session, spec: GameSpec, choices: Values, in_any_mode: bool = False
) -> Values:
    """In a mode with a course, the choices with the entry to play next."""
    mode = spec.mode_of(choices)
    if not mode.course:
        return choices
    index = next_entry(session, spec, mode=None if in_any_mode else mode)
    return {**choices, **choices_for(spec, index)}


def menu_choices(session: Session, spec: GameSpec) -> Values:
    """A game's options in the menu, where a player who has picked no mode may be led to one."""
    choices = session.choices(spec)
    if spec.after_course is None or session.has_picked_a_mode(spec):
        return choices
    mode = spec.course[0][0]
    assert mode.course
    is_past_the_start = all(stars(session, spec)[: len(mode.course.chapters[0].levels)])
    return {**choices, **spec.choice_of(spec.after_course if is_past_the_start else mode)}


def star_total(session: Session, spec: GameSpec) -> str:
    return f"{sum(stars(session, spec))}/{MOST_STARS * len(spec.course)}*"


def short_summary(session: Session, spec: GameSpec, mode: Mode) -> str:
    """How far the player has come in a mode, in a few characters; "" if nowhere yet."""
    if mode.course:
        return star_total(session, spec)
    try:
        options = spec.load({**session.choices(spec), **spec.choice_of(mode)}, session.library)
    except BadInput:
        return "!"
    best = session.scores.best(TableKey.of(spec, options))
    return "" if best is None else _("best {score}", score=best)


def no_best_yet(session: Session, spec: GameSpec) -> str:
    """What stands in the place of a best score, for a player who has none."""
    if count := session.dailies.count(spec.name):
        return ngettext("{count} daily round", "{count} daily rounds", count)
    return _("No score yet")


def summary(session: Session, spec: GameSpec, options: Options) -> str:
    """How far the player has come with these options, in a few words."""
    if spec.mode_of(options).course:
        return star_total(session, spec)
    best = session.scores.best(TableKey.of(spec, options))
    return no_best_yet(session, spec) if best is None else _("Best {score}", score=best)


def library_for(session: Session) -> Library:
    """Where a level that is named on the command line may come from."""
    return session.library._replace(allow_paths=session.venue.owns_files)


def choices_from(spec: GameSpec, flags: Values, session: Session) -> Values:
    """What the flags choose. Where two options share a flag, the mode's own gets it."""
    flags = _with_implied_match(spec, flags)
    of_mode = {option.flag: option for option in spec.mode_of(flags).options}
    choices = {}
    for option in spec.options:
        if option.name in flags:
            meant = of_mode.get(option.flag, option)
            choices[meant.name] = meant.as_typed(flags[option.name], library_for(session))
    return {**with_next_level(session, spec, choices), **choices}


def options_from(spec: GameSpec, flags: Values, session: Session) -> Options:
    """The options that the flags give. Raises BadInput for a flag that would have no effect."""
    choices = choices_from(spec, flags, session)
    options = with_progress(spec.loading(choices, library_for(session)))
    for option in spec.options:
        if option.name in choices and (reason := spec.why_ignored(option, options)):
            raise BadInput(_("{flag} has no effect: {reason}", flag=option.flag, reason=_(reason)))
    return spec.check(options)


def _with_implied_match(spec: GameSpec, flags: Values) -> Values:
    """Add the match that --players, --rivals or --skill asks for."""
    if not spec.versus:
        return flags
    has_two_players = flags.get(PLAYERS.name) == 2
    has_rivals = flags.get(RIVALS.name, SKILL.name in flags)
    if not (has_two_players or has_rivals or spec.mode_of(flags).seats):
        return {name: flags[name] for name in flags.keys() - {PLAYERS.name, RIVALS.name}}
    return {**spec.choice_of(spec.versus), RIVALS.name: 0 if has_two_players else 1, **flags}


def marks(session: Session, results: Container[tuple[str, str]], day: str) -> str:
    """A mark for each game, filled if its daily round is done."""
    return "".join("●" if (game, day) in results else "·" for game in session.games)
