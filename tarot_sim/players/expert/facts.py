"""The facts that `expert` looks at: about the table, about a suit, and about one card.

Play and training both read them from here. The same facts serve the call, the écart and the
poignée; each role has its own weights. Any change to them needs new weights.
"""

from typing import Annotated

from tarot_sim.jit.structs import Int16, Struct
from tarot_sim.jit.vectors import Facts, count, kind

# How another seat stands to me. At 5, a doubtful seat is judged by where it has put its points.
ME, TAKER, FRIEND, FOE, DOUBTFUL, LIKELY_PARTNER, LIKELY_DEFENDER = range(7)
STANDINGS = 7

# Where a bout is.
MINE, OUT, WITH_TAKER, WITH_OTHER, IN_TRICK, OURS, THEIRS = range(7)
WHEREABOUTS = 7

# What some seats still to play can do to the best card.
NOBODY_LEFT, SAFE, RUFF_UNLIKELY, RUFF_LIKELY, ONE_ABOVE, TWO_ABOVE, MANY_ABOVE, BEATEN = range(8)
THREATS = 8

# Who is winning the trick.
HELD_BY_ME, HELD_BY_FRIEND, HELD_BY_FOE, HELD_BY_UNKNOWN = range(4)
HOLDERS = 4

# A card as a signal: none, 1 to 5, 6 to 10, an honour.
SIGNALS = 4

# The first lead of a suit or of the trumps: what it says by the FFT's signals.
UNOPENED, SHOWING, DENYING, SILENT = range(4)
OPENINGS = 4

# The points that a seat has given the taker, less those denied: from many denied to many given.
GIFTS = 5


class TableFacts(Facts, Struct):
    """The same for every card of a decision."""

    tricks_left: Annotated[Int16, count(25)]
    discards_left: Annotated[Int16, count(7)]
    contract: Annotated[Int16, kind(5)]  # a prise counts as a garde, and either as 0 if imposed
    outbid_seat: Annotated[Int16, kind(STANDINGS + 1)]
    poignee_seat: Annotated[Int16, kind(STANDINGS + 1)]
    taker_and_leader: Annotated[Int16, kind(5, 5)]  # how many seats after me, and before me
    attack_needs: Annotated[Int16, count(16)]
    defence_needs: Annotated[Int16, count(16)]
    sweeping: Annotated[Int16, kind(2)]

    my_trumps: Annotated[Int16, count(16)]
    my_master_trumps: Annotated[Int16, count(6)]
    my_high_trumps: Annotated[Int16, count(9)]  # those in the top half of the trumps left
    above_my_best_trump: Annotated[Int16, count(8)]
    trumps_out: Annotated[Int16, count(21)]
    taker_trumps_seen: Annotated[Int16, count(13)]
    taker_trumps_at_least: Annotated[Int16, count(8)]
    trump_holders: Annotated[Int16, kind(5, 4)]  # rivals, friends
    petit: Annotated[Int16, kind(WHEREABOUTS)]
    vingt_et_un: Annotated[Int16, kind(WHEREABOUTS)]
    excuse: Annotated[Int16, kind(WHEREABOUTS)]

    my_suit_cards: Annotated[Int16, count(14)]
    my_losers: Annotated[Int16, count(12)]
    my_voids: Annotated[Int16, count(4)]
    my_longest: Annotated[Int16, count(9)]
    my_worth: Annotated[Int16, count(14)]
    my_doomed_worth: Annotated[Int16, count(8)]  # in suits that a foe trumps
    my_forcing_cards: Annotated[Int16, count(8)]  # in those suits too
    worth_out: Annotated[Int16, count(16)]

    trick_kind: Annotated[Int16, kind(4, STANDINGS)]  # empty, suit, ruffed, trumps; by holder
    trick_worth: Annotated[Int16, count(11)]
    worth_out_in_led_suit: Annotated[Int16, count(11)]
    # Whether my side holds the trick, and what the other side can do about it.
    threats: Annotated[Int16, kind(2, THREATS)]


