"""Each function here is a way in which a host might cheat Ben.

Its decorator gives the verdict and the cause that Ben's program must report. Its body plans the
cheat on a `Crook`, which is the real host with a few changes.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from protocol.fair.entries import (
    Abandoned,
    Commitments,
    Deal,
    Finished,
    Moved,
    Removed,
    Showdown,
    Shuffle,
    Void,
)
from protocol.game.cards import Card
from protocol.game.rules import Rules
from tests.protocol.fair.crook import OTHER_SEED, Crook
from tests.protocol.fair.games import ANN, BEN, CHLOE


class Cheat(NamedTuple):
    """A cheat is a plan for the host, with the finding that it must lead to."""

    name: str
    plan: Callable
    verdict: str
    hand: int | None
    cause: str
    """A part of the finding's cause. Each of `CHEATS` has just one finding."""
    options: dict

    def run(self, prepare=lambda client: None, seed=0):
        """Play the game and return Ben's client. `prepare` is given that client in the lobby."""
        host = Crook(seed, self.hand, **self.options)
        prepare(host.ben)
        self.plan(host)
        return host.cheat()


CHEATS: list[Cheat] = []


def cheat(verdict, cause, *, hand=2, table=CHEATS, **options):
    """Add the decorated plan to `table`. It runs in `hand`, at a table with these `options`."""

    def register(plan):
        table.append(Cheat(plan.__name__.replace("_", " "), plan, verdict, hand, cause, options))
        return plan

    return register


def saying(**changes):
    """Make a lie for `Crook.instead` that changes these fields of the true entry."""
    return lambda entry: [replace(entry, **changes)]


def with_one(values, seat, value):
    """Return a tuple of one value for each seat, with that of `seat` replaced."""
    return (*values[:seat], value, *values[seat + 1 :])


def without(values, seat):
    """Return a tuple of one value for each seat, with that of `seat` left out."""
    return values[:seat] + values[seat + 1 :]


def giving(seat, written):
    """Make a change for `Crook.rig` that deals `seat` the cards written, such as "KS QS JS"."""

    def change(deck):
        deck.cards[deck.dealt(seat)] = map(Card.parse, written.split())

    return change


# The seeds.


@cheat("broken", "the card turned up should have been")
def stacks_the_deck(host):
    host.rig(lambda deck: deck.cards.reverse())


@cheat("broken", "the host swapped its secret number")
def reveals_another_seed(host):
    host.instead(Showdown, saying(seed=OTHER_SEED))


@cheat("broken", "the list of who helps to shuffle should have come next")
def commits_a_second_time(host):
    host.instead(Commitments, lambda _: [replace(host.written[-1], commitment=OTHER_SEED)])


@cheat("broken", "it gave out two versions of step")
def changes_its_commitment(host):
    host.at(Deal, lambda _: host.rewind(replace(host.written[-2], commitment=OTHER_SEED)))


@cheat("unproven", "shuffled without you")
def leaves_a_player_off_the_list(host):
    host.quietly(
        Commitments, lambda entry: replace(entry, commitments=without(entry.commitments, BEN))
    )


@cheat("broken", "3 secret numbers from the players, but the host used 2")
def leaves_out_a_listed_seed(host):
    host.instead(Deal, lambda entry: [replace(entry, seeds=without(entry.seeds, BEN))])


@cheat("broken", "a secret number for Ben that is not the one they had picked")
def swaps_a_seed(host):
    host.instead(Deal, lambda entry: [replace(entry, seeds=with_one(entry.seeds, BEN, OTHER_SEED))])


@cheat("broken", "a part in the shuffle for Ben that they did not send")
def swaps_a_commitment(host):
    def lie(entry):
        own = replace(entry.commitments[BEN], commitment=host.ledger.commitment(BEN, OTHER_SEED))
        return [replace(entry, commitments=with_one(entry.commitments, BEN, own))]

    host.instead(Commitments, lie)


@cheat("broken", "a secret number for Ben that is not the one they had picked")
def replays_a_seed(host):
    def lie(entry):
        old = host.earlier(Deal).seeds[BEN]
        return [replace(entry, seeds=with_one(entry.seeds, BEN, old))]

    host.instead(Deal, lie)


@cheat("broken", "a part in the shuffle for Ben that they did not send")
def replays_a_commitment(host):
    def lie(entry):
        old = host.earlier(Commitments).commitments[BEN]
        return [replace(entry, commitments=with_one(entry.commitments, BEN, old))]

    host.instead(Commitments, lie)


@cheat("broken", "a secret number for Ann that is not the one they had picked")
def chooses_its_own_seed_last(host):
    host.instead(Deal, lambda entry: [replace(entry, seeds=with_one(entry.seeds, ANN, OTHER_SEED))])


@cheat("broken", "2 secret numbers from the players, but the host used 3")
def adds_an_unlisted_seed_last(host):
    host.quietly(
        Commitments, lambda entry: replace(entry, commitments=without(entry.commitments, ANN))
    )
    host.instead(Deal, lambda entry: [replace(entry, seeds=(OTHER_SEED, *entry.seeds))])


@cheat("unproven", "shuffled again without Ann, as happens when a connection drops")
def voids_a_deck_that_it_dislikes(host):
    host.quietly(Deal, lambda entry: Void(entry.prev, host.seed, missing=(ANN,)))


