from client.bots import easy, normal
from client.bots.bot import load_bot
from protocol.game.moves import DRAW, KNOCK, TAKE
from protocol.game.score import score
from tests.client.bots.positions import STANDARD, played, seen
from thirtyone_net.arena.games import play_games


def test_easy_loses_most_games_to_normal():
    tally = play_games([load_bot("easy"), load_bot("normal")], STANDARD, 0, range(100))
    assert tally.interval(0)[1] < 0.5


def test_easy_makes_a_beginners_mistakes_but_never_knocks_below_17():
    choices = set()
    for game, hand in played("easy", 2, 30):
        view, legal_moves = seen(game, hand)
        move = easy.choose(view, legal_moves)
        choices.add((move, normal.choose(view, legal_moves)))
        assert move != KNOCK or score(view.cards, view.rules) >= 17
    overlooks, grabs, hurries, dithers = (DRAW, TAKE), (TAKE, DRAW), (KNOCK, DRAW), (DRAW, KNOCK)
    assert {overlooks, grabs, hurries, dithers} <= choices
