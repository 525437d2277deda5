"""These false entries would gain a host little, but the audit has to refuse them all the same.

They are written like the cheats in `cheats.py`.
"""

import functools

from msgspec.structs import replace

from protocol.fair import claims
from protocol.fair.entries import (
    Abandoned,
    Commitment,
    Commitments,
    Deal,
    Discarded,
    Finished,
    Left,
    Moved,
    Removed,
    Showdown,
    Shuffle,
    Void,
)
from protocol.game.rules import Rules
from protocol.game.stand_in import stand_in
from protocol.support.packing import pack
from tests.protocol.fair.cheats import cheat, saying
from tests.protocol.fair.crook import OTHER_SEED
from tests.protocol.fair.games import ANN, BEN, CHLOE

LIES = []
lie = functools.partial(cheat, "broken", table=LIES)


@lie("the host sent nonsense")
def signs_what_is_no_entry(host):
    host.instead(Moved, lambda _: [b"\xc0"])


@lie("does not follow from the step before it")
def breaks_the_chain(host):
    host.instead(Deal, lambda entry: [pack(replace(entry, prev=OTHER_SEED))])


@lie("shuffle 1 of hand 2 should have come next, but the host began shuffle 2 of hand 2")
def skips_an_attempt(host):
    host.instead(Shuffle, saying(attempt=2))


@lie("repeats a player or is out of order")
def lists_a_seat_twice(host):
    host.instead(Commitments, lambda entry: [replace(entry, commitments=entry.commitments[:1] * 2)])


@lie("the host let Ann help with this shuffle")
def lists_a_seat_that_has_just_voided(host):
    def list_ann(entry):
        opened = host.ledger.story.attempt.digest
        claim = claims.commitment(host.ledger.id, ANN, opened, OTHER_SEED)
        hers = Commitment(ANN, OTHER_SEED, host.ann.seat.key.sign(claim))
        return [replace(entry, commitments=(hers, *entry.commitments))]

    host.quietly(Deal, lambda entry: Void(entry.prev, host.seed, (ANN,)))
    host.instead(Commitments, list_ann)


@lie("without a valid reason: it named nobody")
def voids_with_nobody_missing(host):
    host.instead(Deal, lambda entry: [Void(entry.prev, host.seed, ())])


@lie("without a valid reason: it named seat 9")
def blames_a_void_on_a_stranger(host):
    host.instead(Deal, lambda entry: [Void(entry.prev, host.seed, (9,))])


@lie("the host swapped its secret number")
def voids_with_another_seed(host):
    host.instead(Deal, lambda entry: [Void(entry.prev, OTHER_SEED, (ANN,))])


@lie("the host swapped its secret number")
def ends_early_with_another_seed(host):
    host.instead(Showdown, lambda entry: [Abandoned(entry.prev, OTHER_SEED)])


@lie("Ben should have been dealt")
def ends_early_to_bury_a_wrong_card(host):
    host.rig(lambda deck: deck.swap(deck.dealt(BEN).start, 30))
    host.instead(Showdown, lambda entry: [Abandoned(entry.prev, host.seed)])


@lie("you should have got 3 cards, but the host gave you 2")
def deals_two_cards(host):
    host.tell_ben(lambda cards: cards[:2])


@cheat("unproven", "the record lacks the cards that you got", table=LIES)
def never_tells_a_player_his_cards(host):
    host.tell_ben(lambda _: ())


@lie("seat 9 is not in this hand, but was given a move")
def moves_for_a_stranger(host):
    host.instead(Moved, saying(seat=9, signature=None))


@lie("against the rules: It is not your turn")
def moves_out_of_turn(host):
    host.instead(Moved, saying(seat=CHLOE, signature=None), seat=BEN)


@lie("for Chloé, but the host played")
def imposes_a_discard_that_is_not_the_stand_ins(host):
    def another_discard(entry):
        hand = host.ledger.hand
        moves = hand.legal_moves(CHLOE)
        moves.remove(stand_in(hand.cards[CHLOE], moves, hand.rules))
        return replace(entry, card=moves[0].card, signature=None)

    host.instead(
        Discarded,
        lambda entry: [another_discard(entry), Abandoned(entry.prev, host.seed)],
        seat=CHLOE,
    )


@lie("Ann had left the game, but the host let them choose")
def plays_on_for_a_seat_that_was_removed(host):
    host.instead(Moved, lambda entry: [Removed(entry.prev, ANN), entry], seat=ANN)


@lie("said that Ben chose to leave, but has no proof")
def forges_a_leave(host):
    host.instead(Moved, lambda entry: [Left(entry.prev, BEN, entry.signature)], seat=BEN)


@lie("Chloé was no longer playing")
def removes_a_player_twice(host):
    host.instead(Moved, lambda entry: [Removed(entry.prev, CHLOE)] * 2)


@lie("the game was not over, but the host declared it finished")
def finishes_too_soon(host):
    host.instead(Showdown, lambda entry: [entry, Finished(entry.prev, None)])


@lie("the game was over, but the host went on", hand=1, rules=Rules(goal="highest-wins", wins=1))
def denies_a_win_by_ending_early(host):
    host.arrange_31(BEN)
    host.instead(Finished, lambda entry: [Abandoned(entry.prev, None)])


@lie("the game was over, but the host went on", hand=1, rules=Rules(goal="highest-wins", wins=1))
def writes_on_after_the_end(host):
    host.arrange_31(BEN)
    host.instead(Finished, lambda entry: [entry, entry])


@lie("stake 5 instead of none", hand=None, rules=Rules(goal="highest-wins"))
def slips_in_a_stake_that_the_goal_does_not_show(host):
    host.secret_rules = Rules(goal="highest-wins", stake="5")
