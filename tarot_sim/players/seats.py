"""Who sits where, and the one place that hands each decision to a way of bidding or playing."""

from typing import Annotated

from tarot_sim.game.cards import BOUTS, HONOURS, THE_EXCUSE, Cards
from tarot_sim.game.contracts import BIDS, CALL, CARD, CONTRACTS, DISCARD, PASS, Bid, Coded
from tarot_sim.jit.cardset import above, is_single, lowest
from tarot_sim.jit.compiler import compiled, inlined, once_on_a_gpu
from tarot_sim.jit.structs import Struct
from tarot_sim.kernel.auction import may_bid
from tarot_sim.kernel.chance import Chance, any_card, roll
from tarot_sim.kernel.pack import SUIT, SUIT_OF
from tarot_sim.kernel.table import View
from tarot_sim.players.beginner import beginner_card
from tarot_sim.players.chelem import (
    cash_chelem,
    cashing_chelem,
    chelem_flaws,
    may_hope_for_a_chelem,
    sees_a_chelem,
)
from tarot_sim.players.club.club_card import club_card
from tarot_sim.players.club.preparation import club_call, club_discard
from tarot_sim.players.counting import CountTables, bid_by_count, rate_by_count
from tarot_sim.players.expert.bidder import BidSheet, BidWeights, rate_by_expected_score
from tarot_sim.players.expert.expert_card import (
    ROLES,
    CardSheet,
    CardWeights,
    expert_announces,
    expert_card,
)
from tarot_sim.players.people import MOOD_COUNT, Leanings, lean, misjudged_by

MOST_COUNTS = 5
MOST_WEIGHT_SETS = 3
# One time in so many, or in so many faces of a die.
RANDOM_CHELEM_ODDS = 40
RANDOM_HIDING_ODDS = 4
RANDOM_BID_FACES = 8
HESITATION_ODDS = 4


class Level(Coded):
    """A way of playing the cards, and of making the call, the écart and the announcements."""

    RANDOM = 0
    BEGINNER = 1
    CLUB = 2
    EXPERT = 3
    FUNCTION = 4  # a Python function: the kernel stops and waits for it


class Method(Coded):
    """A way of bidding."""

    AT_RANDOM = 0
    BY_COUNT = 1
    BY_EXPECTED_SCORE = 2
    BY_FUNCTION = 3
    AS_PEOPLE = 4


RANDOM, BEGINNER, CLUB, EXPERT, FUNCTION = Level
AT_RANDOM, BY_COUNT, BY_EXPECTED_SCORE, BY_FUNCTION, AS_PEOPLE = Method


class Bidder(Struct):
    """How a seat bids. `count` and `weights` are places in the roster."""

    method: Method
    count: int
    weights: int
    boldness: float  # added to the appeal of each step up the bids
    softness: float  # the loss of appeal that makes a bid about 2.5 times less likely
    leanings: Leanings


class Bot(Struct):
    """How a seat plays."""

    level: Level
    weights: int
    temperature: float  # above 0, it varies among close choices
    goes_for_chelems: bool
    signals: bool


class PackedLineup(Struct):
    """By seat: its bidder, and its bot in defence and in attack."""

    bidders: Annotated[list[Bidder], 5]
    bots: Annotated[list[Annotated[list[Bot], 2]], 5]


class Expertise(Struct):
    """One set of the expert's weights, at one number of players."""

    roles: Annotated[list[CardWeights], ROLES]
    bidding: BidWeights


class PackedRoster(Struct):
    """All that the seats of a job have learnt. Chavey's count also describes the hands."""

    weights: Annotated[list[Expertise], MOST_WEIGHT_SETS]  # first, since it must be aligned
    counts: Annotated[list[CountTables], MOST_COUNTS]
    chavey: CountTables


class Scratch(Struct):
    """A player's scratch space. Of one decision, only the random stream can change the next."""

    chance: Chance
    appeal: Annotated[list[float], 5]
    appeal_in_a_mood: Annotated[list[float], 5]
    sheet: CardSheet
    bid_sheet: BidSheet


@compiled
def rate_bids(
    bidder: Bidder, view: View, seat: int, hand: Cards, roster: PackedRoster, scratch: Scratch
) -> None:
    """Fill in how much each bid appeals to a seat with this hand, after the earlier bids."""
    if bidder.method == BY_COUNT:
        rate_by_count(roster.counts[bidder.count], view, seat, hand, scratch.appeal)
        return
    weights = roster.weights[bidder.weights].bidding
    as_people = bidder.method == AS_PEOPLE
    rate_by_expected_score(weights, view, seat, hand, as_people, scratch.bid_sheet, scratch.appeal)
    if as_people:
        lean(bidder.leanings, view.house, scratch.appeal)


