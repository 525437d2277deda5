"""These helpers damage, back up and restore the simulated disks, and resume a table from them."""

import copy

from protocol.fair.record import MAGIC
from protocol.support.packing import frame
from tests.protocol.fair.games import items_of


def table_file(world):
    """Return the file in which the table saves its record."""
    return world.store.file


def player_file(world, seat):
    """Return the file in which a player saves their own copy of the latest record."""
    return world.clients[seat].disk.records[-1]


def lose_last_entries(record_file, count):
    """Cut whole entries off the end of a file, which leaves no sign of damage."""
    kept = items_of(bytes(record_file.data))[:-count]
    record_file.data[:] = MAGIC + b"".join(map(frame, kept))


def resume_with(world, *seats):
    """Resume the table, and start these players' programs afresh from their disks."""
    world.resume_host()
    for seat in seats:
        world.clients[seat].restart()
        world.clients[seat].connect()
    world.settle()


class HostBackup:
    """A copy of everything on the host's computer: the table's files and its own player's."""

    def __init__(self, world):
        self._world = world
        self._table_files = copy.deepcopy(vars(world.store))
        self._seat = world.host.disk.saved
        self._records = copy.deepcopy(world.host.disk.records)

    def restore(self):
        vars(self._world.store).update(self._table_files)
        self._world.host.disk.saved = self._seat
        self._world.host.disk.records = self._records
