"""From a code to the screen that it opens."""

from termgames.engine import codes
from termgames.engine.codes import SharedLevel
from termgames.engine.work import Work
from termgames.player.challenges import checking
from termgames.player.kinds import Kind
from termgames.player.making import kind_of_code
from termgames.player.session import Session
from termgames.ui.screen import Screen
from termgames.ui.screens.play.playing import PlayScreen
from termgames.ui.screens.share.comparison import ComparisonScreen


def opening(session: Session, text: str) -> Work[Screen]:
    """The round to play; or the comparison, if the player has played that board already."""
    content = codes.decode(text)
    if isinstance(content, SharedLevel):
        kind = kind_of_code(session.games, content)
        return PlayScreen((yield from kind.new_round(session, content.level, Kind.SHARED)))
    challenge = yield from checking(session, content)
    if own := challenge.own_round():
        challenge.count(own)
        return ComparisonScreen(session, challenge, own)
    return PlayScreen((yield from challenge.new_round()))
