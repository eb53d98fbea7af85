"""Each idea is named where it holds and not elsewhere, and a review charges one idea once."""

import re
from dataclasses import replace
from random import Random

import pytest
from conftest import HAND

import tarot_sim
from tarot_sim.analysis.ideas.idea import NAMES
from tarot_sim.analysis.playouts.events import EVENTS
from tarot_sim.analysis.playouts.grade import Grade
from tarot_sim.analysis.playouts.lessons import ideas_of
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.analysis.review.repeats import charged_once
from tarot_sim.analysis.review.search import decisions_of
from tarot_sim.base.language import speaking
from tarot_sim.engine.run.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.stats.estimates import Estimate
from tarot_sim.formats.choices import read_move
from tarot_sim.game.cards import CARD_BY_CODE, TRUMPS
from tarot_sim.kernel.pack import SUIT

STRONG = "A 21 20 19 14 10 7 4 ♠ R D 9 6 3 ♥ R 2 ♦ 7 3 ♣ 9 5"
LONG_PETIT = "A 21 20 18 16 14 12 9 7 4 1 ♠ R 6 3 ♥ R 2 ♦ 7 ♣ 9 5"
DEFENDER = "A 19 13 8 2 ♠ D 9 4 ♥ R 7 3 ♦ C 8 5 2 ♣ 10 6 4 1"
SHORT_PETIT = "A 14 5 1 Ex ♠ D 9 4 ♥ 9 7 3 ♦ C 8 5 2 ♣ 10 6 4 1"
NO_ATOUT = "A - ♠ D 9 4 2 1 ♥ R 9 7 3 ♦ C 8 5 2 1 ♣ 10 6 4 1"
AT_5 = "A 21 19 13 6 2 1 ♠ D 8 4 ♥ 9 8 ♦ R 5 ♣ 8 7"


def position(hand, seat, taker, cards="", **others):
    players = 5 if hand == AT_5 else 4
    bids = ["pass"] * players
    bids[taker - 1] = "garde" if "chien" in others else "garde_sans"
    return tarot_sim.position_of(hand, seat=seat, bids=bids, cards=cards, **others)


TO_DISCARD = position(STRONG, 1, 1, chien="5 C♥ 8♦ 4♦ 2♣ 8♠")
TO_GUARD = position(DEFENDER, 2, 1, "Rpi")
CASES = [
    ("chase_petit", position(STRONG, 1, 1), "21", "3pi"),
    ("draw_trumps", position(STRONG, 1, 1), "14", "Rco"),
    ("long_suit", position(STRONG, 1, 1), "3pi", "2co"),
    ("singleton", position(LONG_PETIT, 1, 1), "7ca", "5tr"),
    ("cash", position(STRONG, 1, 1), "Rco", "2co"),
    ("petit_au_bout", position(LONG_PETIT, 2, 2, "Ex"), "4", "1"),
    ("force", position(DEFENDER, 1, 3, "2ca 3ca 7 4ca 1co 2co Rco 4co"), "5ca", "4pi"),
    ("give_ruff", position(DEFENDER, 1, 3, "2ca 7 3ca 4ca 1co 2co 4co Rco"), "5ca", "4pi"),
    ("safe_lead", position(DEFENDER, 2, 1, "1co Rco 2co 4co"), "1tr", None),
    ("signal", position(DEFENDER, 1, 3), "6tr", "4tr"),
    ("load", position(DEFENDER, 4, 1, "2pi Rpi 3pi"), "Dpi", "4pi"),
    ("guard", position(DEFENDER, 2, 1, "Rpi"), "4pi", "Dpi"),
    ("cover", position(DEFENDER, 2, 4, "3"), "19", "8"),
    ("spare_trumps", position(DEFENDER, 4, 1, "3 4 5"), "8", "19"),
    ("take_petit", position(DEFENDER, 2, 1, "1"), "19", None),
    ("win_trick", position(DEFENDER, 4, 1, "Vpi 2pi 3pi"), "Dpi", "9pi"),
    ("save_petit", position(SHORT_PETIT, 3, 1, "6 21"), "1", "14"),
    ("guard_petit", position(SHORT_PETIT, 2, 1, "21"), "5", "1"),
    ("excuse", position(SHORT_PETIT, 2, 1, "21"), "Ex", None),
    ("discard", position(NO_ATOUT, 2, 1, "21"), "1tr", None),
    ("void", TO_DISCARD, "9tr 5tr 2tr 3ca 4ca 2co", "9tr 5tr 7ca 3ca 4ca 3pi"),
    ("bank", TO_DISCARD, "9tr 5tr 2tr 3ca 4ca Cco", "9tr 5tr 2tr 3ca 4ca 2co"),
    ("keep_long_suit", TO_DISCARD, "9tr 5tr 2tr 3ca 4ca 2co", "9tr 5tr 2tr 3ca 4ca 3pi"),
    ("call", position(AT_5, 1, 1), "Rpi", None),
]


