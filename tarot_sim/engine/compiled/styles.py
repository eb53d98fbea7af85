"""Tells a hidden seat's style from its own choices, as a mixture model does.

A choice can be made in several ways, from an expert's to a careless one. A style is how often a
seat uses each way. Every choice multiplies the odds of each style by its chance in that style.
"""

from typing import Annotated

from tarot_sim.engine.compiled.bid_likelihood import chance_of_bid, chance_of_its_bid
from tarot_sim.game.cards import NO_CARD, Cards
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Struct
from tarot_sim.kernel.chance import uniform
from tarot_sim.kernel.table import View
from tarot_sim.players.beginner import beginner_card
from tarot_sim.players.counting import CountTables, rate_by_count
from tarot_sim.players.leeway import ByCard, Leeway, Opinion, find_chances, form_opinion
from tarot_sim.players.seats import Bidder, Bot, PackedRoster, Scratch, club_choice

WAYS = 5
CLOSELY, LOOSELY, AS_CLUB, AS_BEGINNER, CARELESSLY = range(WAYS)
STYLES = 6
ByWay = Annotated[list[float], WAYS]
ByStyle = Annotated[list[float], STYLES]


class CountBidder(Struct):
    """Someone who bids by a count."""

    count: CountTables
    softness: float  # the points of the count that make a bid about 2.5 times less likely


class Styles(Struct):
    """The styles, whose values are in `engine/effort.py`, then the scratch space of one choice."""

    prior: ByStyle
    ways: Annotated[list[ByWay], STYLES]
    close: Leeway
    loose: Leeway
    bidders: Annotated[list[CountBidder], WAYS]  # from AS_CLUB on

    opinion: Opinion
    chances: Annotated[list[ByCard], WAYS]
    of_the_choice: ByWay
    of_the_way: ByWay


@compiled
def _update(styles: Styles, odds: list[float]) -> None:
    for style in range(STYLES):
        chance = 0.0
        for way in range(WAYS):
            chance += styles.ways[style][way] * styles.of_the_choice[way]
        odds[style] *= chance


@compiled
def normalise(odds: list[float]) -> float:
    """Make the odds add up to 1. Returns the chance of the choices read since they last did."""
    total = 0.0
    for style in range(STYLES):
        total += odds[style]
    scale = 1 / total
    for style in range(STYLES):
        odds[style] *= scale
    return total


@compiled
def read_bid(
    styles: Styles,
    bidder: Bidder,
    view: View,
    seat: int,
    hand: Cards,
    roster: PackedRoster,
    scratch: Scratch,
    odds: list[float],
) -> None:
    """Start a seat's odds from the prior, and weigh them by its bid."""
    for style in range(STYLES):
        odds[style] = styles.prior[style]
    if view.imposed or seat >= view.spoken:
        return
    as_its_level = chance_of_its_bid(bidder, view, seat, hand, roster, scratch)
    styles.of_the_choice[CLOSELY] = as_its_level
    styles.of_the_choice[LOOSELY] = as_its_level
    for way in range(AS_CLUB, WAYS):
        other = styles.bidders[way]
        rate_by_count(other.count, view, seat, hand, scratch.appeal)
        styles.of_the_choice[way] = chance_of_bid(view, seat, other.softness, scratch.appeal)
    _update(styles, odds)


@compiled
def consider(styles: Styles, bot: Bot, view: View, roster: PackedRoster, scratch: Scratch) -> None:
    """Find the chance, in each way, of each card that the seat may call, discard or play."""
    chances = styles.chances
    form_opinion(bot, view, roster, scratch, styles.opinion)
    find_chances(styles.opinion, styles.close, chances[CLOSELY])
    find_chances(styles.opinion, styles.loose, chances[LOOSELY])
    clubs_card = club_choice(view)
    beginners_card = beginner_card(view)
    at_random = 1 / len(view.legal)
    for card in view.legal:
        chances[AS_CLUB][card] = 1.0 if card == clubs_card else 0.0
        chances[AS_BEGINNER][card] = 1.0 if card == beginners_card else 0.0
        chances[CARELESSLY][card] = at_random


@compiled
def read_card(styles: Styles, card: int, odds: list[float]) -> None:
    """Weigh a seat's odds by the card that it chose, of those just considered."""
    for way in range(WAYS):
        styles.of_the_choice[way] = styles.chances[way][card]
    _update(styles, odds)


@compiled
def draw_card(styles: Styles, cards: Cards, scratch: Scratch, odds: list[float]) -> int:
    """Choose among some of the cards just considered, as a seat with these odds might.

    The odds are weighed by that card, and divided by its chance of being drawn here, which is
    the weight of importance sampling.
    """
    for way in range(WAYS):
        styles.of_the_way[way] = 0.0
        for style in range(STYLES):
            styles.of_the_way[way] += odds[style] * styles.ways[style][way]
    total = 0.0
    drawn = NO_CARD
    odds_of_the_drawn = 0.0
    for card in cards:
        odds_of_the_card = 0.0
        for way in range(WAYS):
            odds_of_the_card += styles.of_the_way[way] * styles.chances[way][card]
        total += odds_of_the_card
        if uniform(scratch.chance) * total < odds_of_the_card:
            drawn = card
            odds_of_the_drawn = odds_of_the_card
    read_card(styles, drawn, odds)
    for style in range(STYLES):
        odds[style] *= total / odds_of_the_drawn
    return drawn
