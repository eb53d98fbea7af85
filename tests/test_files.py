import csv
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from conftest import HAND, HAND_OF_5
from pyarrow import parquet

import tarot_sim
from tarot_sim.reports import report_from

QUICK = ("--deals", 100, "--level", "club")
STORED = Path(__file__).parent / "stored"


def test_files_hold_the_same_deals_as_the_dataframe(cli):
    summaries = [
        cli("simulate", "--deals", 700, "--players", 5, "--level", "club", "--json", *out).json
        for out in ([], ["--out", "a.parquet"], ["--out", "a.csv"], ["--out", "a.jsonl"])
    ]
    assert all(summary == summaries[0] for summary in summaries)
    frame = tarot_sim.simulate(700, players=5, level="club")
    assert (summaries[0]["played"], summaries[0]["score"]) == (
        frame["taker"].count(),
        pytest.approx(frame["score"].mean(), abs=1e-4),
    )
    for saved in (pd.read_parquet("a.parquet"), pd.read_csv("a.csv")):
        for column in ("deal", "score_5", "points", "partner"):
            assert saved[column].fillna(-1).tolist() == frame[column].fillna(-1).tolist()
    records = [json.loads(line) for line in Path("a.jsonl").read_text().splitlines()]
    assert [r["result"]["scores"][4] if r["result"] else 0 for r in records] == frame[
        "score_5"
    ].tolist()
    assert pd.read_parquet("a.parquet").dtypes.equals(frame.dtypes)
    stored = json.loads(parquet.read_schema("a.parquet").metadata[b"tarot_sim"])
    assert (stored["level"], stored["version"]) == (
        pd.read_csv("a.csv")["level"][0],
        tarot_sim.__version__,
    )


def test_a_frame_too_large_for_memory_is_refused():
    with pytest.raises(tarot_sim.TarotError, match="summarise"):
        tarot_sim.simulate(10**11)


def test_files_stored_by_the_first_release_still_open(tmp_path):
    for line in (STORED / "games-1.jsonl").read_text().splitlines():
        assert tarot_sim.replay(line).to_json() == json.loads(line)
    assert tarot_sim.replay((STORED / "game-1.txt").read_text("utf-8")).result["taker"]
    assert tarot_sim.load_rules(STORED / "rules-1.toml").multipliers == (1, 2, 4, 8)
    assert report_from(STORED / "deals-1.parquet", tmp_path).about["deals"] == 300


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("players", [3, 4, 5])
def test_replay_reads_what_it_prints(cli, tmp_path, players, language):
    cli(
        "simulate", "--deals", 60, "--players", players, "--level", "random", "--out", "games.jsonl"
    )
    (tmp_path / "games.txt").write_text(
        cli("replay", "games.jsonl", "--lang", language).out, "utf-16"
    )
    for text, record in zip(
        cli("replay", "games.txt", "--json").lines,
        cli("replay", "games.jsonl", "--json").lines,
        strict=True,
    ):
        assert (text["result"], text["cards"]) == (record["result"], record["cards"])


def test_a_game_needs_no_hands_when_all_its_tricks_are_written(garde):
    tricks = [" ".join(garde["cards"][n : n + 4]) for n in range(0, 72, 4)]
    lines = [
        "Thursday night",
        "ENCHÈRES : " + " ".join(garde["bids"]),
        "chien: " + ", ".join(garde["chien"]),
        "",
        "Ecart = " + " ".join(garde["ecart"]),
        *tricks,
    ]
    game = tarot_sim.replay("\r\n".join(lines))
    assert (game.result, game.to_json()["hands"]) == (garde["result"], garde["hands"])


def test_replay_points_at_the_first_illegal_card(cli, tmp_path, garde):
    cards = list(garde["cards"])
    cards[5], cards[6] = cards[6], cards[5]
    (tmp_path / "game.json").write_text(json.dumps(garde | {"cards": cards}, indent=2))
    done = cli("replay", "game.json")
    assert done.status == 2
    assert done.out.splitlines()[-1].startswith(" 2.")
    assert done.out.endswith("<--\n")
    assert f"cannot play {cards[5]}" in done.err


def test_play_keeps_unknown_keys_and_what_is_settled(cli, tmp_path, garde):
    start = garde | {"cards": garde["cards"][:10], "table": {"club": "Brest"}}
    (tmp_path / "in.jsonl").write_text(json.dumps(start))
    assert (
        cli("play", "in.jsonl", "--repeat", 3, "--level", "club", "--out", "out.jsonl").status == 0
    )
    games = cli("replay", "out.jsonl", "--json").lines
    assert [(g["table"], g["ecart"], g["cards"][:10]) for g in games] == [
        (start["table"], garde["ecart"], start["cards"])
    ] * 3


def test_dealt_hands_feed_play(cli, tmp_path):
    (tmp_path / "deals.txt").write_text(
        cli("deal", "--deals", 3, "--misdeal", 2, "--out", "deals.jsonl").out, "utf-8"
    )
    from_text, from_json = (
        cli("play", name, "--json").lines for name in ("deals.txt", "deals.jsonl")
    )
    assert [game["cards"] for game in from_text] == [game["cards"] for game in from_json]
    assert len(from_json) == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", [";", ",", "\t"])
def test_hands_from_a_spreadsheet(cli, tmp_path, encoding, delimiter):
    rows = [
        ["Mains d'été"],
        [],
        ["Élève", " MAIN ", "Siège", "Enchères"],
        ["a", HAND, "3", "passe, petite"],
        ["", "", "", ""],
        ["b", HAND_OF_5, "", ""],
    ]
    with (tmp_path / "hands.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    first, second = cli("evaluate-hand", "--file", "hands.csv", *QUICK, "--json").lines
    assert first == cli("evaluate-hand", HAND, "--bids", "pass,prise", *QUICK, "--json").json | {
        "line": 4
    }
    assert (second["players"], second["seat"]) == (5, 1)


@pytest.mark.parametrize("out", ["answers.csv", "answers.xlsx"])
def test_answers_go_beside_the_users_columns_as_text(cli, tmp_path, out):
    book = openpyxl.Workbook()
    for row in [
        ["note", "Hand", "seat"],
        ["=1+1", HAND, 2.0],
        ["@home", "21 22", None],
        [7, HAND, None],
    ]:
        book.active.append(row)
    book.active["A2"].data_type = "s"
    book.save(tmp_path / "hands.xlsx")
    done = cli("evaluate-hand", "--file", "hands.xlsx", "--out", out, *QUICK)
    assert done.status == 2
    assert "Line 3" in done.err
    answers = pd.read_csv(out) if out.endswith("csv") else pd.read_excel(out)
    assert answers["note"][0] == ("'=1+1" if out.endswith("csv") else "=1+1")
    assert answers["recommendation"].notna().tolist() == [True, False, True]
    assert "'22'" in answers["error"][1]
    assert answers["garde_score_low"][0] < answers["garde_score"][0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,nom\na,b", "hand / main"),
        ("hand,main\na,b", "two columns"),
        ("hand\n" + "x\n" * 100_001, "limit"),
    ],
    ids=["no header", "two headers", "too long"],
)
def test_unusable_spreadsheets(cli, tmp_path, content, cause):
    (tmp_path / "hands.csv").write_text(content)
    done = cli("evaluate-hand", "--file", "hands.csv")
    assert (done.status, done.out) == (2, "")
    assert cause in done.err
