"""The full screen. Only `app` touches the terminal; the rest turns state into lines."""
