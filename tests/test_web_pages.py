"""Each page in real Chromium, as a player uses it."""

import csv
import json
import re
from datetime import datetime, timedelta

import pytest
from browsing import at_a_card, sitting_where
from conftest import HAND, HAND_OF_3
from playwright.sync_api import expect

import tarot_sim
from tarot_sim.service.pages import thresholds

CARDS = HAND.replace(" ", ".")
A_TRICK = "bid-garde_contre.card-3pi.card-Rpi.card-xpi.card-4pi"


def test_a_tapped_hand_gets_a_verdict_on_the_first_screen_and_a_swap_its_worth(visit):
    phone = visit("")
    phone.tap(*HAND.split())
    phone.shows(".verdict", "Conseil\u00a0: garde")
    expect(phone.page.locator(".verdict")).to_be_in_viewport(ratio=1)
    phone.tap("4", "1")
    phone.page.reload()
    phone.shows(".change", re.compile(r"4 d’atout contre le Petit.*\+"))
    phone.check_it_is_usable()


def test_a_typed_hand_sets_the_table_and_24_cards_can_be_tapped(visit):
    phone = visit("", language="en", colours="dark")
    page = phone.page
    phone.unfold("Or type or paste")
    page.get_by_role("textbox").fill("<b>x</b> Zco")
    phone.press("Read it")
    phone.shows(".problem", "Not a card")
    page.get_by_role("textbox").fill(HAND.removesuffix("10tr"))
    expect(page.locator(".problem")).to_be_empty()
    phone.press("Read it")
    expect(page.locator('.pack [aria-pressed="true"]')).to_have_count(17)
    phone.check_it_is_usable()
    page.get_by_role("textbox").fill(HAND_OF_3)
    phone.press("Read it")
    expect(page.get_by_label("Players")).to_have_value("3")
    boxes = [card.bounding_box() for card in page.locator(".cards button").all()]
    assert len(boxes) == 24
    assert all(box["width"] >= 32 and box["x"] + box["width"] <= 360 for box in boxes)


def test_a_donne_is_carried_on_with_advice_and_undo(visit):
    phone = visit(f"#evaluate?players=4&hand={CARDS}")
    phone.follow("Suivre cette donne")
    phone.press("Garde")
    for name in ("Est", "Nord", "Ouest"):
        phone.shows(".prompt", f"Que dit {name}")
        phone.press("Passe")
    phone.tap("2", "Vco", "3tr", "4tr", "Dca", "9ca")
    phone.press("Voilà le chien (6/6)")
    phone.shows(".verdict", "Écartez")
    phone.wait_for_the_answers()
    phone.press("Écarter (6/6)")  # the advised one
    phone.tap("Rpi")
    phone.shows(".panel", re.compile(r"Le Petit\s: (Est|Nord|Ouest)"))
    phone.check_it_is_usable()
    phone.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    for always in (".prompt", ".turn-bar .card", '[data-key="back"]'):
        expect(phone.page.locator(always)).to_be_in_viewport(ratio=1)
    phone.press("Annuler")
    phone.shows(".prompt", "À vous de jouer.")


def test_an_earlier_garde_contre_leads_into_the_donne_and_a_greyed_card_says_why(visit):
    phone = visit(f"#evaluate?players=4&bids=garde_contre&hand={CARDS}")
    expect(phone.page.get_by_label("Ouest, premier à parler")).to_have_value("garde_contre")
    phone.follow("Suivre cette donne")
    phone.tap("3pi")
    phone.shows(".prompt", "À vous de jouer.")
    phone.tap("Dco")
    phone.shows(".problem", "il faut fournir")
    phone.tap("Rpi")
    phone.shows(".prompt", "Quelle carte joue Est")
    expect(phone.page.locator(".problem")).to_be_empty()


def test_an_earlier_card_and_a_forgotten_poignee_are_corrected_in_place(visit):
    phone = visit(f"#donne?hand={CARDS}&seat=2&steps={A_TRICK}", language="en")
    phone.wait_for_the_answers()
    phone.unfold("Correct an earlier step")
    phone.press("West, trick 1: 3♠")
    phone.shows(".prompt", "Correction. Which card does West play?")
    phone.tap("6pi")
    phone.shows(".prompt", "Your turn")
    assert phone.page.url.endswith(A_TRICK.replace("3pi", "6pi"))
    phone.wait_for_the_answers()
    phone.press("+ West: a poignée")
    phone.tap("20", "19", "17", "16", "14", "13", "12", "11", "10", "8")
    phone.press("West: a poignée (10/10)")
    phone.shows(".felt", "Poignée, West")
    phone.wait_for_the_answers()
    phone.press("Take away “West: a poignée”")
    expect(phone.page.locator(".felt")).not_to_contain_text("Poignée")
    phone.press("Undo")
    phone.shows(".felt", "Poignée, West")


