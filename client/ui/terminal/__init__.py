"""What the full screen and plain mode both need from a terminal: keys, output and job control."""
