"""The play: announcements, which cards are legal, and who wins a trick."""

from tarot_sim.game.cards import (
    ATOUTS,
    EXCUSE,
    NO_CARD,
    NO_SUIT,
    NOTHING,
    PIPS,
    THE_EXCUSE,
    TRUMP,
    TRUMPS,
    VINGT_ET_UN,
    Cards,
)
from tarot_sim.game.contracts import CARD, OVER, POIGNEE
from tarot_sim.jit.cardset import above, either, lowest, only, pick
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.kernel.pack import SUIT, SUIT_OF, WORTH
from tarot_sim.kernel.table import NOBODY, House, Table, View, among, everyone, next_seat


@compiled
def decide_chelem(table: Table, announces: bool) -> None:
    """The taker says first, and where the rules allow it the others after. An announcer leads."""
    view = table.seen
    table.plan.chelem_undecided &= ~(1 << view.seat)
    following = next_seat(view, view.seat)
    if announces:
        view.announcer = view.seat
    elif view.house.anyone_announces_chelem and following != view.taker:
        view.seat = following
        return
    table.plan.chelem_undecided = 0
    view.phase = POIGNEE
    open_trick(view, 0 if view.announcer == NOBODY else view.announcer)


@compiled
def open_trick(view: View, leader: int) -> None:
    """Give a seat the lead."""
    view.seat = view.leader = view.holder = leader
    view.waiting = everyone(view) & ~(1 << leader)
    view.trick = NOTHING
    view.led = NO_SUIT
    view.best = NO_CARD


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
def poignee_held(table: Table, seat: int, hand: Cards) -> int:
    """The largest kind that a seat can show, when it starts the play with this hand."""
    ecart = pick(seat == table.seen.taker, table.ecart, NOTHING)
    return poignee_kind(table.seen.house, len(showable(hand, ecart)))


@compiled
def is_poignee(house: House, shown: Cards, held: Cards, discarded: Cards) -> bool:
    """Exactly a threshold's number of atouts, with the Excuse only if no trump stays hidden."""
    kind = poignee_kind(house, len(shown))
    if kind == 0 or len(shown) != house.poignee_sizes[kind] or shown - showable(held, discarded):
        return False
    return EXCUSE not in shown or not (held & TRUMPS) - shown


@compiled
def poignee_of(view: View, kind: int) -> Cards:
    """The seat's poignée of a kind that it holds, with its lowest trumps hidden."""
    cards = showable(view.hand, view.ecart)
    while len(cards) > view.house.poignee_sizes[kind]:
        cards -= only(lowest(cards))  # the Excuse goes first, as it must
    return cards


@compiled
def largest_poignee(view: View) -> Cards:
    """Or nothing, if the seat holds none."""
    return poignee_of(view, poignee_kind(view.house, len(showable(view.hand, view.ecart))))


@compiled
def show_poignee(table: Table, cards: Cards) -> None:
    """With no cards if the seat shows none. Its first card follows, unless all announce first."""
    view = table.seen
    table.asked |= 1 << view.seat
    table.plan.poignee_undecided &= ~table.asked
    table.plan.poignees[view.seat] = cards
    view.poignees[view.seat] = cards
    view.known[view.seat] |= cards
    if view.house.announcements_first:
        view.seat = next_seat(view, view.seat)
    if among(table.asked, view.seat):
        view.phase = CARD


@compiled
def is_unbeaten(attack: int, winners: int, seat: int) -> bool:
    """Whether the seat's side holds all the seats that have won a trick."""
    other_side = ~attack if among(attack, seat) else attack
    return not winners & other_side


@compiled
def has_every_trick(table: Table, seat: int) -> bool:
    """Whether the seat's side has won all the tricks so far."""
    return is_unbeaten(table.attack, table.seen.winners, seat)


