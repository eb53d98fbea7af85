"""One module for each question of a report: its answer, then its figures and tables."""