def codes_of(seen, choice):
    (ideas,) = ideas_of(seen, [read_move(seen.phase, choice)], None)
    for language in ("en", "fr"):
        with speaking(language):
            assert all(re.fullmatch(r"[A-ZÀ-Ý0-9][^{}]+\.", idea.told_to(seen)) for idea in ideas)
    return {idea.code for idea in ideas}


@pytest.mark.parametrize(("code", "seen", "choice", "other"), CASES, ids=[c[0] for c in CASES])
def test_an_idea_is_carried_by_one_choice_and_not_by_another(code, seen, choice, other):
    assert code in codes_of(seen, choice)
    assert other is None or code not in codes_of(seen, other)


def test_every_idea_has_a_case():
    assert {case[0] for case in CASES} == set(NAMES) - {"poignee", "chelem"}


@pytest.mark.parametrize(
    ("code", "seen", "choice"),
    [
        ("chase_petit", position(LONG_PETIT, 1, 1), "21"),
        ("force", position(DEFENDER, 1, 3), "5ca"),
        ("load", position(DEFENDER, 4, 1, "Rpi 2pi 3pi"), "Dpi"),
        ("save_petit", position(SHORT_PETIT, 2, 1, "21"), "1"),
        ("take_petit", position(DEFENDER, 2, 4, "1"), "19"),
        ("cash", position(DEFENDER, 2, 3, "2pi"), "Dpi"),
        ("excuse", position(DEFENDER, 2, 1, "21"), "2"),
        ("safe_lead", position(DEFENDER, 1, 3), "1tr"),
        ("discard", position(DEFENDER, 2, 1, "2pi"), "4pi"),
        ("signal", position(STRONG, 1, 1), "3pi"),
    ],
)
def test_an_idea_is_not_named_where_its_fact_is_untrue(code, seen, choice):
    assert code not in codes_of(seen, choice)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_what_is_said_without_a_hedge_is_true_of_the_real_cards(players):
    games = (tarot_sim.replay_deal(n, players=players, contract="garde") for n in range(4))
    decisions = [at for game in games for at, _move in decisions_of(game) if at.decision == "card"]
    checked = set()
    for known in Random(0).sample(decisions, 90):
        seen = known.seen_by(known.seat)
        hands = known.table.hands
        attack = known.table.attack
        for idea in (idea for ideas in ideas_of(seen, seen.moves(), None) for idea in ideas):
            said = idea.told_to(seen)
            who = idea.facts.get("who")
            if re.search(r"\) ruffs", said):
                assert not hands[who] & SUIT[idea.suit]
                checked.add("ruffs")
            if said.startswith("Your partner ") and "holds" in said:
                assert attack >> who & 1 == attack >> known.view.seat & 1
                assert who == known.view.holder
                checked.add("partner")
            if "atouts are still out" in said:
                others = (hand for seat, hand in enumerate(hands) if seat != known.view.seat)
                assert idea.facts["count"] == sum(len(hand & TRUMPS) for hand in others)
                checked.add("count")
    assert checked == {"ruffs", "partner", "count"}


def test_a_reason_is_an_idea_its_fact_and_one_figure():
    advice = tarot_sim.advise(TO_GUARD, deals=1500)
    assert advice.to_json()["ideas"] == ["guard"]
    with speaking("fr"):
        assert re.fullmatch(
            r"Ouest \(1\) est maître avec le Roi de pique\. Jouez petit\s: ne lui donnez pas"
            r" d’honneur\. Avec la Dame de pique, vous perdriez environ \d+ points\.",
            advice.why(),
        )


