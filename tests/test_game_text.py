"""Games and positions as people write them, in text and in JSON."""

import json

import oracle
import pytest
from conftest import HAND

import tarot_sim
from tarot_sim import Position, TarotError
from tarot_sim.game.cards import CODE

SIGNS = {"pi": "♠", "co": "♥", "ca": "♦", "tr": "♣"}


def spaced(card):
    """As a magazine prints it."""
    return (
        f"{card} A"
        if card.isdigit()
        else "EX"
        if card == "Ex"
        else f"{card[:-2]} {SIGNS[card[-2:]]}"
    )


def tricks_of(game):
    donne = oracle.Donne(game)
    for card in game["cards"]:
        donne.play(card)
    return [trick for trick, _winner in donne.tricks]


def headings(game, hands=True):
    lines = (
        [f"Siège {n} : {' '.join(hand)}" for n, hand in enumerate(game["hands"], 1)]
        if hands
        else []
    )
    lines += [f"Chien : {' '.join(game['chien'])}", f"Enchères : {', '.join(game['bids'])}"]
    return [*lines, f"Écart : {' '.join(game['ecart'])}"]


def in_order(trick, face=str):
    return " ".join(face(card) for _seat, card in trick)


def by_seat(trick, face=str):
    return in_order(sorted(trick), face)


@pytest.mark.parametrize("hands", [True, False])
@pytest.mark.parametrize(
    "line",
    [
        lambda n, trick: f"Pli {n} {in_order(trick, spaced)}",
        lambda n, trick: f"Pli n°{n} : {in_order(trick)}",
        lambda n, trick: f"{n}e pli - {in_order(trick, spaced)}",
        lambda n, trick: f"{n}\t{in_order(trick)}",
        lambda n, trick: f"{n}) {by_seat(trick, spaced)}",
        lambda n, trick: f"| {' | '.join(card for _seat, card in sorted(trick))} |",
    ],
    ids=["pli", "numéro", "ordinal", "bare", "by seat", "table"],
)
def test_forms_of_the_tricks(garde, line, hands):
    tricks = [line(n, trick) for n, trick in enumerate(tricks_of(garde), 1)]
    game = tarot_sim.replay("\n".join(["Coupe du 12/03/2026", *headings(garde, hands), *tricks]))
    assert (game.to_json()["cards"], game.result) == (garde["cards"], garde["result"])


@pytest.mark.parametrize("header", ["S4 S3 S2 S1", "Pli Nord Est Sud Ouest"])
def test_columns_in_the_order_of_their_heading(garde, header):
    tricks = [in_order(sorted(trick, reverse=True)) for trick in tricks_of(garde)]
    assert (
        tarot_sim.replay("\n".join([*headings(garde), header, *tricks])).result == garde["result"]
    )


def test_a_game_as_a_magazine_prints_it(cli, tmp_path, garde):
    lines = ["Donneur : 4"]
    for seat, hand in enumerate(garde["hands"], 1):
        lines += [f"J{seat} :", "A " + " ".join(c for c in hand if c[-2:] not in SIGNS)]
        for suit, sign in SIGNS.items():
            lines += [f"{sign} " + (" ".join(c[:-2] for c in hand if c.endswith(suit)) or "-")]
    lines += [line.replace("Enchères : ", "Enchères :\n") for line in headings(garde, hands=False)]
    lines += [f"Entame : {garde['cards'][0]}", "Jeu de la carte :"]
    lines += [f"{n}/ {in_order(trick)}*" for n, trick in enumerate(tricks_of(garde), 1)]
    (tmp_path / "game.txt").write_text("\n".join(lines), "utf-8")
    assert cli("replay", "game.txt", "--json").json["cards"] == garde["cards"]
    with pytest.raises(TarotError, match="the dealer is seat 4"):
        tarot_sim.replay("\n".join(["Donneur : 2", *lines[1:]]))


