"""Turns a question into ranges of deals, and plays them."""
