"""The game as plain values, without numba: cards, contracts, rules, records and exact odds."""
