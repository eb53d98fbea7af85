"""Advice in any position: a level's own choice, or the options ranked by simulation."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Unpack

from tarot_sim.analysis.bidding.bid_search import PLAYERS_BY_SIZE
from tarot_sim.analysis.decisions.advice import Advice, Choice, choice_to_json, play_out, ranked
from tarot_sim.analysis.decisions.card_search import search_cards
from tarot_sim.analysis.decisions.ecart_search import race_ecarts
from tarot_sim.analysis.games.playing import RecordLike, as_record
from tarot_sim.analysis.games.transcript import seats_in_play
from tarot_sim.base.checks import deals_of, level_of, seed_of, within
from tarot_sim.base.errors import RecordError
from tarot_sim.base.language import _
from tarot_sim.engine.choices import own_choice
from tarot_sim.engine.jobs import Job, Lineup, Option
from tarot_sim.engine.position import Position, judge, open_bids
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.sampling import weighed
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.notation import HandLike, read_bids, read_cards, read_hand
from tarot_sim.game.cards import CODE, NO_SUIT, PACK, PETIT, TRUMPS
from tarot_sim.game.contracts import BIDS, DEFAULT_LEVEL, HAND_SIZE
from tarot_sim.game.records import Record
from tarot_sim.game.rules import RulesLike, load_rules
from tarot_sim.jit.cardset import above, below
from tarot_sim.jit.structs import from_words
from tarot_sim.kernel.pack import BETTER, SUIT_OF, WORTH
from tarot_sim.kernel.table import BID, CALL, CARD, CHELEM, ECART, OVER

# The default search: this many whole playouts, so that a late position gets more deals.
PLAYOUTS, FEWEST_DEALS, MOST_DEFAULT_DEALS, MOST_DEALS = 18_000, 500, 10_000, 10**8
MOST_CANDIDATES = 24
DRAW_COST = 0.15  # of a playout


def position_of(
    hand: HandLike,
    *,
    seat: int,
    bids: str | Iterable[str] = (),
    chien: str | None = None,
    called: str | None = None,
    ecart: str | None = None,
    cards: str = "",
    poignees: Iterable[tuple[int, str]] = (),
    chelem: bool = False,
    imposed: bool = False,
    rules: RulesLike = "fft",
) -> Record:
    """A position from one seat's hand as it was dealt, and what has happened since."""
    dealt = read_hand(hand)
    players = PLAYERS_BY_SIZE[len(dealt)]
    me = within("seat", seat, 1, players) - 1
    keys = {
        "hands": [dealt.codes() if other == me else None for other in range(players)],
        "bids": [BIDS[bid] for bid in read_bids(bids)] or ["pass"] * me,
        "chien": chien,
        "called": called,
        "ecart": ecart,
        "cards": [CODE[card] for card in read_cards(cards)],
        "poignees": [{"seat": holder, "cards": shown} for holder, shown in poignees] or None,
    }
    return Record.from_json(
        keys | {"chelem": chelem or None, "imposed": imposed}, load_rules(rules)
    )


def to_act(record: Record) -> Position:
    """The position as the seat to act sees it, whatever else the record shows."""
    position = judge(record)
    if position.phase == CHELEM:
        position = judge(record := replace(record, chelem=False))
    if position.phase == OVER:
        raise RecordError(_("The game is over: there is nothing to decide."))
    if not record.hands[position.seat]:
        raise RecordError(
            _("It is seat {seat}'s turn, and that hand is not given.", seat=position.seat + 1)
        )
    seen = record.seen_by(position.seat, chien_shown=position.phase > CALL)
    if position.phase < CHELEM:
        seen = replace(seen, chelem=None)
    if record.poignees and len(record.cards) < record.players:
        started = {position.seat, *seats_in_play(position)}
        seen = replace(
            seen, poignees={s: cards for s, cards in record.poignees.items() if s in started}
        )
    return position if seen == record else judge(seen)


