"""The race between the bids of one hand, and the estimates that come of it."""

from dataclasses import replace

from tarot_sim.analysis.bid.best_bid import may_be_advised
from tarot_sim.analysis.bid.reasons import CHIEN_TALLY, BidReasons
from tarot_sim.analysis.bid.result import BidValue, Comparison, Evaluation
from tarot_sim.analysis.playouts.grade import Grade
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.engine import effort
from tarot_sim.engine.compiled.packed import PETIT_LOST, PETIT_SAVED
from tarot_sim.engine.draws.by_bids import by_resampling, with_control_variates
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.stats.estimates import (
    Estimate,
    effective_deals,
    mean,
    part_of_mean,
    rate,
    share,
    share_of,
)
from tarot_sim.engine.stats.race import Race
from tarot_sim.engine.stats.tallies import Tally
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import ATOUTS, BOUTS, NOTHING, Cards
from tarot_sim.game.contracts import ALL_POINTS, ATTACK, GARDE_CONTRE, PASS, Bid
from tarot_sim.kernel.auction import shows_chien
from tarot_sim.kernel.house import house_for
from tarot_sim.kernel.tricks import poignee_kind
from tarot_sim.position.position import open_bids

SECOND_HAND = 1
EVENTS = {"takes": 2, "petit": 3, "petit_au_bout": 3, "poignee": 2, "chien_bouts": 2}
PILES = {"takes": 2, "bouts_won": 4, "halves": 2 * ALL_POINTS + 1}
TALLIES = {
    "events": Tally(["made", "halves"], EVENTS),
    "scores": Tally(["score"], {"takes": 2}),
    "piles": Tally([], PILES),
    "chien": CHIEN_TALLY,
}


def job_of_the_bids(search: Search) -> Job:
    """The search's job, with an option for each open bid."""
    return with_control_variates(search.job.trying(search.seen.moves()))


def _on_the_same_draws(search: Search, second_hand: Cards) -> list[Job]:
    """A job for each of two hands. They resample, since rejections would part their draws."""
    first = with_control_variates(by_resampling(search.job.trying(search.seen.moves())))
    second = replace(first, second_hand=second_hand)
    return [first, replace(second, weight_unit=by_resampling(second).weight_unit)]


