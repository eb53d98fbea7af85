"""Everything before the first card, against the oracle; and the counts that a donne can give."""

import random
from itertools import combinations, product

import oracle
import pytest
from conftest import dealt_around
from test_rules import lopsided_game

import tarot_sim
from tarot_sim import Position, TarotError


def is_accepted(record):
    try:
        Position.of(record)
    except TarotError:
        return False
    return True


@pytest.mark.parametrize("prise", [True, False])
def test_every_auction(prise):
    for bids in product(["pass", *oracle.TIMES], repeat=3):
        record = {"hands": [None] * 4, "bids": list(bids), "rules": {"prise": prise}}
        legal = all(bid in oracle.open_bids(bids[:seat], prise) for seat, bid in enumerate(bids))
        assert is_accepted(record) == legal, bids
        if legal and "garde_contre" not in bids:
            assert Position.of(record).legal == oracle.open_bids(bids, prise)


@pytest.mark.parametrize("held", ["Rpi", "Rpi Rco Rca Rtr 2", "Rpi Rco Rca Rtr Dpi Dco Dca Dtr 2"])
def test_every_call(held):
    deal = dealt_around(held, players=5) | {"bids": ["garde_contre"]}
    allowed = {card for card in oracle.PACK if oracle.may_call(card, deal["hands"][0])}
    assert {card for card in oracle.PACK if is_accepted(deal | {"called": card})} == allowed
    assert set(Position.of(deal).legal) == allowed


@pytest.mark.parametrize("held", ["21 Rpi 2", "21 1 Ex 2 3 4 5 6 7 8 9 Rpi Rco Rca 2pi"])
def test_every_ecart_at_five(held):
    deal = dealt_around(held, players=5, chien="10 Rtr 3co") | {
        "bids": ["garde", *["pass"] * 4],
        "called": "Rco",
    }
    cards = deal["hands"][0] + deal["chien"]
    for ecart in combinations([*cards, deal["hands"][1][0]], 3):
        assert is_accepted(deal | {"ecart": list(ecart)}) == oracle.may_discard(ecart, cards), ecart


@pytest.mark.parametrize("trumps", [9, 10, 12])
def test_every_poignee(trumps):
    atouts = ["Ex", *map(str, range(2, 2 + trumps))]
    others = " ".join(card for card in oracle.PACK[-22:] if card not in atouts)
    deal = dealt_around(" ".join(atouts), others) | {"bids": ["garde_contre"]}
    for size in (9, 10, 11, 13):
        for shown in combinations([*atouts, "21"], size):
            record = deal | {"poignees": [{"seat": 1, "cards": list(shown)}]}
            assert is_accepted(record) == oracle.may_show(shown, atouts, 4), shown


def test_a_petit_sec_voids_the_deal_and_the_excuse_saves_it():
    suits = " ".join(oracle.PACK[:16])
    with pytest.raises(TarotError, match="Seat 2 has the petit sec"):
        Position.of(dealt_around("", f"1 {suits} Rtr"))
    assert Position.of(dealt_around("", f"1 {suits} Ex")).decision == "bid"


def test_a_tables_own_values_reach_the_kernel():
    deal = dealt_around("21 20 19 18 17 16 15 14 13 12") | {"bids": ["garde_sans", *["pass"] * 3]}
    game = next(tarot_sim.play(deal, level="club")).to_json()
    assert len(game["poignees"][0]["cards"]) == 10
    result = game["result"]
    margin = abs(result["points"] - [56, 51, 41, 36][result["bouts"]])
    assert margin % 10 not in (0, 5)
    sign = 1 if result["made"] else -1
    for rules, change in [
        ({"poignees": {"simple": 27}}, 7),
        ({"base_points": 20}, -5 * 4),
        ({"round_to": 5}, (5 * round(margin / 5) - margin) * 4),
        ({"round_to": 10}, (10 * round(margin / 10) - margin) * 4),
    ]:
        scores = tarot_sim.replay(game | {"rules": rules}).result["scores"]
        assert scores[0] == result["scores"][0] + 3 * sign * change, rules


@pytest.mark.parametrize(
    ("round_to", "points", "unit"),
    [(5, 43, 25), (5, 44, 30), (10, 46, 35), (10, 45, 25), (10, 36, -35), (10, 40, -25)],
)
def test_rounding_takes_halves_away_from_0_and_never_changes_who_won(round_to, points, unit):
    assert tarot_sim.score("prise", 2, points, rules={"round_to": round_to}).unit == unit


def test_score_accepts_the_count_of_any_real_donne():
    chance = random.Random(2)
    for _ in range(500):
        record, donne = lopsided_game(chance)
        result = donne.result()
        swept = (
            "attack"
            if donne.unbeaten(donne.taker)
            else "defence"
            if all(w not in donne.attack for _, w in donne.tricks)
            else None
        )
        chelem = {
            (True, "attack"): ["announced"],
            (False, "attack"): ["unannounced"],
            (True, "defence"): ["failed", "defence"],
            (False, "defence"): ["defence"],
            (True, None): ["failed"],
        }.get((record["chelem"], swept), [])
        sizes = oracle.POIGNEES[donne.players]
        found = tarot_sim.score(
            result["contract"],
            result["bouts"],
            result["points"],
            petit_au_bout=result["petit_au_bout"],
            poignees=[
                ["simple", "double", "triple"][sizes.index(len(p["cards"]))]
                for p in record["poignees"]
            ],
            chelem=chelem,
            players=donne.players,
            alone=not result["partner"],
        )
        assert found.taker == result["scores"][donne.taker]


@pytest.mark.parametrize(
    ("contract", "bouts", "points", "besides", "cause"),
    [
        ("garde", 3, 91, {}, "Only a chelem"),
        ("garde", 2, 87, {}, "Only a chelem"),
        ("garde_contre", 0, 0, {}, "chelem for the defence"),
        ("garde", 0, 62, {"chelem": "announced"}, "That chelem"),
        ("garde", 3, 89, {"chelem": "unannounced"}, "That chelem"),
        ("garde_contre", 3, 91, {"chelem": "announced"}, "That chelem"),
        ("garde", 2, 20, {"chelem": "defence"}, "That chelem"),
        ("garde", 3, 50, {"petit_au_bout": "defence"}, "petit au bout"),
        ("garde", 0, 50, {"petit_au_bout": "attack"}, "petit au bout"),
        ("garde", 3, 91, {"chelem": "announced", "petit_au_bout": "defence"}, "petit au bout"),
        ("garde", 0, 80, {}, "No donne"),
        ("garde", 3, 15, {}, "No donne"),
        ("garde", 0, 2, {}, "No donne"),
        ("garde", 2, 50, {"poignees": ["double", "simple"]}, "not enough atouts"),
        ("garde", 2, 50, {"chelem": "defence-failed"}, "only the taker"),
    ],
)
def test_score_refuses_what_no_donne_gives(contract, bouts, points, besides, cause):
    with pytest.raises(TarotError, match=cause):
        tarot_sim.score(contract, bouts, points, **besides)