class SuitFacts(Facts, Struct, after=TableFacts):
    """About the suit of the card being scored."""

    role: Annotated[Int16, kind(2, 2, 3)]  # trumps or not; led or not; called: no, unseen, seen
    my_length: Annotated[Int16, count(10)]
    left_after_ecart: Annotated[Int16, count(8)]
    my_courts: Annotated[Int16, kind(2, 2, 2, 2)]
    my_masters: Annotated[Int16, count(5)]
    courts_out: Annotated[Int16, kind(2, 2, 2, 2)]
    length_out: Annotated[Int16, count(14)]
    times_led: Annotated[Int16, kind(3, 3)]  # by the taker, by the others
    friend_signal: Annotated[Int16, kind(SIGNALS)]
    taker_played: Annotated[Int16, kind(5, SIGNALS)]  # how many; the best of them
    buried: Annotated[Int16, kind(2, 4)]  # the chien's Roi; cards from the chien or in my écart
    # For each seat after mine: standing, still to play, void here, may hold trumps.
    seats: Annotated[list[Int16], 4, kind(STANDINGS, 2, 2, 2)]


class CardFacts(Facts, Struct, after=SuitFacts):
    """About the card being scored."""

    card: Annotated[Int16, count(37)]  # suit ranks, then the Excuse and the trumps
    out_above: Annotated[Int16, count(2, 9)]  # suits, trumps
    out_below: Annotated[Int16, count(2, 7)]
    mine_around: Annotated[Int16, kind(5, 5)]  # above, below
    sequence: Annotated[Int16, count(4)]  # my other cards that are as good as this one
    # Once it is played: who holds the trick, and what the seats still to play can do.
    rivals_threat: Annotated[Int16, kind(HOLDERS, THREATS)]
    friends_threat: Annotated[Int16, kind(HOLDERS, THREATS)]
    stake: Annotated[Int16, kind(HOLDERS, 3, 5)]  # and: safe, open or beaten; the card's worth


class ConductFacts(Facts, Struct, after=CardFacts):
    """What the other seats have shown of their hands and their sides, for every card."""

    # For each seat after mine: how it opened the trumps, whether it bid, and its gifts.
    seats: Annotated[list[Int16], 4, kind(OPENINGS, 2, GIFTS)]
    holder: Annotated[Int16, kind(STANDINGS, GIFTS)]
    secrecy: Annotated[Int16, kind(2, 5)]  # whether my side is known; seats whose side is not
    chelem_flaws: Annotated[Int16, count(7)]  # 0 unless I may announce one; or 1 more than them


class OpeningFacts(Facts, Struct, after=ConductFacts):
    """How the suit of the card being scored was opened."""

    by_standing: Annotated[Int16, kind(2, STANDINGS, OPENINGS)]  # trumps or not
    # How many seats after me; and whether what it showed is still out.
    by_place: Annotated[Int16, kind(5, OPENINGS, 2)]
    # Whether the taker opened it; how many seats after me a defender has played high and then low.
    echo: Annotated[Int16, kind(2, 5)]


ROWS = OpeningFacts.end_row


class GateFacts(Facts, Struct):
    """The facts about the table that most change what matters in a card."""

    trumps_out: Annotated[Int16, count(21)]
    my_trumps: Annotated[Int16, count(16)]
    above_my_best_trump: Annotated[Int16, count(8)]
    petit: Annotated[Int16, kind(WHEREABOUTS)]
    my_losers: Annotated[Int16, count(12)]
    my_forcing_cards: Annotated[Int16, count(8)]
    attack_needs: Annotated[Int16, count(16)]
    taker_and_leader: Annotated[Int16, kind(5, 5)]
    trick_kind: Annotated[Int16, kind(4, STANDINGS)]
    trick_worth: Annotated[Int16, count(11)]
    threats: Annotated[Int16, kind(2, THREATS)]
    still_to_give: Annotated[Int16, count(11)]  # points out in the led suit, or else discards left
