"""Reads the facts off a view."""

from typing import Annotated

from tarot_sim.game.cards import (
    ATOUTS,
    BOUTS,
    EXCUSE,
    HONOURS,
    NO_CARD,
    NO_SUIT,
    NOTHING,
    PETIT,
    ROI,
    SUIT_CARDS,
    THE_EXCUSE,
    THE_PETIT,
    TRUMP,
    TRUMPS,
    VALET,
    VINGT_ET_UN,
    Cards,
)
from tarot_sim.game.contracts import GARDE, MOST_PLAYERS, PASS
from tarot_sim.jit.cardset import above, bit_count, highest, highest_bit, lowest, pick
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.jit.structs import Lookup, Struct
from tarot_sim.kernel.auction import shows_chien
from tarot_sim.kernel.pack import (
    SUIT,
    SUIT_OF,
    WORTH,
    count_bouts,
    halves,
    holding,
    masters,
    worth,
)
from tarot_sim.kernel.scoring import TARGET
from tarot_sim.kernel.table import View, among, everyone, next_seat
from tarot_sim.kernel.tricks import takes_trick
from tarot_sim.players.expert import facts as f
from tarot_sim.players.reading import attacking, sweeping, trump_holders, void_seats

# By card: none, 1 to 5, 6 to 10, or an honour; and trumps by thirds.
SIGNAL = Lookup(*((card % 16 + 4) // 5 for card in range(PETIT)), *[1] * 7, *[2] * 7, *[3] * 7)
HOLDER = Lookup(
    f.HELD_BY_ME, f.HELD_BY_FOE, f.HELD_BY_FRIEND, f.HELD_BY_FOE, *[f.HELD_BY_UNKNOWN] * 3
)


class Group(Struct):
    """Some of the seats still to play in this trick."""

    seats: int
    may_hold: Cards
    do_hold: Cards
    threat: int  # to the card that holds the trick now


class Notes(Struct):
    """What is worked out once for a decision, and used for each suit and card."""

    standings: Annotated[list[int], 5]
    after_me: Annotated[list[int], 4]  # the other seats in the order of play, each as a set
    states: Annotated[list[int], 4]  # of those: the part of their fact that no suit changes
    trump_holders: int
    under_the_top_trump: int  # the seats that cannot hold the best one that is out
    holder: int
    friends_led: Cards
    others_led: Cards
    buried: Cards  # my écart, or else the cards of the chien that are still out
    mine: int  # in the suit being looked at, as bits by rank
    out: int
    rivals: Group
    friends: Group


@compiled
def _standing(view: View, seat: int) -> int:
    standing = pick(among(view.friends, seat), f.FRIEND, f.FOE)
    if view.doubtful and not among(view.friends | view.foes | 1 << view.seat, seat):
        leaning = f.LIKELY_PARTNER if view.gifts[seat] > 0 else f.LIKELY_DEFENDER
        standing = leaning if view.gifts[seat] else f.DOUBTFUL
    return pick(seat == view.seat, f.ME, pick(seat == view.taker, f.TAKER, standing))


@inlined
def _gather(view: View, seats: int, known: Cards, group: Group) -> None:
    held = NOTHING
    ceiling = EXCUSE
    for seat in range(MOST_PLAYERS):
        held |= pick(among(seats, seat), view.known[seat], NOTHING)
        ceiling = max(ceiling, view.ceiling[seat] * among(seats & ~view.void[TRUMP], seat))
    group.seats = seats
    group.may_hold = view.out - (known - held) - above(ceiling)
    group.do_hold = view.out & held


@inlined
def _go_round(view: View, notes: Notes) -> None:
    seat = view.seat
    top_trump = EXCUSE + highest_bit(holding(view.out, TRUMP))
    notes.under_the_top_trump = 0
    for place in range(4):  # smaller tables leave some empty
        notes.after_me[place] = notes.states[place] = 0
    for place in range(view.house.players - 1):
        seat = next_seat(view, seat)
        notes.after_me[place] = 1 << seat
        state = 4 * among(view.waiting, seat) + among(notes.trump_holders, seat)
        notes.states[place] = 8 * notes.standings[seat] + state
        notes.under_the_top_trump |= (view.ceiling[seat] < top_trump) << seat


@inlined
def _threat(view: View, notes: Notes, group: Group, led: int, suit: int, rank: int) -> int:
    """What this group can do to the best card of a trick, which has that suit and rank."""
    if not group.seats:
        return f.NOBODY_LEFT
    armed = group.seats & notes.trump_holders
    left = holding(view.out, led)
    void = pick(left != 0, view.void[led], everyone(view))
    ruffed = led != suit
    better = holding(group.may_hold, suit) & -2 << rank
    # From the mildest case to the worst, each overriding the last: this way there are no branches.
    may_ruff = (led != TRUMP) & (armed != 0) & ((better != 0) | (not ruffed))
    scarce = bit_count(left) < 2 * view.house.players - 3
    threat = pick(may_ruff, f.RUFF_UNLIKELY + scarce, f.SAFE)
    able = pick(ruffed, armed & void, group.seats & ~void)
    is_held = better & holding(group.do_hold, suit) != 0
    overtaken = pick(is_held, f.BEATEN, f.ONE_ABOVE + min(bit_count(better), 3) - 1)
    threat = pick((better != 0) & (able != 0), overtaken, threat)
    return pick((suit != TRUMP) & (armed & void != 0), f.BEATEN, threat)


@compiled
def _rank(card: int) -> int:
    return pick(card >= EXCUSE, card - EXCUSE, card & 15)


@compiled
def _whereabouts(view: View, bout: int, known: Cards, ours: Cards) -> int:
    out = pick(
        bout in view.known[view.taker], f.WITH_TAKER, pick(bout in known, f.WITH_OTHER, f.OUT)
    )
    gone = pick(bout in view.trick, f.IN_TRICK, pick(bout in ours, f.OURS, f.THEIRS))
    return pick(bout in view.hand, f.MINE, pick(bout in view.out, out, gone))


@inlined
def observe_table(view: View, notes: Notes, facts: f.TableFacts) -> None:
    """Observe the table, and fill in the notes, which the suits and the cards then use."""
    players = view.house.players
    me = view.seat
    known = NOTHING
    friends_led = NOTHING
    others_led = NOTHING
    ours = view.ecart | view.hand & (BOUTS - THE_PETIT)
    theirs = NOTHING
    facts.outbid_seat = facts.poignee_seat = f.STANDINGS
    for seat in range(players):
        standing = notes.standings[seat] = _standing(view, seat)
        pile = view.won_by[seat] - THE_EXCUSE | view.played_by[seat] & THE_EXCUSE
        ours |= pick(among(view.friends | 1 << me, seat), pile, NOTHING)
        theirs |= pick(among(view.foes, seat), pile, NOTHING)
        known |= view.known[seat]
        friends_led |= pick(among(view.friends, seat), view.led_by[seat], NOTHING)
        others_led |= pick(seat != view.taker, view.led_by[seat], NOTHING)
        was_outbid = (seat < view.taker) & (view.bids[seat] != PASS)
        facts.outbid_seat = pick(was_outbid, standing, facts.outbid_seat)
        if view.poignees[seat]:
            facts.poignee_seat = standing
    notes.friends_led = friends_led
    notes.others_led = others_led
    notes.buried = pick(me == view.taker, view.ecart, view.chien & view.out)
    notes.trump_holders = trump_holders(view)
    notes.rivals.seats = notes.friends.seats = 0
    if view.waiting:
        _gather(view, view.waiting & ~view.friends, known, notes.rivals)
        _gather(view, view.waiting & view.friends, known, notes.friends)
    _go_round(view, notes)

    facts.tricks_left = view.tricks_left
    facts.discards_left = view.discards_left
    facts.contract = view.contract
    if shows_chien(view.contract):
        facts.contract = 0 if view.imposed else GARDE
    taker_after = view.taker - me + players * (view.taker < me)
    facts.taker_and_leader = 5 * taker_after + me - view.leader + players * (me < view.leader)
    attack = pick(attacking(view), ours, theirs)
    defence = pick(attacking(view), theirs, ours)
    facts.attack_needs = max(2 * TARGET[count_bouts(attack)] - halves(attack) + 15, 0) // 8
    defence_target = 182 - 2 * TARGET[3 - count_bouts(defence)]
    facts.defence_needs = max(defence_target - halves(defence) + 15, 0) // 8
    facts.sweeping = sweeping(view)
    facts.petit = _whereabouts(view, PETIT, known, ours)
    facts.vingt_et_un = _whereabouts(view, VINGT_ET_UN, known, ours)
    facts.excuse = _whereabouts(view, EXCUSE, known, ours)
    _observe_hand(view, notes, facts)
    _observe_trick(view, notes, facts)


@inlined
def _observe_hand(view: View, notes: Notes, facts: f.TableFacts) -> None:
    trumps = view.hand & TRUMPS
    trumps_out = view.out & TRUMPS
    facts.my_trumps = len(trumps)
    facts.trumps_out = len(trumps_out)
    facts.my_master_trumps = len(masters(trumps, trumps_out))
    middle = (highest(trumps | trumps_out) + lowest((trumps | trumps_out) - THE_PETIT)) // 2
    facts.my_high_trumps = len(trumps & above(middle))
    facts.above_my_best_trump = len(trumps_out & above(highest(trumps)))
    armed = notes.trump_holders
    facts.trump_holders = 4 * bit_count(armed & ~view.friends) + bit_count(armed & view.friends)

    winners = NOTHING
    doomed = NOTHING
    denied = NOTHING
    voids = 0
    longest = 0
    for suit in range(4):
        mine = view.hand & SUIT[suit]
        winners |= masters(mine, view.out & SUIT[suit])
        doomed |= pick(void_seats(view, suit) & armed & view.foes != 0, mine, NOTHING)
        denied |= pick(among(view.void[suit], view.taker), SUIT[suit], NOTHING)
        voids = voids + (not mine)
        longest = max(longest, len(mine))
    suit_cards = view.hand & SUIT_CARDS
    facts.my_suit_cards = len(suit_cards)
    facts.my_losers = len(suit_cards - winners)
    facts.my_voids = voids
    facts.my_longest = longest
    facts.my_worth = worth(suit_cards)
    facts.worth_out = worth(view.out & HONOURS) // 2
    facts.my_doomed_worth = worth(doomed)
    facts.my_forcing_cards = len(doomed)

    shown = view.known[view.taker]
    facts.taker_trumps_seen = len((shown | view.played_by[view.taker]) & ATOUTS)
    by_elimination = view.tricks_left - len(view.out & SUIT_CARDS - denied)
    facts.taker_trumps_at_least = max(by_elimination, len(shown & trumps_out))


@inlined
def _observe_trick(view: View, notes: Notes, facts: f.TableFacts) -> None:
    if view.led == NO_SUIT:
        notes.holder = f.HELD_BY_ME
        notes.rivals.threat = notes.friends.threat = f.NOBODY_LEFT
        facts.trick_kind = facts.trick_worth = facts.worth_out_in_led_suit = facts.threats = 0
        return
    standing = notes.standings[view.holder]
    ours = among(view.friends, view.holder)
    notes.holder = pick(ours, f.HELD_BY_FRIEND, HOLDER[standing])
    kind = pick(view.led == TRUMP, 3, 1 + (view.best > EXCUSE))
    facts.trick_kind = f.STANDINGS * kind + standing
    facts.trick_worth = worth(view.trick - THE_EXCUSE)
    facts.worth_out_in_led_suit = worth(view.out & SUIT[view.led])
    suit = SUIT_OF[view.best]
    notes.rivals.threat = _threat(view, notes, notes.rivals, view.led, suit, _rank(view.best))
    notes.friends.threat = _threat(view, notes, notes.friends, view.led, suit, _rank(view.best))
    facts.threats = pick(ours, f.THREATS + notes.rivals.threat, notes.friends.threat)


@inlined
def observe_suit(view: View, notes: Notes, suit: int, facts: f.SuitFacts) -> None:
    """Observe one suit, or the trumps with the Excuse."""
    plain = suit != TRUMP
    mine = notes.mine = holding(view.hand, suit)
    out = notes.out = holding(view.out, suit)
    called = 0
    if view.called != NO_CARD and SUIT_OF[view.called] == suit:
        called = 1 if view.called in view.out else 2
    facts.role = 6 * (not plain) + 3 * (suit == view.led) + called
    facts.my_length = bit_count(mine)
    facts.length_out = bit_count(out)
    facts.left_after_ecart = left_after_ecart(view, facts.my_length)
    facts.my_courts = (mine >> VALET) * plain
    facts.courts_out = (out >> VALET) * plain
    facts.my_masters = bit_count(mine >> highest_bit(out | 1))
    taker_leads = _up_to_two(holding(view.led_by[view.taker], suit))
    facts.times_led = 3 * taker_leads + _up_to_two(holding(notes.others_led, suit))
    facts.friend_signal = _signal(holding(notes.friends_led, suit), plain)
    by_taker = holding(view.played_by[view.taker], suit)
    facts.taker_played = f.SIGNALS * min(bit_count(by_taker), 4) + _signal(by_taker, plain)
    buried = holding(notes.buried, suit)
    roi = buried & plain << ROI
    facts.buried = 4 * (roi != 0) + min(bit_count(buried - roi), 3)

    short = pick(plain, pick(out != 0, view.void[suit], everyone(view)), notes.under_the_top_trump)
    for place in range(4):
        facts.seats[place] = notes.states[place] + 2 * (short & notes.after_me[place] != 0)


@compiled
def left_after_ecart(view: View, length: int) -> int:
    """Two more than a suit would keep if all the discards to come were from it; 0 in the play."""
    return max(length - view.discards_left + 2, 0) * (view.discards_left > 0)


@compiled
def _up_to_two(ranks: int) -> int:
    return (ranks != 0) + (ranks & ranks - 1 != 0)


@compiled
def _signal(ranks: int, plain: bool) -> int:
    return SIGNAL[highest_bit(ranks | 1) + EXCUSE * (not plain)]


@inlined
def observe_card(view: View, notes: Notes, suit: int, card: int, facts: f.CardFacts) -> None:
    """Observe one card, after `observe_suit` for its suit."""
    is_trump = card > EXCUSE
    rank = _rank(card)
    mine = notes.mine * (card != EXCUSE)
    out = notes.out * (card != EXCUSE)
    higher = -2 << rank
    lower = (1 << rank) - 1
    facts.card = rank + 15 * (card >= EXCUSE)
    facts.out_above = 9 * is_trump + min(bit_count(out & higher), 8)
    facts.out_below = 7 * is_trump + min(bit_count(out & lower), 6)
    facts.mine_around = 5 * min(bit_count(mine & higher), 4) + min(bit_count(mine & lower), 4)
    under_the_next_out = ((out & higher) - 1) & ~(out & higher)
    over_the_last_out = -2 << highest_bit(out & lower | 1)
    equals = mine & under_the_next_out & over_the_last_out  # this card among them
    facts.sequence = max(bit_count(equals) - 1, 0)

    led = pick(view.led == NO_SUIT, suit, view.led)
    holder = notes.holder
    by_rivals = notes.rivals.threat
    by_friends = notes.friends.threat
    if takes_trick(card, led, view.best):
        holder = f.HELD_BY_ME
        by_rivals = _threat(view, notes, notes.rivals, led, suit, rank)
        by_friends = _threat(view, notes, notes.friends, led, suit, rank)
    facts.rivals_threat = f.THREATS * holder + by_rivals
    facts.friends_threat = f.THREATS * holder + by_friends
    threat = pick(holder <= f.HELD_BY_FRIEND, by_rivals, by_friends)
    outlook = (threat > f.RUFF_UNLIKELY) + (threat >= f.MANY_ABOVE)
    facts.stake = 15 * holder + 5 * outlook + WORTH[card]
