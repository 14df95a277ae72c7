"""The base of the screens that show a round which another process runs."""

from collections.abc import Container, Sequence

from termgames.live.follower import Follower
from termgames.player.session import Session
from termgames.ui.screen import Screen


class FollowingScreen(Screen):
    def __init__(self, session: Session, follower: Follower | None) -> None:
        super().__init__(session)
        self.follower = follower

    @property
    def sockets(self) -> Sequence[int]:
        return self.follower.sockets if self.follower else ()

    def serve(self, ready: Container[int]) -> None:
        if self.follower and self.follower.connection.fileno() in ready:
            self.follower.catch_up()

    def close(self) -> None:
        if self.follower:
            self.follower.connection.close()
