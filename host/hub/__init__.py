"""Connections as bytes, with no I/O."""
