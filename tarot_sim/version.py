"""The versions stored with every result."""

__version__ = "0.1.0"

# Goes up whenever any level would choose differently; tests/test_bench_signature.py holds it to that.
PLAYERS_VERSION = 1
