"""Finds a card to stand in for each `x` and `?` of a play, so that the referee accepts it.

The search then draws those cards afresh. A stand-in only settles who played in which order.
"""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from tarot_sim.base.errors import HandError
from tarot_sim.base.language import _
from tarot_sim.engine.scripts import script_of
from tarot_sim.formats.notation import ANY_CARD, unnamed_cards
from tarot_sim.game.cards import NO_SUIT, PACK, TRUMP, Cards
from tarot_sim.game.contracts import OVER
from tarot_sim.game.records import Record, Undecided
from tarot_sim.kernel.pack import SUIT, SUIT_OF
from tarot_sim.kernel.referee import Ruling, judge
from tarot_sim.kernel.table import View

MOST_ATTEMPTS = 4000  # to mend the play, each time that it breaks
MOST_CHANGES = 4  # in one attempt
CHANCE_OF_EARLIER = 0.7  # that a change goes back one more stand-in


def what_they_may_be(written: tuple[int, ...]) -> dict[int, Cards]:
    """By place, for the cards that were not named."""
    named = Cards.of(card for card in written if card > 0)
    return {place: unnamed_cards(card) - named for place, card in enumerate(written) if card < 0}


class _Trial:
    """Asks the referee about one play after another."""

    def __init__(self, record: Record, may_be: Mapping[int, Cards]) -> None:
        self.script = script_of(replace(record, cards=(), undecided=Undecided()).checked())
        self.may_be = may_be
        self.chance = Random(0)

    def view_after(self, cards: list[int]) -> View | None:
        """None if the referee refuses them."""
        ruling = Ruling()
        ruling.script = self.script
        ruling.script.cards = cards
        ruling.script.played = len(cards)
        judge(ruling.records)
        return None if ruling.fault else ruling.table.seen

    def mended(self, cards: list[int], next_seat: int | None = None) -> list[int] | None:
        """With a few other stand-ins, mostly recent ones, if that makes the play legal."""
        places = [place for place in sorted(self.may_be, reverse=True) if place < len(cards)]
        odds = [CHANCE_OF_EARLIER**age + 0.05 for age in range(len(places))]
        for _attempt in range(MOST_ATTEMPTS if places else 0):
            changed = list(cards)
            count = self.chance.randint(1, MOST_CHANGES)
            for place in self.chance.choices(places, odds, k=count):
                suits = [self.may_be[place] & SUIT[suit] for suit in range(TRUMP + 2)]
                suit = self.chance.choice([suit for suit in suits if suit])
                changed[place] = self.chance.choice(list(suit))
            view = self.view_after(changed)
            if view and next_seat in (None, view.seat):
                return changed
        return None


def _likeliest(view: View, free: Cards, rest_of_the_trick: tuple[int, ...]) -> int:
    """The lowest that follows suit, or else trumps."""
    led = view.led
    if led == NO_SUIT:
        followers = [min(unnamed_cards(c)) if c < 0 else c for c in rest_of_the_trick]
        led = min((SUIT_OF[card] for card in followers), default=TRUMP)
    legal = free & view.legal
    return min(legal & SUIT[led] or legal & SUIT[TRUMP] or legal or free)


def with_stand_ins(record: Record) -> Record:
    """From a record whose unnamed cards are numbers below 0. It may still be illegal."""
    written = record.cards
    may_be = what_they_may_be(written)
    trial = _Trial(record, may_be)
    cards: list[int] = []
    view = trial.view_after(cards)
    for place, card in enumerate(written):
        if view is None:
            break
        if card < 0:
            is_the_question = card == ANY_CARD and place == len(written) - 1
            if is_the_question and record.hands[view.seat] and view.tricks_left > 1:
                break
            if not may_be[place]:
                raise HandError(_("No small card is left for {text}.", text="'x'"))
            trick_end = place - place % record.players + record.players
            rest = tuple(c for c in written[place + 1 : trick_end] if c != ANY_CARD)
            card = _likeliest(view, may_be[place] - Cards.of(cards) or may_be[place], rest)
        cards.append(card)
        if not trial.view_after(cards):
            cards = trial.mended(cards) or cards
        view = trial.view_after(cards)

    known = [seat for seat, hand in enumerate(record.hands) if hand]
    if view and view.phase != OVER and len(known) == 1 and view.seat not in known:
        cards = trial.mended(cards, known[0]) or cards  # whoever wrote it is most likely asking
    forgotten = {
        place: free
        for place, free in may_be.items()
        if place < len(cards) and not _was_forced(trial, record, cards[:place], free)
    }
    return replace(record, cards=tuple(cards), forgotten=forgotten)


def _was_forced(trial: _Trial, record: Record, before: list[int], free: Cards) -> bool:
    view = trial.view_after(before)
    is_known = view and record.hands[view.seat]
    return len(free & (view.legal if view and is_known else PACK)) == 1
