"""The savings in a race change its cost, and never what its figures mean."""

from dataclasses import replace

import numpy as np
import pytest
from conftest import HAND, HAND_OF_5

import tarot_sim
from tarot_sim.analysis.bid.search import bidding_job, record_to_bid
from tarot_sim.analysis.studies.survey import Survey
from tarot_sim.engine.compiled.control_variates import STEPS
from tarot_sim.engine.draws.by_bids import by_resampling
from tarot_sim.engine.jobs import Option
from tarot_sim.engine.run import processor
from tarot_sim.engine.run.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.stats.estimates import effective_deals, mean
from tarot_sim.engine.stats.race import Race, steadied
from tarot_sim.engine.stats.tallies import Tally, as_flags
from tarot_sim.formats.notation import read_bid
from tarot_sim.game.cards import BOUTS, CARD_BY_CODE, PACK
from tarot_sim.game.conditions import Condition
from tarot_sim.game.contracts import GARDE, GARDE_SANS, PASS, PRISE

DOUBTFUL = "21 19 14 12 8 6 5 3 Rpi 9pi 6pi 4pi Dco 7co 3co 6ca 2ca 7tr"


def job_for(hand, bids=None, level="expert", opponents=None):
    cards = tarot_sim.read_hand(hand)
    settings = Settings.for_advice(5 if len(cards) == 15 else 4, "fft", level, 0, opponents)
    return bidding_job(record_to_bid(cards, None, bids, False, settings), settings)


@pytest.mark.parametrize("opponents", ["people", "expert", "club", "beginner", "random"])
@pytest.mark.parametrize("hand", [DOUBTFUL, HAND_OF_5])
def test_a_garde_that_reuses_the_prises_play_is_the_garde_played_alone(hand, opponents):
    job = job_for(hand, "pass", opponents=opponents)
    together = processor.outcomes(job.trying([PRISE, GARDE]), range(600))
    alone = processor.outcomes(job.trying([GARDE]), range(600))
    assert (together[:, 1] == alone[:, 0]).all()


@pytest.mark.parametrize("bids", ["pass", "pass,pass,pass", "prise,garde_sans"])
def test_rejecting_candidates_draws_the_chiens_that_weighing_them_does(bids):
    sifted = replace(job_for(HAND_OF_5, bids).trying([PASS]), decisions=0)

    def chien_of(job):
        found = Engine().tally(job, range(8000), Tally(["chien_halves"]))
        return mean(found, "chien_halves"), effective_deals(found)

    ours, our_worth = chien_of(sifted)
    theirs, their_worth = chien_of(by_resampling(replace(sifted, seed=1, with_controls=False)))
    assert abs(ours.value - theirs.value) < 2 * np.hypot(ours.margin, theirs.margin)
    assert our_worth > their_worth


def test_chiens_that_are_spread_over_the_pack_hold_each_unseen_card_as_often():
    job = replace(job_for(DOUBTFUL).trying([PASS]), decisions=0)
    outcomes = processor.outcomes(job, range(20_000))[:, 0]
    unseen = list(PACK - tarot_sim.read_hand(DOUBTFUL))
    assert as_flags(outcomes["chien"]).mean(axis=0)[unseen] == pytest.approx(0.1, abs=0.009)
    # Eight chiens drawn apart would leave an eighth of the variance in their mean.
    bouts = as_flags(outcomes["chien"])[:, list(BOUTS)].sum(axis=1)
    usual_bouts = bouts - outcomes["controls"][:, 0] / STEPS
    assert usual_bouts.var() < 0.05 * bouts.var()


@pytest.mark.parametrize("bids", [None, "prise,pass"])
@pytest.mark.parametrize(("hand", "varying"), [(DOUBTFUL, 11), (HAND_OF_5, 16)])
def test_luck_averages_nothing_whatever_the_bids_say(hand, varying, bids):
    job = replace(job_for(hand, bids).trying([PASS]), decisions=0)
    outcomes = processor.outcomes(job, range(40_000))[:, 0]
    weighted = outcomes["controls"] * outcomes["weight"][:, None].astype(float)
    assert np.count_nonzero(weighted.std(axis=0)) == varying
    assert (abs(weighted.mean(axis=0)) <= 4 * weighted.std(axis=0) / 200).all()


@pytest.mark.parametrize("players", [4, 5])
def test_a_surveys_scores_lose_their_luck_and_keep_their_mean_for_every_kind_of_hand(players):
    survey = Survey.after([PASS], Settings.for_advice(players, "fft", "expert", 0))
    plain = replace(survey.job.trying([GARDE]), given=(Condition(1, "chavey", 35, 60),))
    steady = steadied(plain, 30_000, Engine())
    unsteadied = replace(steady, options=plain.options)
    after, before = (processor.outcomes(job, range(12_000))[:, 0] for job in (steady, unsteadied))
    assert after["score"].std() < 0.92 * before["score"].std()
    luck = (before["score"] - after["score"]) * after["weight"].astype(float)
    for kind in (after["rois"] == 0, after["rois"] >= 2, after["lengths"].max(axis=1) >= 6):
        assert abs(luck[kind].mean()) < 4 * luck[kind].std() / kind.sum() ** 0.5


