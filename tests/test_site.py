"""The static site in Chromium: its answers, its turns, flight mode, versions and failures."""

import base64
import json
import shutil

import pytest
from browsing import Pages, at_a_card
from conftest import HAND
from playwright.sync_api import Error, expect
from static_site import ASK, IS_KEPT, hosting, table_at

import tarot_sim
from tarot_sim.service.host import Host
from tarot_sim.service.routes import answer
from tarot_sim.service.words import WORDS, vocabulary
from tarot_sim.site.build import assembled
from tarot_sim.site.folder import publishing
from tarot_sim.web.sealing import Seal

pytestmark = pytest.mark.skipif(
    "not config.option.site",
    reason="the site is not tested: run `tarot-sim site --out DIR`, then `pytest --site DIR`",
)
A_HAND = f"#evaluate?players=4&hand={HAND.replace(' ', '.')}"
FRENCH = {"preferences": {"lang": "fr"}}
# Starts a request that `window.leave` aborts, and resolves at its first result.
BEGIN = """async ([route, body]) => {
  const main = document.querySelector("script[type=module]").src;
  const { transport } = await import(new URL("transport.js", main));
  window.leave = new AbortController();
  const updates = transport(route, body, leave.signal);
  while (!(await updates.next()).value.result);
  window.rest = Array.fromAsync(updates).then((all) => all.filter((u) => u.result), () => null);
  rest.then(() => { window.hasEnded = true; });
}"""


@pytest.fixture
def server(request, tmp_path):
    with hosting(shutil.copytree(request.config.option.site, tmp_path / "site")) as server:
        yield server


@pytest.fixture
def pages(server):
    return Pages(server.address)


def alike(value):
    """The same value, but for the last digits of its floats, which depend on numpy's build."""
    if isinstance(value, dict):
        return {key: alike(each) for key, each in value.items()}
    if isinstance(value, list):
        return [alike(each) for each in value]
    return pytest.approx(value, rel=1e-9, abs=1e-9) if isinstance(value, float) else value


def answer_of(route, body):
    *lines, end = map(json.loads, answer(route, json.dumps(body), Host(threads=2)))
    assert end == {"done": True}
    return [line["result"] for line in lines]


def natively(route, body):
    return alike(answer_of(route, body))


def results(phone, route, body):
    return [result for result, _seconds in json.loads(phone.page.evaluate(ASK, [route, body]))]


def a_game(players):
    return tarot_sim.replay_deal(1, players=players, contract="garde").record


def a_review(players, cards):
    game = a_game(players)
    return {"text": json.dumps(game.cut(cards).to_json()), "seat": game.taker + 1} | FRENCH


