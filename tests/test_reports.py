"""A report's page and folder."""

import re

import pandas as pd
import pytest

import tarot_sim
from tarot_sim import reports

pytestmark = pytest.mark.usefixtures("counting_once")

SUCCESS = (
    "players level auction contract bouts atouts poignee deals made made_low made_high score"
    " score_low score_high"
)


@pytest.fixture(
    scope="module",
    params=[(3, "fft", "en"), (4, {"prise": False}, "fr"), (5, "bfmania", "en")],
    ids=["3", "4", "5"],
)
def written(request, tmp_path_factory):
    players, rules, language = request.param
    deals = 1_200_000 if players == 5 else 500_000  # the écart's rules need the more
    with tarot_sim.speaking(language):
        return reports.report(
            tmp_path_factory.mktemp("report"), deals, players=players, rules=rules, level="club"
        )


def test_a_report_is_one_page_with_its_files_beside_it(written):
    page = (written.folder / "index.html").read_text("utf-8")
    assert page.count("<h2>") == (10 if written.about["players"] == 5 else 9)
    assert not written.left_out
    assert page.count('src="data:image/png') == len(list(written.folder.glob("*.png"))) == 14
    assert all((written.folder / name).exists() for name in re.findall(r'href="([^#]+?)"', page))
    assert not re.search(r"\bnan\b|https?:", re.sub('src=".*?"', "", page))
    assert tarot_sim.__version__ in page


def test_thin_and_impossible_cells_have_no_rate(written):
    table = pd.read_csv(written.folder / "success.csv")
    assert list(table.columns) == SUCCESS.split()
    assert table["poignee"][0] == "any"
    assert (table["atouts"] >= table["bouts"]).all()
    assert table["made"][table["deals"] < 30].isna().all()
    known = table.dropna()
    assert ((known["made_low"] <= known["made"]) & (known["made"] <= known["made_high"])).all()
    assert "triple" in set(known["poignee"])


def test_the_fitted_count_is_a_dozen_small_numbers(written):
    points = written.tables["count"].set_index("term")["points"]
    assert len(points) <= 12
    assert points.between(0, 15).all()
    assert points["vingt_et_un"] > points["dames"]


def test_a_report_opens_with_its_count_and_a_hand_that_adds_up(written):
    page = (written.folder / "index.html").read_text("utf-8")
    opening = page[page.index('id="s1"') : page.index("</section>")]
    starts = written.tables["losses"].set_index("method").loc["count"]
    verdict = re.search("<strong>(.*?)</strong>", opening)[1]
    assert f"{starts['garde']:.0f}" in re.findall(r"\d+", verdict)
    rows = re.findall(r'right">(\d+)</td><td[^>]*>(\d*)</td></tr>', opening)
    points = written.tables["count"]["points"]
    assert [int(worth) for worth, _held in rows] == points[points > 0].tolist()
    total, bid = re.search(r">(\d+) → ([a-z ]+)<", opening).groups()
    assert int(total) == sum(int(held or 0) for _worth, held in rows)
    assert int(total) >= starts[bid.replace(" ", "_")]


def test_each_rule_of_thumb_has_its_loss(written):
    at_five = written.about["players"] == 5
    names = {"call", "ecart", "lead"} & set(written.tables)
    assert names == ({"call", "ecart", "lead"} if at_five else {"ecart", "lead"})
    for name in names:
        rules = written.tables[name].query("against == 'advice'")
        assert len(rules) >= 2
        assert rules["loss"].is_monotonic_increasing
        assert rules["loss_high"].min() > 0  # none surely beats the advice
        assert rules["loss"].iloc[-1] > 0
    if at_five:
        departures = written.tables["ecart"].query("against == 'doctrine'").set_index("rule")
        assert {"no_void", "from_the_long_suit"} <= set(departures.index)
        assert departures.loc["from_the_called_suit", "loss"] > 0


def test_real_tables_are_shown_only_at_five(written):
    page = (written.folder / "index.html").read_text("utf-8")
    at_five = written.about["players"] == 5
    assert ("TarotDB" in page, "bolder than custom" in page) == (at_five, at_five)


def test_a_report_from_a_saved_simulation_says_what_it_left_out(cli):
    cli("simulate", "--deals", 20_000, "--level", "club", "--out", "deals.parquet")
    answer = cli("report", "--from", "deals.parquet", "--out", "saved", "--json").json
    assert (answer["level"], answer["deals"]) == ("club", 20_000)
    assert "What should I bid?" in answer["left_out"]
    cell = pd.read_csv("saved/success.csv").query(
        "contract == 'garde' and bouts == 2 and atouts == 7 and poignee == 'any'"
    )
    rows = pd.read_parquet("deals.parquet").query(
        "contract == 'garde' and bouts == 2 and atouts == 7"
    )
    assert (cell["deals"].item(), cell["score"].item()) == (
        len(rows),
        pytest.approx(rows["score"].mean(), abs=1e-3),
    )
    pd.DataFrame({"a": [1]}).to_parquet("other.parquet")
    assert (
        "not a Parquet file that simulate saved"
        in cli("report", "--from", "other.parquet", "--out", "saved").err
    )


def test_a_report_touches_only_its_own_files_and_fails_whole(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(tarot_sim.TarotError, match="would be overwritten"):
        reports.report(tmp_path, 1, level="club")
    (tmp_path / "index.html").unlink()
    reports.report(tmp_path, 1, level="club")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr("tarot_sim.reports.build.as_page", lambda *parts: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        reports.report(tmp_path, 1, level="club", seed=1)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert before["notes.txt"] == b"mine"
