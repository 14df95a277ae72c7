"""The mode in which one player sets the secret, and another guesses it."""
