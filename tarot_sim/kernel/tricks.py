"""The play: announcements, which cards are legal, and who wins a trick."""

from tarot_sim.game.cards import (
    ATOUTS,
    EXCUSE,
    NO_CARD,
    NO_SUIT,
    NOTHING,
    THE_EXCUSE,
    TRUMP,
    TRUMPS,
    VINGT_ET_UN,
    Cards,
)
from tarot_sim.jit.cardset import above, either, lowest, only, pick
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.kernel.pack import SUIT, SUIT_OF, WORTH
from tarot_sim.kernel.table import CARD, OVER, House, Table, View, among, everyone, next_seat


@compiled
def open_play(table: Table, chelem: bool) -> None:
    view = table.seen
    view.chelem = chelem
    view.phase = CARD
    _open_trick(view, view.taker if chelem else 0)


@compiled
def _open_trick(view: View, leader: int) -> None:
    view.seat = view.leader = view.holder = leader
    view.waiting = everyone(view) & ~(1 << leader)
    view.trick, view.led, view.best = NOTHING, NO_SUIT, NO_CARD


@compiled
def poignee_kind(house: House, atouts: int) -> int:
    """The largest poignée that so many atouts make: 0 for none, up to 3 for a triple."""
    sizes = house.poignee_sizes
    return (atouts >= sizes[1]) + (atouts >= sizes[2]) + (atouts >= sizes[3])


@compiled
def showable(hand: Cards, ecart: Cards) -> Cards:
    """What a poignée is made from: trumps that the taker had to discard count too."""
    return (hand | ecart) & ATOUTS


@compiled
def is_poignee(house: House, shown: Cards, held: Cards, discarded: Cards) -> bool:
    kind = poignee_kind(house, len(shown))
    if kind == 0 or len(shown) != house.poignee_sizes[kind] or shown - showable(held, discarded):
        return False
    return EXCUSE not in shown or not (held & TRUMPS) - shown


@compiled
def largest_poignee(view: View) -> Cards:
    """The largest poignée that the seat can show, hiding its lowest trumps, or nothing."""
    cards = showable(view.hand, view.ecart)
    size = view.house.poignee_sizes[poignee_kind(view.house, len(cards))]
    while len(cards) > size:
        cards -= only(lowest(cards))  # the Excuse goes first, as it must
    return cards


@compiled
def show_poignee(table: Table, cards: Cards) -> None:
    """Just before the seat's first card, with no cards if it shows none."""
    view = table.seen
    table.asked |= 1 << view.seat
    view.poignees[view.seat] = cards
    view.known[view.seat] |= cards


@compiled
def has_every_trick(table: Table, seat: int) -> bool:
    """Whether the seat's side has won all the tricks so far."""
    other_side = ~table.attack if among(table.attack, seat) else table.attack
    return not table.seen.winners & other_side


@inlined
def legal_cards(table: Table) -> Cards:
    view = table.seen
    hand = table.hands[view.seat]
    must_excuse = view.house.excuse_before_last and view.tricks_left == 2 and EXCUSE in hand
    if must_excuse and not has_every_trick(table, view.seat):
        return THE_EXCUSE
    if view.led == NO_SUIT:
        return hand - forbidden_lead(view)
    follow = hand & (SUIT[view.led] - TRUMPS)
    trumps = hand & TRUMPS
    return (
        either(follow, either(trumps & above(view.best), either(trumps, hand))) | hand & THE_EXCUSE
    )


@compiled
def forbidden_lead(view: View) -> Cards:
    """At 5, the first card may be in the called suit only if it is the called card."""
    if view.played or view.called == NO_CARD or view.house.free_first_lead:
        return NOTHING
    return SUIT[SUIT_OF[view.called]] - only(view.called)


@inlined
def play_card(table: Table, card: int) -> None:
    view = table.seen
    seat, suit, cards = view.seat, SUIT_OF[card], only(card)
    table.hands[seat] -= cards
    view.played_by[seat] |= cards
    view.gone |= cards
    view.trick |= cards
    view.cards[view.played] = card
    view.played += 1

    if view.led == NO_SUIT:
        view.led = suit
        view.led_by[seat] |= cards
    led, best = view.led, view.best
    fails = (suit != led) & (suit != NO_SUIT)
    view.void[led] |= fails << seat
    view.void[TRUMP] |= (fails & (suit != TRUMP)) << seat
    undertrumps = (suit == TRUMP) & (card < best)
    view.ceiling[seat] = min(view.ceiling[seat], pick(undertrumps, best, VINGT_ET_UN))
    takes = ((suit == led) | (suit == TRUMP)) & (card > best) & (card != EXCUSE)
    view.best = pick(takes, card, best)
    view.holder = pick(takes, seat, view.holder)
    if view.doubtful:
        _look_for_partner(table, card)

    if view.waiting:
        view.seat = next_seat(view, seat)
        view.waiting &= ~(1 << view.seat)
    else:
        _close_trick(table)


@compiled
def _look_for_partner(table: Table, card: int) -> None:
    view = table.seen
    if card == view.called:
        view.attack = table.attack = view.attack | 1 << view.seat
        view.doubtful = 0
        return
    view.doubtful &= ~view.void[SUIT_OF[view.called]]
    if view.holder == view.taker:
        view.gifts[view.seat] += WORTH[card]
    elif view.holder != view.seat and not among(view.waiting, view.taker):
        view.gifts[view.seat] -= WORTH[card]


@inlined
def _close_trick(table: Table) -> None:
    view = table.seen
    winner = view.holder
    view.tricks_left -= 1
    if view.tricks_left == 0:
        view.phase = OVER
        table.trick_before_last = view.last_trick
        excuse_led = view.cards[view.played - view.house.players] == EXCUSE
        if excuse_led and has_every_trick(table, view.leader):
            winner = view.leader
    view.won_by[winner] |= view.trick
    view.winners |= 1 << winner
    view.last_trick = view.trick
    _open_trick(view, winner)
