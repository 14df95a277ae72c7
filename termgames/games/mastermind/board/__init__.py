"""How the board and its pegs look, and how a row is entered."""
