"""The level that searches: where it sits, that it uses only its view, and that it gains."""

import oracle
import pytest
from conftest import HAND

import tarot_sim
from tarot_sim import Sitting
from tarot_sim.engine import effort


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr(effort, "MASTER_PLAYOUTS", dict.fromkeys((3, 4, 5), 300))
    monkeypatch.setattr(effort, "SHORTEST_WARM_UP", 40)
    monkeypatch.setattr(effort, "MASTER_POSITIONS", 20_000)


def test_it_plays_legally_and_from_what_its_seat_can_see(simulated):
    start = next(game for game in simulated(9, players=5) if game["ecart"])
    dealt = {key: start[key] for key in ("hands", "chien")}
    (game,) = (game.to_json() for game in tarot_sim.play(dealt, level="master", seed=4))
    assert game["result"] == oracle.result(game)
    for view, made in oracle.decisions(game):
        choice = tarot_sim.choose(view, "master", seed=4)
        assert sorted(choice) == sorted(made) if isinstance(made, list) else choice == made


def test_it_finds_the_cards_that_cost_expert_most(simulated, monkeypatch):
    """`advise`, with more deals and other ones, is the judge of where the two differ."""
    monkeypatch.undo()  # for searches of the usual size
    gains = []
    for game in [game for game in simulated(80, seed=5) if game["result"]]:
        for view, experts in list(oracle.decisions(game))[-36:-8:7]:
            if (masters := tarot_sim.choose(view, "master")) != experts:
                advice = tarot_sim.advise(view, opponents="expert", deals=600, seed=1, threads=1)
                scores = {g.to_json()["played"]: g.expected.value for g in advice.grades}
                gains.append(scores[masters] - scores[experts])
    assert sum(gains) > 2 * len(gains) > 10


def test_it_varies_when_a_deal_is_played_again(garde):
    start = garde | {"cards": garde["cards"][:40], "result": None}
    games = tarot_sim.play(start, level="master", repeat=2)
    assert len({game.record.cards for game in games}) == 2


def test_it_sits_at_a_table_that_is_saved_and_opened_again():
    sitting = Sitting.start(level="maître", seed=1)
    while sitting.game.decision:
        assert sitting.view.seat == sitting.seat
        sitting = Sitting.of(sitting.play(tarot_sim.choose(sitting.view)).to_json())
    assert sitting.settings.level.name == "master"
    assert sitting.game.result == oracle.result(sitting.game.to_json())


def test_it_plays_a_match(cli):
    answer = cli("match", "master", "random", "--deals", 1, "--contract", "garde", "--json").json
    assert answer["points"] > 0


@pytest.mark.parametrize(
    "arguments",
    [
        ["simulate", "--level", "master"],
        ["evaluate-hand", HAND, "--level", "master"],
        ["advise", "--hand", HAND, "--seat", 1, "--opponents", "master"],
        ["match", "master", "expert", "--bidding"],
    ],
)
def test_it_is_refused_by_name_where_it_would_be_too_slow(cli, arguments):
    run = cli(*arguments)
    assert run.status == 2
    assert "master searches before each choice" in run.err
