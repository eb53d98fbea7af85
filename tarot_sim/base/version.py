"""The versions stored with every result."""

__version__ = "0.3.0"

# Goes up whenever any level would choose differently. The tests' bench signature holds it to that.
PLAYERS_VERSION = 2
