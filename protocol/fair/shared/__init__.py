"""The shared deal, in which no computer knows a card until its player may."""