@lru_cache
def _lineup(players: int, level: str) -> Lineup:
    return Lineup.of(players, level_of(level))


def choose(
    position: RecordLike, level: str = DEFAULT_LEVEL, *, rules: RulesLike = "fft", seed: int = 0
) -> str | list[str]:
    """That level's own choice, without simulation: a bid, a card, or the cards of an écart."""
    seen = to_act(as_record(position, rules))
    return choice_to_json(
        seen.phase, own_choice(seen, _lineup(seen.record.players, level), seed_of(seed))
    )


def sequences(position: Position) -> list[tuple[int, ...]]:
    """The legal cards, grouped where they come to the same, each group's richest first.

    That is when no live card lies between them, and they are worth the same or are sure to win.
    """
    view, hand = position.view, from_words(position.ruling["table"]["hands"][position.seat])
    live = PACK - from_words(view["gone"]) - hand - position.record.ecart | from_words(
        view["trick"]
    )

    def alike(low: int, high: int) -> bool:
        suit = SUIT_OF[low]
        if suit != SUIT_OF[high] or low == PETIT or live & above(low) & below(high):
            return False
        wins = view["led"] in (suit, NO_SUIT) and not live & (TRUMPS | BETTER[high])
        return WORTH[low] == WORTH[high] or wins

    groups: list[list[int]] = []
    for card in position.legal:
        if groups and alike(groups[-1][-1], card):
            groups[-1].append(card)
        else:
            groups.append([card])
    return [tuple(sorted(group, key=lambda card: -WORTH[card])) for group in groups]


def choices_in(position: Position) -> dict[Choice, tuple[int, ...]]:
    """What is worth simulating, each with the cards that it also stands for."""
    if position.phase == BID:
        return dict.fromkeys(open_bids(position.record), ())
    if position.phase == CALL:
        return dict.fromkeys(position.legal, ())
    return {first: tuple(others) for first, *others in sequences(position)}


def search_job(position: Position, settings: Settings) -> Job:
    record = position.record
    job = Job(
        record,
        [Option(settings.lineup(position.seat))],
        settings.seed,
        position.seat,
        imposing=record.imposed and position.phase == BID,
        open_poignees=True,
    )
    usual = position.phase == CARD and not record.chelem
    return weighed(job, MOST_CANDIDATES) if usual else weighed(job)


def deals_for(position: Position, job: Job, options: int, playouts: int) -> int:
    left = 1 - len(position.record.cards) / (
        position.record.players * HAND_SIZE[position.record.players]
    )
    cost = options * left + job.candidates * DRAW_COST
    return max(
        min(round(playouts / cost), MOST_DEFAULT_DEALS), FEWEST_DEALS * playouts // PLAYOUTS, 2
    )


def advise(
    position: RecordLike,
    *,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    opponents: str | None = None,
    deals: int | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Advice:
    """Rank the options of the seat to act, each played out on the same draws of hidden cards."""
    seen, engine = to_act(as_record(position, rules)), Engine(**where)
    settings = Settings.checked(seen.record.players, seen.record.rules, level, seed, opponents)
    job = search_job(seen, settings)
    if seen.phase == ECART:
        return race_ecarts(seen, job, settings, engine, deals)
    choices = choices_in(seen)
    playouts = PLAYOUTS * (1 if seen.phase == CARD else 3)
    numbers = deals_of(
        deals_for(seen, job, len(choices), playouts) if deals is None else deals, MOST_DEALS
    )
    if seen.phase == CARD:
        options, effective, played = search_cards(seen, job, choices, len(numbers), engine)
    else:
        (options, effective), played = (
            ranked([*choices], play_out(job, [*choices], numbers, engine)),
            len(numbers),
        )
    note = _("Cards that fell behind early had fewer deals.") * (
        options[-1].deals < options[0].deals
    )
    return Advice(seen.phase, seen.seat + 1, settings, played, effective, options, note=note)
