"""Looking back at games, from their records alone: the tally, luck, and a bot's opinions."""