@pytest.mark.parametrize("keys", [{"play": ["Rpi"]}, {"bids": [], "contrat": "garde sans"}])
def test_another_programs_key_is_not_passed_over(keys):
    with pytest.raises(TarotError, match="looks like a part of the game"):
        Position.of({"hands": [HAND, None, None, None]} | keys)


def test_a_suit_after_two_pips_may_be_for_both():
    with pytest.raises(TarotError, match=r"two ways:\s+6 3pi\s+6pi 3pi"):
        tarot_sim.position_of(HAND, seat=3, bids="pass pass GS pass", cards="6 et 3 de pique")
    counted = "7 atouts : 21 18 15 9 7 4 Ex, 5 piques : R 8 5 2 1, 2 cœurs : D 6, 2 carreaux : 7 3"
    assert tarot_sim.read_hand(f"{counted}, 2 trèfles : C 10") == tarot_sim.read_hand(HAND)


def test_a_whole_play_in_one_text_keeps_its_order(garde):
    for face in (spaced, lambda card: card.replace("pi", "♠").replace("co", "♥")):
        game = tarot_sim.replay(garde | {"cards": " ".join(map(face, garde["cards"]))})
        assert game.to_json()["cards"] == garde["cards"]


@pytest.mark.parametrize(
    ("hands", "numbered", "lost", "cause"),
    [
        (False, False, 17, "17 tricks of 18"),
        (False, False, 5, "17 tricks of 18"),
        (True, False, 17, "17 tricks of 18"),
        (True, False, 1, "17 tricks of 18"),
        (True, True, 5, "Line 13: Trick 6 is missing"),
    ],
)
def test_a_missing_trick_is_named(garde, hands, numbered, lost, cause):
    tricks = [f"{n}. " * numbered + in_order(trick) for n, trick in enumerate(tricks_of(garde), 1)]
    del tricks[lost]
    with pytest.raises(TarotError, match=cause):
        tarot_sim.replay("\n".join([*headings(garde, hands), *tricks]))


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ("Chelem annoncé : oui", "Line 10: Trick 2: seat 4 cannot play"),
        ("Chelem annoncé par le preneur", "looks like a part of the game"),
        ("Poignée 2 21 20 19 18 17 16 15 14 13 12", "looks like a part of the game"),
        ("Chelm : oui", "Did you mean chelem"),
        ("Poignée du siège 1 : 21 20", "cannot show"),
        ("Contrat : garde sans", "those of the bids"),
    ],
)
def test_a_first_line_that_tells_of_the_game_is_never_a_title(garde, first, cause):
    with pytest.raises(TarotError, match=cause):
        tarot_sim.replay("\n".join([first, *headings(garde), *map(in_order, tricks_of(garde))]))


def test_titles_and_notes_between_games(cli, tmp_path, garde):
    game = [*headings(garde), *map(in_order, tricks_of(garde))]
    lines = [
        "Le chelem manqué",
        "Date : 12 mars 2026",
        "",
        *game,
        "Résultat : faite",
        "",
        "Deuxième donne",
        "",
        *game,
    ]
    (tmp_path / "games.txt").write_text("\n".join(lines), "utf-8")
    done = cli("replay", "games.txt", "--json")
    assert [found["result"] for found in done.lines] == [garde["result"]] * 2


def test_the_first_line_of_a_second_game_is_its_own(cli, tmp_path, garde):
    game = [*headings(garde), *map(in_order, tricks_of(garde))]
    (tmp_path / "games.txt").write_text(
        "\n".join([*game, "", "Chelem annoncé : oui", *game]), "utf-8"
    )
    first, second = cli("replay", "games.txt", "--json").lines
    assert (first["result"], second["line"]) == (garde["result"], len(game) + 11)


def test_indented_objects_follow_each_other(cli, tmp_path, garde):
    good = json.dumps(garde, indent=1)
    (tmp_path / "games.json").write_text(
        "\n".join([good, json.dumps({"hands": 1}, indent=1), good])
    )
    lines = cli("replay", "games.json", "--json").lines
    assert [found.get("line") for found in lines] == [None, good.count("\n") + 2, None]


