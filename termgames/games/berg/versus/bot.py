"""What a bot sees of a match of runners."""

from termgames.engine.bot import MatchAdapter, State
from termgames.games.berg.bot import board_state, legal_moves, move_refusal
from termgames.games.berg.versus.rules import BergMatch


class VersusAdapter(MatchAdapter[BergMatch]):
    def state(self) -> State:
        game = self.game
        you, *others = (game.runners[seat].cell for seat in (self.seat, *self.other_seats))
        return board_state(game, you, others, game.coins_of[self.seat]) | super().state()

    def actions(self) -> list[str]:
        return legal_moves(self.game.runners[self.seat])

    def refusal(self, action: str) -> str | None:
        return move_refusal(action, self.game.runners[self.seat])