@compiled
def choose_bid(bidder: Bidder, view: View, roster: PackedRoster, scratch: Scratch) -> Bid:
    """The allowed bid that appeals most."""
    if bidder.method == AT_RANDOM:
        face = roll(scratch.chance, RANDOM_BID_FACES)
        bid = BIDS[face] if face < len(BIDS) else PASS
        return bid if may_bid(view, view.seat, bid) else PASS
    if bidder.method == BY_COUNT and not bidder.boldness:  # the same bid, found sooner
        return bid_by_count(roster.counts[bidder.count], view)
    rate_bids(bidder, view, view.seat, view.hand, roster, scratch)
    if bidder.method == AS_PEOPLE:
        mood = roll(scratch.chance, MOOD_COUNT)
        for bid in CONTRACTS:
            scratch.appeal[bid] += misjudged_by(bidder.leanings, view.house, mood, bid)
    best = PASS
    best_appeal = scratch.appeal[PASS]
    for bid in CONTRACTS:
        appeal = scratch.appeal[bid] + bidder.boldness * bid
        if appeal > best_appeal and may_bid(view, view.seat, bid):
            best = bid
            best_appeal = appeal
    return best


@compiled
def announces_chelem(bot: Bot, view: View, roster: PackedRoster, scratch: Scratch) -> bool:
    """Whether to announce: an expert taker when it pays, others if they should lose no trick."""
    if bot.level == RANDOM:
        return roll(scratch.chance, RANDOM_CHELEM_ODDS) == 0
    if bot.level == EXPERT and view.seat == view.taker:
        if not may_hope_for_a_chelem(view):
            return False
        roles = roster.weights[bot.weights].roles
        return expert_announces(view, roles, scratch.sheet, scratch.chance, 0.0)
    return bot.goes_for_chelems and not chelem_flaws(view.hand, view.out)


@compiled
def shows_poignee(bot: Bot, view: View, roster: PackedRoster, scratch: Scratch) -> bool:
    """Whether to show the largest poignée that the seat holds."""
    if bot.level == RANDOM:
        return roll(scratch.chance, RANDOM_HIDING_ODDS) != 0
    if bot.level == EXPERT:
        roles = roster.weights[bot.weights].roles
        return expert_announces(view, roles, scratch.sheet, scratch.chance, bot.temperature)
    return True  # the bonus goes to the winners, and with so many trumps one expects to win


@inlined
def choose_card(bot: Bot, view: View, roster: PackedRoster, scratch: Scratch) -> int:
    """One of `view.legal`: the card to call, to discard or to play."""
    is_cashing = view.phase == CARD and cashing_chelem(view) and bot.goes_for_chelems
    if is_cashing and view.legal != THE_EXCUSE:
        return cash_chelem(view)
    if is_single(view.legal):
        return lowest(view.legal)
    return _ask_level(bot, view, roster, scratch)


@compiled
def _ask_level(bot: Bot, view: View, roster: PackedRoster, scratch: Scratch) -> int:
    once_on_a_gpu()
    if bot.level == EXPERT:
        if view.phase == CARD and sees_a_chelem(view):  # too rare for it to have learnt
            return cash_chelem(view)
        roles = roster.weights[bot.weights].roles
        return expert_card(view, roles, scratch.sheet, scratch.chance, bot.temperature, bot.signals)
    if bot.level == RANDOM:
        return any_card(scratch.chance, view.legal)
    card = beginner_card(view) if bot.level == BEGINNER else club_choice(view)
    return _hesitate(view, card, scratch.chance) if bot.temperature else card


@compiled
def club_choice(view: View) -> int:
    """The card that `club` calls, discards or plays."""
    if view.phase == CALL:
        return club_call(view)
    return club_discard(view) if view.phase == DISCARD else club_card(view)


@compiled
def _hesitate(view: View, card: int, chance: Chance) -> int:
    """Now and then, play the next pip or plain trump up in place of this one."""
    plain = view.legal & SUIT[SUIT_OF[card]] - HONOURS - BOUTS
    if card in plain and plain & above(card) and roll(chance, HESITATION_ODDS) == 0:
        return lowest(plain & above(card))
    return card
