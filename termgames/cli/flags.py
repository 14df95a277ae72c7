"""From a game's flags to the options of a round."""

from termgames.cli.parser import Flags
from termgames.engine.options import Options, Values
from termgames.engine.spec import GameSpec
from termgames.engine.work import with_progress
from termgames.errors import BadInput
from termgames.files import Library
from termgames.i18n import _
from termgames.player.progress import with_next_level
from termgames.player.session import Session


def library_for(session: Session) -> Library:
    """Where a level that is named on the command line may come from."""
    return session.library._replace(allow_paths=session.venue.owns_files)


def choices_from(spec: GameSpec, flags: Flags, session: Session) -> Values:
    """What the flags choose. Where two options share a flag, the mode's own gets it."""
    flags = _with_implied_match(spec, flags)
    of_mode = {option.flag: option for option in spec.mode_of(flags).options}
    choices = {}
    for option in spec.options:
        if option.name in flags:
            meant = of_mode.get(option.flag, option)
            choices[meant.name] = meant.as_typed(flags[option.name], library_for(session))
    return {**with_next_level(session, spec, choices), **choices}


def options_from(spec: GameSpec, flags: Flags, session: Session) -> Options:
    """The options that the flags give. Raises BadInput for a flag that would have no effect."""
    choices = choices_from(spec, flags, session)
    options = with_progress(spec.loading(choices, library_for(session)))
    for option in spec.options:
        if option.name in choices and (reason := spec.why_ignored(option, options)):
            raise BadInput(_("{flag} has no effect: {reason}", flag=option.flag, reason=_(reason)))
    return spec.check(options)


def _with_implied_match(spec: GameSpec, flags: Flags) -> Flags:
    """Add the match that --players, --rivals or --skill asks for."""
    if not spec.versus:
        return flags
    players, rivals = flags.get("players", 1), flags.get("rivals", int("skill" in flags))
    if (players, rivals) == (1, 0) and not spec.mode_of(flags).seats:
        return {name: flag for name, flag in flags.items() if name not in ("players", "rivals")}
    return {**spec.choice_of(spec.versus), "rivals": 2 - players, **flags}
