import random
from collections import Counter

import oracle
import pytest

import tarot_sim
from tarot_sim import Rules, load_rules
from tarot_sim.base.errors import IllegalError, RulesError, TarotError


@pytest.mark.parametrize(
    ("contract", "bouts", "points", "besides", "unit"),
    [
        # Published by BFmania, then by the Fédération Française de Tarot.
        ("garde", 2, 47, {"petit_au_bout": "attack"}, 82),
        ("prise", 1, 44, {}, -32),
        ("garde", 2, 49, {"poignees": ["simple"], "petit_au_bout": "attack"}, 106),
        ("prise", 2, 34, {"poignees": ["simple"], "petit_au_bout": "attack"}, -42),
        (
            "garde",
            2,
            87,
            {"poignees": ["simple"], "petit_au_bout": "attack", "chelem": "announced"},
            582,
        ),
        # A half point goes to the winning side.
        ("prise", 2, 40.5, {}, -26),
        ("prise", 2, 41.5, {}, 26),
        ("garde_contre", 0, 0, {"chelem": ["failed", "defence"]}, -81 * 6 - 400),
    ],
)
def test_scores(contract, bouts, points, besides, unit):
    assert tarot_sim.score(contract, bouts, points, **besides).unit == unit


def test_shares_at_each_table():
    tables = [{"players": 3}, {"players": 4}, {"players": 5}, {"players": 5, "alone": True}]
    assert [tarot_sim.score("prise", 2, 41, **table).taker for table in tables] == [50, 75, 50, 100]


@pytest.mark.parametrize("level", ["random", "beginner", "club", "expert"])
@pytest.mark.parametrize("rules", ["fft", "bfmania"])
@pytest.mark.parametrize("players", [3, 4, 5])
def test_simulated_games_agree_with_the_oracle(simulated, players, rules, level):
    for record in simulated(
        400 if level == "random" else 100, players=players, rules=rules, level=level
    ):
        assert record["result"] == oracle.result(record)


def lopsided_game(chance):
    """One seat has most of the good cards and bouts are held back, which reaches the rare rules."""
    players = chance.choice([3, 4, 5])
    size = {3: 24, 4: 18, 5: 15}[players]
    blur = chance.choice([2, 40])
    pack = sorted(
        oracle.PACK,
        key=lambda c: (
            chance.gauss(0, blur)
            - 30 * oracle.value(c) ** 2 * (c[0] in "RE1") * (c[0] != "1" or c == "1")
            - oracle.height(c)
        ),
    )
    pack[size:] = chance.sample(pack[size:], 78 - size)
    hands = chance.sample([pack[n * size : (n + 1) * size] for n in range(players)], players)
    taker = hands.index(pack[:size]) if chance.random() < 0.7 else chance.randrange(players)
    contract = chance.choice(list(oracle.TIMES))
    start = {
        "hands": hands,
        "chien": pack[players * size :],
        "rules": chance.choice(["fft", "bfmania"]),
    }
    start |= {
        "bids": ["pass"] * taker + [contract] + ["pass"] * (players - taker - 1),
        "chelem": chance.random() < 0.4,
    }
    if any([c for c in hand if oracle.suit(c) in ("trump", None)] == ["1"] for hand in hands):
        return lopsided_game(chance)
    record = next(tarot_sim.play(start, level="club", threads=1)).to_json() | {"cards": []}
    donne = oracle.Donne(record)
    late = chance.choice([[], ["Ex"], ["1"], ["1", "Ex"]])
    while any(donne.hands):
        card = max(
            donne.legal(),
            key=lambda c: (-late.index(c) - 1 if c in late else 0, oracle.height(c), c),
        )
        donne.play(card)
        record["cards"].append(card)
    return record, donne


