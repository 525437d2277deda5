"""Moves, showdowns and standings in words."""

from collections.abc import Sequence
from decimal import Decimal

from client.ui.words.voice import Voice, worth
from protocol.fair.ledger import Ledger
from protocol.fair.story import Step, Story
from protocol.game.game import Game, Outcome
from protocol.game.hand import Hand
from protocol.game.score import THIRTY_ONE
from protocol.game.showdown import is_drawn
from protocol.support.text import counted


def tell_turn(steps: Sequence[Step], voice: Voice, *, name_taken: bool = True) -> str:
    """The turn, or as much of it as there is, that `steps` ends with."""
    last = steps[-1]
    parts = []
    for step in steps[-2:] if last.move.kind == "discard" else [last]:
        card = voice.card(step.card) if step.card else ""
        parts.append(
            {
                "draw": f"drew {card}".strip(),
                "take": f"took {card}" if name_taken else "took the discard",
                "discard": f"discarded {card}",
                "knock": "knocked",
                "stand": "stood",
            }[step.move.kind]
        )
    return f"{voice.name(last.seat)}{' (stand-in)' if last.imposed else ''} {', '.join(parts)}"


def tell_showdown(game: Game, hand: Hand, outcome: Outcome, voice: Voice) -> list[str]:
    """How the hand ended, then who pays or wins and why, then who is out or nearly so."""
    lines = [_ending(hand, outcome, voice), *_result(hand, outcome, voice)]
    lines += _tie_break(hand, outcome)
    for seat in hand.seats:
        if "three of a kind" in (how := worth(hand.cards[seat], hand.rules)):
            lines.append(f"{voice.do([seat], 'has', 'have')} {how}.")
    if short := [seat for seat, owed in outcome.owed.items() if 0 < outcome.paid[seat] < owed]:
        lines.append(f"{voice.do(short, 'has', 'have')} only 1 to give.")
    if outcome.out:
        lines.append(f"{voice.do(outcome.out, 'is', 'are')} out.")
    leavers = [seat for seat in hand.seats if seat in game.departed and seat not in outcome.out]
    if leavers and game.rules.goal == "lowest-pays" and not game.over:
        lines.append(f"{voice.do(leavers, 'is', 'are')} gone, and any chips left go to the pot.")
    broke = [seat for seat in outcome.paid if seat in game.seats_in and not game.chips[seat]]
    if broke and not game.over:
        lines.append(f"{voice.do(broke, 'plays', 'play')} on with no chips, on a last life.")
    return lines


def tell_flourish(outcome: Outcome, voice: Voice) -> str:
    lucky = "Thirty-one!" * (outcome.ending == "thirty-one")
    return f"{lucky} {voice.do(outcome.out, 'is', 'are') + ' out!' if outcome.out else ''}".strip()


def _pay(outcome: Outcome, seats: Sequence[int]) -> tuple[str, str]:
    """Nobody is said to pay chips that they do not have."""
    in_full = all(outcome.paid[seat] == outcome.owed[seat] for seat in seats)
    return ("pays", "pay") if in_full else ("owes", "owe")


def _ending(hand: Hand, outcome: Outcome, voice: Voice) -> str:
    if outcome.ending == "thirty-one":
        lucky = [seat for seat, points in outcome.scores.items() if points == THIRTY_ONE]
        verbs = ("has", "have") if hand.history else ("was dealt", "were dealt")
        return f"{voice.do(lucky, *verbs)} 31!"
    if hand.knocker is not None:
        at_once = " As the first move, that ends the hand." * (len(hand.history) == 1)
        return f"{voice.name(hand.knocker)} knocked with {outcome.scores[hand.knocker]:g}.{at_once}"
    if outcome.ending == "empty-stock":
        return "The stock ran out before anyone knocked."
    return "Nobody drew or knocked for ten laps."


