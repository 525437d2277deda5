"""A participant, with no I/O."""
