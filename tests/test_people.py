"""The level that bids as real tables do, and the advice that is given among them."""

from dataclasses import replace

import fit_people
import numpy as np
import pytest
from conftest import HAND

import tarot_sim
from tarot_sim.engine.draws.by_bids import by_resampling
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.lineups import Lineup
from tarot_sim.engine.run import processor
from tarot_sim.game.contracts import GARDE, PASS, PRISE
from tarot_sim.game.records import empty_table
from tarot_sim.players.levels import TEMPERAMENTS, player_of

WORTHLESS = "A 9 6 ♠ 10 9 4 2 ♥ V 8 3 ♦ 8 5 2 ♣ 7 6 3"


def test_the_shipped_temperaments_still_fit_the_real_tables():
    *shares, made, _prises_made = fit_people.table_of_five(TEMPERAMENTS[5])
    assert shares == pytest.approx(fit_people.REAL_SHARES, abs=0.05)
    assert 0.63 < made < 0.76
    prise, garde = fit_people.starts_at_four(TEMPERAMENTS[4])
    assert 38 < prise < 42
    assert 50 < garde < 56


def test_they_sit_around_an_expert_and_nobody_else():
    def opponents(**options):
        return tarot_sim.evaluate_hand(HAND, deals=20, **options).to_json().get("opponents")

    assert opponents() == "people"
    assert opponents(opponents="expert") is opponents(level="club") is None
    position = tarot_sim.position_of(HAND, seat=1)
    assert "expert, against people" in " ".join(str(tarot_sim.advise(position, deals=20)).split())


@pytest.mark.parametrize("bid", [PASS, PRISE, GARDE])
def test_their_bid_means_in_the_draws_what_it_means_in_play(bid):
    options = [Option(Lineup.of(4, player_of("people", 4)))]
    speaking = Job(empty_table(4), options, subject=0, decisions=1, describing=True)
    tables, outcomes = processor.tables(speaking, range(10_000))
    real = outcomes["chavey"][[table.seen.bids[0] == bid for table in tables]]
    after_it = replace(speaking, record=empty_table(4, bids=[bid]), decisions=0)
    drawn = processor.outcomes(by_resampling(after_it), range(2000))
    assert np.average(drawn["chavey"], weights=drawn["weight"]) == pytest.approx(real.mean(), abs=2)


@pytest.mark.parametrize("opponents", ["people", "expert"])
@pytest.mark.parametrize("seed", range(3))
def test_a_worthless_hand_passes(opponents, seed):
    options = {"deals": 1000, "opponents": opponents, "seed": seed}
    answer = tarot_sim.evaluate_hand(WORTHLESS, **options)
    advice = tarot_sim.advise(tarot_sim.position_of(WORTHLESS, seat=1), **options)
    assert (answer.recommendation, answer.close_call) == ("pass", False)
    assert (advice.choice, advice.close_call) == ("pass", False)


def test_a_handful_of_deals_gives_no_figure():
    answer = tarot_sim.evaluate_hand(WORTHLESS, deals=150)
    prise = answer["prise"]
    assert 0 < (1 - prise.outbid.value) * answer.deals < 10
    assert (prise.made.known, prise.points.known) == (False, False)
    assert "A prise is nearly always outbid" in str(answer)
