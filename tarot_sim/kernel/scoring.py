"""The count and the score."""

from typing import Annotated

from tarot_sim.game.cards import EXCUSE, NOTHING, PETIT, THE_EXCUSE, Cards
from tarot_sim.game.contracts import GARDE_SANS, MOST_PLAYERS, TARGETS
from tarot_sim.jit.cardset import highest_bit
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Int8, Int16, Int32, Lookup, Struct, clear
from tarot_sim.kernel.pack import count_bouts, halves
from tarot_sim.kernel.table import NOBODY, Table, among
from tarot_sim.kernel.tricks import has_every_trick, poignee_kind

ATTACK, NEITHER, DEFENCE = 1, 0, -1
TARGET = Lookup(*TARGETS)
BASE, PETIT_AU_BOUT, CHELEM, CHELEM_ANNOUNCED = 25, 10, 200, 400


class Result(Struct):
    taker: Int8
    partner: Int8
    contract: Int8
    bouts: Int8
    made: bool
    petit_au_bout: Int8  # the side that took it
    sweep: Int8  # the side that won every trick
    announced: bool
    halves: Int16
    poignees: Int16  # their value
    unit: Int32
    scores: Annotated[list[Int32], MOST_PLAYERS]


@compiled
def margin_of(points_in_halves: int, bouts: int) -> int:
    """Whole points above or below the target. A half point goes to the winning side."""
    gap = points_in_halves - 2 * TARGET[bouts]
    return (gap + 1) // 2 if gap >= 0 else gap // 2


@compiled
def score_lines(
    multiplier: int, margin: int, poignees: int, petit_au_bout: int, announced: bool, sweep: int
) -> tuple[int, int, int, int]:
    """What each defender pays for the contract, the poignées, the petit au bout and the chelem."""
    sign = 1 if margin >= 0 else -1
    if sweep == ATTACK:
        chelem = CHELEM_ANNOUNCED if announced else CHELEM
    else:
        chelem = -CHELEM * (announced + (sweep == DEFENCE))
    contract = sign * (BASE + abs(margin)) * multiplier
    return contract, sign * poignees, petit_au_bout * PETIT_AU_BOUT * multiplier, chelem


@compiled
def taker_share(players: int, has_partner: bool) -> int:
    """Each defender pays one unit, and a partner is paid one."""
    return players - 1 - 2 * has_partner


@compiled
def attack_pile(table: Table) -> tuple[Cards, int]:
    """The cards that count for the attack, and the half point it gets or gives for the Excuse."""
    view = table.seen
    pile = table.deal.chien if view.contract == GARDE_SANS else table.ecart
    tricks, owner = NOTHING, NOBODY
    for seat in range(view.house.players):
        if among(table.attack, seat):
            tricks |= view.won_by[seat]
        if EXCUSE in view.played_by[seat]:
            owner = seat
    pile |= tricks - THE_EXCUSE
    if owner == NOBODY:
        return pile, 0
    keeps, exchanged = among(table.attack, owner), 0
    if view.tricks_left == 0 and EXCUSE in view.last_trick and not has_every_trick(table, owner):
        keeps = not keeps
    else:
        exchanged = (EXCUSE in tricks) - keeps
    return (pile | THE_EXCUSE if keeps else pile), exchanged


@compiled
def _petit_au_bout(table: Table) -> int:
    view = table.seen
    winner, at_the_end = view.leader, view.last_trick
    if EXCUSE in view.last_trick & view.played_by[winner]:
        at_the_end |= table.trick_before_last
    if PETIT not in at_the_end:
        return NEITHER
    return ATTACK if among(table.attack, winner) else DEFENCE


@compiled
def count(table: Table, result: Result) -> None:
    """Score a finished table. If all passed, the taker is NOBODY and every score is 0."""
    view, house = table.seen, table.seen.house
    clear(result)
    result.taker, result.partner = view.taker, NOBODY
    if view.taker == NOBODY:
        return
    result.partner = highest_bit(table.attack & ~(1 << view.taker))
    result.contract, result.announced = view.contract, view.chelem
    pile, exchanged = attack_pile(table)
    result.halves, result.bouts = halves(pile) + exchanged, count_bouts(pile)
    margin = margin_of(result.halves, result.bouts)
    result.made = margin >= 0
    result.petit_au_bout = _petit_au_bout(table)
    result.sweep = (not view.winners & ~table.attack) - (not view.winners & table.attack)
    for seat in range(house.players):
        result.poignees += house.poignee_values[poignee_kind(house, len(view.poignees[seat]))]

    contract, poignees, petit, chelem = score_lines(
        house.multipliers[view.contract],
        margin,
        result.poignees,
        result.petit_au_bout,
        view.chelem,
        result.sweep,
    )
    unit = result.unit = contract + poignees + petit + chelem
    for seat in range(house.players):
        result.scores[seat] = unit if among(table.attack, seat) else -unit
    result.scores[view.taker] = unit * taker_share(house.players, result.partner != NOBODY)
