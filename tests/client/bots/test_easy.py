"""The `easy` bot plays like a beginner, and loses like one."""

from client.bots import easy, normal
from client.bots.bot import load_bot
from protocol.game.moves import DRAW, KNOCK, TAKE
from protocol.game.score import score
from tests.client.bots.positions import STANDARD, before_each_move, position_in
from thirtyone_net.arena.games import play_games


def test_easy_loses_most_games_to_normal():
    results = play_games(
        [load_bot("easy"), load_bot("normal")], STANDARD, seed=0, numbers=range(100)
    )
    _, win_rate_at_most = results.win_rate_interval(0)
    assert win_rate_at_most < 0.5


def test_easy_makes_a_beginners_mistakes_but_never_knocks_below_17():
    easy_and_normal_moves = set()
    for game, hand in before_each_move("easy", seats=2, hands=30):
        view, legal_moves = position_in(game, hand)
        move = easy.choose(view, legal_moves)
        easy_and_normal_moves.add((move, normal.choose(view, legal_moves)))
        if move == KNOCK:
            assert score(view.cards, view.rules) >= 17
    assert (DRAW, TAKE) in easy_and_normal_moves, "never overlooked a good discard"
    assert (TAKE, DRAW) in easy_and_normal_moves, "never grabbed a small gain"
    assert (KNOCK, DRAW) in easy_and_normal_moves, "never knocked too soon"
    assert (DRAW, KNOCK) in easy_and_normal_moves, "never knocked too late"
