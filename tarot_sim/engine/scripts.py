"""Between a `Record` and the kernel's memory: writes a script, and reads a table back."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from tarot_sim.game.contracts import DISCARD, OVER
from tarot_sim.game.records import Record, Undecided
from tarot_sim.kernel.house import house_for
from tarot_sim.kernel.referee import Script
from tarot_sim.kernel.table import NOBODY, Table, among


def _as_bits(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


def _as_seats(bits: int, players: int) -> frozenset[int]:
    return frozenset(seat for seat in range(players) if among(bits, seat))


def undecided_in(record: Record) -> Undecided:
    """What the record says is open, or else every announcement whose key it lacks."""
    if record.undecided is not None:
        return record.undecided
    everyone = frozenset(range(record.players))
    return Undecided(
        chelem=everyone if record.chelem is None else frozenset(),
        poignee=everyone if record.poignees is None else frozenset(),
    )


def script_of(record: Record) -> Script:
    """The record must have been checked: the kernel trusts its sizes."""
    script = Script()
    script.house = house_for(record.rules, record.players)
    script.deal.hands = list(record.hands)
    script.deal.chien = record.chien
    script.barred = NOBODY if record.barred is None else record.barred
    script.imposed = record.imposed
    script.bids = list(record.bids)
    script.spoken = len(record.bids)
    script.called = record.called or 0
    script.ecart = record.ecart
    script.records["cards"][0, : len(record.cards)] = record.cards
    script.played = len(record.cards)

    undecided = undecided_in(record)
    shown = record.poignees or {}
    script.still_discarding = undecided.ecart
    plan = script.plan
    plan.chelem = bool(record.chelem)
    plan.chelem_seat = NOBODY if record.chelem_seat is None else record.chelem_seat
    plan.chelem_undecided = 0 if record.chelem else _as_bits(undecided.chelem)
    plan.poignee_undecided = _as_bits(undecided.poignee - shown.keys())
    for seat, cards in shown.items():
        plan.poignees[seat] = cards
    return script


def with_announcements_of(table: Table, record: Record) -> Record:
    """The record, saying outright which announcements are settled and which are still open."""
    view = table.seen
    plan = table.plan
    if view.phase <= DISCARD:
        return record
    players = record.players
    announcer = view.announcer
    undecided = Undecided(
        _as_seats(plan.chelem_undecided, players),
        _as_seats(plan.poignee_undecided, players),
    )
    if view.phase == OVER:
        undecided = Undecided()
    shown = enumerate(islice(plan.poignees, players))
    return replace(
        record,
        chelem=None if undecided.chelem else announcer != NOBODY,
        chelem_seat=record.chelem_seat if announcer in (NOBODY, view.taker) else announcer,
        poignees={seat: cards for seat, cards in shown if cards},
        undecided=None if undecided == Undecided() else undecided,
    )


def record_of(table: Table, start: Record) -> Record:
    """The record of a table that was played on from `start`."""
    view = table.seen
    played = replace(
        start,
        hands=tuple(islice(table.deal.hands, start.players)),
        chien=table.deal.chien,
        bids=tuple(islice(view.bids, view.spoken)),
        called=view.called or None,
        ecart=table.ecart,
        cards=tuple(view.records["cards"][0, : view.played].tolist()),
        imposed=view.imposed,
    )
    return with_announcements_of(table, played)
