"""What one person sees and can do, as a plain value. `msgspec.json.encode` writes it as JSON."""

from typing import Literal

from msgspec import Struct

from protocol.game.cards import Card

Stage = Literal["lobby", "question", "shuffle", "play", "showdown", "end", "broken"]
Tone = Literal["", "strong", "dim", "good", "notice", "bad", "scan"]
"""`scan` is an address for a camera."""
Placement = Literal["move", "main", "aside", "usual", "hidden"]
"""`aside` is in sight but never prompted for, and `hidden` works without being in sight."""
Takes = Literal["nothing", "text", "choice"]
"""What has to come after an action's id: nothing, a typed text, or one of its `options`."""


class Action(Struct, frozen=True):
    id: str
    """Also what is typed in plain mode. Any option or text goes after it, with a space."""
    key: str
    label: str
    place: Placement
    refusal: str | None = None
    """Set if it is not on offer, to the reason if that is worth giving."""
    asks: str | None = None
    """What to ask before one key or tap does it. `{}` stands for the option."""
    menu: tuple["Action", ...] = ()
    options: tuple[str, ...] = ()
    value: str | None = None
    about: str = ""
    longest: int = 0
    """If it takes a text, how many characters."""
    group: str = ""
    """The heading under which it stands in a menu."""
    takes: Takes = "nothing"


class Paragraph(Struct, frozen=True):
    text: str
    tone: Tone = ""
    heading: str = ""


class Face(Struct, frozen=True):
    card: Card
    counts: bool
    new: bool = False
    leaves: float | None = None
    """The score without it, while there are four."""


class Result(Struct, frozen=True):
    cards: list[Face]
    score: float
    fate: str
    loses: bool


class SeatView(Struct, frozen=True):
    name: str
    you: bool
    tokens: int
    """Chips or wins."""
    gone: str | None
    absent: str | None
    to_move: bool
    knocked: bool
    dealer: bool
    last_life: bool
    hidden: int
    """How many cards it has."""
    holds: list[Card]
    result: Result | None


class Felt(Struct, frozen=True):
    """The table during a hand, live or replayed."""

    hand: int
    pot: int | None
    """None in a game for wins."""
    most_tokens: int
    seats: list[SeatView]
    stock: int | None
    """None until the deal."""
    discard: Card | None
    cards: list[Face]
    """Those at the front of the table."""
    awaits_cards: bool
    worth: str
    face_up: bool
    moves: int
    recent: list[tuple[int, str]]
    """The seat and the kind of each of the last few moves."""
    story: list[str]
    """Of a showdown."""


class Lobby(Struct, frozen=True):
    addresses: tuple[str, ...]
    code: str | None
    page: str | None
    """Where phones go, if this laptop lends them seats."""
    rules: str
    gist: str
    people: list[Paragraph]
    """Each name, as a heading, with what is special about its person."""
    players: int


class TableView(Struct, frozen=True, kw_only=True):
    stage: Stage
    moment: str
    """Changes whenever an action could come to mean something else."""
    turn: str | None
    """Names this person's turn, while it is that."""
    seal: str
    badge: tuple[str, str]
    """The verdict so far, in a long and a short wording."""
    prompt: Paragraph
    seconds: float | None
    stalled: bool
    """Whether the prompt is news in itself."""
    settled: bool
    """Whether the table has answered all that it was sent."""
    actions: list[Action]
    lobby: Lobby | None
    felt: Felt | None
    winner: str
    standings: list[tuple[int, Paragraph]]
    paragraphs: list[Paragraph]
    spoken: list[str]
    """What someone who can't see the table needs to know before this move."""
    record: str | None
    evening: list[str]
    """The tally, and who would play again."""
    tip: str

    def offered(self, *places: Placement) -> list[Action]:
        return [a for a in self.actions if a.refusal is None and a.place in places]
