"""What no table changes: the bids, the phases, the targets, and the sizes at 3, 4 and 5 players."""

from enum import IntEnum


class Coded(IntEnum):
    """A small integer with a name. Compiled code sees the integer, and files hold the `code`."""

    @property
    def code(self) -> str:
        """As JSON and data files write it."""
        return self.name.lower()


class Bid(Coded):
    """From the lowest up."""

    PASS = 0
    PRISE = 1
    GARDE = 2
    GARDE_SANS = 3
    GARDE_CONTRE = 4


class Phase(Coded):
    """The decision that a donne waits for, in the order that they first come."""

    BID = 0
    CALL = 1
    DISCARD = 2
    CHELEM = 3
    POIGNEE = 4
    CARD = 5
    OVER = 6


class Side(Coded):
    """Who took the petit au bout, announced a chelem, or won every trick."""

    NONE = 0
    ATTACK = 1
    DEFENCE = 2


# Compiled code names the members bare, and so reads as the rules do.
PASS, PRISE, GARDE, GARDE_SANS, GARDE_CONTRE = Bid
BID, CALL, DISCARD, CHELEM, POIGNEE, CARD, OVER = Phase
NEITHER, ATTACK, DEFENCE = Side
BIDS = tuple(Bid)
CONTRACTS = BIDS[1:]
BID_CODES = tuple(bid.code for bid in Bid)

TARGETS = (56, 51, 41, 36)  # by bouts
ALL_POINTS = 91
POIGNEES = ("none", "simple", "double", "triple")

HAND_SIZE = {3: 24, 4: 18, 5: 15}
PLAYERS_BY_HAND_SIZE = {size: players for players, size in HAND_SIZE.items()}
PACKET_SIZE = {3: 4, 4: 3, 5: 3}
POIGNEE_SIZES = {3: (13, 15, 18), 4: (10, 13, 15), 5: (8, 10, 13)}
MOST_PLAYERS = 5


def chien_size(players: int) -> int:
    """What is left of the pack once the hands are dealt."""
    return 78 - players * HAND_SIZE[players]
