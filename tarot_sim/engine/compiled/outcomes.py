"""Writes a finished table as a row of numbers."""

from tarot_sim.engine.compiled.orders import NO_PETIT, PETIT_LOST, PETIT_SAVED, Outcome
from tarot_sim.game.cards import ATOUTS, NOTHING, PETIT, ROIS
from tarot_sim.jit.compiler import compiled
from tarot_sim.kernel.pack import count_bouts, halves
from tarot_sim.kernel.scoring import TARGET, Result
from tarot_sim.kernel.table import Table, among
from tarot_sim.kernel.tricks import poignee_kind, showable
from tarot_sim.players.club.chavey import chavey_count, chavey_shortness


@compiled
def note_result(table: Table, result: Result, seat: int, outcome: Outcome) -> None:
    view = table.seen
    outcome.takes, outcome.score = seat == view.taker, result.scores[seat]
    outcome.taker, outcome.partner = result.taker + 1, result.partner + 1
    outcome.contract, outcome.called = result.contract, view.called
    outcome.made, outcome.unit = result.made, result.unit
    outcome.halves, outcome.bouts_won = result.halves, result.bouts
    outcome.margin_halves = result.halves - 2 * TARGET[result.bouts] if outcome.taker else 0
    outcome.petit_au_bout, outcome.sweep = result.petit_au_bout % 3, result.sweep % 3
    outcome.announced = result.announced
    for other in range(view.house.players):
        outcome.scores[other] = result.scores[other]
        if view.poignees[other]:
            kind = poignee_kind(view.house, len(view.poignees[other]))
            if among(table.attack, other):
                outcome.attack_poignee = max(outcome.attack_poignee, kind)
            else:
                outcome.defence_poignee = max(outcome.defence_poignee, kind)


@compiled
def describe(table: Table, seat: int, outcome: Outcome) -> None:
    view, hand, chien = table.seen, table.deal.hands[seat], table.deal.chien
    outcome.hand, outcome.chien = hand, chien
    outcome.bouts, outcome.atouts = count_bouts(hand), len(hand & ATOUTS)
    outcome.rois, outcome.chavey = len(hand & ROIS), chavey_count(hand)
    outcome.chavey_sans = outcome.chavey + chavey_shortness(hand)
    outcome.chien_bouts, outcome.chien_atouts = count_bouts(chien), len(chien & ATOUTS)
    outcome.chien_halves = halves(chien)

    held = view.played_by[seat]
    ecart = table.ecart if seat == view.taker else NOTHING
    outcome.poignee = poignee_kind(view.house, len(showable(held, ecart)))
    outcome.petit = NO_PETIT
    for winner in range(view.house.players):
        if PETIT in held & view.won_by[winner]:
            saved = among(table.attack, winner) == among(table.attack, seat)
            outcome.petit = PETIT_SAVED if saved else PETIT_LOST
