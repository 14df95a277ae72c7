"""The side of a room that runs at each player's terminal."""
