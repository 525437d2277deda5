"""These helpers take a hostile host's game to a chosen point, and show what Ben sees and signs.

The tests that use them each spell out one known trick. `test_search.py` looks for new tricks.
"""

from client.ui.screen.live import LiveScreen
from client.ui.words.parting import tell_last_words
from protocol.game.moves import KNOCK
from protocol.game.rules import Rules
from protocol.wire import messages as m

RULES = Rules(chips=1, out_when="none-left")
WITH_A_STAKE = RULES.changed({"stake": "5"})


def signed_by_ben(host, since=0):
    """List the messages that bind Ben to a game, skipping the first `since` that the host heard."""
    return [sent for sent in host.heard[since:] if isinstance(sent, m.Commit | m.Reveal | m.Play)]


def begin_and_see_the_deck(host):
    """Begin a game, and stop once Ben has revealed his seed, so that the host knows the deck.

    Return the host's version of that game.
    """
    host.begin(RULES)
    host.go_to("reveal")
    assert isinstance(host.heard[-1], m.Reveal)
    return host.version


def begin_and_play_to_bens_turn(host):
    host.begin(RULES)
    host.go_to("play")
    while host.go_on():
        pass
    assert host.ben.session.legal_moves()


def play_to_the_end(host):
    """Finish the game honestly, with Ben knocking as soon as he may."""
    session = host.ben.session
    while host.version.ledger.phase != "ended":
        if not host.go_on():
            legal_moves = session.legal_moves()
            session.play(KNOCK if KNOCK in legal_moves else legal_moves[0])
            host.listen()


class BensScreen:
    """Ben's full-screen front end, which hears of whatever happens after it is opened."""

    def __init__(self, ben):
        controls = ben.sit()
        self.sitting = controls.sitting
        self._screen = LiveScreen(controls)

    @property
    def text(self):
        """All the words on the screen, with single spaces between them."""
        lines = self._screen.draw(200, 40)
        drawn = "".join(span.text for line in lines for span in line)
        return " ".join(drawn.split())

    def press(self, key):
        self._screen.press(key)

    def last_words(self):
        """List the lines that the program would print if it exited at this point."""
        return list(tell_last_words(self.sitting, goodbye_told=False))
