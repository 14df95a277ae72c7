"""One player: their session, their rounds, and which of those count."""
