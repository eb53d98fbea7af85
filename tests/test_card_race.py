"""Racing the cards, and carrying their chains on, change the cost and never what figures mean."""

import numpy as np
import pytest

import tarot_sim
from tarot_sim import Position
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.engine.draws.by_play import in_chains, walk_chains
from tarot_sim.engine.run.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.stats.tallies import as_flags


@pytest.fixture(scope="module")
def game():
    return tarot_sim.replay_deal(2, contract="garde")


def seen_at(game, cards):
    position = Position(game.record.cut(cards))
    return position.seen_by(position.seat)


def test_poor_cards_sit_out_and_every_gap_keeps_a_true_interval(game):
    lead = seen_at(game, 8)
    truth = tarot_sim.advise(lead, level="club", deals=40_000, seed=99)
    scores = {option.choice: option.score.value for option in truth.options}
    covered = []
    for seed in range(12):
        best, *others = tarot_sim.advise(lead, level="club", playouts=6000, seed=seed).options
        assert min(option.deals for option in others) < best.deals / 3
        for option in others:
            assert option.gap.value == pytest.approx(option.score.value - best.score.value)
            gap = scores[option.choice] - scores[best.choice]
            covered.append(option.gap.low <= gap <= option.gap.high)
    assert np.mean(covered) > 0.87


def test_ones_own_card_runs_to_the_end_however_poor(game):
    lead = seen_at(game, 8)
    worst = tarot_sim.advise(lead, playouts=6000).to_json()["options"][-1]
    again = tarot_sim.advise(lead, playouts=6000, mine=worst["choice"]).to_json()
    assert worst["deals"] < again["mine"]["deals"] == again["effective_deals"]


def test_any_split_of_a_cards_race_gives_the_same_answer(game):
    one, three = (tarot_sim.advise(seen_at(game, 9), playouts=6000, threads=n) for n in (1, 3))
    assert one.to_json() == three.to_json()


def draws_at(seen, ends=None, warm_up=0):
    """One draw from each of 16 chains, with no step after their start but the burn-in."""
    search = Search.of(seen, Settings.for_advice(4, "fft", "expert", 0), Engine())
    search = search if ends is None else search.going_on_from(ends)
    return walk_chains(in_chains(search.job, 16), range(16), warm_up, stride=0)


def share_in_the_same_place(later, earlier):
    now, before = as_flags(later["held"]), as_flags(earlier["held"])
    face_down = (now[:, -1] | before[:, -1]).astype(bool)  # the écart is drawn anew
    in_hands = now * ~face_down[:, None]
    return (in_hands & before).sum() / in_hands.sum()


def test_a_chain_goes_on_from_where_the_seats_last_search_left_it(game):
    first = seen_at(game, 9)
    later = next(p for n in range(10, 20) if (p := seen_at(game, n)).seat == first.seat)
    ends = draws_at(first, warm_up=100)
    assert share_in_the_same_place(draws_at(first, ends), ends) == 1
    assert share_in_the_same_place(draws_at(later, ends), ends) > 0.85
    assert share_in_the_same_place(draws_at(later), ends) < 0.6
