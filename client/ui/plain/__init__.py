"""The game as appended lines and typed commands, for screen readers, pipes and logs."""
