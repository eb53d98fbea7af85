import random
from dataclasses import replace

import oracle
import pytest
from conftest import HAND, dealt_around

import tarot_sim
from tarot_sim import Cards, Position, Record, Rules, TarotError

MONSTER = "21 20 19 18 17 16 15 14 13 12 11 10 1 Ex Rpi Rco Rca Rtr"


def walk(position, chance):
    while position.decision:
        yield position
        legal = position.seen_by(position.seat).legal
        if position.decision == "bid" and chance.random() < 0.7:
            legal = legal[:2]  # or every auction would end in a garde contre
        position = position.play(chance.choice(legal))
    yield position


def starts(players, rules, count):
    """Half of them give a seat a poignée."""
    long = " ".join(map(str, range(2, 2 + oracle.POIGNEES[players][1])))
    for seed in range(count):
        hands = ["", long] if seed % 2 else []
        deal = dealt_around(*hands, players=players, seed=seed)
        if not any(map(oracle.is_petit_sec, deal["hands"])):
            yield Position.of(deal | {"rules": rules})


@pytest.mark.parametrize("rules", ["fft", "bfmania"])
@pytest.mark.parametrize("players", [3, 4, 5])
def test_any_legal_choices_make_a_game_that_the_oracle_agrees_with(players, rules):
    chance = random.Random(players)
    decisions = set()
    for start in starts(players, rules, 12):
        *before, end = walk(start, chance)
        record = end.to_json()
        assert record["result"] == oracle.result(record)
        assert (end.decision, end.seat, end.legal) == (None, None, [])
        decisions |= {position.decision for position in before}
        for position in before[:25]:
            again = Position.of(position.to_json())
            assert (again.decision, again.seat, again.legal) == (
                position.decision,
                position.seat,
                position.legal,
            )
    assert decisions == {"bid", "discard", "chelem", "poignee", "card"} | (
        {"call"} if players == 5 else set()
    )


@pytest.mark.parametrize("rules", ["fft", "bfmania"])
def test_a_view_holds_nothing_hidden_and_keeps_the_turn(rules):
    chance = random.Random(1)
    for start in starts(4, rules, 8):
        for position in list(walk(start, chance))[:22]:
            whole = position.to_json()
            for seat in range(1, 5):
                view = position.seen_by(seat)
                seen = view.to_json()
                assert [bool(hand) for hand in seen["hands"]] == [s == seat for s in range(1, 5)]
                assert seen["cards"] == whole["cards"]
                assert seat == position.taker or all(card.isdigit() for card in seen["ecart"])
                assert not seen["chien"] or (
                    position.decision != "bid" and "garde_" not in str(seen["bids"])
                )
                if position.decision != "poignee" or seat == position.seat:
                    assert (view.decision, view.seat) == (position.decision, position.seat)
                if seat == position.seat:
                    assert (view.legal, view.hand) == (position.legal, position.hand)


def test_a_poignee_that_is_kept_hidden_leaves_no_trace():
    asked = Position.of(
        dealt_around("2 3 4 5 6 7 8 9 10 11")
        | {"bids": ["pass", "garde_sans", "pass", "pass"], "chelem": False}
    )
    assert asked.decision == "poignee"
    assert asked.play([]).seen_by(2).to_json() == asked.seen_by(2).to_json()
    assert asked.play(asked.legal[-1]).seen_by(2).to_json()["poignees"][0]["seat"] == 1


@pytest.mark.parametrize("level", ["club", "expert"])
@pytest.mark.parametrize("rules", ["fft", "bfmania"])
def test_a_loop_of_choices_is_the_game_that_play_gives(level, rules):
    deals = [dealt_around("", MONSTER), *(start.to_json() for start in starts(5, rules, 6))]
    for deal in deals:
        position = Position.of(deal | {"rules": rules})
        game = next(tarot_sim.play(position, level=level)).to_json()
        while position.decision:
            position = position.play(tarot_sim.choose(position, level))
        assert position.to_json() | {"played_by": game["played_by"]} == game
        assert game["chelem"] or deal is not deals[0]


def test_a_record_that_says_nothing_of_announcements_is_asked_for_a_card():
    record = dealt_around(MONSTER) | {"bids": ["garde_contre"]}
    position = Position.of(record)
    assert (position.decision, tarot_sim.choose(position)) == ("chelem", True)
    assert tarot_sim.choose(position.to_json()) is True
    assert tarot_sim.choose(record) in MONSTER.split()


