"""Everything that the program says about a game, for the full screen and plain mode alike."""
