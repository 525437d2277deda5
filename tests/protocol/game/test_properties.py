"""What holds under any settings, at any table size and however the seats play."""

from collections import Counter
from math import ceil
from random import Random

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from protocol.game.cards import DECK
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.moves import DRAW, KNOCK, STAND, TAKE, Move
from protocol.game.stand_in import stand_in
from protocol.game.view import view_of
from tests.protocol.game.positions import STANDARD
from tests.protocol.game.strategies import any_rules

# How much a table likes each kind of move. Without the shy ones no stock would ever run out.
STYLES = {
    "any": {},
    "patient": {"knock": 0.02},
    "only draws": {"knock": 0, "take": 0},
    "only takes": {"knock": 0, "draw": 0},
}


def tables(examples, styles=tuple(STYLES)):
    """Run a test at so many random tables, and at the smallest and the largest."""

    def decorate(test):
        test = given(
            rules=any_rules(),
            seats=st.integers(2, 6) | st.integers(2, 100),
            style=st.sampled_from(styles),
            seed=st.integers(0, 2**32),
        )(test)
        for seats in (2, 100):
            test = example(rules=STANDARD, seats=seats, style="any", seed=0)(test)
        return settings(
            max_examples=examples,
            derandomize=True,
            deadline=None,
            suppress_health_check=[HealthCheck.too_slow],
        )(test)

    return decorate


def full_deck(seats, size):
    deck = [card for card in DECK if size == 52 or card.points > 6]
    return deck * ceil((5 * seats + 1) / size)


def deal(rules, seats, chance):
    deck = full_deck(len(seats), rules.deck)
    chance.shuffle(deck)
    return Hand.deal(rules, seats, chance.choice(seats), deck), deck


def choose(hand, style, chance):
    moves = hand.legal_moves(hand.to_move)
    return chance.choices(moves, [STYLES[style].get(move.kind, 1) for move in moves])[0]


@tables(40)
def test_cards_are_conserved(rules, seats, style, seed):
    chance = Random(seed)
    hand, deck = deal(rules, range(seats), chance)
    out_of_stock = Counter(deck[: 3 * seats + 1])
    while not hand.ending:
        seat, move = hand.to_move, choose(hand, style, chance)
        hand.play(seat, move)
        if move == DRAW:
            out_of_stock[deck[out_of_stock.total()]] += 1
        assert len(hand.cards[seat]) == (4 if move in (DRAW, TAKE) else 3)
        assert hand.stock == len(deck) - out_of_stock.total()
    in_play = Counter(hand.discards)
    for held in hand.cards.values():
        in_play.update(held)
    assert in_play == out_of_stock


@tables(40)
def test_the_seat_to_move_always_has_a_legal_move_until_the_hand_ends(rules, seats, style, seed):
    chance = Random(seed)
    hand, _ = deal(rules, range(seats), chance)
    # Fewer than ten laps of takes fit between two draws, and a knock adds one lap.
    most_turns = (hand.stock + 1) * 10 * seats + seats
    while not hand.ending:
        seat = hand.to_move
        moves = hand.legal_moves(seat)
        assert moves
        assert stand_in(hand.cards[seat], moves, rules) in moves
        assert hand.legal_moves((seat + 1) % seats) == []
        assert hand.turns.total() < most_turns
        hand.play(seat, choose(hand, style, chance))
    assert not any(hand.legal_moves(seat) for seat in range(seats))


@tables(40)
def test_a_seat_that_knows_only_its_own_cards_agrees_with_the_host(rules, seats, style, seed):
    chance, game = Random(seed), Game(rules, seats)
    hand, _ = deal(rules, range(seats), chance)
    partial = {
        seat: Hand(rules, hand.seats, hand.dealer, hand.first_discard, {seat: hand.cards[seat]})
        for seat in chance.sample(hand.seats, 2)
    }
    while not hand.ending:
        mover, move = hand.to_move, choose(hand, style, chance)
        for seat, own in partial.items():
            assert own.legal_moves(seat) == hand.legal_moves(seat)
            if seat == mover:
                assert view_of(game, own, seat) == view_of(game, hand, seat)
                for attempt in (DRAW, TAKE, KNOCK, STAND, Move("discard", chance.choice(DECK))):
                    assert own.objection(seat, attempt) == hand.objection(seat, attempt)
        card = hand.play(mover, move)
        for seat, own in partial.items():
            own.play(mover, move, card if seat == mover else None)
    # Another seat's 31 is the one ending that a seat has to be told.
    if hand.ending != "thirty-one":
        assert {own.ending for own in partial.values()} == {hand.ending}


@tables(30, styles=("any",))
def test_chips_are_conserved_to_the_end_of_a_game_that_seats_leave(rules, seats, style, seed):
    chance, game = Random(seed), Game(rules, seats)
    chips = seats * rules.chips if rules.goal == "lowest-pays" else 0

    def some_leave():
        # Large tables thin out fast, or their games would take thousands of hands.
        rate = 0.3 if len(game.seats_in) > 6 else 0.02
        for seat in range(seats):
            if not game.over and game.plays_on(seat) and chance.random() < rate:
                game.depart(seat, chance.choice(["left", "removed"]))

    while not game.over:
        game.begin_hand()
        hand, _ = deal(rules, list(game.seats_in), chance)
        some_leave()
        while not hand.ending:
            hand.play(hand.to_move, choose(hand, style, chance))
        game.settle(hand)
        some_leave()
        assert sum(game.chips) + game.pot == chips
        assert min(game.chips) >= 0
        assert sorted([*game.seats_in, *game.gone]) == list(range(seats))
        assert not any(game.chips[seat] for seat in game.gone)
        assert game.hand_number < 1000
    if game.seats_in:
        assert game.winner in game.seats_in
    else:
        assert game.winner is None
    assert game.winner not in game.departed
