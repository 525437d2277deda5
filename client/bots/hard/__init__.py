"""The `hard` bot: `play` chooses, and the rest is what it reckons with."""
