"""Deals the donnes that training plays."""

from tarot_sim.game.cards import NOTHING, PACK, Cards
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Struct
from tarot_sim.kernel.chance import Chance, roll
from tarot_sim.kernel.dealing import Stock, deal_from, fill, is_petit_sec
from tarot_sim.kernel.table import NOBODY, Deal, House, Table, everyone, sit_down


class Dealer(Struct):
    stock: Stock
    deal: Deal


@compiled
def deal_and_sit(table: Table, house: House, dealer: Dealer, chance: Chance, gift: Cards) -> None:
    """Set the table for the first bid, with the cards of the gift together in some hand."""
    deal = dealer.deal
    lucky_seat = roll(chance, house.players) if gift else NOBODY
    void = True
    while void:
        fill(dealer.stock, PACK - gift)
        deal.chien = deal_from(dealer.stock, chance, house.chien_size)
        void = False
        for seat in range(house.players):
            given = gift if seat == lucky_seat else NOTHING
            deal.hands[seat] = given | deal_from(dealer.stock, chance, house.hand_size - len(given))
            void |= is_petit_sec(deal.hands[seat])
    sit_down(table, house, deal)
    table.plan.chelem_seat = NOBODY
    table.plan.chelem_undecided = table.plan.poignee_undecided = everyone(table.seen)
