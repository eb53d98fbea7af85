"""Makes a record of a game as it was written, where that takes the rules.

People write `x` for a small card, set tricks in a column for each seat, and leave out the hands of
a finished game. Only the referee can say which card, which order and which hands those are.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tarot_sim.base.errors import HandError, RecordError
from tarot_sim.base.language import _
from tarot_sim.engine.faults import IllegalCardError, rule_on, tricks_missing
from tarot_sim.engine.recollection import what_they_may_be, with_stand_ins
from tarot_sim.formats.game_text import WrittenGame, read_game
from tarot_sim.formats.notation import ANY_CARD, unnamed_cards
from tarot_sim.formats.record_json import read_record
from tarot_sim.game.cards import NOTHING, PACK, TRUMPS, Cards
from tarot_sim.game.contracts import HAND_SIZE
from tarot_sim.game.records import Record, Undecided
from tarot_sim.game.rules import Rules
from tarot_sim.kernel.auction import shows_chien
from tarot_sim.kernel.table import View


def record_from(given: str | Mapping[str, Any], rules: Rules, finished: bool = False) -> Record:
    """From a JSON object, its text, or a game in plain text. `rules` apply if it names none.

    finished: the game should be whole, so an illegal card may come from a trick left out.
    Only `Position` says whether the record is legal.
    """
    if isinstance(given, str) and not given.lstrip().startswith(("{", "[")):
        written = read_game(given, rules)
    else:
        written = WrittenGame(read_record(given, rules))
    record = written.record
    is_whole = len(record.cards) == record.players * HAND_SIZE[record.players]
    lowest = min(record.cards, default=1)
    has_its_hands = all(record.hands) if is_whole else any(record.hands)
    if lowest > 0 and has_its_hands and not (written.lines or written.by_seat):
        return record
    replace(record, cards=tuple(card for card in record.cards if card > 0)).checked()
    if record.cards and not is_whole and not any(record.hands):
        raise RecordError(
            _(
                "With no hands, every trick is needed, but {missing}.",
                missing=tricks_missing(record),
            )
        )
    if lowest <= ANY_CARD and written.by_seat:
        raise RecordError(_("With a ? for a card, write each trick in the order of play."))
    from_memory = lowest <= ANY_CARD or (lowest < 0 and not all(record.hands))
    try:
        if from_memory and any(record.hands) and not written.by_seat:
            return _legal(with_stand_ins(record))
        if is_whole and not all(record.hands):
            return _with_hands_from_the_tricks(written)
        return _in_playing_order(written, guessing=all(record.hands))
    except IllegalCardError as error:
        raise _explained(error, written, lacks_tricks=finished and not is_whole) from None


def _explained(error: IllegalCardError, written: WrittenGame, lacks_tricks: bool) -> Exception:
    record = written.record
    cause = error.cause
    if lacks_tricks and len(record.cards) % record.players == 0:
        cause += " " + _("A trick may be missing: {missing}.", missing=tricks_missing(record))
    line = written.lines[len(error.accepted.cards)] if written.lines else None
    explained = IllegalCardError(cause, card=error.card, seat=error.seat, line=line)
    explained.accepted = error.accepted
    return explained


def _with_hands_from_the_tricks(written: WrittenGame) -> Record:
    record = written.record
    if min(record.cards) < 0:
        raise RecordError(_("With hands left out, every card must be named, and x cannot be."))
    unplayed = PACK - Cards.of(record.cards)
    if not shows_chien(record.contract) and len(Cards.of(record.cards)) == len(record.cards):
        record = replace(record, chien=record.chien or unplayed)
    unseen = replace(record, hands=(NOTHING,) * record.players, ecart=record.ecart & TRUMPS)
    ordered = _in_playing_order(replace(written, record=unseen), guessing=True)
    hands = list(rule_on(ordered).table.seen.played_by)
    taker = record.taker
    if taker is not None and shows_chien(record.contract):
        record = replace(record, ecart=record.ecart or unplayed)
        hands[taker] = (hands[taker] | record.ecart) - record.chien
    dealt = tuple(given or found for given, found in zip(record.hands, hands, strict=False))
    return replace(record, hands=dealt, cards=ordered.cards)


def _in_playing_order(written: WrittenGame, guessing: bool) -> Record:
    """With `guessing`, there is enough to tell columns by seat that no heading announced."""
    record = written.record
    if written.by_seat:
        return _followed(record, written.columns or _columns_of(record))
    if not written.lines:
        return _followed(record, None)
    try:
        return _legal(_followed(record, None))
    except IllegalCardError as as_written:
        if not guessing:
            raise
        try:
            return _legal(_followed(record, _columns_of(record)))
        except IllegalCardError as by_seat:
            raise max(as_written, by_seat, key=lambda error: len(error.accepted.cards)) from None


def _legal(record: Record) -> Record:
    rule_on(record.checked())
    return record


def _columns_of(record: Record) -> Sequence[int]:
    """The seat of each column: whoever held its first card, or else the seats in order."""
    seats = range(record.players)
    held = list(record.hands)
    if record.taker is not None:
        held[record.taker] |= record.chien
    first_trick = [card for card in record.cards[: record.players] if card > 0]
    holders = [seat for card in first_trick for seat in seats if card in held[seat]]
    return holders if sorted(holders) == list(seats) else seats


def _view_after(record: Record, cards: Sequence[int]) -> View:
    """With the announcements as the record has them, since it goes on to a card."""
    return rule_on(replace(record, cards=tuple(cards), undecided=Undecided()).checked()).table.seen


def _followed(record: Record, columns: Sequence[int] | None) -> Record:
    """With each trick turned to start at its leader's column, and each `x` given a card."""
    if columns is None and min(record.cards, default=1) > 0:
        return record
    players = record.players
    named = Cards.of(card for card in record.cards if card > 0)
    cards: list[int] = []
    in_order: list[int] = []
    for start in range(0, len(record.cards), players):
        trick = list(record.cards[start : start + players])
        if columns is not None:
            leader = _view_after(record, cards).leader
            in_turn = [(leader + place) % players for place in range(len(trick))]
            by_seat = dict(zip(sorted(in_turn, key=columns.index), trick, strict=True))
            trick = [by_seat[seat] for seat in in_turn]
        in_order += trick
        for card in trick:
            cards.append(
                card if card > 0 else _small_card(record, cards, unnamed_cards(card) - named)
            )
    return replace(record, cards=tuple(cards), forgotten=what_they_may_be(tuple(in_order)))


def _small_card(record: Record, before: Sequence[int], small: Cards) -> int:
    """The lowest that the seat can play, or failing that one for the referee to refuse."""
    left = small - Cards.of(before)
    if not left:
        raise HandError(_("No small card is left for {text}.", text="'x'"))
    return min(left & _view_after(record, before).legal or left)
