"""What each choice of a turn is worth to a seat, in its chance of winning the game.

Every choice leaves a card for the seat on the left. So each is judged twice, as if that card
starved the seat and as if it fed it, and is worth a blend of the two.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle
from operator import sub

from client.bots.hard.clues import Turn, turns_by_seat
from client.bots.hard.model import StepName, model
from client.bots.hard.outlook import Outlook, Table, at_once, last_lap, outlook
from client.bots.hard.prospects import Prospects, turn_worth
from client.bots.hard.rivals import Rival, collects, read
from client.bots.hard.stakes import against_lowest, stakes_of
from client.bots.reach import Reach, reach_of
from protocol.game.cards import Card
from protocol.game.score import THIRTY_ONE, counting, score, without
from protocol.game.view import View

_LAPS = {2: 5, 3: 4, 4: 3, 5: 2, 6: 2}
"""How far to look ahead, by seats. At larger tables a hand seldom outlasts one more lap."""
_FEEDING_LAPS = 3
"""How far to follow the effect of one discard."""
_MOST_READ = 4
"""Of the seats that have played as many turns, so many are read. The rest are taken to be alike."""
_LASTS = 2.0
"""For how many turns a hand's better or worse outs than usual are taken to count."""
_A_POINT = 0.0005
"""Of the worth of 31. Where the model sees no difference, a higher score is still the safer."""


class Judge:
    def __init__(self, view: View) -> None:
        self._view = view
        place = view.seats.index(view.seat)
        others = view.seats[place + 1 :] + view.seats[:place]
        turns = turns_by_seat(view)
        laps = _LAPS.get(len(view.seats), 1)
        starved, fed = _tables(view, _rivals(view, others, turns, laps))
        self.won = starved.stakes.thirty_one
        self._outlook: Outlook | None = None
        if view.knocker is None:
            self._outlook = outlook(starved, laps)
            self._keep = self._outlook.keep
            soon, soon_fed = (outlook(table, min(laps, _FEEDING_LAPS)) for table in (starved, fed))
            self._feeding: list[float] = list(map(sub, soon_fed.keep, soon.keep))
            self._knock = soon.knock, soon_fed.knock
            if view.rules.opening_knock == "showdown" and not view.history:
                self._knock = at_once(starved), at_once(fed)
        else:
            still_to_play = others.index(view.knocker)
            self._keep = last_lap(starved, still_to_play)
            self._feeding = list(map(sub, last_lap(fed, still_to_play), self._keep))

        left, right = others[0], others[-1]
        self._wanted = collects(view, left, turns[left])
        self._spurned = {turn.threw for turn in turns[left]}
        hoarded = self._wanted if right == left else collects(view, right, turns[right])
        self._prospects = Prospects(view.unseen(), hoarded, view.rules.deck)
        self._hands: dict[Reach, float] = {}

    def knock(self) -> float:
        held = score(self._view.cards, self._view.rules)
        starved, fed = self._knock[0][int(held)], self._knock[1][int(held)]
        return starved + self.feeds(self._view.discards[-1]) * (fed - starved) + self._margin(held)

    def draw(self) -> float:
        """To save time, this takes it that the best score will be kept."""
        cards, rules = self._view.cards, self._view.rules
        reach, needed = reach_of(cards, rules), counting(cards, rules)
        safest = min((self.feeds(card) for card in cards if card not in needed), default=math.inf)
        unchanged, feeding = self.hand(cards), self._feeding[int(reach.score)]
        total = 0.0
        for drawn, chance in self._prospects.draws.items():
            after = reach.after(drawn)
            if after > reach.score:
                ways = (((*without(cards, card), drawn), card) for card in cards)
                worth = max(self.keep(*way) for way in ways if score(way[0], rules) == after)
            else:
                worth = unchanged + min(self.feeds(drawn), safest) * feeding
            total += chance * worth
        return total

    def keep(self, cards: Sequence[Card], leaving: Card) -> float:
        """The worth of ending the turn with `cards`, and `leaving` on top of the pile."""
        held = int(score(cards, self._view.rules))
        if held == THIRTY_ONE:
            return self.won + self._margin(held)
        return self.hand(cards) + self.feeds(leaving) * self._feeding[held]

    def hand(self, cards: Sequence[Card]) -> float:
        """The worth of ending the turn with `cards`, leaving nothing of use."""
        reach = reach_of(cards, self._view.rules)
        held, ahead = int(reach.score), self._outlook
        if ahead is None or held == THIRTY_ONE:
            return self._keep[held] + self._margin(reach.score)
        if reach not in self._hands:
            gains, usual = self._prospects.gains(reach), ahead.play_next[held]
            best = usual + _LASTS * (turn_worth(held, gains, ahead.keep_next) - usual)
            if held >= self._view.rules.knock_minimum:
                best = max(best, ahead.knock_next[held])
            self._hands[reach] = best + turn_worth(held, gains, ahead.last_turn)
        return self._hands[reach] + self._margin(reach.score)

    def feeds(self, card: Card) -> float:
        """How much `card` would help the seat on the left, where a ten of its suit helps 1."""
        if card in self._spurned:
            return 0
        return self._wanted[card.suit] * model(self._view.rules.deck).feeds[card.points]

    def _margin(self, held: float) -> float:
        return _A_POINT * self.won * held


def _rivals(
    view: View, others: Sequence[int], turns: Mapping[int, Sequence[Turn]], laps: int
) -> list[Rival]:
    alike: defaultdict[tuple[int, bool], list[int]] = defaultdict(list)
    for seat in others:
        alike[len(turns[seat]), seat == view.knocker].append(seat)
    rivals: dict[int, Rival] = {}
    for seats in alike.values():
        readings = [read(view, seat, turns[seat], laps) for seat in seats[:_MOST_READ]]
        rivals.update(zip(seats, cycle(readings)))
    return [rivals[seat] for seat in others]


def _tables(view: View, rivals: Sequence[Rival]) -> tuple[Table, Table]:
    """The table if this turn starves the seat on the left, and if it feeds it."""
    stakes, rules = stakes_of(view), view.rules

    def table(next_turn: StepName) -> Table:
        left = rivals[0]._replace(next_turn=next_turn, later_turns="starved_turn")
        seats = left, *rivals[1:]
        return Table(seats, stakes, against_lowest(view), rules.knock_minimum, rules.deck)

    return table("starved_turn"), table("fed_turn")
