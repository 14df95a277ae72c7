"""How maps and the people on them look, in every mode."""
