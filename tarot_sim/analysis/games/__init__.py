"""Whole games: dealt as at a table, played on, replayed and written out."""
