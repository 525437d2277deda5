"""Which saved seat a program takes up, and what the seat remembers, on a real disk."""

import os

import pytest

from client.storage.saved import KEPT_FOR
from client.storage.seats import read_seat
from tests.client.storage.disk import OTHER_TABLE, flip_bit, sit, sit_in_a_game


def test_two_windows_on_one_computer_are_two_players():
    first, second = sit(), sit()
    assert first.key.public != second.key.public


def test_a_seat_is_taken_up_again_once_no_program_holds_it():
    first = sit()
    first.close()
    assert sit("Someone", any_name=True).key.public == first.key.public


@pytest.mark.parametrize("other", [{"name": "Cy"}, {"table": OTHER_TABLE}, {"role": "watcher"}])
def test_a_seat_is_not_given_to_another_name_table_or_role(other):
    first = sit_in_a_game()
    first.close()
    assert sit(**other).key.public != first.key.public


def test_between_games_a_person_keeps_their_key_through_a_spell_of_watching():
    first = sit()
    first.close()
    watching = sit(role="watcher")
    watching.close()
    assert watching.key.public == first.key.public
    assert sit().key.public == first.key.public


def test_a_seat_with_a_game_open_is_taken_up_before_a_newer_one_with_none():
    playing = sit_in_a_game()
    playing.close()
    sit(role="watcher").close()
    assert sit().key.public == playing.key.public


def test_keys_of_tables_not_seen_for_weeks_are_cleared_unless_their_game_is_unfinished(home):
    idle = sit()
    playing = sit_in_a_game()
    idle.close()
    playing.close()
    for path in home.glob("seats/*.seat"):
        long_ago = path.stat().st_mtime - KEPT_FOR - 60
        os.utime(path, (long_ago, long_ago))
    sit(table=OTHER_TABLE)
    assert sit().key.public == playing.key.public
    assert sit().key.public != idle.key.public


def test_a_restarted_seat_has_the_same_seed_and_reveals_it_for_one_list_only():
    shuffle, other_shuffle = b"s" * 32, b"S" * 32
    commitments, other_commitments = b"c" * 32, b"C" * 32
    first = sit()
    seed = first.seed_for(shuffle)
    assert first.may_reveal(shuffle, commitments)
    first.close()

    again = sit()
    assert again.seed_for(shuffle) == seed
    assert not again.may_reveal(shuffle, other_commitments)
    assert again.may_reveal(shuffle, commitments)
    assert again.seed_for(other_shuffle) != seed


def test_a_damaged_seat_is_passed_over(home):
    first = sit()
    first.close()
    next(home.glob("seats/*.seat")).write_bytes(b"junk")
    assert sit().key.public != first.key.public


def test_any_flipped_bit_in_a_saved_seat_is_noticed(home):
    sit().close()
    path = next(home.glob("seats/*.seat"))
    sound = path.read_bytes()
    for index in range(len(sound)):
        path.write_bytes(flip_bit(sound, index))
        assert read_seat(path) is None