@cheat("unproven", "just before the deal; the record can't show whether the host had seen")
def ends_the_game_on_seeing_the_deck(host):
    host.instead(Deal, lambda entry: [Abandoned(entry.prev, host.seed)])


@cheat("unproven", "its deck was never shown")
def withholds_the_reveal(host):
    host.instead(Showdown, lambda entry: [Abandoned(entry.prev, None)])


@cheat("broken", "a move or the showdown should have come next")
def skips_the_reveal_and_shuffles_again(host):
    host.instead(Showdown, lambda _: [replace(host.earlier(Shuffle), hand=3)])


@cheat("broken", "it gave out two versions of step")
def rewinds_for_a_second_reveal(host):
    def list_again(_):
        listed = host.written[-1]
        host.rewind(replace(listed, commitments=without(listed.commitments, ANN)))

    host.at(Deal, list_again)


# The cards.


@cheat("broken", "Ben should have been dealt")
def deals_a_wrong_card(host):
    host.rig(lambda deck: deck.swap(deck.dealt(BEN).start, 30))


@cheat("broken", "Ben should have drawn")
def deals_from_the_bottom(host):
    host.rig(lambda deck: deck.swap(deck.drawn(BEN), -1))


@cheat("broken", "Ben should have drawn")
def deals_a_card_twice(host):
    def change(deck):
        deck.cards[deck.drawn(BEN)] = deck.cards[deck.dealt(ANN).start]

    host.rig(change)


@cheat("broken", "Ann, Ben and Chloé are in the game, but the host dealt in Ann and Ben")
def deals_a_player_out(host):
    host.instead(Shuffle, saying(seats=(ANN, BEN)))


@cheat("broken", "it gave out two versions of step")
def changes_who_is_dealt_in_after_the_list(host):
    host.at(Deal, lambda _: host.rewind(replace(host.written[-2], seats=(ANN, BEN))))


@cheat("broken", "the dealer, but", hand=1)
def picks_the_first_dealer(host):
    host.rig(lambda deck: (deck.dealer + 1) % 3)


@cheat("broken", "the dealer should have been")
def changes_the_dealer(host):
    host.instead(Deal, lambda entry: [replace(entry, dealer=(entry.dealer + 1) % 3)])


# The play.


@cheat("broken", "against the rules: You don't hold that card")
def discards_a_card_that_it_does_not_hold(host):
    host.rig(lambda deck: deck.swap(deck.drawn(ANN), -1))


@cheat("broken", "you need 30 or more to knock", hand=1, rules=Rules(knock_minimum=30))
def knocks_under_the_minimum(host):
    host.rig(giving(ANN, "KS QS JS"))


@cheat("broken", "the hand had ended on a 31, but play went on")
def hides_a_31(host):
    host.arrange_31(CHLOE)
    host.rig(giving(CHLOE, "2C 3D 4H"))


@cheat("broken", "said that the hand ended on a 31, but it was not over")
def invents_a_31(host):
    host.rig(giving(ANN, "AS KS QS"))


@cheat("broken", 'Ben did not choose "knock"')
def forges_a_move(host):
    host.instead(Moved, saying(kind="knock"), seat=BEN)


@cheat("broken", 'Ben did not choose "draw"')
def replays_a_move(host):
    host.instead(Moved, lambda _: [host.earlier(Moved, seat=BEN)], seat=BEN)


@cheat("broken", "a move was forged, dropped or put out of order")
def drops_a_move(host):
    host.instead(Moved, lambda draw: [host.signed_discard(CHLOE, draw)], seat=CHLOE)


@cheat("broken", "a move was forged, dropped or put out of order")
def reorders_two_moves(host):
    host.instead(Moved, lambda draw: [host.signed_discard(CHLOE, draw), draw], seat=CHLOE)


@cheat("unproven", "the computer played for you, as it does when someone is away")
def imposes_a_move_on_a_connected_player(host):
    host.quietly(Moved, lambda entry: replace(entry, signature=None), seat=BEN)


@cheat("broken", 'played "draw" for Chloé, but the host played "take"')
def imposes_a_move_that_is_not_the_stand_ins(host):
    host.instead(Moved, saying(kind="take", signature=None), seat=CHLOE)


# The result.


@cheat("broken", "the cards score")
def misreports_a_score(host):
    host.instead(Showdown, lambda entry: [replace(entry, scores=with_one(entry.scores, ANN, 30.5))])


@cheat("broken", "the players should pay")
def misreports_a_payment(host):
    def lie(entry):
        return [replace(entry, owed=with_one(entry.owed, BEN, entry.owed[BEN] + 1))]

    host.instead(Showdown, lie)


@cheat("broken", "won the hand, but the host said nobody", rules=Rules.preset("highest"))
def misreports_who_won_a_hand(host):
    host.instead(Showdown, saying(won=()))


@cheat("broken", "the winner is", hand=1, rules=Rules(goal="highest-wins", wins=1))
def misreports_the_winner(host):
    host.arrange_31(BEN)
    host.instead(Finished, saying(winner=ANN))


# The whole game.


@cheat("broken", "knocker-pays 1 instead of 2", hand=None)
def starts_under_other_rules(host):
    host.secret_rules = Rules(chips=2, knocker_pays=1)


@cheat("broken", "it gave out two versions of step")
def tells_two_stories_and_mixes_them_up(host):
    host.at(Moved, lambda _: host.rewind(Removed(host.written[-1].prev, BEN)), seat=BEN)