class BidRace(Race):
    """The one search for a bid. A `second_hand` is played on the same draws as the first."""

    def __init__(self, search: Search, second_hand: Cards = NOTHING) -> None:
        job, *second_jobs = (
            _on_the_same_draws(search, second_hand) if second_hand else [job_of_the_bids(search)]
        )
        super().__init__(job, search.engine, second_jobs, TALLIES)
        self.search = search
        self.bids = open_bids(job.record)

    def evaluate(
        self, deals: range, racing: bool, mine: Move | None, precision: float | None = None
    ) -> Evaluation:
        """Play the bids on these deals. When racing, those far behind stop, but never `mine`."""
        if racing:
            self.run(deals, precision, kept=[n for n in self.options if self.bids[n] == mine])
        else:
            self.play(deals, self.options)
        evaluation = self._evaluation(0)
        own = next((grade for grade in evaluation.grades if grade.played == mine), None)
        versus = self._comparison() if len(self.jobs) > SECOND_HAND else None
        return replace(evaluation, precision=precision, mine=own, versus=versus)

    def eligible(self, hand: int) -> list[int]:
        """The bids that may be advised. One that has stopped comes back if it takes the lead."""
        stands = [share(self.tallied("events", n, hand), takes=True).value for n in self.options]
        return [n for n in self.options if may_be_advised(self.bids[n], stands[n])]

    def score_when_outbid(self, bid: Bid) -> Estimate:
        """The part of a bid's mean score that comes from the deals where it is outbid."""
        scores = self.tallied("scores", self.bids.index(bid))
        return part_of_mean(scores.where(takes=False), scores.total(), "score")

    def _evaluation(self, hand: int) -> Evaluation:
        job = self.jobs[hand]
        cards = job.second_hand or job.record.hands[job.subject]
        best, *others = standings = self.standings(hand)
        taking = [n for n in standings if self.bids[n] != PASS][:1]
        chiens = {self.bids[n]: self.tallied("chien", n, hand) for n in taking}
        values = tuple(self._value_of(n, hand) for n in self.options)
        advised = self.bids[best]
        seen = self.search.seen
        grades = (
            Grade(seen, self.bids[n], advised, value.score, self.gain(best, n, hand), value.deals)
            for n, value in enumerate(values)
        )
        evaluation = replace(
            Evaluation.before_any_deal(cards, job.record, self.search.settings),
            deals=max(self.deals),
            effective_deals=max(self.mean(n, hand).deals for n in self.options),
            options=values,
            recommendation=advised.code,
            hardly_stand=tuple(self.bids[n].code for n in self.options if n not in standings),
            reasons=BidReasons.of(cards, job.record.players, self.bids, chiens),
            grades=tuple(sorted(grades, key=lambda grade: grade.played != advised)),
        )
        if not others:
            return evaluation
        return replace(
            evaluation,
            runner_up=self.bids[others[0]].code,
            gap=self.lead(hand),
            contract=self.bids[taking[0]].code,
            chances=self._chances(taking[0], hand, cards),
        )

    def _comparison(self) -> Comparison:
        other = self._evaluation(SECOND_HAND)

        def gain(ours: int, theirs: int) -> Estimate:
            return self.estimate(self.mean(theirs, SECOND_HAND) - self.mean(ours))

        gains = {self.bids[n].code: gain(n, n) for n in self.options}
        return Comparison(other, gains, gain(self.standings()[0], self.standings(SECOND_HAND)[0]))

    def _value_of(self, option: int, hand: int) -> BidValue:
        bid = self.bids[option]
        score = self.score(option, hand)
        record = self.jobs[hand].record
        speaks_last = len(record.bids) == record.players - 1
        if bid == PASS:
            nobody_plays = record.imposed or (speaks_last and not any(record.bids))
            score = Estimate.exact(0.0) if nobody_plays else score
            return BidValue(bid.code, score, deals=self.deals[option])
        events = self.tallied("events", option, hand)
        stands = events.where(takes=True).total()
        is_known = effective_deals(stands) >= effort.A_HANDFUL
        has_the_last_word = record.imposed or speaks_last or bid == GARDE_CONTRE
        piles = self.tallied("piles", option, hand).where(takes=True)
        points = mean(stands, {"halves": 0.5})
        points = points.unproved(max(float(effective_deals(stands)), 1), effort.SURPRISE)
        return BidValue(
            bid.code,
            score,
            outbid=Estimate.exact(0.0) if has_the_last_word else share(events, takes=False),
            made=rate(stands, "made") if is_known else Estimate.unknown(),
            points=points if is_known else Estimate.unknown(),
            distribution=piles.weight / max(float(stands.weight), 1),
            deals=self.deals[option],
        )

    def _chances(self, option: int, hand: int, cards: Cards) -> dict[str, Estimate]:
        """The chances of some events when the contract stands, exact where the hand decides."""
        taken = self.tallied("events", option, hand).where(takes=True)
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
        if not cards:  # a kind of hand
            return chances
        record = self.jobs[hand].record
        house = house_for(record.rules, record.players)
        atouts = len(cards & ATOUTS)
        at_most = atouts + house.chien_size if shows_chien(self.bids[option]) else atouts
        if poignee_kind(house, atouts):
            chances["poignee"] = Estimate.exact(1.0)
        elif not poignee_kind(house, at_most):
            chances["poignee"] = Estimate.exact(0.0)
        if not BOUTS - cards:
            chances["bout_in_chien"] = Estimate.exact(0.0)
        return chances
