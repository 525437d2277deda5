"""The `hard` bot. Start with `play.py`, which chooses the move and introduces the other modules."""
