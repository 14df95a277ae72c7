"""The versus mode: two players race for one secret."""
