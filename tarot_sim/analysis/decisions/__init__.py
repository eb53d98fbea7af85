"""The best choice in any position, and the review of a game that is built on it."""