def test_advice_on_a_chelem_and_a_poignee():
    sure = Position.of(dealt_around(MONSTER) | {"bids": ["garde_contre"]})
    assert tarot_sim.advise(sure, deals=50).choice is True
    assert len(tarot_sim.advise(sure.play(True), deals=50).choice) == 13
    hopeless = Position.of(dealt_around(HAND) | {"bids": ["garde_contre"]})
    assert tarot_sim.advise(hopeless, deals=50).choice is False


def test_under_bfmania_all_announce_before_the_lead_and_any_seat_may():
    deal = dealt_around("", "", MONSTER) | {"bids": ["pass", "garde_contre"]}
    position = Position.of(deal | {"rules": "bfmania"})
    assert (position.decision, position.seat) == ("chelem", 2)
    quiet = position.play(False).play(False).play(False).play(False)
    assert (quiet.decision, quiet.seat, quiet.trick) == ("poignee", 3, [])
    lead = quiet.play(quiet.legal[1]).seen_by(1)
    assert (lead.decision, lead.seat, len(lead.to_json()["poignees"])) == ("card", 1, 1)

    game = next(tarot_sim.play(position, level="club"))
    assert (game.to_json()["chelem_seat"], game.to_frame()["seat"][0]) == (3, 3)
    assert game.result["scores"][2] == (25 + 56) * 6 + 30 + 60 + 400
    assert tarot_sim.replay(str(game)).result == game.result
    with pytest.raises(TarotError, match="only the taker") as raised:
        tarot_sim.replay(game.to_json() | {"rules": "fft"})
    assert raised.value.seat == 3


def test_errors_point_at_the_card_and_the_seat(garde):
    position = Position.of(garde | {"cards": garde["cards"][:1]})
    wrong = next(card for card in position.hand if card not in position.legal)
    with pytest.raises(TarotError) as raised:
        position.play(wrong)
    assert (raised.value.card, raised.value.seat) == (wrong, 2)
    with pytest.raises(TarotError, match="decision is 'card'"):
        position.play(True)
    with pytest.raises(TarotError, match="game is over"):
        Position.of(garde).play("21")


def test_one_seat_can_follow_a_donne_as_it_is_told():
    position = tarot_sim.position_of(HAND, seat=4, bids="pass,pass,pass")
    with pytest.raises(TarotError, match="chien is missing"):
        position.play("garde")
    position = position.play("garde", chien="16 Rco 7pi 6ca 4ca 2tr").play(["7ca", "6ca", "4ca"])
    assert (position.decision, len(position.hand)) == ("discard", 21)
    assert len(tarot_sim.advise(position, deals=30).choice) == len(tarot_sim.choose(position)) == 3
    assert "Seat 4 to discard" in position._repr_html_()


@pytest.mark.parametrize(
    "change",
    [
        {"hands": (Cards(),) * 9},
        {"hands": (Cards(2**90),) * 4},
        {"hands": ("21",) * 4},
        {"bids": (7,)},
        {"bids": (0,) * 6},
        {"cards": (120,)},
        {"cards": (-1,)},
        {"cards": (65,) * 100},
        {"called": 300},
        {"barred": 11},
        {"poignees": {9: Cards(2**70)}},
        {"chelem": True, "chelem_seat": -3},
        {"rules": "fft"},
        {"rules": Rules(multipliers=(1, 2))},
        {"rules": Rules(round_to=0)},
    ],
)
def test_a_record_is_checked_before_it_reaches_the_kernel(garde, change):
    record = replace(Position.of(garde).record, **change)
    assert isinstance(record, Record)
    for use in (tarot_sim.replay, tarot_sim.choose, Position.of, lambda r: list(tarot_sim.play(r))):
        with pytest.raises(TarotError):
            use(record)


@pytest.mark.parametrize(
    "rules",
    [Rules("ftt"), Rules(poignees=(20, 30, 10**9)), Rules(multipliers=(0, 2, 4, 6))],
    ids=repr,
)
def test_so_are_rules(rules):
    with pytest.raises(TarotError):
        tarot_sim.summarise(1, rules=rules)
