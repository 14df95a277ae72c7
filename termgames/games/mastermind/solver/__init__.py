"""Finding good guesses, and perfect ones."""
