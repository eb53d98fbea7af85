"""Who sits where, and the one place that hands a decision to a level."""

from typing import Annotated

from tarot_sim.game.cards import ATOUTS, BOUTS, HONOURS, THE_EXCUSE, Cards
from tarot_sim.game.contracts import BEGINNER, CLUB, EXPERT, PASS, RANDOM
from tarot_sim.jit.cardset import above, highest, lowest, only
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.jit.structs import Struct
from tarot_sim.kernel.auction import may_bid
from tarot_sim.kernel.chance import Chance, any_card, roll
from tarot_sim.kernel.pack import SUIT, SUIT_OF
from tarot_sim.kernel.table import CALL, CARD, ECART, BySeat, View
from tarot_sim.players import beginner
from tarot_sim.players.chelem import cash_chelem, cashing_chelem, chelem_flaws
from tarot_sim.players.club import chavey as club_bidding
from tarot_sim.players.club import preparation as club_preparation
from tarot_sim.players.club.club_card import play as club_play
from tarot_sim.players.expert import bidder as expert_bidding
from tarot_sim.players.expert import expert_card as expert

RANDOM_CHELEM_ODDS = 40
HESITATION_ODDS = 4


class Lineup(Struct):
    """The level of each seat: as a bidder, as a card player in attack, and in defence."""

    bidders: BySeat
    attackers: BySeat
    defenders: BySeat
    boldness: Annotated[list[float], 5]  # added to the appeal of each step up the bids
    spread: Annotated[list[float], 5]  # above 0, a seat varies among close choices


class Expertise(Struct):
    """The expert's weights at one number of players."""

    roles: Annotated[list[expert.Weights], expert.ROLES]
    bidding: expert_bidding.Weights


class Mind(Struct):
    """A player's scratch space. Nothing in it but the random stream outlives a decision."""

    chance: Chance
    appeal: Annotated[list[float], 5]
    sheet: expert.Sheet
    bidding_sheet: expert_bidding.Sheet


@compiled
def rate_bids(level: int, view: View, seat: int, hand: Cards, skill: Expertise, mind: Mind) -> None:
    """Fill in how much each bid appeals to this level, with this hand, after the earlier bids."""
    if level == EXPERT:
        sheet = mind.bidding_sheet
        expert_bidding.rate_bids(
            hand, seat, view.bids, view.house, skill.bidding, sheet, mind.appeal
        )
    elif level == BEGINNER:
        beginner.rate_bids(hand, mind.appeal)
    else:
        club_bidding.rate_bids(hand, view.house.players, mind.appeal)


@compiled
def choose_bid(view: View, lineup: Lineup, skill: Expertise, mind: Mind) -> int:
    level, seat = lineup.bidders[view.seat], view.seat
    if level == RANDOM:
        bid = roll(mind.chance, 8)
        return bid if bid < 5 and may_bid(view, seat, bid) else PASS
    rate_bids(level, view, seat, view.hand, skill, mind)
    best, best_appeal = PASS, mind.appeal[PASS]
    for bid in range(1, 5):
        appeal = mind.appeal[bid] + lineup.boldness[seat] * bid
        if appeal > best_appeal and may_bid(view, seat, bid):
            best, best_appeal = bid, appeal
    return best


@compiled
def announces_chelem(level: int, view: View, mind: Mind) -> bool:
    if level == RANDOM:
        return roll(mind.chance, RANDOM_CHELEM_ODDS) == 0
    return level != BEGINNER and not chelem_flaws(view)


@compiled
def shows_poignee(level: int, view: View, spread: float, skill: Expertise, mind: Mind) -> bool:
    if level == RANDOM:
        return roll(mind.chance, 4) != 0
    if level != EXPERT:
        return True  # the bonus goes to the winners, and with so many trumps one expects to win
    # The scorer chooses between cards: the best atout stands for showing, the lowest for hiding.
    atouts, mind.sheet.role = view.hand & ATOUTS, expert.SHOWS
    ends = only(lowest(atouts)) | only(highest(atouts))
    weights = skill.roles[expert.SHOWS]
    return expert.best_card(view, ends, weights, mind.sheet, mind.chance, spread) == highest(atouts)


@inlined
def choose_card(level: int, view: View, spread: float, skill: Expertise, mind: Mind) -> int:
    """One of `view.legal`: the card to call, to discard or to play."""
    if level >= CLUB and view.phase == CARD:
        if cashing_chelem(view) and view.legal != THE_EXCUSE:
            return cash_chelem(view)
        if level == CLUB and not spread:
            return club_play(view)
    return _choose_otherwise(level, view, spread, skill, mind)


@compiled
def _choose_otherwise(level: int, view: View, spread: float, skill: Expertise, mind: Mind) -> int:
    if view.legal == only(lowest(view.legal)):
        return lowest(view.legal)
    if level == EXPERT:
        role = expert.CALLS if view.phase == CALL else expert.DISCARDS
        mind.sheet.role = role = expert.role_in_play(view) if view.phase == CARD else role
        cards = expert.worth_a_look(view)
        return expert.best_card(view, cards, skill.roles[role], mind.sheet, mind.chance, spread)
    if level == RANDOM:
        return any_card(mind.chance, view.legal)
    if level == BEGINNER:
        card = beginner.choose(view)
    elif view.phase == CALL:
        card = club_preparation.call(view)
    else:
        card = club_preparation.discard(view) if view.phase == ECART else club_play(view)
    return _hesitate(view, card, mind.chance) if spread else card


@compiled
def _hesitate(view: View, card: int, chance: Chance) -> int:
    """Now and then, play the next pip or plain trump up in place of this one."""
    plain = view.legal & SUIT[SUIT_OF[card]] - HONOURS - BOUTS
    if card in plain and plain & above(card) and roll(chance, HESITATION_ODDS) == 0:
        return lowest(plain & above(card))
    return card
