"""How likely the hidden seats were to act as they did, had they held some drawn cards.

People do not choose exactly as our players do, so no legal choice is given a likelihood of 0.
"""

from tarot_sim.engine.compiled.donne import bot_at
from tarot_sim.game.cards import NO_CARD, PIPS, SUIT_CARDS, Cards
from tarot_sim.game.contracts import BIDS, DISCARD, PASS
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Struct
from tarot_sim.kernel.auction import call, callable_cards, discard, discardable, may_bid
from tarot_sim.kernel.pack import SUIT_OF
from tarot_sim.kernel.referee import Script, follow_auction
from tarot_sim.kernel.table import NOBODY, Deal, Table, View, look, ruled_out
from tarot_sim.players.chelem import chelem_flaws
from tarot_sim.players.people import MOOD_COUNT, misjudged_by
from tarot_sim.players.seats import (
    AS_PEOPLE,
    AT_RANDOM,
    RANDOM,
    Bidder,
    Bot,
    Mind,
    Repertoire,
    Seating,
    choose_card,
    rate_bids,
)

# How much less likely each makes a draw.
OTHER_CALL = 0.15  # the player would have called another card
OTHER_DISCARD = 0.03  # it would have discarded a card that it has since played
OTHER_PIP = 0.5  # the same, if another pip of the suit does as well
CHELEM_FLAW = 0.05  # it announced a chelem with a suit that should lose a trick


class Draw(Struct):
    """A guess at everything that a position hides."""

    deal: Deal
    ecart: Cards


@compiled
def _odds(loss: float) -> float:
    """Near exp(-loss) at first, with a longer tail: people do make large mistakes."""
    root = 6 / (6 + loss)
    return (root * root * root) * (root * root * root)


@compiled
def _chance_of_bid(view: View, seat: int, softness: float, appeal: list[float]) -> float:
    top = appeal[PASS]
    for bid in BIDS:
        if may_bid(view, seat, bid):
            top = max(top, appeal[bid])
    total = 0.0
    for bid in BIDS:
        if may_bid(view, seat, bid):
            total += _odds((top - appeal[bid]) / softness)
    return _odds((top - appeal[view.bids[seat]]) / softness) / total


@compiled
def _chance_in_any_mood(view: View, seat: int, bidder: Bidder, mind: Mind) -> float:
    total = 0.0
    for mood in range(MOOD_COUNT):
        for bid in BIDS:
            error = misjudged_by(bidder.leanings, view.house, mood, bid)
            mind.appeal_in_a_mood[bid] = mind.appeal[bid] + error
        total += _chance_of_bid(view, seat, bidder.softness, mind.appeal_in_a_mood)
    return total / MOOD_COUNT


@compiled
def _chance_of_auction(
    script: Script, seen: View, draw: Draw, seating: Seating, repertoire: Repertoire, mind: Mind
) -> float:
    chance = 1.0
    if seen.imposed:
        return chance
    for seat in range(seen.spoken):
        bidder = seating.bidders[seat]
        if not script.deal.hands[seat] and bidder.method != AT_RANDOM:
            rate_bids(bidder, seen, seat, draw.deal.hands[seat], repertoire, mind)
            if bidder.method == AS_PEOPLE:
                chance *= _chance_in_any_mood(seen, seat, bidder, mind)
            else:
                chance *= _chance_of_bid(seen, seat, bidder.softness, mind.appeal)
    return chance


@compiled
def likelihood(
    script: Script,
    position: Table,
    draw: Draw,
    table: Table,
    seating: Seating,
    repertoire: Repertoire,
    mind: Mind,
) -> float:
    """Also fills in the draw's écart, if the position hides it. `table` is scratch space."""
    seen = position.seen
    chance = _chance_of_auction(script, seen, draw, seating, repertoire, mind)
    has_prepared = seen.called != NO_CARD or bool(seen.chien)
    rehearses_taker = has_prepared and not script.deal.hands[seen.taker]
    rehearses_chelem = seen.announcer != NOBODY and not script.deal.hands[seen.announcer]
    if not rehearses_taker and not rehearses_chelem:
        return chance

    follow_auction(script, draw.deal, table)
    if rehearses_taker:
        bot = bot_at(table, seating, seen.taker)
        chance *= _rehearse_call(seen.called, table, bot, repertoire, mind)
        if chance and table.seen.phase == DISCARD:
            chance *= _rehearse_ecart(position, table, bot, repertoire, mind)
            draw.ecart = table.ecart
    if rehearses_chelem and bot_at(table, seating, seen.announcer).level != RANDOM:
        table.seen.seat = seen.announcer
        look(table)
        for _ in range(chelem_flaws(table.seen.hand, table.seen.out)):
            chance *= CHELEM_FLAW
    return chance


@compiled
def _rehearse_call(
    called: int, table: Table, bot: Bot, repertoire: Repertoire, mind: Mind
) -> float:
    if called == NO_CARD:
        return 1.0
    view = table.seen
    look(table)
    view.legal = callable_cards(view.hand)
    if called not in view.legal:
        return 0.0
    own_choice = choose_card(bot, view, repertoire, mind)
    call(table, called)
    return 1.0 if own_choice == called else OTHER_CALL


@compiled
def _rehearse_ecart(
    position: Table, table: Table, bot: Bot, repertoire: Repertoire, mind: Mind
) -> float:
    """Discard as the player would, except where the play has since shown otherwise."""
    seen = position.seen
    view = table.seen
    chance = 1.0
    kept = seen.played_by[seen.taker] | position.plan.poignees[seen.taker] - position.ecart
    dropped = position.ecart | ruled_out(seen, seen.taker) - kept
    while view.phase == DISCARD:
        look(table)
        view.legal = discardable(view.hand)
        due = view.hand & dropped
        allowed = view.legal - kept
        if len(due) >= view.discards_left:
            allowed &= due
        if not allowed or len(due) > view.discards_left:
            return 0.0
        card = choose_card(bot, view, repertoire, mind)
        if card not in allowed:
            wanted = card
            view.legal = allowed
            card = choose_card(bot, view, repertoire, mind)
            alike = wanted in PIPS and card in PIPS and SUIT_OF[wanted] == SUIT_OF[card]
            chance *= OTHER_PIP if alike else OTHER_DISCARD
        discard(table, card)
    return chance if table.ecart - SUIT_CARDS == position.ecart else 0.0
