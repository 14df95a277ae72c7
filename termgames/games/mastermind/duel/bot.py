"""What a bot sees of a duel."""

from termgames.engine.bot import MatchAdapter, State
from termgames.games.mastermind.bot import board_state, guess_refusal
from termgames.games.mastermind.codes import spell
from termgames.games.mastermind.duel.rules import MOST_ROWS, Duel


class DuelAdapter(MatchAdapter[Duel]):
    def state(self) -> State:
        game = self.game
        spied = [turn for seat, turn in game.known_to(self.seat) if seat != self.seat]
        others = {
            "others": [[turn.answer for turn in game.turns[1 - self.seat]]],
            "seen": [[spell(guess), *answer] for guess, answer in spied],
        }
        return (
            board_state(game.shape, game.turns[self.seat], MOST_ROWS - game.row)
            | others
            | super().state()
        )

    def actions(self) -> list[str]:
        return ["guess CODE"]

    def refusal(self, action: str) -> str | None:
        return guess_refusal(action, self.game.shape)