@inlined
def legal_cards(table: Table) -> Cards:
    """The cards that the seat to act may play."""
    view = table.seen
    hand = table.hands[view.seat]
    if excuse_is_due(view.house, view.tricks_left, hand) and not has_every_trick(table, view.seat):
        return THE_EXCUSE
    if view.led == NO_SUIT:
        return hand - forbidden_lead(view)
    return replies(hand, view.led, view.best)


@compiled
def excuse_is_due(house: House, tricks_left: int, hand: Cards) -> bool:
    """Whether the table's rules ask for the Excuse now, of a side that has lost a trick."""
    return house.excuse_before_last and tricks_left == 2 and EXCUSE in hand


@inlined
def replies(hand: Cards, led: int, best: int) -> Cards:
    """Follow suit, or else overtrump, or else trump, or else anything; or the Excuse."""
    follow = hand & (SUIT[led] - TRUMPS)
    trumps = hand & TRUMPS
    when_void = either(trumps & above(best), either(trumps, hand))
    return either(follow, when_void) | hand & THE_EXCUSE


@compiled
def forbidden_lead(view: View) -> Cards:
    """At 5, the first card may be in the called suit only if it is the called card."""
    if view.played or view.called == NO_CARD or view.house.free_first_lead:
        return NOTHING
    return SUIT[SUIT_OF[view.called]] - only(view.called)


@compiled
def takes_trick(card: int, led: int, best: int) -> bool:
    """Whether a card beats the best so far, in a trick of the led suit."""
    suit = SUIT_OF[card]
    return ((suit == led) | (suit == TRUMP)) & (card > best) & (card != EXCUSE)


@compiled
def wins_at_the_end(lead: int, unbeaten: bool) -> bool:
    """The Excuse wins the last trick when it is led by a side that has won all the others."""
    return lead == EXCUSE and unbeaten


@inlined
def play_card(table: Table, card: int) -> None:
    """The seat to act plays, and everyone notes what that shows of its hand."""
    _read_closely(table.seen, card)
    play_card_unread(table, card)


@inlined
def _read_closely(view: View, card: int) -> None:
    suit = SUIT_OF[card]
    firsts = view.firsts[view.seat]
    first = firsts[suit]
    firsts[suit] = pick(first == NO_CARD, card, first)
    view.echoes[suit] |= ((card < first) & (first in PIPS)) << view.seat
    undertrumps = (suit == TRUMP) & (card < view.best)
    ceiling = pick(undertrumps, view.best, VINGT_ET_UN)
    view.ceiling[view.seat] = min(view.ceiling[view.seat], ceiling)
    if view.led == NO_SUIT:
        opens = not view.openings & SUIT[suit]
        view.openings |= pick(opens, only(card), NOTHING)
        view.openers[suit] = pick(opens, view.seat, view.openers[suit])


@inlined
def play_card_unread(table: Table, card: int) -> None:
    """Play a card at a table where nobody notes signals, or a failure to overtrump."""
    view = table.seen
    seat = view.seat
    suit = SUIT_OF[card]
    cards = only(card)
    table.hands[seat] -= cards
    view.played_by[seat] |= cards
    view.gone |= cards
    view.trick |= cards
    view.cards[view.played] = card
    view.played += 1

    if view.led == NO_SUIT:
        view.led = suit
        view.led_by[seat] |= cards
    led = view.led
    best = view.best
    fails = (suit != led) & (suit != NO_SUIT)
    view.void[led] |= fails << seat
    view.void[TRUMP] |= (fails & (suit != TRUMP)) << seat
    takes = takes_trick(card, led, best)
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
        view.known_attack = table.attack = view.known_attack | 1 << view.seat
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
        lead = view.cards[view.played - view.house.players]
        if wins_at_the_end(lead, has_every_trick(table, view.leader)):
            winner = view.leader
    view.won_by[winner] |= view.trick
    view.winners |= 1 << winner
    view.last_trick = view.trick
    open_trick(view, winner)
