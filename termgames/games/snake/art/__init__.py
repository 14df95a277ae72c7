"""How snakes and their boards look, in every mode."""
