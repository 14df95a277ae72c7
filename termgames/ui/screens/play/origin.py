"""The controls that a round has because of where its level came from."""

from termgames.engine import keys
from termgames.i18n import N_, _
from termgames.player.kinds import Kind
from termgames.player.round import Round
from termgames.ui.commands import SAVE
from termgames.ui.screen import Controls, Navigation, Pop, Tell


def origin_controls(round: Round) -> Controls:
    def keep() -> Navigation:
        from termgames.player.making import LevelKind  # Most rounds never need the makers.

        kind = LevelKind(round.spec, round.mode)
        path = kind.keep(round.session.library, round.simulation.options[kind.option.name])
        return Tell(_("Saved as {file}", file=path))

    if round.kind is Kind.TEST:
        return [keys.NEXT.does(Pop, N_("editor"))]
    is_keepable = round.kind is Kind.SHARED and round.session.venue.owns_files
    return [SAVE.does(keep, N_("keep"))] if is_keepable else []
