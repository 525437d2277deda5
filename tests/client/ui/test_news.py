"""The table is told who comes and goes."""

import pytest

from client.bots import normal
from client.session.session import Player
from protocol.fair.keys import Key
from tests.client.ui.viewer import Viewer
from tests.host.tables import dealt, watcher


def texts(news):
    return [item.text for item in news]


def table_with_cy_as(role):
    """Return Ann's screen, the news that she is given, and Cy, who plays without being told to."""
    ann = Viewer.hosting(2)
    news = ann.controls.news()
    cy = ann.world.join(Player("Cy", role, bot=normal.choose))
    return ann, news, cy


@pytest.mark.parametrize("role", ["person", "bot"])
@pytest.mark.parametrize("hand", [1, 2])
@pytest.mark.parametrize("phase", ["commit", "reveal", "play"])
def test_a_seat_that_goes_away_is_announced_at_any_point_of_a_game(role, hand, phase):
    ann, news, cy = table_with_cy_as(role)
    ledger = ann.world.begin(until=lambda: ann.world.hub.table.match).ledger
    if hand == 2:
        ann.play_until(lambda: ann.sitting.stage == "showdown")
    ann.world.wait(60, until=lambda: (ledger.story.number, ledger.phase) == (hand, phase))
    assert ledger.story.number == hand
    assert ledger.phase == phase
    cy.cut()
    ann.world.settle()
    assert "Cy is away." in texts(news)
    cy.connect()
    ann.world.settle()
    assert texts(news).count("Cy is back.") == 1


def test_the_hosts_bots_are_not_back_when_they_first_connect():
    ann, news, _ = table_with_cy_as("person")
    ann.press("b")
    ann.world.begin()
    (bot,) = ann.world.hub.table.roster.bots.values()
    ann.world.join(Player(bot.name, "bot", bot=normal.choose), Key(bot.secret))
    assert ann.world.ledger.phase == "play"
    all_news = "\n".join(texts(news))
    assert "is back" not in all_news
    assert "is away" not in all_news


def test_someone_called_you_is_never_taken_for_the_reader():
    ann, news, _ = table_with_cy_as("person")
    you = ann.world.join(Player("You"))
    ann.world.begin()
    you.cut()
    ann.world.settle()
    assert [text for text in texts(news) if '"You"' in text] == [
        '"You" sat down.',
        '"You" is away.',
    ]


def test_a_watcher_has_not_gone_just_because_the_host_was_restarted():
    world = dealt()
    ann = Viewer(world, world.host)
    watcher(world)
    world.resume_host()
    world.host.connect()
    world.settle()
    assert "Wyn is watching." in ann.text()
    assert "has gone" not in ann.text()
