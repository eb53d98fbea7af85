"""How likely a hidden seat was to bid as it did, had it held some drawn cards.

People do not choose exactly as our players do, so no legal bid is given a likelihood of 0.
"""

from tarot_sim.game.cards import Cards
from tarot_sim.game.contracts import BIDS, PASS
from tarot_sim.jit.compiler import compiled
from tarot_sim.kernel.auction import may_bid
from tarot_sim.kernel.table import View
from tarot_sim.players.people import MOOD_COUNT, misjudged_by
from tarot_sim.players.seats import (
    AS_PEOPLE,
    AT_RANDOM,
    RANDOM_BID_FACES,
    Bidder,
    PackedRoster,
    Scratch,
    rate_bids,
)


@compiled
def _odds(loss: float, softness: float) -> float:
    """Return about exp(-loss / softness), with a longer tail: people do make large mistakes."""
    root = 6 * softness / (6 * softness + loss)
    return (root * root * root) * (root * root * root)


@compiled
def chance_of_bid(view: View, seat: int, softness: float, appeal: list[float]) -> float:
    """The chance of what a seat said, given how much each bid appealed to it."""
    top = appeal[PASS]
    for bid in BIDS:
        if may_bid(view, seat, bid):
            top = max(top, appeal[bid])
    total = 0.0
    for bid in BIDS:
        if may_bid(view, seat, bid):
            total += _odds(top - appeal[bid], softness)
    return _odds(top - appeal[view.bids[seat]], softness) / total


@compiled
def _chance_in_any_mood(view: View, seat: int, bidder: Bidder, scratch: Scratch) -> float:
    total = 0.0
    for mood in range(MOOD_COUNT):
        for bid in BIDS:
            error = misjudged_by(bidder.leanings, view.house, mood, bid)
            scratch.appeal_in_a_mood[bid] = scratch.appeal[bid] + error
        total += chance_of_bid(view, seat, bidder.softness, scratch.appeal_in_a_mood)
    return total / MOOD_COUNT


@compiled
def chance_of_its_bid(
    bidder: Bidder, view: View, seat: int, hand: Cards, roster: PackedRoster, scratch: Scratch
) -> float:
    """The chance of a seat's bid with this hand: 1 if it has not spoken, or the bid was imposed."""
    if view.imposed or seat >= view.spoken:
        return 1.0
    if bidder.method == AT_RANDOM:
        return 0.5 if view.bids[seat] == PASS else 1 / RANDOM_BID_FACES
    rate_bids(bidder, view, seat, hand, roster, scratch)
    if bidder.method == AS_PEOPLE:
        return _chance_in_any_mood(view, seat, bidder, scratch)
    return chance_of_bid(view, seat, bidder.softness, scratch.appeal)
