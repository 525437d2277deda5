"""Serving the page, and running a seat for each phone that opens it."""