def test_an_idea_that_the_playouts_do_not_bear_out_is_no_reason():
    advice = tarot_sim.advise(TO_GUARD, deals=2)
    assert "guard" in {idea.code for option in advice.options for idea in option.ideas}
    assert (advice.lessons, advice.why()) == ((), "The choice makes little difference.")


def test_an_ecart_is_explained_and_named_whole():
    mine = ["Dpi", "9pi", "8pi", "6pi", "3pi", "2co"]
    advice = tarot_sim.advise(TO_DISCARD, mine=mine, deals=300)
    assert "keep_long_suit" in advice.to_json()["ideas"]
    assert "D♠ 9♠ 8♠ 6♠ 3♠ 2♥ loses" in str(advice.grade)
    assert "Keep your 6 spades" in tarot_sim.advise(TO_DISCARD, deals=300).why()


def test_a_pass_is_explained_by_what_the_hand_lacks_and_a_garde_by_what_it_has():
    (weak,) = tarot_sim.evaluate_hand(DEFENDER, deals=500).comments()
    assert weak.startswith(
        "You have no bout, only 4 atouts and no long suit. A prise would be made"
    )
    assert "chien" not in weak
    (strong,) = tarot_sim.evaluate_hand(HAND, deals=500).comments()
    assert strong.startswith(
        "You have two bouts, a good length of 7 atouts, 2 of the six top atouts"
    )


def test_a_poignee_names_its_bonus_and_what_it_leaves_out():
    hand = "21 20 19 17 15 12 9 7 5 3 2 Ex Rpi Dpi Rco 6co 7ca Rtr"
    seen = tarot_sim.position_of(hand, seat=1, bids="GS,pass,pass,pass")
    poignee = tarot_sim.advise(seen, deals=200).announcements[-1]
    assert "worth 20 points to the side that wins" in poignee.why()
    assert re.search(r"10 atouts, without the \d+\.", next(poignee.summary()).text)


def test_a_card_thrown_on_a_partners_ruff_is_not_ruffed():
    seen = position(DEFENDER, 4, 1, "2pi Rpi 7")
    search = Search.of(seen, Settings.for_advice(4, "fft", "club", 0), Engine())
    dame = CARD_BY_CODE["Dpi"]
    chances = search.play([dame], range(24)).events(0).value
    ruffed = {
        event.card: chances[n] for n, event in enumerate(EVENTS) if event.happening == "ruffs"
    }
    assert ruffed[dame] == ruffed[CARD_BY_CODE["Rpi"]] == 0 < max(ruffed.values())


def test_a_grade_has_the_figure_of_its_table():
    advice = tarot_sim.advise(position(SHORT_PETIT, 2, 1, "21"), mine="1", deals=400)
    (row,) = [option for option in advice.options if option.choice == advice.mine]
    assert advice.grade.severity
    assert row.gap.value == -advice.grade.loss.value
    assert advice.options[0].score.value - row.score.value == pytest.approx(-row.gap.value)
    assert not re.search(r"\d+ points", advice.why())


def test_a_true_signal_is_not_graded_against_a_false_one():
    seen = position(DEFENDER, 1, 3)
    for seed in range(6):
        advice = tarot_sim.advise(seen, mine="6tr", deals=30, seed=seed)
        assert advice.choice not in ("4tr", "1tr")


def test_one_idea_is_one_error():
    def error(cards, played, best, loss):
        seen = position(DEFENDER, 1, 3, cards)
        moves = (CARD_BY_CODE[played], CARD_BY_CODE[best])
        return Grade(seen, *moves, Estimate.exact(0), Estimate.around(loss, 1), 100)

    first = "2ca 3ca 7 4ca 1co 2co Rco 4co"
    grades = [
        error("", "4pi", "2ca", 30),
        error(first, "4pi", "5ca", 40),
        error("", "Dpi", "2", 50),
    ]
    once = charged_once(grades)
    assert [grade.verdict for grade in once] == ["repeated", "error", "error"]
    assert "the same error as at trick 3" in str(once[0])
    other_seat = replace(grades[0], position=position(DEFENDER, 2, 3, "Ex"))
    assert all(grade.severity for grade in charged_once([other_seat, grades[1]]))