def test_taking_out_the_luck_narrows_an_interval_that_still_holds():
    job = job_for(DOUBTFUL).trying([GARDE])

    def score(job, deals):
        race = Race(job, Engine())
        race.play(deals, race.options)
        return race.score(0)

    truth = score(replace(job, with_controls=False), range(10**6, 10**6 + 60_000))
    found = [score(job, range(n, n + 300)) for n in range(0, 60_000, 300)]
    errors = np.array([estimate.value - truth.value for estimate in found])
    margins = np.array([estimate.margin for estimate in found])
    assert margins.mean() < 0.85 * truth.margin * (60_000 / 300) ** 0.5
    assert (abs(errors) < margins).mean() == pytest.approx(0.95, abs=0.045)
    assert abs(errors.mean()) < 2 * truth.margin


def test_a_gap_between_options_on_unequal_deals_has_a_true_interval():
    job = job_for(HAND, level="club").trying([GARDE, GARDE_SANS])

    def gap(start, both, one):
        race = Race(job, Engine(1))
        race.play(range(start, start + both), [0, 1])
        race.play(range(start + both, start + both + one), [0])
        return race.gain(0, over=1)

    truth = gap(10**6, 100_000, 1).value
    found = [gap(start, 200, 200) for start in range(0, 120_000, 400)]
    covered = np.mean([estimate.low <= truth <= estimate.high for estimate in found])
    assert covered == pytest.approx(0.95, abs=0.035)


def test_hopeless_bids_stop_early_and_say_so():
    played = []
    answer = tarot_sim.evaluate_hand(HAND, progress=lambda done, _planned: played.append(done))
    deals = {option.bid: option.deals for option in answer.options}
    assert deals["garde"] == deals["prise"] == answer.deals == 10_000
    assert deals["garde_contre"] == 1000
    assert sum(played) == sum(deals.values())
    assert "garde contre (1,000)" in " ".join(str(answer).split())
    for grade in answer.grades:
        behind = answer["garde"].score.value - answer[grade.played.code].score.value
        assert grade.loss.value == pytest.approx(behind)


@pytest.mark.parametrize("options", [{"level": "club"}, {"deals": 300}])
def test_advice_on_a_bid_is_the_evaluation_of_the_hand(options):
    evaluation = tarot_sim.evaluate_hand(DOUBTFUL, bids="pass", mine="pass", **options)
    advice = tarot_sim.advise(tarot_sim.position_of(DOUBTFUL, seat=2), mine="pass", **options)
    assert advice.choice == evaluation.recommendation
    assert str(advice.grade) == str(evaluation.mine)
    for option in advice.options:
        assert option.score == evaluation[option.choice.code].score


def test_deals_that_are_asked_for_go_to_every_bid_and_ones_own_bid_never_stops():
    every = tarot_sim.evaluate_hand(HAND, level="club", deals=5000)
    assert {option.deals for option in every.options} == {5000}
    assert tarot_sim.evaluate_hand(HAND, level="club", mine="GC")["garde_contre"].deals == 10_000


@pytest.mark.parametrize("imposed", [False, True])
def test_the_calls_count_the_deals_where_the_bid_is_outbid(imposed):
    weak = "Dco Vco 6co Dtr Ctr Vtr 8tr 5tr 3tr Cca 3ca 17 11 4 Ex"
    answer = tarot_sim.evaluate_hand(weak, level="club", imposed=imposed, deals=20_000)
    assert (answer[answer.contract].outbid.value > 0.2) != imposed
    settings = answer.settings
    job = bidding_job(record_to_bid(answer.hand, None, None, imposed, settings), settings)
    for code, score in answer.calls.items():
        option = Option(job.lineup, read_bid(answer.contract), CARD_BY_CODE[code])
        whole = Race(replace(job, options=[option], seed=1), Engine())
        whole.play(range(40_000), [0])
        assert score.value == pytest.approx(whole.score(0).value, abs=2 * score.margin)
        assert whole.score(0).margin < score.margin
        if code == next(iter(answer.calls)):  # the leader has a quarter of the deals, or more
            assert 1.3 < score.margin / whole.score(0).margin < 2.2


def test_two_hands_are_each_played_once():
    played = []
    tarot_sim.evaluate_hand(
        HAND,
        versus=HAND.replace("21", "20"),
        deals=300,
        progress=lambda done, _planned: played.append(done),
    )
    assert sum(played) == 5 * 300  # a pair of playouts counts once


def test_any_split_of_a_race_gives_the_same_answer():
    one, three = (tarot_sim.evaluate_hand(HAND_OF_5, precision=9, threads=n) for n in (1, 3))
    assert one.to_json() == three.to_json()
