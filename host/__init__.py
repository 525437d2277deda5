"""The host: it holds the deck, writes the record and serves the table."""