def test_rare_endings_agree_with_the_oracle():
    chance = random.Random(1)
    reached = Counter()
    for _ in range(600):
        record, donne = lopsided_game(chance)
        assert tarot_sim.replay(record).result == donne.result()
        last, winner = donne.tricks[-1]
        reached["chelem"] += donne.unbeaten(donne.taker)
        reached["chelem for the defence"] += all(w not in donne.attack for _, w in donne.tricks)
        reached["the Excuse wins"] += (winner, "Ex") in last
        reached["the Excuse is lost"] += any(c == "Ex" and not donne.unbeaten(s) for s, c in last)
        reached["trumps discarded"] += any(card.isdigit() for card in record["ecart"])
        reached["a Dame is called"] += (record["called"] or "R")[0] != "R"
    assert min(reached.values()) > 0, reached


def test_every_illegal_card_is_refused(garde):
    donne = oracle.Donne(garde)
    for number, card in enumerate(garde["cards"][:24]):
        for wrong in set(donne.hands[donne.seat]) - donne.legal():
            cause = f"Trick {number // 4 + 1}: seat {donne.seat + 1} cannot play [^:]*{wrong}"
            with pytest.raises(IllegalError, match=cause) as refusal:
                tarot_sim.replay(garde | {"cards": [*garde["cards"][:number], wrong]})
            assert refusal.value.card == wrong
        donne.play(card)


def test_illegal_acts_are_named(garde):
    taker = garde["hands"][garde["result"]["taker"] - 1] + garde["chien"]
    trump = next(card for card in taker if card.isdigit())
    for change, cause in [
        ({"bids": ["garde", "prise", "pass", "pass"]}, "does not raise garde"),
        ({"bids": ["pass", "garde"]}, "seat 3 has not bid"),
        ({"bids": ["pass"] * 4}, "Everyone passed"),
        ({"bids": ["pass", "pass", "pass", "garde"], "barred": 4}, "barred"),
        ({"bids": ["prise", "pass", "pass", "pass"], "rules": {"prise": False}}, "no prise"),
        ({"bids": [bid.replace("garde", "garde_sans") for bid in garde["bids"]]}, "no écart"),
        ({"ecart": [trump, *garde["ecart"][1:]]}, f"Cannot discard {trump}"),
        ({"ecart": garde["ecart"][1:]}, "5 cards"),
        ({"poignees": [{"seat": 1, "cards": ["21", "20"]}]}, "cannot show"),
        ({"called": "Rpi"}, "only at 5"),
        ({"chien": [garde["hands"][0][0], *garde["chien"][1:]]}, "Dealt twice"),
        ({"cards": garde["cards"][:40]}, "stops after 40"),
        ({"rules": "../rules.toml"}, "Unknown rule set"),
    ]:
        with pytest.raises(TarotError, match=cause):
            tarot_sim.replay(garde | change)


def test_a_tables_own_rules(tmp_path, simulated):
    path = tmp_path / "club.toml"
    text = 'Base = "BFmania"\nprise = false\nfree-first-lead = true\n'
    text += '[multipliers]\n"garde contre" = 8\n[poignees]\nsimple = 25\n'
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    rules = load_rules(path)
    assert rules == Rules("bfmania", (1, 2, 4, 8), (25, 30, 40), prise=False, free_first_lead=True)
    assert (
        tarot_sim.score("garde_contre", 2, 41, poignees=["simple"], rules=path).unit == 25 * 8 + 25
    )

    games = simulated(200, players=5, level="random", rules=path)
    assert not any("prise" in game["bids"] for game in games)
    assert any(
        g["cards"]
        and oracle.suit(g["cards"][0]) == oracle.suit(g["called"])
        and g["cards"][0] != g["called"]
        for g in games
    )
    assert all(tarot_sim.replay(game).result == game["result"] for game in games)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[multiplier]\ngarde = 3", "Did you mean multipliers"),
        ("[multipliers]\ngarde_contr = 8", "Did you mean garde_contre"),
        ("[multipliers]\ngarde = -2", "multipliers.garde"),
        ('prise = "no"', "true or false"),
        ("prise = ", "rules.toml"),
    ],
)
def test_broken_rule_files(tmp_path, text, cause):
    (tmp_path / "rules.toml").write_text(text)
    with pytest.raises(RulesError, match=cause):
        load_rules(tmp_path / "rules.toml")
