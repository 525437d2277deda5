"""What travels between a host and its clients."""
