"""The previews of the menu's entries that are not games."""

from termgames.i18n import _
from termgames.player import daily, presence, progress
from termgames.player.daily_status import status
from termgames.player.session import Session
from termgames.store.listings import Listing
from termgames.store.settings import SETTINGS
from termgames.ui.screens.menu.previews import Preview

MAX_FACTS = 6


def unfinished(session: Session) -> Preview:
    facts = _rounds(session, session.rounds.unfinished(MAX_FACTS))
    return Preview(_("Go back to a round that you left."), facts=facts)


def finished(session: Session) -> Preview:
    facts = _rounds(session, session.rounds.finished(MAX_FACTS))
    none_yet = tuple((_(spec.title), _("not played")) for spec in session.games.values())
    return Preview(_("Watch your finished rounds."), facts=facts or none_yet)


def dailies(session: Session) -> Preview:
    day = daily.today()
    facts = tuple(
        (f"{_(spec.title)}: {_(daily.twist(spec, day).text)}", status(session, spec, day))
        for spec in session.games.values()
    )
    streak = _("streak {days}", days=session.dailies.streak(None, day))
    return Preview(_("The same rounds for everyone today."), facts=facts, progress_text=streak)


def together(session: Session) -> Preview:
    found = presence.live_adverts(session)
    facts = tuple(
        (
            _(spec.title),
            presence.activity(advert for advert in found if advert.game == spec.name) or "-",
        )
        for spec in session.games.values()
    )
    return Preview(
        _("Play against people on other terminals or computers, or watch them."), facts=facts
    )


def scores(session: Session) -> Preview:
    facts = tuple(
        (_(spec.title), progress.summary(session, spec, spec.load({}, session.library)))
        for spec in session.games.values()
    )
    return Preview(_("The best rounds, and your statistics."), facts=facts)


def settings(session: Session) -> Preview:
    facts = tuple((_(each.label), each.show(session.setting(each))) for each in SETTINGS)
    return Preview(_("Name, language, looks and keys."), facts=facts)


def farewell(session: Session) -> Preview:
    facts = tuple(
        (_(spec.title), _("Rounds: {count}", count=session.statistics.totals(spec.name).rounds))
        for spec in session.games.values()
    )
    return Preview(_("Thanks for playing!"), facts=facts)


def _rounds(session: Session, listings: list[Listing]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (f"{_(spec.title)}: {listing.table.label(spec)}", str(listing.score))
        for listing in listings
        if (spec := session.games.get(listing.game))
    )


def rejoin(session: Session) -> Preview:
    return Preview(_("A match is holding your seat. The computer plays for you meanwhile."))


def challenges(session: Session) -> Preview:
    return Preview(_("Other players have left you rounds to beat."))


def make(session: Session) -> Preview:
    makings = (mode.making for spec in session.games.values() for mode in spec.modes if mode.making)
    facts = tuple(
        (_(each.noun), str(len(each.option.own_files(session.library)))) for each in makings
    )
    return Preview(_("Draw a level of your own, or open a code from a friend."), facts=facts)