@pytest.mark.timeout(30)
@pytest.mark.parametrize("filler", [" ", "a", "(", "1 ", "garde ", "#"])
def test_no_reader_is_quadratic(cli, tmp_path, filler):
    line = "Chien" + filler * (400_000 // len(filler)) + "x"
    for text in (line, f"Enchères: {line}", f"Rules: fft\n{line}"):
        (tmp_path / "long.txt").write_text(text, "utf-8")
        assert cli("replay", "long.txt").status == 2
    (tmp_path / "long.csv").write_text(
        f"{line[:100_000]};main\n{line[:100_000]};{line[:100_000]}", "utf-8"
    )
    assert (
        cli("score", "--file", "long.csv").status
        == cli("evaluate-hand", "--file", "long.csv").status
        == 2
    )


@pytest.mark.parametrize("key", ["poignées", "Poignees", "POIGNÉES"])
def test_a_key_may_have_its_accents_and_capitals(garde, key):
    with pytest.raises(TarotError, match="cannot show"):
        tarot_sim.replay(garde | {key: [{"seat": 1, "cards": ["21"]}]})


@pytest.mark.parametrize("key", ["poignes", "poignee", "handfuls"])
def test_a_key_that_is_nearly_ours_is_refused(garde, key):
    game = {name: value for name, value in garde.items() if name != "poignees"}
    with pytest.raises(TarotError, match=f"'{key}'"):
        tarot_sim.replay(game | {key: [{"seat": 1, "cards": ["21"]}]})
    assert (
        tarot_sim.replay(game | {"note": "x", "names": ["a"], "date": 1}).result == garde["result"]
    )


def test_a_key_given_twice_is_refused(garde):
    with pytest.raises(TarotError, match="'chelem' is given twice"):
        Position.of('{"chelem": true, ' + json.dumps(garde)[1:])


def test_a_small_card_keeps_its_place_and_is_one_that_the_seat_can_hold():
    position = tarot_sim.position_of(
        HAND, seat=3, bids="garde_sans,pass,pass,pass", cards="x♠ D♠ x♠ x♠"
    )
    assert position.to_json()["cards"] == ["xpi", "Dpi", "1pi", "xpi"]
    first, _dame, _mine, last = (CODE[card] for card in position.record.cards)
    assert {first, last} <= {"3pi", "4pi", "6pi", "7pi", "9pi", "10pi"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bids": "pass,garde"}, "auction is not finished: seat 3 has not bid"),
        ({"bids": "pass,garde", "cards": "8pi"}, "auction is not finished"),
        ({"bids": "", "chien": "16 Rco 7pi 6ca 4ca 2tr"}, "auction is not finished"),
        ({"bids": "pass,garde_sans,pass,pass", "chien": "16 Rco 7pi 6ca 4ca 2tr"}, "Nobody sees"),
    ],
)
def test_an_unfinished_auction_is_named(options, cause):
    with pytest.raises(TarotError, match=cause):
        tarot_sim.advise(tarot_sim.position_of(HAND, seat=1, **options))


def test_advice_shows_the_position_that_it_read(cli):
    typed = ["--hand", HAND, "--seat", 3, "--bids", "GS,passe,passe,passe", "--cards", "4 ♥ 9 ♥"]
    for text in (
        cli("advise", *typed, "--deals", 20).out,
        cli("advise", *typed, "--level", "club").out,
    ):
        assert "Bids: garde sans, pass, pass, pass\n 1. 4♥   9♥" in text
    answer = cli("ecart", HAND, "--chien", "♥ R ♠ 7 ♦ 6 4 ♣ 2 A 16", "--deals", 20, "--json").json
    assert sorted(answer["position"]["chien"]) == sorted(["16", "Rco", "7pi", "6ca", "4ca", "2tr"])
