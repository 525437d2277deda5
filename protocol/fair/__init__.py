"""The fair deal: commitments, the shuffle, the record and its audit."""
