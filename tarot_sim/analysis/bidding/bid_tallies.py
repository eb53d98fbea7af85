"""What is summed about each bid of one hand, and the estimates that come of it."""

from dataclasses import dataclass, replace

from tarot_sim.analysis.bidding.best_bid import columns_for
from tarot_sim.analysis.bidding.chien_needs import chien_tally
from tarot_sim.analysis.bidding.evaluation import BidValue
from tarot_sim.engine import effort
from tarot_sim.engine.compiled.orders import PETIT_LOST, PETIT_SAVED
from tarot_sim.engine.estimates import Estimate, effective_deals, mean, rate, share, share_of
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.position import open_bids
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.tallies import Moments, Tally, merged
from tarot_sim.game.cards import ATOUTS, BOUTS, Cards
from tarot_sim.game.contracts import ALL_POINTS, ATTACK, GARDE_CONTRE, PASS, Bid
from tarot_sim.kernel.auction import shows_chien
from tarot_sim.kernel.house import house_for
from tarot_sim.kernel.tricks import poignee_kind

EVENTS = {"takes": 2, "petit": 3, "petit_au_bout": 3, "poignee": 2, "chien_bouts": 2}
PILES = {"takes": 2, "bouts_won": 4, "halves": 2 * ALL_POINTS + 1}


@dataclass(frozen=True)
class BidTallies:
    """For a job that has an option for each open bid."""

    job: Job
    bids: list[Bid]
    moments: dict[tuple[str, Bid], Moments]

    @classmethod
    def of(cls, job: Job, deals: range, engine: Engine) -> "BidTallies":
        """Play these deals."""
        bids = open_bids(job.record)
        tallies = {("scores", PASS): Tally(columns_for(bids))}
        for option, bid in enumerate(bids):
            if bid != PASS:
                tallies["events", bid] = Tally(["made", "halves"], EVENTS, option)
                tallies["piles", bid] = Tally([], PILES, option)
                tallies["chien", bid] = chien_tally(option)
        return cls(job, bids, engine.tallies(job, deals, tallies))

    def __add__(self, other: "BidTallies") -> "BidTallies":
        return replace(self, moments=merged(self.moments, other.moments))

    @property
    def scores(self) -> Moments:
        """Of every option, so that they can be paired."""
        return self.moments["scores", PASS]

    def value_of(self, bid: Bid) -> BidValue:
        """What the seat can expect of a bid."""
        score = mean(self.scores, ("score", self.bids.index(bid)))
        if bid == PASS:
            return BidValue(bid.code, score)
        record = self.job.record
        events = self.moments["events", bid]
        stands = events.where(takes=True).total()
        is_known = effective_deals(stands) >= effort.A_HANDFUL
        speaks_last = len(record.bids) == record.players - 1
        has_the_last_word = record.imposed or speaks_last or bid == GARDE_CONTRE
        piles = self.moments["piles", bid].where(takes=True)
        return BidValue(
            bid.code,
            score,
            outbid=Estimate.exact(0.0) if has_the_last_word else share(events, takes=False),
            made=rate(stands, "made") if is_known else Estimate.unknown(),
            points=mean(stands, {"halves": 0.5}) if is_known else Estimate.unknown(),
            distribution=piles.weight / max(float(stands.weight), 1),
        )

    def chances(self, contract: Bid, hand: Cards) -> dict[str, Estimate]:
        """Of some events, when the contract stands. What the hand decides is exact."""
        taken = self.moments["events", contract].where(takes=True)
        holding_the_petit = taken.by("petit")
        lost = holding_the_petit.where(petit=PETIT_LOST)
        held = holding_the_petit.where(petit=(PETIT_SAVED, PETIT_LOST))
        chances = {
            "petit_lost": share_of(lost, held),
            "petit_au_bout": share(taken, petit_au_bout=ATTACK),
            "poignee": share(taken, poignee=True),
            "bout_in_chien": share(taken, chien_bouts=True),
        }
        if effective_deals(held.total()) < effort.A_HANDFUL:
            chances["petit_lost"] = Estimate.unknown()
        if effective_deals(taken.total()) < effort.A_HANDFUL:
            chances = dict.fromkeys(chances, Estimate.unknown())
        if not hand:  # a kind of hand
            return chances
        house = house_for(self.job.record.rules, self.job.record.players)
        atouts = len(hand & ATOUTS)
        at_most = atouts + house.chien_size if shows_chien(contract) else atouts
        if poignee_kind(house, atouts):
            chances["poignee"] = Estimate.exact(1.0)
        elif not poignee_kind(house, at_most):
            chances["poignee"] = Estimate.exact(0.0)
        if not BOUTS - hand:
            chances["bout_in_chien"] = Estimate.exact(0.0)
        return chances
