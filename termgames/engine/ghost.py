"""An earlier round on the same seed, kept in step with one that is being played."""

from termgames.engine.playback import Playback
from termgames.engine.simulation import Simulation


class Ghost:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback

    def keep_up_with(self, runner: Simulation) -> None:
        """Go to the same time into the same lap, whenever each of the two began it."""
        playback, ghost, lap = self.playback, self.playback.simulation, runner.game.lap
        if not runner.mode.timed:
            # With no clock to share, the view picks a moment from the ghost's moves.
            playback.to_end()
        elif lap:
            while self._goes_on and (ghost.game.lap or (0, 0))[0] < lap.number:
                playback.play_to(playback.next_change)
            own = ghost.game.lap
            if own and own.number == lap.number:
                until = own.began + runner.now - lap.began
                while self._goes_on and ghost.game.lap == own and playback.next_change <= until:
                    playback.play_to(playback.next_change)

    @property
    def _goes_on(self) -> bool:
        ghost = self.playback.simulation
        return not ghost.over and ghost.now < self.playback.record.end
