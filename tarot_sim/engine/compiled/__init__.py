"""The compiled loop that seats the players at a table."""
