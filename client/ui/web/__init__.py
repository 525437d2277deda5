"""The page, for phones and a shared screen. `server` serves it, and `guest` is one browser."""
