"""How likely the hidden seats were to act as they did, had they held some drawn cards.

People do not choose exactly as our players do, so no legal choice is given a likelihood of 0.
"""

from tarot_sim.game.cards import NO_CARD, PIPS, SUIT_CARDS, Cards
from tarot_sim.game.contracts import RANDOM
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Lookup, Struct
from tarot_sim.kernel.auction import call, callable_cards, discard, discardable, may_bid
from tarot_sim.kernel.pack import SUIT_OF
from tarot_sim.kernel.referee import Script, follow_auction
from tarot_sim.kernel.table import ECART, Deal, Table, View, look, ruled_out
from tarot_sim.players.chelem import chelem_flaws
from tarot_sim.players.seats import Expertise, Lineup, Mind, choose_card, rate_bids

# By level: the loss of appeal that makes a bid about 2.5 times less likely.
BID_SOFTNESS = Lookup(1.0, 4.0, 4.0, 20.0)
OTHER_CALL, OTHER_DISCARD, OTHER_PIP, CHELEM_FLAW = 0.15, 0.03, 0.5, 0.05


class Draw(Struct):
    deal: Deal
    ecart: Cards


@compiled
def _odds(loss: float) -> float:
    """Near exp(-loss) at first, with a longer tail: people do make large mistakes."""
    root = 6 / (6 + loss)
    return (root * root * root) * (root * root * root)


@compiled
def _chance_of_bid(view: View, seat: int, level: int, appeal: list[float]) -> float:
    top, total, said = appeal[0], 0.0, 0.0
    for bid in range(5):
        if may_bid(view, seat, bid):
            top = max(top, appeal[bid])
    for bid in range(5):
        if may_bid(view, seat, bid):
            odds = _odds((top - appeal[bid]) / BID_SOFTNESS[level])
            total, said = total + odds, odds if bid == view.bids[seat] else said
    return said / total


@compiled
def likelihood(
    script: Script,
    position: Table,
    draw: Draw,
    table: Table,
    lineup: Lineup,
    skill: Expertise,
    mind: Mind,
) -> float:
    """Also fills in the draw's écart, if the position hides it. `table` is scratch space."""
    seen, chance = position.seen, 1.0
    for seat in range(seen.spoken * (not seen.imposed)):
        level = lineup.bidders[seat]
        if not script.deal.hands[seat] and level != RANDOM:
            rate_bids(level, seen, seat, draw.deal.hands[seat], skill, mind)
            chance *= _chance_of_bid(seen, seat, level, mind.appeal)
    if not (seen.called != NO_CARD or seen.chelem or seen.chien) or script.deal.hands[seen.taker]:
        return chance

    follow_auction(script, draw.deal, table)
    view, level = table.seen, lineup.attackers[seen.taker]
    if seen.called != NO_CARD:
        look(table)
        view.legal = callable_cards(view.hand)
        if seen.called not in view.legal:
            return 0.0
        chance *= 1.0 if choose_card(level, view, 0.0, skill, mind) == seen.called else OTHER_CALL
        call(table, seen.called)
    if view.phase == ECART:
        chance *= _rehearse_ecart(position, table, level, skill, mind)
        draw.ecart = table.ecart
    if seen.chelem and level != RANDOM:
        look(table)
        for _ in range(chelem_flaws(view)):
            chance *= CHELEM_FLAW
    return chance


@compiled
def _rehearse_ecart(
    position: Table, table: Table, level: int, skill: Expertise, mind: Mind
) -> float:
    """Discard as the player would, except where the play has since shown otherwise."""
    seen, view, chance = position.seen, table.seen, 1.0
    kept = seen.played_by[seen.taker] | position.poignees[seen.taker] - position.ecart
    dropped = position.ecart | ruled_out(seen, seen.taker) - kept
    while view.phase == ECART:
        look(table)
        view.legal, due = discardable(view.hand), view.hand & dropped
        allowed = view.legal - kept
        if len(due) >= view.discards_left:
            allowed &= due
        if not allowed or len(due) > view.discards_left:
            return 0.0
        card = choose_card(level, view, 0.0, skill, mind)
        if card not in allowed:
            view.legal, wanted = allowed, card
            card = choose_card(level, view, 0.0, skill, mind)
            alike = wanted in PIPS and card in PIPS and SUIT_OF[wanted] == SUIT_OF[card]
            chance *= OTHER_PIP if alike else OTHER_DISCARD
        discard(table, card)
    return chance if table.ecart - SUIT_CARDS == position.ecart else 0.0
