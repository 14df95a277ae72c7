"""From a code to the screen that it opens."""

from termgames.engine import codes
from termgames.engine.codes import SharedLevel
from termgames.player.challenges import OpenChallenge
from termgames.player.kinds import Kind
from termgames.player.making import kind_of_code
from termgames.player.session import Session
from termgames.ui.screen import Screen
from termgames.ui.screens import routes
from termgames.ui.screens.share.comparison import ComparisonScreen


def open_code(session: Session, text: str) -> Screen:
    """The round to play; or the comparison, if the player has played that board already."""
    content = codes.decode(text)
    if isinstance(content, SharedLevel):
        kind = kind_of_code(session.games, content)
        return routes.play(kind.new_round(session, content.level, Kind.SHARED))
    challenge = OpenChallenge(session, content)
    if own := challenge.own_round():
        challenge.count(own)
        return ComparisonScreen(session, challenge, own)
    return routes.play(challenge.new_round())
