"""Everything that a person can do at a table, as functions that any front end can offer.

Start with `declaring.py`, which says how an action is written.

Every action is given the `Sitting`: the session with the table, and what only this program knows.
Its `setup` says how the person came: `spoken` is plain mode, `lent` is a phone, `solo` is a game
against bots with no network, and `unattended` is a program with nobody at it. The "key line" is the
row at the bottom of the full screen that lists the keys on offer.
"""
