"""What the table's drawing needs to know, whether the game is live or replayed."""

from collections.abc import Collection
from dataclasses import dataclass

from client.ui.words.voice import Voice
from protocol.game.game import Game
from protocol.game.hand import Hand


@dataclass(frozen=True, kw_only=True)
class Scene:
    game: Game
    hand: Hand | None
    voice: Voice
    front: int | None
    """The seat whose cards lie at the front of the table."""
    face_up: bool = False
    assists: bool = True
    away: Collection[int | None] = ()
    keys: Collection[str] = ()
    """The keys of the moves that can be made now."""
    chosen: str | None = None
    """The key of the move that the arrows have picked."""
