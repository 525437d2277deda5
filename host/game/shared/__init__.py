"""The host's side of the shared deal."""