def _result(hand: Hand, outcome: Outcome, voice: Voice) -> list[str]:
    if is_drawn(hand.rules, outcome.ending):
        return ["The hand is a draw."]
    if outcome.won:
        best = outcome.scores[outcome.won[0]]
        return [f"{voice.do(outcome.won, 'wins', 'win')} the hand with {best:g}."]
    if outcome.spared:
        return ["Paying would put everyone out, so nobody pays."]
    knocker = hand.knocker
    if outcome.ending == "thirty-one" or hand.rules.who_pays == "all-but-highest":
        if not outcome.owed:
            return [
                "So nobody pays." if outcome.ending == "thirty-one" else "All tie: nobody pays."
            ]
        best = max(outcome.scores.values())
        who = "else" if outcome.ending == "thirty-one" else f"below the highest hand, {best:g},"
        if knocker is None or outcome.owed.get(knocker, 1) == 1:
            return [f"Everyone {who} {_pay(outcome, list(outcome.owed))[0]} 1 chip."]
        price = f"{voice.do([knocker], *_pay(outcome, [knocker]))} 2 chips for knocking."
        rest = [seat for seat in outcome.owed if seat != knocker]
        return [price, f"{voice.do(rest, *_pay(outcome, rest))} 1."] if rest else [price]
    lowest = min(outcome.scores.values())
    others = [seat for seat in outcome.owed if seat != knocker]
    lines = []
    if others:
        each = " each" if len(others) > 1 else ""
        pay = voice.do(others, *_pay(outcome, others))
        lines.append(f"{pay} 1 chip{each} for the lowest hand, {lowest:g}.")
    if knocker in outcome.owed:
        price = counted(outcome.owed[knocker], "chip")
        pays = voice.do([knocker], *_pay(outcome, [knocker]))
        lines.append(f"{pays} {price} for knocking with the lowest hand.")
    merits = hand.merits()
    worst = min(merits.values())
    tied = [seat for seat in merits if merits[seat] == worst]
    if knocker in tied and not all(seat in outcome.owed for seat in tied):
        lines.append(
            f"In a tie the knocker {'pays alone' if knocker in outcome.owed else 'is safe'}."
        )
    return lines


def _tie_break(hand: Hand, outcome: Outcome) -> list[str]:
    rules, scores = hand.rules, outcome.scores
    by_lowest = rules.goal == "lowest-pays" and rules.who_pays == "lowest"
    mark = (min if by_lowest else max)(scores.values())
    merits = {merit for merit in hand.merits().values() if merit[0] == mark}
    decided = len(merits) > 1 and outcome.ending != "thirty-one" and (outcome.owed or outcome.won)
    return [f"The higher cards broke the tie at {mark:g}."] if decided else []


def tell_position(story: Story, hands: int, position: int, front: str) -> str:
    """Where a replay stands."""
    where = f"move {position} of {len(story.steps)}, with {front}'s cards"
    where = where if position <= len(story.steps) else "the showdown"
    return f"Hand {story.number} of {hands}, {where}."


def fate(seat: int, outcome: Outcome, voice: Voice) -> str:
    """What a showdown means for one seat, in a word or two."""
    if seat in outcome.out:
        return "OUT"
    if seat in outcome.owed:
        return f"{voice.verb([seat], 'pays', 'pay')} {outcome.paid[seat]}"
    return voice.verb([seat], "wins", "win") if seat in outcome.won else ""


def tell_winner(game: Game, voice: Voice) -> str:
    if game.winner is None:
        return (
            "The game ended early, with no winner."
            if game.seats_in
            else "Everyone left, so there is no winner."
        )
    if game.is_cut_short and len(game.seats_in) > 1:
        hands = counted(game.hand_number, "hand")
        return f"{voice.do([game.winner], 'wins', 'win')} the game, leading after {hands}!"
    prize = game.pot + sum(game.chips)
    spoils = f"all {prize} chips" if prize else counted(game.wins[game.winner], "hand")
    return (
        f"{voice.do([game.winner], 'wins', 'win')} the game {'and' if prize else 'with'} {spoils}!"
    )


def holding(game: Game, seat: int) -> str:
    """A seat's chips or wins."""
    if game.rules.goal == "highest-wins":
        return f"{counted(game.wins[seat], 'hand')} won"
    last_life = not game.chips[seat] and seat not in game.gone
    return counted(game.chips[seat], "chip") + ", last life" * last_life


def standing(ledger: Ledger, seat: int, voice: Voice) -> str:
    """How a seat's game ended, with any money. Among friends, bots neither pay nor collect."""
    game, seats = ledger.game, ledger.start.seats
    debts = game.debts()
    if game.winner is not None and sum(not it.bot for it in seats) > 1:
        debts = {
            s: owed for s, owed in debts.items() if not (seats[s].bot or seats[game.winner].bot)
        }
    if seat == game.winner:
        return f"winner, owed {money(sum(debts.values(), Decimal()))}" if debts else "winner"
    how = holding(game, seat)
    if seat in game.gone:
        how = f"{game.departed.get(seat, 'out')} in hand {game.gone[seat]}"
    owes = voice.verb([seat], "owes", "owe")
    return f"{how}, {owes} {money(debts[seat])}" if seat in debts else how


def money(amount: Decimal) -> str:
    """Exact, and with two places where the stake was typed with one."""
    return f"{amount:.2f}" if amount.as_tuple().exponent == -1 else f"{amount:f}"
