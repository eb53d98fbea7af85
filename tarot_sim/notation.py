from tarot_sim.cards import CARD
from tarot_sim.contracts import BIDS
def read_bid(t): return BIDS.index(t)
def read_card(t): return CARD[t]
def read_cards(t): return [CARD[c] for c in t.split()]
