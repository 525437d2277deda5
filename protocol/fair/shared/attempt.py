"""All that the record says about one attempt at a hand with a shared deal."""

from msgspec import field

from protocol.fair.shared import arithmetic
from protocol.fair.shared.arithmetic import CARD_BYTES, POINT_BYTES, Secrets
from protocol.fair.shared.entries import HAS_31, Question
from protocol.fair.shuffle import SEED_BYTES
from protocol.fair.story import Attempt
from protocol.game.cards import Card
from protocol.game.hand import HAND_SIZE


class SharedAttempt(Attempt, kw_only=True):
    """The seats' keys are its `commitments`, as a key binds its seat to one seed.

    A *place* is a position in the deck as the last shuffle left it, counted from 0. If the attempt
    is cancelled, `missing` has the seats that went out for it.
    """

    seats: tuple[int, ...]
    pack: tuple[Card, ...] = ()
    """The cards in their order before any shuffle."""
    question: Question | None = "key"
    """What the hand is waiting for. It is None while a move is due, and once all is over."""
    asked: tuple[int, ...] = ()
    """The seats that have to answer the question."""
    decks: list[bytes] = field(default_factory=list)
    """The deck before the first shuffle, and then after each."""
    dealer: int | None = None
    """None until the last shuffle."""
    shares: dict[int, dict[int, bytes]] = field(default_factory=dict)
    """The shares that have been published, by place and then by seat."""
    looks: dict[int, bytes] = field(default_factory=dict)
    """What each seat said about being dealt 31."""
    draws: int = 0
    """How many cards have been drawn."""
    last_discard_made_31: bool = False
    """Whether the seat that made the hand's last move said so."""
    was_stopped: bool = False
    complainer: int | None = None
    silent: tuple[int, ...] = ()
    """The seats that the host says did not answer."""
    removed: tuple[int, ...] = ()
    """The seats that the host had removed by the time that the attempt was cancelled."""
    lies: dict[int, str] = field(default_factory=dict)
    """What each proven liar did, in words that follow "Ben's computer"."""

    def ask(self, question: Question | None, seats: tuple[int, ...] = ()) -> None:
        self.question = question
        self.asked = seats

    @property
    def first_discard_place(self) -> int:
        return HAND_SIZE * len(self.seats)

    @property
    def top_of_stock(self) -> int:
        """The place of the next card to be drawn."""
        return self.first_discard_place + 1 + self.draws

    def places_dealt_to(self, seat: int) -> range:
        assert self.dealer is not None
        count = len(self.seats)
        first = (self.seats.index(seat) - self.seats.index(self.dealer) - 1) % count
        return range(first, self.first_discard_place, count)

    def places_to_share(self, seat: int) -> list[int]:
        """The places of which `seat` owes its share now. Its own cards are never among them."""
        if self.question == "draw":
            return [self.top_of_stock]
        own = self.places_dealt_to(seat)
        return [place for place in range(self.first_discard_place + 1) if place not in own]

    def answer_size(self, seat: int) -> int:
        """How many bytes the answer of `seat` to the question must have."""
        match self.question:
            case "key" | "draw":
                return POINT_BYTES
            case "shuffle":
                return CARD_BYTES * len(self.pack)
            case "shares":
                return POINT_BYTES * len(self.places_to_share(seat))
            case "look":
                return len(HAS_31)
        return SEED_BYTES

    def shuffle_by(self, seat: int, secrets: Secrets) -> bytes:
        """The deck as `seat` must shuffle it. Raises `Nonsense` if it was handed any."""
        key = arithmetic.table_key(self.commitments.values())
        return arithmetic.shuffle(self.decks[self.seats.index(seat)], key, secrets)

    def open_card(self, place: int, secrets: Secrets | None = None) -> Card:
        """Open a card with its published shares, or raise `Nonsense`.

        A card that is not for everyone's eyes also needs the `secrets` of the seat that holds it.
        """
        deck = self.decks[-1]
        shares = list(self.shares[place].values())
        if secrets:
            shares.append(arithmetic.share(deck, place, secrets))
        return self.pack[arithmetic.open_card(deck, place, shares)]
