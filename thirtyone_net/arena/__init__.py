"""Many games between bots, to compare how well they play."""
