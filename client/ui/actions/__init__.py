"""Everything that a person can do at a table, as functions that any front end can offer."""
