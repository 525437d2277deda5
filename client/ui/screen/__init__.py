"""The full screen. Only `app` and `terminal` touch the terminal; the rest turn state into lines."""
