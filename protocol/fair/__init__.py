"""This package makes the deal fair, and lets every player check that it was.

Start with `entries`, which are the steps of a game. `shuffle` turns everyone's seeds into a deck.
`ledger` follows the entries, with a `story` for each hand, and `audit` adds the checks on who
signed them. `record` is the file that holds them, and `report` verifies such a file.
"""
