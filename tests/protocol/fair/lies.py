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


@lie("is no entry of this format")
def signs_what_is_no_entry(host):
    host.instead(Moved, lambda _: [b"\xc0"])


@lie("does not follow from the entry before it")
def breaks_the_chain(host):
    host.instead(Deal, lambda entry: [pack(replace(entry, prev=OTHER_SEED))])


@lie("attempt 1 at hand 2 was due, but attempt 2 at hand 2 was opened")
def skips_an_attempt(host):
    host.instead(Shuffle, saying(attempt=2))


@lie("not one for each seat, lowest seat first")
def lists_a_seat_twice(host):
    host.instead(Commitments, lambda entry: [replace(entry, commitments=entry.commitments[:1] * 2)])


@lie("Ann had no say in this shuffle")
def lists_a_seat_that_has_just_voided(host):
    def list_ann(entry):
        opened = host.ledger.story.attempt.digest
        claim = claims.commitment(host.ledger.id, ANN, opened, OTHER_SEED)
        hers = Commitment(ANN, OTHER_SEED, host.ann.seat.key.sign(claim))
        return [replace(entry, commitments=(hers, *entry.commitments))]

    host.quietly(Deal, lambda entry: Void(entry.prev, host.seed, (ANN,)))
    host.instead(Commitments, list_ann)


@lie("only listed seats can void a shuffle, but nobody did")
def voids_with_nobody_missing(host):
    host.instead(Deal, lambda entry: [Void(entry.prev, host.seed, ())])


@lie("only listed seats can void a shuffle, but seat 9 did")
def blames_a_void_on_a_stranger(host):
    host.instead(Deal, lambda entry: [Void(entry.prev, host.seed, (9,))])


@lie("not the one that it committed to")
def voids_with_another_seed(host):
    host.instead(Deal, lambda entry: [Void(entry.prev, OTHER_SEED, (ANN,))])


@lie("not the one that it committed to")
def ends_early_with_another_seed(host):
    host.instead(Showdown, lambda entry: [Abandoned(entry.prev, OTHER_SEED)])


@lie("the deck deals Ben")
def ends_early_to_bury_a_wrong_card(host):
    host.rig(lambda deck: deck.swap(deck.dealt(BEN).start, 30))
    host.instead(Showdown, lambda entry: [Abandoned(entry.prev, host.seed)])


@lie("you were due 3 cards, but the host's note gave 2")
def deals_two_cards(host):
    host.tell_ben(lambda cards: cards[:2])


@cheat("unproven", "the host's note of your cards is missing", table=LIES)
def never_tells_a_player_his_cards(host):
    host.tell_ben(lambda _: ())


@lie("seat 9 is not in this hand, but moved")
def moves_for_a_stranger(host):
    host.instead(Moved, saying(seat=9, signature=None))


@lie("against the rules: It is not your turn")
def moves_out_of_turn(host):
    host.instead(Moved, saying(seat=CHLOE, signature=None), seat=BEN)


@lie("the stand-in's move for Chloé is")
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


@lie("the stand-in plays for Ann")
def plays_on_for_a_seat_that_was_removed(host):
    host.instead(Moved, lambda entry: [Removed(entry.prev, ANN), entry], seat=ANN)


@lie("Ben is said to have left, but did not sign that")
def forges_a_leave(host):
    host.instead(Moved, lambda entry: [Left(entry.prev, BEN, entry.signature)], seat=BEN)


@lie("Chloé was no longer playing")
def removes_a_player_twice(host):
    host.instead(Moved, lambda entry: [Removed(entry.prev, CHLOE)] * 2)


@lie("the game was not over, but the host declared it finished")
def finishes_too_soon(host):
    host.instead(Showdown, lambda entry: [entry, Finished(entry.prev, None)])


@lie("the game was over, but it went on", hand=1, rules=Rules(goal="highest-wins", wins=1))
def denies_a_win_by_ending_early(host):
    host.arrange_31(BEN)
    host.instead(Finished, lambda entry: [Abandoned(entry.prev, None)])


@lie("the game was over, but it went on", hand=1, rules=Rules(goal="highest-wins", wins=1))
def writes_on_after_the_end(host):
    host.arrange_31(BEN)
    host.instead(Finished, lambda entry: [entry, entry])


@lie("stake 5 instead of none", hand=None, rules=Rules(goal="highest-wins"))
def slips_in_a_stake_that_the_goal_does_not_show(host):
    host.secret_rules = Rules(goal="highest-wins", stake="5")
