"""The best écart: shortlist, race, and estimate the winners again on fresh deals."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, product
from math import comb
from typing import Unpack

import numpy as np

from tarot_sim.analysis.bidding.bid_search import PLAYERS_BY_SIZE, position_to_bid
from tarot_sim.analysis.decisions.advice import Advice, play_out, ranked
from tarot_sim.base.checks import deals_of
from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import _, number
from tarot_sim.base.text import quote
from tarot_sim.engine.choices import own_choice
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.position import Position, judge
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.sampling import fresh, weighed
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.notation import HandLike, read_bid, read_card, read_hand, read_set
from tarot_sim.formats.page import card_name
from tarot_sim.game.cards import HONOURS, PIPS, SUIT_CARDS, TRUMPS, Cards
from tarot_sim.game.contracts import DEFAULT_LEVEL, GARDE, PASS, PRISE, chien_size
from tarot_sim.game.rules import RulesLike
from tarot_sim.kernel.auction import discardable
from tarot_sim.kernel.pack import SUIT
from tarot_sim.kernel.table import ECART

DEFAULT_DEALS, MOST_DEALS = 5000, 10**7
FINALISTS = 6
ROUND_PLAYOUTS = 3  # for each deal of the final
SURVIVORS = 0.25
# A few deals tell little about the jump in score at the target, so early rounds go by card points.
ROUNDS_BY_MARGIN_ABOVE = 30


def shortlist(cards: Cards, size: int) -> tuple[list[Cards], int]:
    """Every écart that takes a suit's pips from the bottom, and how many are legal in all."""
    free = discardable(cards) & SUIT_CARDS
    if len(free) < size:
        trumps = discardable(cards - free) & TRUMPS
        forced = [free | Cards.of(chosen) for chosen in combinations(trumps, size - len(free))]
        lowest = Cards.of([*trumps][: size - len(free) + 2])
        return [ecart for ecart in forced if not ecart - free - lowest], len(forced)
    return list(_from_the_bottom(free, size)), comb(len(free), size)


def _from_the_bottom(free: Cards, size: int) -> Iterator[Cards]:
    pips = [[*free & PIPS & SUIT[suit]] for suit in range(4)]
    for counts in product(*(range(len(suit) + 1) for suit in pips)):
        if sum(counts) <= size:
            low = Cards.of(
                card for suit, count in zip(pips, counts, strict=True) for card in suit[:count]
            )
            yield from (low | Cards.of(c) for c in combinations(free & HONOURS, size - sum(counts)))


def _race(job: Job, ecarts: list[Cards], playouts: int, engine: Engine) -> list[Cards]:
    """Keep the best quarter, give it more deals, and so on."""
    totals, played = np.zeros((2, len(ecarts))), 0
    while len(ecarts) > FINALISTS:
        deals = range(played, played + max(playouts // len(ecarts), 4))
        for piece in engine.outcomes(job.trying(ecarts), deals):
            totals += [
                (piece[name] * piece["weight"].astype(float)).sum(0)
                for name in ("score", "margin_halves")
            ]
        merit = totals[int(len(ecarts) > ROUNDS_BY_MARGIN_ABOVE)]
        kept = np.argsort(-merit, kind="stable")[: max(int(SURVIVORS * len(ecarts)), FINALISTS)]
        ecarts, totals, played = [ecarts[n] for n in kept], totals[:, kept], deals.stop
    return ecarts


def race_ecarts(
    position: Position,
    job: Job,
    settings: Settings,
    engine: Engine,
    deals: int | None,
    mine: Cards | None = None,
) -> Advice:
    record, final = (
        position.record,
        len(deals_of(DEFAULT_DEALS if deals is None else deals, MOST_DEALS)),
    )
    candidates, legal = shortlist(
        record.hands[position.seat] | record.chien, chien_size(record.players)
    )
    # The player's own écart is usually good, so it goes straight to the final.
    seeded = own_choice(position, settings.lineup(position.seat), settings.seed)
    finalists = [*dict.fromkeys([*_race(job, candidates, ROUND_PLAYOUTS * final, engine), seeded])]
    best = ranked(finalists, play_out(job, finalists, fresh(max(final // 2, 1), 2), engine))[0]
    choices = [
        *dict.fromkeys(
            [*(option.choice for option in best[: FINALISTS - 1]), mine or best[0].choice]
        )
    ]
    options, effective = ranked(choices, play_out(job, choices, fresh(final), engine))
    note = _(
        "{legal} écarts are legal; {raced} were raced.",
        legal=number(legal),
        raced=number(len(candidates)),
    )
    return Advice(ECART, position.seat + 1, settings, final, effective, options, mine, note)


def ecart(
    hand: HandLike,
    chien: HandLike,
    *,
    seat: int | None = None,
    bids: str | Iterable[str] | None = None,
    contract: str = "garde",
    called: str | None = None,
    mine: HandLike | None = None,
    imposed: bool = False,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    opponents: str | None = None,
    deals: int | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Advice:
    """The best discards from a hand, as it was dealt, and its chien.

    bids: those before the taker's, passes by default. Later seats pass.
    called: at 5, the card that was called; by default, the one that `level` calls.
    mine: an écart of one's own, to rank with the best.
    deals: for the final estimates. The search before them grows in proportion.
    """
    cards, bid = read_hand(hand), read_bid(contract)
    settings = Settings.checked(PLAYERS_BY_SIZE[len(cards)], rules, level, seed, opponents)
    if bid not in (PRISE, GARDE):
        raise OptionError(_("There is no écart at {contract}.", contract=quote(contract)))
    record, size = (
        position_to_bid(cards, seat, bids, imposed, settings),
        chien_size(settings.players),
    )
    me, note = len(record.bids), ""
    record = replace(record, bids=(*record.bids, bid, *[PASS] * (settings.players - me - 1)))
    if called is not None:
        record = replace(record, called=read_card(called))
    elif settings.players == 5:
        choice = own_choice(judge(record), settings.lineup(me), seed)
        assert isinstance(choice, int)
        record, note = (
            replace(record, called=choice),
            _("Supposing that you called {card}.", card=card_name(choice)),
        )
    record = replace(record, chien=read_set(chien, [size])).checked()
    position, own = judge(record), None if mine is None else read_set(mine, [size])
    if own:
        judge(replace(record, ecart=own))
    job = weighed(Job(record, [Option(settings.lineup(me))], seed, me))
    advice = race_ecarts(position, job, settings, Engine(**where), deals, own)
    return replace(advice, note=f"{note} {advice.note}".strip())
