"""One tap is one act, with the cards in motion, and with slow, dropped and failing requests."""

import pytest
from browsing import at_a_card, sitting_where
from conftest import HAND
from playwright.sync_api import expect

import tarot_sim

CARDS = HAND.replace(" ", ".")


def hold(page, route):
    """Keep back each request to that route, in a list."""
    held = []
    page.route(f"**/api/{route}", lambda request: held.append(request))
    return held


def at_an_ecart():
    """A partie in which the user has taken, and is to discard."""
    sitting = sitting_where(lambda s: s.seat == 4 and not s.game.taker)
    return sitting.play("garde")


def test_a_double_tap_passes_once_and_swaps_one_card(visit):
    phone = visit(f"#donne?hand={CARDS}&seat=1&steps=bid-garde")
    phone.press("Passe", times=2)
    phone.shows(".prompt", "Que dit Nord")
    assert phone.page.url.endswith("steps=bid-garde.bid-pass")
    phone.follow("Revenir à la main")
    phone.touch(phone.card("18"), times=2)
    expect(phone.page.locator('[aria-pressed="true"]')).to_have_count(17)


def test_a_double_tap_plays_one_card(visit):
    sitting = at_a_card()
    card = sitting.view.legal[0]
    for moving in (True, False):
        phone = visit("#play", moving=moving)
        phone.sit_down(sitting)
        phone.touch(phone.card(card), times=2)
        expect(phone.card(card)).to_have_count(0)
        phone.shows(".prompt", "À vous")
        assert phone.partie().game == sitting.play(card).game


@pytest.mark.over_http
def test_a_tap_while_a_move_is_in_flight_is_turned_down_aloud(visit):
    sitting = at_a_card()
    first, second, *_others = sitting.view.legal
    phone = visit("#play", language="en", moving=True)
    phone.sit_down(sitting)
    held = hold(phone.page, "table/move")
    phone.tap(first, second)
    phone.shows(".problem", "One moment")
    expect(phone.page.locator("progress")).to_be_in_viewport()
    (request,) = held
    request.continue_()
    expect(phone.page.locator(".problem")).to_be_empty()
    assert phone.partie().game == sitting.play(first).game


@pytest.mark.over_http
def test_cards_entered_faster_than_the_service_answers_are_all_taken(visit):
    phone = visit(f"#donne?hand={CARDS}&seat=4&steps=bid-garde_contre", language="en")
    phone.shows(".prompt", "Which card")
    held = hold(phone.page, "donne")
    phone.tap("3pi", "9pi", "Vpi")
    phone.page.unroute("**/api/donne")
    phone.shows(".prompt", "Your turn")
    assert held
    assert phone.page.url.endswith("card-3pi.card-9pi.card-Vpi")


@pytest.mark.over_http
def test_after_a_warning_the_ecart_is_the_one_that_is_ticked(visit):
    sitting = at_an_ecart()
    advice = tarot_sim.advise(sitting.view, playouts=2000)
    legal = sitting.view.legal
    poor = [card for card in legal if card not in advice.choice][-6:]
    phone = visit("#play", language="en")
    phone.sit_down(sitting, tutor=True)
    blunder = {"severity": "blunder", "choice": advice.choice, "when": "écart"}
    blunder |= {"grade": ["Blunder"], "head": [], "details": []}
    phone.page.route("**/api/table/tutor", lambda route: route.fulfill(json=blunder), times=1)
    phone.tap(*poor)
    phone.press("Discard (6/6)")
    expect(phone.button("Keep my choice")).to_be_visible()
    other = next(card for card in legal if card not in poor)
    phone.tap(poor[0], other)
    expect(phone.button("Keep my choice")).to_have_count(0)
    phone.page.get_by_role("checkbox").uncheck()
    phone.press("Discard (6/6)")
    phone.shows(".prompt", "Your turn")
    assert set(phone.partie().game.record.ecart.codes()) == {other, *poor[1:]}


@pytest.mark.over_http
def test_a_late_warning_names_its_moment_and_takes_the_move_back(visit):
    phone = visit("#play", language="en")
    weak = sitting_where(lambda s: s.seat == 1 and tarot_sim.choose(s.view) == "pass")
    phone.sit_down(weak, tutor=True)
    held = hold(phone.page, "table/tutor")
    phone.press("Garde contre")
    phone.shows(".prompt", "Your turn to play")
    held[0].continue_()
    phone.shows(".late", "(bid)")
    phone.press("Choose again")
    phone.shows(".choices .main", "Pass")
    phone.shows(".grade", "Blunder: garde contre")
    assert phone.partie().game == weak.game


@pytest.mark.over_http
def test_a_partie_and_its_last_move_outlast_an_outage_and_a_reload(visit):
    sitting = at_a_card()
    card = sitting.view.legal[0]
    phone = visit("#play", language="en")
    page = phone.page
    phone.sit_down(sitting)
    page.route("**/api/table/*", lambda route: route.abort())
    phone.tap(card)
    phone.shows(".problem", "No answer")
    page.reload()
    phone.shows("main", "Your partie is kept")
    expect(phone.button("4 players")).to_have_count(0)
    expect(page.get_by_text("No answer. Nothing")).to_have_count(1)
    page.unroute("**/api/table/*")
    expect(page.locator(".felt")).to_be_visible()
    expect(phone.card(card)).to_have_count(0)
    expect(page.locator(".problem")).to_be_empty()
    assert phone.partie().game == sitting.play(card).game


@pytest.mark.over_http
def test_a_dropped_connection_is_tried_again_at_once_and_a_silent_one_times_out(visit):
    phone = visit("#play", language="en")
    page = phone.page
    expect(phone.button("4 players")).to_be_visible()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.route("**/api/table/new", lambda route: route.abort("connectionreset"), times=1)
    phone.button("4 players").click()
    expect(page.locator(".felt")).to_be_visible()
    hold(page, "table/hint")
    page.clock.run_for(10_000)  # for the bots' cards, if there are any
    with page.expect_request("**/api/table/hint"):
        phone.button("Hint").dispatch_event("click")
    page.clock.run_for(12_500)
    phone.shows(".problem", "No answer")
    page.unroute("**/api/table/hint")
    phone.button("Try again").dispatch_event("click")
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator(".problem")).to_be_empty()


@pytest.mark.over_http
def test_a_failure_and_a_cut_answer_are_told_and_tried_again(visit):
    phone = visit("#settings", language="en")
    phone.wait_for_the_answers()  # or the next address would be shown twice, and ask twice
    page = phone.page
    fault = {"error": "Something went wrong on our side.", "is_our_fault": True}
    cut = {"body": '{"progress": 0}\n{"res', "content_type": "application/x-ndjson"}
    page.route("**/api/evaluate", lambda route: route.fulfill(**cut), times=1)
    page.route("**/api/evaluate", lambda route: route.fulfill(status=500, json=fault), times=1)
    page.goto(f"{phone.pages.address}#evaluate?players=4&hand={CARDS}")
    phone.shows(".problem", "on our side")
    phone.press("Try again")
    phone.shows(".verdict", "garde")
    expect(page.locator(".problem")).to_be_empty()


@pytest.mark.over_http
def test_the_first_compile_says_so(visit):
    page = visit("#settings").page
    page.route("**/api/status", lambda route: route.fulfill(json={"ready": False}))
    page.reload()
    expect(page.locator("#notice")).to_contain_text("la première fois seulement")
    page.unroute("**/api/status")
    expect(page.locator("#notice")).to_be_empty()