def test_a_whole_donne_by_keyboard_with_a_reload(visit):
    phone = visit("#play", colours="dark")
    page = phone.page
    phone.sit_down(sitting_where(lambda sitting: sitting.game.taker, players=5))
    page.locator(".prompt").focus()
    while phone.partie().game.decision:
        before = phone.kept("table")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.wait_for_function("(t) => !localStorage['tarot-sim.table'].includes(t)", arg=before)
        expect(page.locator(".prompt")).to_be_focused()
    page.reload()
    sitting = phone.partie()
    mine = sitting.game.result["scores"][sitting.seat - 1]
    expect(page.get_by_role("row", name="Total")).to_contain_text(f"{mine:+}")
    phone.check_it_is_usable()
    with page.expect_download() as saved:
        phone.press("Enregistrer en texte")
    game = tarot_sim.Position.of(saved.value.path().read_text("utf-8"))
    assert game.result == sitting.game.result
    phone.press("Revoir cette donne")
    expect(page.get_by_label("Ma place")).to_have_value(str(sitting.seat))


def test_the_tutor_lets_a_blunder_be_taken_back_and_a_hint_is_given(visit):
    phone = visit("#play", width=1280, language="en")
    weak = sitting_where(lambda s: s.seat == 1 and tarot_sim.choose(s.view) == "pass")
    phone.sit_down(weak, tutor=True)
    expect(phone.page.locator(".choices .main")).to_have_count(0)  # no advice was asked for
    phone.press("Garde contre")
    phone.shows(".grade", "Blunder: garde contre")
    phone.check_it_is_usable()
    phone.press("Choose again")
    phone.shows(".choices .main", "Pass")
    phone.press("Hint")
    phone.shows(".verdict", "pass")


def test_the_scores_wait_for_the_last_card(visit):
    sitting = at_a_card(players=5)
    while len(sitting.view.hand) > 1:
        sitting = sitting.play(sitting.view.legal[0])
    phone = visit("#play", moving=True)
    phone.sit_down(sitting)
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 1"))
    phone.card(sitting.view.legal[0]).click()
    expect(phone.page.locator('[aria-busy="true"]')).to_be_visible()
    expect(phone.page.locator("main")).not_to_contain_text(re.compile(r"[+-]\d"))
    phone.page.clock.resume()
    phone.shows(".felt", re.compile(r"\+\d"))


def test_an_exercise_is_graded_and_progress_is_kept_and_exported(visit):
    phone = visit("#practise")
    phone.press("Passe")
    phone.shows(".grade", "passe")
    phone.check_it_is_usable()
    phone.page.reload()
    phone.wait_for_the_answers()
    phone.press("Effacer")
    phone.wait_for_the_answers()
    phone.press("Rétablir ce qui a été effacé")
    phone.wait_for_the_answers()
    with phone.page.expect_download() as exported:
        phone.press("Exporter en CSV")
    with exported.value.path().open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file, delimiter=";")
    assert (row["Sujet"], row["Votre réponse"]) == ("Enchères", "passe")
    assert tarot_sim.Position.of(row["Position"]).decision == "bid"
    assert re.fullmatch(r"\d+(,\d)?", row["Points perdus"])


def test_an_ending_is_played_out_against_best_defence(visit):
    (ending,) = tarot_sim.worksheet(1, topic="ending", difficulty="easy").exercises
    position = ending.answer.start
    phone = visit("#settings", language="en")
    practice = {"topic": "ending", "difficulty": "", "given": "", "players": 4, "seed": 0}
    phone.keep(practice=practice | {"position": position.to_json()})
    phone.follow("Practise")
    for _trick in range(3):
        expect(phone.page.locator("progress")).to_have_count(0)
        phone.shows(".prompt", "Every card is seen")
        card = tarot_sim.solve(phone.kept("practice")["position"]).choice
        phone.tap(card)
        expect(phone.card(card)).to_have_count(0)
    phone.shows(".panel", ending.answer.score.verdict())
    phone.check_it_is_usable()
    assert [(kept["topic"], kept["loss"]) for kept in phone.kept("answers")] == [("ending", 0)]


