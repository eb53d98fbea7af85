"""The numbers that no table changes: bids, targets, and what depends on the number of players."""

PASS, PRISE, GARDE, GARDE_SANS, GARDE_CONTRE = range(5)
BIDS = ("pass", "prise", "garde", "garde_sans", "garde_contre")
CONTRACTS = BIDS[1:]

RANDOM, BEGINNER, CLUB, EXPERT = range(4)
LEVELS = ("random", "beginner", "club", "expert")
DEFAULT_LEVEL = LEVELS[-1]

TARGETS = (56, 51, 41, 36)  # by bouts
POIGNEES = ("none", "simple", "double", "triple")

HAND_SIZE = {3: 24, 4: 18, 5: 15}
PACKET_SIZE = {3: 4, 4: 3, 5: 3}
POIGNEE_SIZES = {3: (13, 15, 18), 4: (10, 13, 15), 5: (8, 10, 13)}
MOST_PLAYERS = 5


def chien_size(players: int) -> int:
    return 78 - players * HAND_SIZE[players]
