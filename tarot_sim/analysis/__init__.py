"""The questions that players ask, answered with intervals."""
