"""What a client keeps on its disk."""
