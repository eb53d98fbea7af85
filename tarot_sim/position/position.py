"""`Position`: the one way that Python sees a game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from tarot_sim.base.checks import within
from tarot_sim.base.errors import IllegalError, RecordError
from tarot_sim.base.language import _
from tarot_sim.base.text import quote
from tarot_sim.formats.choices import Choice, Move, choice_of, read_move
from tarot_sim.formats.display.page import Block, Displayed, Lines
from tarot_sim.formats.notation import HandLike, read_set
from tarot_sim.formats.records.claims import contradictions
from tarot_sim.formats.records.transcript import heading, standing, trick_lines
from tarot_sim.formats.rule_files import RulesLike, load_rules
from tarot_sim.game.cards import CODE, NOTHING, SMALL_CARDS, TRUMPS, Cards
from tarot_sim.game.contracts import (
    BID,
    BIDS,
    CALL,
    CARD,
    CHELEM,
    DISCARD,
    GARDE,
    OVER,
    POIGNEE,
    Bid,
    Phase,
    chien_size,
)
from tarot_sim.game.records import Json, Record, Undecided
from tarot_sim.jit.structs import copy
from tarot_sim.kernel.auction import shows_chien
from tarot_sim.kernel.referee import Ruling
from tarot_sim.kernel.scoring import margin_of, score_table, taker_share
from tarot_sim.kernel.table import NOBODY, Table, among
from tarot_sim.kernel.tricks import poignee_held, poignee_of, showable
from tarot_sim.players.chelem import may_hope_for_a_chelem
from tarot_sim.position.faults import rule_on
from tarot_sim.position.forgotten.stand_ins import with_stand_ins
from tarot_sim.position.packing import undecided_in, with_announcements_of
from tarot_sim.position.written_games import record_from


class Position(Displayed):
    """A legal game, whole or in part, with or without hidden hands. It never changes.

    Seats count from 1, and bids and cards are their JSON codes.

    >>> hand = "21 18 15 9 7 4 Ex Rpi 8pi 5pi 2pi 1pi Dco 6co 7ca 3ca Ctr 10tr"
    >>> position = Position.of({"hands": [None, hand, None, None], "bids": ["garde"]})
    >>> position.decision, position.seat, position.legal
    ('bid', 2, ['pass', 'garde_sans', 'garde_contre'])
    >>> position.play("garde_contre").decision
    'chelem'
    """

    def __init__(self, record: Record) -> None:
        """Raises RecordError if the record is malformed, and IllegalError if it breaks a rule."""
        self.as_told = record  # before the announcements that it leaves out are settled
        record = record.checked()
        self._settle(record)
        if self.phase == CHELEM and record.undecided is None and not record.hands[self.view.seat]:
            self._settle(replace(record, chelem=False))  # whoever wrote it would have heard one

    def _settle(self, record: Record) -> None:
        self._ruled = record
        # The kernel's own structs, for the engine. Their seats count from 0.
        self.ruling = rule_on(record)
        self.table = self.ruling.table
        self.view = self.table.seen
        self.phase: Phase = self.view.phase
        if self.phase == OVER and self.ruling.hidden.cards:
            _count_what_is_face_down(self.ruling)

    @cached_property
    def record(self) -> Record:
        """The game as a value. Until the end, it says which announcements are still open."""
        return self._ruled if self.phase == OVER else with_announcements_of(self.table, self._ruled)

    @classmethod
    def of(cls, given: "RecordLike", *, rules: RulesLike = "fft") -> "Position":
        """Read a dict, a line of JSON, a game in plain text, a `Record` or a `Position`.

        rules: those that apply if it names none.
        """
        if isinstance(given, Position):
            return given
        return Position(as_record(given, rules))

    @property
    def decision(self) -> str | None:
        """`bid`, `call`, `discard`, `chelem`, `poignee` or `card`; None at the end."""
        return None if self.phase == OVER else self.phase.code

    @property
    def seat(self) -> int | None:
        """Whose turn it is; None at the end."""
        return None if self.phase == OVER else self.view.seat + 1

    @property
    def legal(self) -> list[Choice]:
        """The bids or cards open to the seat; for a hidden hand, those that it may have.

        For the chelem, False and True. For a poignée, `[]` and a list of cards for each size, with
        the lowest trumps hidden; `play` also takes any other poignée that the rules allow.
        """
        return [choice_of(self.phase, move) for move in self.moves()]

    def moves(self) -> list[Move]:
        """The legal choices, as the engine holds them."""
        if self.phase == BID:
            return [bid for bid in BIDS if among(self.ruling.open_bids, bid)]
        if self.phase == CHELEM:
            return [False, True]
        if self.phase == POIGNEE:
            largest = poignee_held(self.table, self.view.seat, self.view.hand)
            return [NOTHING, *(poignee_of(self.view, kind) for kind in range(1, largest + 1))]
        return [] if self.phase == OVER else list(self.view.legal)

    @property
    def hands(self) -> list[list[str] | None]:
        """What each seat holds now, or None where that is hidden."""
        now = zip(self.record.hands, self.table.hands, strict=False)
        return [held.codes() if dealt else None for dealt, held in now]

    @property
    def hand(self) -> list[str] | None:
        """What the seat to act holds now, or None if that is hidden or the game is over."""
        return self.view.hand.codes() if self.is_seen else None

    @property
    def is_seen(self) -> bool:
        """Whether a seat is to act, and its hand is given."""
        return self.phase != OVER and bool(self._ruled.hands[self.view.seat])

    @property
    def bids(self) -> list[str]:
        """The bids so far, from seat 1."""
        return [bid.code for bid in self.record.bids]

    @property
    def taker(self) -> int | None:
        """The seat that has bid highest so far."""
        return None if self.view.taker == NOBODY else self.view.taker + 1

    @property
    def trick(self) -> list[str]:
        """The cards of the trick in progress, from the lead."""
        cards = self.record.cards
        return [CODE[card] for card in cards[len(cards) - len(self.view.trick) :]]

    @property
    def result(self) -> Json | None:
        """A record's `result`. It is None before the end, if all passed, or if a `?` may count."""
        counted = self.ruling.result
        is_known = not any(cards - SMALL_CARDS for cards in self.record.forgotten.values())
        if self.phase != OVER or counted.taker == NOBODY or not is_known:
            return None
        return {
            "taker": counted.taker + 1,
            "partner": None if counted.partner == NOBODY else counted.partner + 1,
            "contract": counted.contract.code,
            "points": counted.halves / 2,
            "bouts": counted.bouts,
            "made": counted.made,
            "petit_au_bout": counted.petit_au_bout.code if counted.petit_au_bout else None,
            "scores": list(counted.scores)[: self.record.players],
        }

    @property
    def contradictions(self) -> list[str]:
        """A sentence for each `taker`, `contract` or `result` that came with it, and is untrue."""
        if self.phase == BID or not self._ruled.extra:
            return []
        counted = self.ruling.result
        margin = abs(margin_of(counted.halves, counted.bouts))
        return list(contradictions(self.record, self.result, margin))

    @property
    def point_value(self) -> int:
        """About what one card point is worth to the seat to act, or would be at a garde."""
        players = self.record.players
        may_take = self.phase == BID or self.seat == self.taker
        shares = taker_share(players, has_partner=players == 5) if may_take else 1
        contract = GARDE if self.phase == BID else self.record.contract
        return shares * self.view.house.multipliers[contract]

    @property
    def showable(self) -> Cards:
        """The atouts that the seat to act could show in a poignée."""
        return showable(self.view.hand, self.view.ecart)

    @property
    def may_hope_for_a_chelem(self) -> bool:
        """Whether the hand of the seat to act is good enough to think of announcing one."""
        return may_hope_for_a_chelem(self.view)

    def is_partner_known_to(self, seat: int, observer: int) -> bool:
        """Whether one seat knows another, or itself, to be the taker's partner. Both are from 0."""
        known = self.table.attack if seat == observer else self.view.known_attack
        return among(known, seat) and seat != self.view.taker

    def play(self, choice: Choice | Iterable[str], *, chien: HandLike | None = None) -> "Position":
        """The position after the seat's choice. Raises IllegalError, with the seat and card.

        An écart is made a card at a time, or several at once as a list.
        chien: its cards, if they were hidden and this choice turns them face up.
        """
        if self.phase == OVER:
            raise RecordError(_("The game is over: there is nothing to decide."))
        record = self.record
        if chien is not None:
            record = replace(record, chien=read_set(chien, [chien_size(record.players)]))
        move = read_move(self.phase, choice)
        if record.forgotten and isinstance(move, int):  # the card may call for other stand-ins
            return Position(with_stand_ins(replace(record, cards=(*record.cards, move))))
        return self._after(move, record)

    def after(self, move: Move) -> "Position":
        """The position after one of `moves`."""
        return self._after(move, self.record)

    def _after(self, move: Move, record: Record) -> "Position":
        seat = self.view.seat
        undecided = undecided_in(record)
        if isinstance(move, Cards) and self.phase == DISCARD:
            record = self._with_discards(move, record)
        elif isinstance(move, Cards):
            shown = {**(record.poignees or {}), seat: move} if move else record.poignees
            undecided = replace(undecided, poignee=undecided.poignee - {seat})
            record = replace(record, poignees=shown, undecided=undecided)
        elif self.phase == BID:
            record = replace(record, bids=(*record.bids, Bid(move)))
        elif self.phase == CALL:
            record = replace(record, called=move)
        elif self.phase == DISCARD:
            record = self._with_discards(Cards.of([move]), record)
        elif self.phase == CARD:
            record = replace(record, cards=(*record.cards, move))
        elif move:
            announcer = None if seat == record.taker else seat
            record = replace(record, chelem=True, chelem_seat=announcer)
        else:
            record = replace(record, undecided=replace(undecided, chelem=undecided.chelem - {seat}))
        position = Position(record)
        if position.phase == OVER:
            position.record = with_announcements_of(position.table, position.record)
        return position

    def _with_discards(self, cards: Cards, record: Record) -> Record:
        if again := cards & record.ecart:
            card = again.codes()[0]
            raise IllegalError(
                _("{card} is in the écart already.", card=card), card=card, seat=self.seat
            )
        return replace(record, ecart=record.ecart | cards)

    def seen_by(self, seat: int) -> "Position":
        """The position without what this seat cannot see, or the others have yet to announce."""
        record = self.record
        me = within("seat", seat, 1, record.players) - 1
        if not record.hands[me]:
            raise RecordError(_("Seat {seat}'s hand is not given.", seat=seat), seat=seat)
        chien_is_shown = self.phase >= DISCARD and shows_chien(record.contract)
        hands = tuple(hand if s == me else NOTHING for s, hand in enumerate(record.hands))
        seen = replace(
            record,
            hands=hands,
            chien=record.chien if chien_is_shown else NOTHING,
            ecart=record.ecart if me == record.taker else record.ecart & TRUMPS,
            extra={},
        )
        if self.phase != OVER:
            seen = self._as_announced_to(me, seen)
        return self if seen == record else Position(seen)

    def _as_announced_to(self, me: int, seen: Record) -> Record:
        everyone = frozenset(range(seen.players))
        if self.phase < CHELEM:
            is_waiting = self.phase == DISCARD and me != seen.taker
            undecided = Undecided(everyone, everyone, ecart=True) if is_waiting else None
            return replace(seen, chelem=None, chelem_seat=None, poignees=None, undecided=undecided)
        view = self.view
        shown = {
            s: cards for s, cards in (seen.poignees or {}).items() if view.poignees[s] or s == me
        }
        # To show that a seat has decided would show that it had a poignée to decide on.
        if self.phase == CARD and seen.rules.announcements_first:
            still_open = frozenset[int]()
        elif view.seat == me:
            still_open = frozenset(seat for seat in everyone if not among(self.table.asked, seat))
        else:
            still_open = frozenset(seat for seat in everyone if not view.played_by[seat])
        undecided = undecided_in(seen)
        may_show = (still_open - {me}) | (undecided.poignee & {me})
        undecided = replace(undecided, poignee=may_show.difference(shown))
        return replace(
            seen, poignees=shown, undecided=None if undecided == Undecided() else undecided
        )

    def seats_in_play(self) -> list[int]:
        """Who played each card, from 0."""
        played_by = enumerate(self.view.played_by)
        seat_of = {card: seat for seat, cards in played_by for card in cards}
        return [seat_of[card] for card in self.record.cards]

    def to_json(self) -> Json:
        """A record that `Position.of` reads back, with its `result` once the game is over."""
        data = self.record.to_json()
        if self.phase == OVER:
            data["result"] = self.result
        return data

    def tricks(self) -> list[str]:
        """The play so far in plain text, a line for each trick."""
        codes = self.record.codes_as_told()
        return list(trick_lines(codes, self.seats_in_play(), self.view.leader, self.record.players))

    def transcript(self) -> list[str]:
        """The game so far in plain text: its headings, then its tricks."""
        return [*heading(self.record), *self.tricks()]

    def page(self) -> Iterator[Block]:
        note = standing(self.phase, self.view.seat + 1, self.result)
        if self.phase == OVER and self.taker and not self.result:
            note = _("The game is over, but not every card is known.")
        yield Lines("\n".join([*self.transcript(), f"# {note}"]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.record == other.record

    def __hash__(self) -> int:
        record = self.record
        return hash((record.hands, record.bids, record.ecart, record.cards))

    def __reduce__(self) -> tuple[type[Self], tuple[Record]]:
        return type(self), (self.record,)


def _count_what_is_face_down(ruling: Ruling) -> None:
    """Score a finished game again: the cards that nobody played are its écart, or its chien."""
    table = Table()
    copy(table, ruling.table)
    if shows_chien(table.seen.contract):
        table.ecart |= ruling.hidden.cards
    else:
        table.deal.chien = ruling.hidden.cards
    score_table(table, ruling.result)


RecordLike = Position | Record | str | Mapping[str, Any]


def as_record(given: RecordLike, rules: RulesLike = "fft", finished: bool = False) -> Record:
    """The record in any form of a game. `finished` is as for `record_from`."""
    if isinstance(given, Position):
        return given.record
    if isinstance(given, Record):
        return given
    if not isinstance(given, str | Mapping):
        raise RecordError(_("A record is a JSON object, not {text}.", text=quote(given)))
    return record_from(given, load_rules(rules), finished)


def open_bids(record: Record) -> list[Bid]:
    """What the next seat to speak may say."""
    return [Bid(move) for move in Position(record).moves() if isinstance(move, Bid)]
