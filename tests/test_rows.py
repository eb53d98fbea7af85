"""The columns of a simulation, worked out again from the games themselves."""

from pathlib import Path

import oracle
import pandas as pd
import pytest

import tarot_sim
from tarot_sim import reports

STORED = Path(__file__).parent / "stored" / "deals-1.parquet"


def replayed(game):
    donne = oracle.Donne(game)
    hand = game["hands"][donne.taker]
    row = {name: sum(oracle.suit(card) == name for card in hand) for name in oracle.SUITS}
    row |= {"hand": set(hand), "ecart": set(game["ecart"] or ()), "lead": game["cards"][0]}
    row |= {"petit_holder": None, "petit_atouts": None, "petit_fate": "none"}
    at_the_start = [list(cards) for cards in donne.hands]
    for card in game["cards"]:
        donne.play(card)
    for trick, winner in donne.tricks:
        for seat in (seat for seat, card in trick if card == "1"):
            same_side = (seat in donne.attack) == (winner in donne.attack)
            row["petit_holder"] = seat + 1
            row["petit_atouts"] = sum(
                oracle.suit(c) not in oracle.SUITS for c in at_the_start[seat]
            )
            row["petit_fate"] = "saved" if same_side else "lost"
    return row


def as_plain(row):
    plain = {name: None if pd.isna(value) else value for name, value in row.items()}
    return plain | {name: set((plain[name] or "").split()) for name in ("hand", "ecart")}


@pytest.mark.parametrize("imposed", [{}, {"contract": "garde_sans", "seat": 2}], ids=str)
@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_cards_in_a_row_are_those_of_its_game(simulated, players, imposed):
    options = {"level": "club", "players": players, **imposed}
    expected = [replayed(game) for game in simulated(200, **options) if game["result"]]
    rows = tarot_sim.simulate(200, **options).dropna(subset="taker")
    assert [as_plain(row) for row in rows[list(expected[0])].to_dict("records")] == expected
    assert {"saved", "lost"} <= set(rows["petit_fate"])


def test_a_deal_that_all_passed_has_no_cards():
    passed = tarot_sim.simulate(300, level="club").query("contract == 'pass'")
    assert len(passed)
    assert passed[["hand", "ecart", "lead", "pi", "petit_fate"]].isna().all(axis=None)


def test_an_imposed_contract_goes_to_its_seat(cli):
    def takers(*options):
        done = cli("simulate", "--deals", 50, "--contract", "garde", "--out", "a.csv", *options)
        assert done.status == 0, done.err
        rows = pd.read_csv("a.csv")
        return set(zip(rows["taker"], rows["contract"], strict=True))

    assert takers() == {(1, "garde")}
    assert takers("--given", "3: bouts=0") == {(3, "garde")}
    assert takers("--given", "3: has 1", "--seat", 2) == {(2, "garde")}
    assert set(pd.read_csv("a.csv")["petit_holder"]) == {3}
    assert cli("simulate", "--seat", 2).status == 2


@pytest.mark.parametrize("options", [{"given": "bouts=2"}, {"contract": "garde"}], ids=str)
def test_a_report_refuses_a_file_of_only_some_deals(tmp_path, options):
    tarot_sim.summarise(50, out=tmp_path / "some.parquet", level="club", **options)
    with pytest.raises(tarot_sim.TarotError, match="only some kinds of deal"):
        reports.report_from(tmp_path / "some.parquet", tmp_path / "report")


def test_a_file_from_before_the_later_columns_gives_its_own_figures(tmp_path):
    rows = pd.read_parquet(STORED)
    assert "petit_fate" not in rows
    figures = reports.report_from(STORED, tmp_path).tables["table"].set_index("figure")["value"]
    assert figures["share_garde"] == pytest.approx((rows["contract"] == "garde").mean())
    assert figures["seat_2_score"] == pytest.approx(rows["score_2"].mean())
