"""What the solver adds to advice and reviews, the typical lines, and cards' values face up."""

from dataclasses import replace
from itertools import combinations

import oracle
import pytest
from test_solver import cut, donne_at

import tarot_sim
from tarot_sim import Position
from tarot_sim.analysis.endings.proofs import proof_in
from tarot_sim.game.cards import CODE, Cards


@pytest.fixture(scope="module")
def games(simulated):
    return [game for game in simulated(80, level="expert", seed=1) if game["result"]]


def worlds(position):
    """The position under each sharing of the cards that its seat cannot see, if it is legal."""
    record = position.record
    seat = position.view.seat
    taker = record.taker
    places = {s: position.table.hands[s] for s in range(record.players) if s != seat}
    if not record.ecart:
        places["chien"] = record.chien
    elif seat != taker:
        places["ecart"] = record.ecart

    def sharings(cards, sizes):
        if not sizes:
            yield ()
        for some in combinations(cards, sizes[0]) if sizes else ():
            for rest in sharings(cards - Cards.of(some), sizes[1:]):
                yield Cards.of(some), *rest

    unseen = Cards.of(card for cards in places.values() for card in cards)
    for shared in sharings(unseen, [len(cards) for cards in places.values()]):
        now = dict(zip(places, shared, strict=True))
        hands = list(record.hands)
        for other in set(now) - {"chien", "ecart"}:
            hands[other] = now[other] | position.view.played_by[other]
        if "ecart" in now:
            hands[taker] = (hands[taker] | now["ecart"]) - record.chien
        chien = now.get("chien", record.chien)
        ecart = now.get("ecart", record.ecart)
        try:
            yield Position(replace(record, hands=tuple(hands), chien=chien, ecart=ecart))
        except tarot_sim.TarotError:
            continue


def test_a_proof_holds_in_every_deal_that_the_seat_cannot_rule_out(simulated):
    proved = set()
    for players, left in ((3, 5), (4, 5), (5, 6)):
        for game in [g for g in simulated(9, players=players, level="random") if g["result"]][:4]:
            position = Position.of(cut(game, left))
            if players < 5 and position.seat != position.taker:
                continue  # too many layouts for a test
            proof = proof_in(position.seen_by(position.seat))
            never_worse, sure = set(position.legal), set(position.legal)
            count = 0
            for world in worlds(position):
                solution = tarot_sim.solve(world)
                sign = 1 if solution.attacks else -1
                never_worse -= {c for c, unit in solution.units.items() if unit != solution.unit}
                if not game["chelem"]:
                    sure -= {c for c, unit in solution.units.items() if sign * unit < 0}
                count += 1
            assert (proof.layouts, set(proof.never_worse.codes())) == (count, never_worse)
            assert game["chelem"] or set(proof.sure.codes()) == sure
            proved.add((bool(sure), never_worse == set(position.legal)))
    assert len(proved) > 2


def first_to_lose_in_the_playouts(games, left, acquittal):
    """The graded advice on a card that seems an error, and is acquitted in this way or not."""
    for game in games:
        position = Position.of(cut(game, left))
        advice = tarot_sim.advise(position, deals=100, threads=1)
        if advice.alternative and (advice.acquittal and advice.acquittal.is_proved) == acquittal:
            graded = tarot_sim.advise(position, mine=CODE[advice.alternative], deals=100, threads=1)
            if replace(graded.grade, acquittal=None).severity:
                return graded
    raise AssertionError("no such card")


@pytest.mark.parametrize(
    ("left", "is_proved", "words"), [(12, True, "never worse"), (16, False, "seems as good")]
)
def test_a_card_that_is_no_worse_with_open_cards_is_no_error(simulated, left, is_proved, words):
    games = [game for game in simulated(400, level="expert", seed=1) if game["result"]]
    advice = first_to_lose_in_the_playouts(games[25:], left, is_proved)
    assert advice.grade.verdict == "sound"
    assert words in str(advice.grade)
    assert advice.to_json()["acquittal"]["proved"] == is_proved


def test_a_card_that_is_worse_with_open_cards_too_is_an_error(games):
    assert first_to_lose_in_the_playouts(games, 16, None).grade.verdict == "error"


def can_be_made(game, played):
    return tarot_sim.solve({**game, "cards": game["cards"][:played], "result": None}).unit > 0


def test_a_review_marks_the_card_that_sealed_the_contracts_fate(simulated):
    marked = 0
    for game in [g for g in simulated(40, level="beginner", seed=2) if g["result"]]:
        if abs(game["result"]["points"] - (56, 51, 41, 36)[game["result"]["bouts"]]) > 3:
            continue
        review = tarot_sim.review(game, seat=1, level="club", playouts=100, threads=1)
        point = review.to_json()["review"]["turning_point"]
        made = game["result"]["made"]
        if point["card"] is None or point["trick"] < 11:
            continue
        played = point["played"]
        assert game["cards"][played - 1] == point["card"]
        assert can_be_made(game, played - 1) != made
        assert all(can_be_made(game, later) == made for later in range(played, 72))
        before = Position.of({**game, "cards": game["cards"][: played - 1], "result": None})
        assert (tarot_sim.solve(before.play(point["instead"][0])).unit > 0) != made
        assert f"could no longer be {'beaten' if made else 'made'}" in " ".join(str(review).split())
        marked += 1
        if marked == 2:
            break
    assert marked == 2


@pytest.mark.parametrize("left", [70, 31])
def test_advice_shows_both_cards_played_out_on_one_deal(games, left):
    position = next(p for g in games if len(set((p := Position.of(cut(g, left))).legal)) > 3)
    seat = position.seat
    mine = CODE[tarot_sim.advise(position, deals=60).options[-1].choice]
    advice = tarot_sim.advise(position, mine=mine, deals=60)
    lines = advice.to_json()["lines"]
    start = Position.of(lines["position"])
    assert start.seen_by(seat).record.hands == position.seen_by(seat).record.hands
    assert start.record.hands != position.record.hands
    for name, card in (("advised", advice.choice), ("rejected", mine)):
        line = lines[name]
        game = lines["position"] | {"cards": lines["position"]["cards"] + line["cards"]}
        assert line["cards"][0] == card
        assert oracle.result(game)["scores"][seat - 1] == line["score"]
    assert "How the play might go" in str(advice)


def test_cards_values_are_exact_in_an_ending_and_estimated_before(games):
    late = cut(games[0], 11)
    donne = donne_at(late)
    share = 3 if donne.seat == donne.taker else -1
    values = tarot_sim.card_values(late)
    assert values.exact
    assert {card: (s.low, s.high) for card, s in values.scores.items()} == {
        card: (share * donne.after(card).unit(),) * 2 for card in donne.legal()
    }

    early = cut(games[0], 64)
    values = tarot_sim.card_values(early)
    scores = [score.value for score in values.scores.values()]
    assert not values.exact
    assert set(values.scores) == donne_at(early).legal()
    assert scores == sorted(scores, reverse=True)
    assert all(score.low < score.high for score in values.scores.values())
