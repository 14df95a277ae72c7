"""The list of rivals, from codes and from rooms: each tally, and what awaits an answer."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import PLAIN, PRIZE
from termgames.engine.keys import DISCARD
from termgames.i18n import N_, _
from termgames.session import Session
from termgames.sharing.screens import opening
from termgames.store.challenges import Challenges, Letter, Sender
from termgames.store.rounds import seating_of
from termgames.ui.rows import Row, RowsScreen
from termgames.ui.screen import Controls, Navigation, Push, Screen, Wait


class Rival:
    """A code's sender is known by their key. In a room, people are known only by name."""

    def __init__(self, name: str) -> None:
        self.name = name
        # Each has the player's wins and losses.
        self.codes = [0, 0]
        self.rooms = [0, 0]
        self.waiting: list[Letter | Sender] = []

    def summary(self, session: Session) -> str:
        if self.waiting and (spec := session.games.get(self.waiting[0].game)):
            return _("your move: {game}", game=_(spec.title))
        return self.tally

    @property
    def tally(self) -> str:
        return f"{self.codes[0] + self.rooms[0]}-{self.codes[1] + self.rooms[1]}"


def rivals_of(session: Session) -> list[Rival]:
    """Those who await an answer come first. Of two senders with one name, each has a row."""
    store = Challenges(session.database, session.player)
    rivals = list[Rival]()

    def called(name: str) -> Rival:
        if not (rival := next((each for each in rivals if each.name == name), None)):
            rival = Rival(name)
            rivals.append(rival)
        return rival

    by_key = store.tallies(session.person("codes", by_name=False).identity)
    for sender in sorted(store.senders(), key=lambda each: -sum(by_key.get(each.key, ()))):
        rival = Rival(sender.name)
        rivals.append(rival)
        rival.codes = list(by_key.get(sender.key, (0, 0)))
        if sender.waiting:
            rival.waiting.append(sender)
    # Up to version 3, tallies were between names, and an arcade's players had none there.
    for name, tally in store.tallies("" if session.venue.shared else session.name).items():
        called(name).codes = [sum(pair) for pair in zip(called(name).codes, tally, strict=True)]
    for letter in store.waiting():
        called(letter.sender).waiting.append(letter)
    for match in session.rounds.matches():
        is_own = session.venue.shared or match.name == session.name
        if not is_own:
            continue
        for name, outcome in seating_of(session.database, match):
            if name:
                called(name).rooms[0] += match.outcome == "win"
                called(name).rooms[1] += outcome == "win"
    return sorted(rivals, key=lambda rival: not rival.waiting)


class RivalsScreen(RowsScreen):
    when_empty = (
        N_("No rival yet"),
        N_("Press y on a result to challenge a friend, or meet one in Play together."),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._store = Challenges(session.database, session.player)

    def make_rows(self) -> list[Row]:
        self._rivals = rivals_of(self.session)
        return [self._row(rival) for rival in self._rivals]

    def controls(self) -> Controls:
        is_waiting = self._rivals and self._rivals[self.cursor].waiting
        self.choose_hint = N_("answer") if is_waiting else ""
        discard = [DISCARD.does(self._discard)] if is_waiting else []
        return [*self.row_controls(), *discard, *self.exit_controls()]

    def pasted(self, text: str) -> Navigation:
        return Wait(opening(self.session, text), Push)

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, "termgames", _("Rivals"))

    def _row(self, rival: Rival) -> Row:
        won, lost = rival.codes
        beaten, beaten_by = rival.rooms
        note = _("Your wins and theirs: {codes} in challenges, {rooms} in rooms.")
        note = note.format(codes=f"{won}-{lost}", rooms=f"{beaten}-{beaten_by}")
        value = f"{_('your move')}  {rival.tally}" if rival.waiting else rival.tally
        style = PRIZE if rival.waiting else PLAIN
        return Row(rival.name, partial(self._answer, rival), value, note=note, style=style)

    def _answer(self, rival: Rival) -> Navigation:
        if not rival.waiting:
            return None
        first = rival.waiting[0]

        def show(screen: Screen) -> Navigation:
            if isinstance(first, Letter):  # The challenge now waits under its sender's key.
                self._store.remove(first)
            return Push(screen)

        code = first.code if isinstance(first, Letter) else first.waiting or ""
        return Wait(opening(self.session, code), show)

    def _discard(self) -> None:
        first = self._rivals[self.cursor].waiting[0]
        if isinstance(first, Letter):
            self._store.remove(first)
        else:
            self._store.note_sender(first._replace(waiting=None))
        self.refresh()