def questions(players):
    game = a_game(players)
    dealt = tarot_sim.Position(game.cut(0)).to_json()
    to_discard = tarot_sim.Position.of({k: v for k, v in dealt.items() if k != "ecart"})
    assert to_discard.decision == "discard"
    yield "evaluate", {"hand": " ".join(game.hands[0].codes())} | FRENCH
    yield "table/hint", {"table": table_at(to_discard.record)}
    yield "table/hint", {"table": table_at(game.cut(len(game.cards) // 2))} | FRENCH
    yield "review", a_review(players, players) | {"seat": (game.taker + 1) % players + 1}


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_answers_are_the_native_ones_and_so_with_the_server_stopped(visit, server, players):
    asked = list(questions(players))
    expected = [natively(*question) for question in asked]
    phone = visit("#settings")
    assert [results(phone, *question) for question in asked] == expected
    phone.page.wait_for_function(IS_KEPT)
    server.stop()
    phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.close()
    phone = visit("#settings", beside=phone)
    assert [results(phone, *question) for question in asked] == expected


def test_the_other_routes_answer_as_natively_and_on_one_core(visit, server):
    server.missing = "helper.js"
    sitting = at_a_card()
    table = {"table": json.dumps(sitting.to_json())}
    move = table | {"choice": sitting.view.legal[-1]}
    donne = {"hand": HAND, "seat": 2, "steps": [{"kind": "bid", "value": "garde_contre"}]}
    exercise = {"given": "has 1, atouts<=4", "seed": 2**31 - 1}
    (question,) = natively("exercise", exercise)
    saved_on_windows = f"Place 1 : {HAND}\r\nEnchères : passe".encode("cp1252")
    game = a_game(4)
    an_answer = {"date": "2027-01-01T10:00:00Z", "topic": "bid", "severity": "error", "loss": 9}
    code = {"code": "2x7-ge5caytpov2hgpjs"}
    (opening,) = answer_of("tournament/new", code)
    asked = {
        "tournament/new": code,
        "tournament/look": {"table": opening["table"]},
        "preferences": {"preferences": {"rules": "bfmania"}},
        "hand": {"text": "♠ R 8 5 2 1 ♥ D 6 ♦ 7 3 ♣ C 10 A 21 18 15 9 7 4 Excuse"},
        "donne": donne,
        "donne/advice": donne,
        "table/look": table,
        "table/move": move,
        "table/next": {"table": table_at(game)},
        "table/tutor": move,
        "exercise": exercise,
        "exercise/answer": {"position": question["position"], "choice": "garde_sans"},
        "progress": {"now": "2027-01-02T10:00:00Z", "donnes": [], "answers": [an_answer]} | FRENCH,
        "review/open": {
            "game": game.to_json(),
            "played": 52,
            "tried": [],
            "names": [*"ABCD"],
            "me": 1,
        },
        "review": {"file": base64.b64encode(saved_on_windows).decode()},
    }
    phone = visit("#settings")
    for route, body in asked.items():
        assert results(phone, route, body) == natively(route, body), route


def test_the_usual_thresholds_are_ready_made_and_others_are_worked_out(visit):
    phone = visit("#settings")
    (ready,) = results(phone, "thresholds", FRENCH)
    assert "dès" in json.dumps(ready["head"], ensure_ascii=False)
    among_beginners = {"preferences": {"level": "beginner"}}
    phone.page.evaluate(BEGIN, ["thresholds", among_beginners])
    assert not phone.page.evaluate("window.hasEnded")


def test_the_limits_are_those_of_serve_and_a_sealed_partie_is_refused(visit):
    phone = visit("#play")
    with pytest.raises(Error, match="100 ko"):
        results(phone, "exercise/answer", {"position": {"x": "é" * 60_000}, "choice": ""} | FRENCH)
    with pytest.raises(Error, match="too long"):
        results(phone, "hand", {"text": "x" * 2001})
    phone.keep(table=Seal().close(json.dumps(at_a_card().to_json())), settings={"lang": "en"})
    phone.page.reload()
    phone.shows(".problem", "begun elsewhere")
    phone.press("New partie")
    phone.press("4 players")
    expect(phone.page.locator(".felt")).to_be_visible()


@pytest.mark.parametrize("missing", ["/nothing/", "helper.js"])
def test_a_move_goes_before_a_review_which_then_ends_or_is_left(visit, server, missing):
    server.missing = missing
    phone = visit("#settings")
    review = a_review(4, 0)
    phone.page.evaluate(BEGIN, ["review", review])
    assert results(phone, "table/new", {})
    assert not phone.page.evaluate("window.hasEnded")
    rest = [update["result"] for update in phone.page.evaluate("rest")]
    assert rest == natively("review", review)[1:]

    # A whole game takes half a minute, and the next review would wait behind it.
    phone.page.evaluate(BEGIN, ["review", a_review(4, 72) | {"seat": None}])
    phone.page.evaluate("leave.abort()")
    nothing_to_grade = {"text": f"Seat 1: {HAND}"}
    *_first, (_replay, seconds) = json.loads(phone.page.evaluate(ASK, ["review", nothing_to_grade]))
    assert seconds < 5


def test_the_picker_works_without_the_engine_and_a_failed_download_is_tried_again(visit, server):
    (pack,) = server.folder.glob("packs/tarot-*")
    whole = pack.read_bytes()
    pack.write_bytes(whole[:-1000])
    phone = visit("", language="en")
    phone.tap("21", "Ex")
    expect(phone.page.locator('.pack [aria-pressed="true"]')).to_have_count(2)
    phone.shows(".notices", "could not be downloaded")
    phone.check_it_is_usable()
    phone.page.goto(server.address + A_HAND)
    pack.write_bytes(whole)
    phone.press("Try again")
    phone.shows(".verdict", "garde")


def test_a_worker_that_dies_is_started_again_and_then_told_of(visit):
    phone = visit(A_HAND, language="en")
    page = phone.page
    page.clock.install()

    def the_service():
        return next(worker for worker in page.workers if worker.url.endswith("/worker.js"))

    phone.shows(".verdict", "garde")
    phone.wait_for_the_answers()
    the_service().evaluate("onmessage = null")  # as silent as one that the system has killed
    page.evaluate(f"location.hash = '{A_HAND.replace('21.', '20.')}'")
    expect(page.locator(".verdict")).to_have_count(0)
    page.clock.fast_forward(31_000)
    phone.shows(".verdict", "Advice")
    phone.wait_for_the_answers()
    for _time in range(2):
        expect(page.locator(".loading")).to_have_count(0)
        with the_service().expect_event("close"):
            the_service().evaluate("postMessage({kind: 'failed', failure: 'engineStopped'})")
    phone.shows(".notices", "The engine has stopped")
    while page.workers:  # the helpers end with it
        page.workers[0].wait_for_event("close")


def test_a_full_disk_and_a_browser_without_webassembly_are_told(visit, server):
    phone = visit("licences.txt", language="en")
    assert "Mozilla Public License Version 2.0" in phone.page.inner_text("body")
    quota = {"origin": f"http://127.0.0.1:{server.server_port}", "quotaSize": 1_000_000}
    phone.page.context.new_cdp_session(phone.page).send("Storage.overrideQuotaForOrigin", quota)
    phone.page.goto(server.address + A_HAND)
    phone.shows(".notices", "could not be saved")
    phone.shows(".verdict", "garde")
    phone.page.add_init_script("delete window.WebAssembly")
    phone.page.reload()
    phone.shows(".notices", "cannot run the engine")


def test_a_new_version_arrives_whole_and_keeps_the_partie(visit, server, monkeypatch):
    sitting = at_a_card()
    phone = visit("#play", language="en")
    page = phone.page
    phone.sit_down(sitting)
    page.wait_for_function(IS_KEPT)
    monkeypatch.setitem(WORDS, "hint", "A newer hint")
    monkeypatch.setattr("tarot_sim.site.build.vocabulary", vocabulary.__wrapped__)
    packs = {p.name.split("-")[0]: p.read_bytes() for p in sorted(server.folder.glob("packs/*"))}
    with publishing(server.folder, []) as publish:
        publish(assembled(packs))

    server.missing = "table.css"  # the upload is not over
    page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (installing.state !== "redundant") await new Promise((go) => setTimeout(go, 20));
    }""")
    page.reload()
    expect(phone.button("Hint")).to_be_visible()
    expect(page.locator(".notices")).to_be_empty()

    server.missing = "/nothing/"
    server.sent.clear()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.shows(".notices", "A new version")
    assert not [name for name in server.sent if name.startswith("packs/")]
    server.stop()
    phone.press("Update")
    expect(phone.button("A newer hint")).to_be_visible()
    assert phone.partie().game == sitting.game


def test_the_site_can_be_installed_and_its_page_has_the_policy(visit):
    page = visit("#settings").page
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    for icon in manifest["manifest"]["icons"]:
        assert page.request.get(icon["url"]).headers["content-type"] == "image/png"
    page.evaluate("""() => {
        const script = Object.assign(document.createElement("script"), { text: "window.ran = 1" });
        document.head.append(script);
    }""")
    assert page.evaluate("window.ran") is None
