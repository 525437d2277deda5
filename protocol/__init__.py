"""What every side agrees on: the game, the fair deal and the wire."""
