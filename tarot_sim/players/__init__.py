"""The levels of play. A player maps what its seat can see to a choice."""
