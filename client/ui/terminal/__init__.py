"""The full screen and plain mode share this handling of keys, output and job control."""