def test_an_error_of_ones_own_comes_back_until_it_is_answered_well(visit):
    phone = visit("#review", language="en")
    phone.page.get_by_role("textbox").fill(f"Seat 1: {HAND}\nBids: pass, pass, pass, pass")
    phone.press("Review")
    phone.shows(".comment", "Blunder")
    phone.follow("Practise")
    phone.shows("main", "To practise next: Bids.")
    phone.wait_for_the_answers()
    phone.press("Try your own errors again (1)")
    expect(phone.page.locator('[data-card="Ctr"]')).to_be_visible()
    phone.wait_for_the_answers()
    phone.press("Garde")
    phone.shows(".grade", "Good")
    phone.wait_for_the_answers()
    phone.press("Next exercise")
    phone.wait_for_the_answers()
    expect(phone.page.get_by_text("own errors")).to_have_count(0)
    phone.page.clock.set_fixed_time(datetime.now() + timedelta(days=3))
    phone.page.reload()
    expect(phone.button("Try your own errors again (1)")).to_be_visible()


def test_another_card_is_tried_with_every_hand_face_up(visit):
    game = tarot_sim.replay_deal(0).record
    ending = tarot_sim.Position(game.cut(56))
    phone = visit("#settings", language="en")
    phone.keep(review={"text": json.dumps(game.cut(57).to_json()), "seat": ending.seat})
    phone.follow("Review")
    phone.press("The end")
    phone.press("Back")
    phone.press("Face up: try another card")
    values = tarot_sim.card_values(ending)
    scores = [values.in_words(card) for card in values.scores]
    expect(phone.page.locator(".values li > :last-child")).to_have_text(scores)
    phone.shows(".how", "Exact")
    worst = list(values.scores)[-1]
    phone.tap(worst)
    after = tarot_sim.card_values(ending.play(worst))
    expect(phone.page.locator(".values li")).to_have_count(len(after.scores))
    assert phone.fits()
    phone.press("Undo")
    expect(phone.card(worst)).to_be_visible()


def test_a_game_is_stepped_through(visit):
    phone = visit("#review", language="en")
    phone.page.get_by_role("textbox").fill(f"Seat 1: {HAND}\nBids: pass, pass, pass, pass")
    phone.press("Review")
    phone.touch(phone.page.get_by_role("button", name="Blunder You, bid: pass"))
    phone.shows(".comment", "points on garde")
    phone.check_it_is_usable()
    phone.page.keyboard.press("ArrowRight")
    phone.shows(".comment", "East, bid: pass")


def test_a_corrected_file_opens_again_and_a_bad_game_leaves_the_others(visit, tmp_path):
    phone = visit("#review", language="en")
    path = tmp_path / "games.txt"
    for first_bids, shown in (("garde, prise", ".problem"), ("garde, pass", ".comment")):
        path.write_text(f"Seat 1: {HAND}\nBids: {first_bids}\n\nSeat 1: {HAND}\nBids: pass")
        phone.page.get_by_label("Open a file").set_input_files(path)
        expect(phone.page.locator(shown)).not_to_be_empty()
        phone.page.get_by_role("combobox").select_option("2")
        phone.shows(".comment", "You, bid: pass")
        phone.wait_for_the_answers()
        phone.press("Another game")


def test_thresholds_show_the_count_the_curves_and_the_grid(visit, monkeypatch):
    monkeypatch.setattr(thresholds, "FIRST_HANDS", 1000)
    monkeypatch.setattr(thresholds, "HANDS", 6000)
    phone = visit("#thresholds?players=4&seat=4")
    phone.unfold("Bouts\u00a0: 1")
    phone.shows(".panel p", "passe, passe, passe")
    expect(phone.page.get_by_role("columnheader", name="Atouts")).to_be_visible()
    phone.shows(".verdict", "dès")
    expect(phone.page.locator(".chart polyline")).to_have_count(5)
    phone.check_it_is_usable()


def test_settings_reach_the_table_and_a_name_stays_text(visit):
    name = "<img src=x>Zoé"
    phone = visit("#settings")
    page = phone.page
    page.get_by_label("Langue").select_option("en")
    page.get_by_label("Player 2").fill(name)
    phone.unfold("Your table's own rules")
    page.get_by_label("A prise may be bid").uncheck()
    phone.shows(".done", "Saved.")
    phone.check_it_is_usable()
    phone.follow("Play")
    phone.press("3 players")
    phone.shows(".felt", name)
    assert page.locator("img").count() == 0
    assert not phone.partie().settings.rules.prise


@pytest.mark.parametrize("lacking", ["Array.prototype.toReversed", "HTMLScriptElement.supports"])
def test_an_older_browser_is_told_so(visit, lacking):
    page = visit("#settings").page
    expect(page.locator("#too-old")).to_be_hidden()
    page.add_init_script(f"delete {lacking}")
    page.reload()
    expect(page.locator("#too-old")).to_be_visible()
