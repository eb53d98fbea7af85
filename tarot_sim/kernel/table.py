"""The state of a donne. Seats count from 0 here, and a set of seats is a bit mask."""

from typing import Annotated

from tarot_sim.game.cards import (
    NO_SUIT,
    NOTHING,
    PACK,
    PACK_SIZE,
    TRUMP,
    TRUMPS,
    VINGT_ET_UN,
    Cards,
)
from tarot_sim.game.contracts import MOST_PLAYERS, Bid, Phase
from tarot_sim.jit.cardset import above, pick
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import BYTE, Int8, Struct, clear, copy
from tarot_sim.kernel.pack import SUIT

NOBODY = -1
CardsBySeat = Annotated[list[Cards], MOST_PLAYERS]
BySeat = Annotated[list[Int8], MOST_PLAYERS]
BySuit = Annotated[list[Int8], NO_SUIT + 1]
BidsBySeat = Annotated[list[Annotated[Bid, BYTE]], MOST_PLAYERS]


class House(Struct):
    """A rule set at one number of players."""

    players: int
    hand_size: int
    chien_size: int
    multipliers: Annotated[list[int], 5]  # by bid
    poignee_sizes: Annotated[list[int], 4]  # none, simple, double, triple
    poignee_values: Annotated[list[int], 4]
    base_points: int
    round_to: int
    prise: bool
    free_first_lead: bool
    excuse_before_last: bool
    announcements_first: bool
    anyone_announces_chelem: bool


class Deal(Struct):
    """The cards as dealt. A hand or chien that nobody has told us is empty."""

    hands: CardsBySeat
    chien: Cards


class View(Struct):
    """What the seat to act can see. Players get this, and never the table."""

    house: House
    phase: Phase
    seat: int

    # That seat's own knowledge, filled in by `look`.
    hand: Cards
    legal: Cards
    ecart: Cards
    out: Cards  # in other hands, or face down
    friends: int
    foes: int

    # The auction, the call and the chien.
    bids: BidsBySeat
    spoken: int
    barred: int
    imposed: bool
    taker: int
    contract: Bid
    called: int
    known_attack: int  # seats that everyone knows to attack
    doubtful: int  # seats that may yet turn out to be the partner
    chien: Cards
    discards_left: int
    announcer: int  # of a chelem
    poignees: CardsBySeat

    # The trick in progress.
    trick: Cards
    led: int
    leader: int
    holder: int
    best: int
    waiting: int  # seats that play after this one
    tricks_left: int

    # Memory.
    cards: Annotated[list[Int8], PACK_SIZE]
    played: int
    gone: Cards  # played, or discarded face up
    last_trick: Cards
    played_by: CardsBySeat
    led_by: CardsBySeat
    won_by: CardsBySeat
    winners: int
    void: BySuit  # the seats that have failed to follow
    known: CardsBySeat  # seen to be in that hand, played since or not
    gifts: BySeat  # while the partner is unknown: points given to the taker, less those denied

    # What only a close reading of the cards tells.
    ceiling: BySeat  # the best trump that a seat may still hold
    openings: Cards  # the first card led in each suit, and in trumps
    openers: BySuit  # the seat that led it
    firsts: Annotated[list[BySuit], MOST_PLAYERS]  # the first card that each seat played
    echoes: BySuit  # the seats that began with a pip, and have since played a lower one


class Plan(Struct):
    """What a record has settled in advance, and the seats that it leaves to decide."""

    calls: BySeat
    chelem: bool
    chelem_seat: int  # NOBODY for the taker, whoever that will be
    chelem_undecided: int
    poignees: CardsBySeat
    poignee_undecided: int


class Table(Struct):
    """Everything, hidden cards included. A finished table is the record of the game."""

    seen: View
    deal: Deal
    hands: CardsBySeat
    ecart: Cards
    attack: int
    trick_before_last: Cards
    asked: int  # seats that have had their chance to show a poignée
    plan: Plan


@compiled
def sit_down(table: Table, house: House, deal: Deal) -> None:
    """Set the table for the first bid."""
    clear(table)
    view = table.seen
    copy(view.house, house)
    copy(table.deal, deal)
    for seat in range(house.players):
        table.hands[seat] = deal.hands[seat]
        view.ceiling[seat] = VINGT_ET_UN
    view.taker = view.barred = view.announcer = NOBODY
    view.led = NO_SUIT
    view.tricks_left = house.hand_size


@compiled
def everyone(view: View) -> int:
    """The set of all the seats."""
    return (1 << view.house.players) - 1


@compiled
def next_seat(view: View, seat: int) -> int:
    """The seat on this one's right."""
    return pick(seat + 1 < view.house.players, seat + 1, 0)


@compiled
def seats_after_taker(view: View) -> int:
    """The seats that play after the taker, in a trick that this seat leads."""
    past_taker = everyone(view) & -2 << view.taker
    before_me = (1 << view.seat) - 1
    return past_taker & before_me if view.taker < view.seat else past_taker | before_me


@compiled
def among(seats: int, seat: int) -> bool:
    """Whether a seat is in a set."""
    return seats >> seat & 1 != 0


@compiled
def has_several(seats: int) -> bool:
    """Whether a set has two seats or more."""
    return seats & seats - 1 != 0


@compiled
def look(table: Table) -> None:
    """Fill in what the seat to act knows beyond the others."""
    view = table.seen
    me = 1 << view.seat
    view.hand = table.hands[view.seat]
    view.ecart = pick(view.seat == view.taker, table.ecart, NOTHING)
    view.out = PACK - view.gone - view.hand - view.ecart
    attack = view.known_attack
    doubtful = view.doubtful
    if doubtful:
        doubtful &= ~me
        if view.called not in view.out:
            attack = attack | me
            doubtful = 0
    defence = everyone(view) & ~attack & ~doubtful
    view.friends = pick(attack & me != 0, attack, defence) & ~me
    view.foes = pick(attack & me != 0, defence, attack)


@compiled
def ruled_out(view: View, seat: int) -> Cards:
    """The cards that a seat's play has shown it not to hold."""
    cards = TRUMPS & above(view.ceiling[seat])
    for suit in range(TRUMP + 1):
        if among(view.void[suit], seat):
            cards |= SUIT[suit]
    return cards
