"""`termgames GAME`."""

from termgames.cli.flags import choices_from, library_for, options_from
from termgames.cli.full_screen import show
from termgames.engine.options import Options, Values
from termgames.engine.spec import GameSpec
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.ui.screens import routes


def play(spec: GameSpec, given: Values, session: Session) -> int:
    library, seed = library_for(session), given.get("seed")
    if tool := next((tool for tool in spec.tools if tool.name == given.get("tool")), None):
        values = {each.name: given.get(each.name, each.default) for each in tool.options}
        tool.run(Options(**values), given["operand"], library)
    elif "plain" in given:  # It checks the options that it uses.
        from termgames.player.line_mode import play_lines

        play_lines(session, spec, spec.load(choices_from(spec, given, session), library), seed)
    else:
        options = options_from(spec, given, session)
        return show(session, lambda: routes.play(Round.new(session, spec, options, seed)))
    return 0
