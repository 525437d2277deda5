"""The index of the records on this computer, which is only a cache."""

from client.storage.index import Index
from tests.client.storage.disk import flip_bit
from tests.protocol.fair.games import SUDDEN_DEATH
from tests.simulation import World


def list_games(home):
    """Sum up every game as a newly started program would, and save the index."""
    index = Index(home)
    summaries = [index.summary(game) for game in index.games()]
    index.save()
    return summaries


def test_an_index_with_any_flipped_bit_is_made_anew(home):
    record = World(1, 2, rules=SUDDEN_DEATH).play().host.record
    (home / "records").mkdir(parents=True)
    (home / "records" / "one.t31").write_bytes(record)
    expected = list_games(home)
    sound = (home / "index").read_bytes()
    for from_the_end in range(2, 121, 3):
        (home / "index").write_bytes(flip_bit(sound, -from_the_end))
        assert list_games(home) == expected
