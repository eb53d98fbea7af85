"""The score of a donne from its count, and an evening's totals."""
