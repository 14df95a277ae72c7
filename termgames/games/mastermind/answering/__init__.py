"""The mode in which the computer guesses, and the player answers."""
