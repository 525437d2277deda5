"""Computer players. A bot is a function from a seat's view and its legal moves to a move."""
