"""How far a player has come in each mode."""

from termgames.engine.course import MOST_STARS
from termgames.engine.mode import Mode
from termgames.engine.options import Values
from termgames.engine.spec import GameSpec
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.player.session import Session
from termgames.store.tables import TableKey


def stars(session: Session, spec: GameSpec, mode: Mode) -> dict[str, int]:
    """The stars earned on each level of a mode's course. A solution with a hint counts too."""
    assert mode.course
    options = {each.name: each.original for each in spec.options} | dict(spec.choice_of(mode))
    name, table = mode.course.option.name, TableKey.of(spec, options)
    levels = mode.course.levels
    tables = [table._replace(settings={**table.settings, name: level}) for level in levels]
    return dict(zip(levels, session.scores.bests_with_hints(tables), strict=True))


def next_level(session: Session, spec: GameSpec, mode: Mode, after: str = "") -> str:
    """The next level that is unsolved, or else the next that is short of stars."""
    earned = stars(session, spec, mode)
    levels = list(earned)
    start = levels.index(after) + 1 if after in earned else 0
    in_turn = levels[start:] + levels[:start]
    return min(in_turn, key=lambda level: (earned[level] > 0, earned[level] == MOST_STARS))


def with_next_level(session: Session, spec: GameSpec, choices: Values, after: str = "") -> Values:
    """In a mode with a course, the choices with the level to play next."""
    mode = spec.mode_of(choices)
    if not mode.course:
        return choices
    return {**choices, mode.course.option.name: next_level(session, spec, mode, after)}


def short_summary(session: Session, spec: GameSpec, mode: Mode) -> str:
    """How far the player has come in a mode, in a few characters; "" if nowhere yet."""
    if mode.course:
        earned = stars(session, spec, mode).values()
        return f"{sum(map(bool, earned))}/{len(earned)}"
    try:
        options = spec.load({**session.choices(spec), **spec.choice_of(mode)}, session.library)
    except BadInput:
        return "!"
    best = session.scores.best(TableKey.of(spec, options))
    return "" if best is None else _("best {score}", score=best)


def summary(session: Session, spec: GameSpec, options: Values) -> str:
    """How far the player has come with these options, in a few words."""
    mode = spec.mode_of(options)
    if mode.course:
        return short_summary(session, spec, mode)
    best = session.scores.best(TableKey.of(spec, options))
    return _("No score yet") if best is None else _("Best {score}", score=best)
