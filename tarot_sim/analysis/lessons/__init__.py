"""Exercises for pupils: finding them, and setting them out."""
