"""Plumbing that is not about the game: errors, files, text, framing and threads."""
