"""The rules of Thirty-One, with no I/O."""
