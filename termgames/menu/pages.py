"""The menu's entries that are not games: the screen that each opens, and its preview."""

from termgames import days
from termgames.daily.medals import twist_of
from termgames.daily.round import status
from termgames.i18n import _, ngettext
from termgames.menu.preview import Page, Preview
from termgames.play import progress
from termgames.rooms.client import presence
from termgames.session import Session
from termgames.store.rounds import Listing
from termgames.store.settings import SETTINGS
from termgames.ui.screen import Navigation, Pop, Push, Wait

MAX_FACTS = 6


def open_page(session: Session, page: Page) -> Navigation:
    """Open an entry's screen, which is imported only now."""
    match page:
        case Page.REJOIN:
            from termgames.rooms.client.together_screen import back_to_match

            return Push(back_to_match(session))
        case Page.CONTINUE | Page.REPLAYS:
            from termgames.scores.history import ContinueScreen, ReplaysScreen

            screen_type = ContinueScreen if page is Page.CONTINUE else ReplaysScreen
            return Push(screen_type(session))
        case Page.FRIENDS:
            from termgames.daily.league import FriendsScreen

            return Push(FriendsScreen(session))
        case Page.TOGETHER:
            from termgames.rooms.client.together_screen import TogetherScreen

            return Push(TogetherScreen(session))
        case Page.TODAY:
            from termgames.daily.screens import next_of_day

            return Wait(next_of_day(session, days.today()), Push)
        case Page.MAKE:
            from termgames.editor.screens import MakeScreen

            return Push(MakeScreen(session))
        case Page.SCORES:
            from termgames.scores.tables import ScoresScreen

            return Push(ScoresScreen(session))
        case Page.SETTINGS:
            from termgames.menu.settings import SettingsScreen

            return Push(SettingsScreen(session))
        case Page.QUIT:
            return Pop()


def open_paste(session: Session, text: str) -> Navigation:
    """Open the code in some pasted text, or else the invite in it."""
    from termgames.rooms.client.together_screen import join_by_invite
    from termgames.rooms.shared.invite import Invite
    from termgames.sharing.codes import has_whole_code
    from termgames.sharing.screens import opening

    if session.venue.may_use_network and not has_whole_code(text) and Invite.find(text):
        return Push(join_by_invite(session, text))
    return Wait(opening(session, text), Push)


def announce_the_week(session: Session, monday: str) -> Navigation:
    """Show the table of a week that has ended, with its winner."""
    from termgames.daily.league import FriendsScreen, end_the_week

    if not (news := end_the_week(session, monday)):
        return None
    screen = FriendsScreen(session, monday)
    screen.greeting = news
    return Push(screen)


def preview_of(session: Session, page: Page) -> Preview:
    if page is Page.REJOIN:
        return Preview(_("A match is holding your seat. The computer plays for you meanwhile."))
    return {
        Page.CONTINUE: unfinished,
        Page.TOGETHER: together,
        Page.TODAY: today,
        Page.MAKE: make,
        Page.FRIENDS: friends,
        Page.SCORES: scores,
        Page.REPLAYS: finished,
        Page.SETTINGS: settings,
        Page.QUIT: farewell,
    }[page](session)


def unfinished(session: Session) -> Preview:
    facts = _rounds(session, session.rounds.unfinished(MAX_FACTS))
    return Preview(_("Go back to a round that you left."), facts=facts)


def finished(session: Session) -> Preview:
    facts = _rounds(session, session.rounds.finished(MAX_FACTS))
    none_yet = tuple((_(spec.title), _("not played")) for spec in session.games.values())
    return Preview(_("Watch your finished rounds."), facts=facts or none_yet)


def today(session: Session) -> Preview:
    day = days.today()
    results = session.dailies.results(day, day)
    facts = []
    for spec in session.games.values():
        twist = twist_of(spec, day, results.get((spec.name, day)))
        facts.append((f"{_(spec.title)}: {_(twist.text)}", status(session, spec, day)))
    streak = _("streak {days}", days=session.dailies.streak(day))
    return Preview(
        _("Three rounds in a row, the same for everyone, for medals."),
        facts=tuple(facts),
        progress_text=streak,
    )


def friends(session: Session) -> Preview:
    from termgames.daily.league import friends_of

    facts = []
    for each in friends_of(session, days.monday_of(days.today()))[:MAX_FACTS]:
        if each.entry and not each.rival.waiting:
            facts.append(
                (each.name, ngettext("{count} point", "{count} points", each.entry.points))
            )
        elif not each.is_hidden:
            facts.append((each.name, each.rival.summary(session)))
    none_yet = ((_("League"), "-"), (_("Challenges"), "-"), (_("Matches"), "-"))
    return Preview(
        _("The week's league, how you stand with each friend, and whose turn it is."),
        facts=tuple(facts) or none_yet,
    )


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
    from termgames.scores.history import in_words

    return tuple(in_words(session, each) for each in listings if each.game in session.games)


def make(session: Session) -> Preview:
    makings = (mode.making for spec in session.games.values() for mode in spec.modes if mode.making)
    facts = tuple(
        (_(each.noun), str(len(each.option.own_files(session.library)))) for each in makings
    )
    return Preview(_("Draw a level of your own, or open a code from a friend."), facts=facts)
