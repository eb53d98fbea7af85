"""How likely someone who plays much like a level is to choose each legal card."""

from typing import Annotated

from tarot_sim.game.cards import VINGT_ET_UN, Cards
from tarot_sim.game.contracts import CARD
from tarot_sim.jit.cardset import below, highest, is_single
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.jit.structs import Struct
from tarot_sim.kernel.pack import SUIT, SUIT_OF
from tarot_sim.kernel.table import View
from tarot_sim.players.chelem import cashing_chelem, sees_a_chelem
from tarot_sim.players.expert.expert_card import best_card, honest_cards, role_of, worth_a_look
from tarot_sim.players.expert.scale import SCORE_SCALE
from tarot_sim.players.seats import EXPERT, RANDOM, Bot, PackedRoster, Scratch, choose_card

ByCard = Annotated[list[float], VINGT_ET_UN + 1]
SQUARINGS = 8
LEAST_BASE = 0.8  # whose power is next to nothing, yet above 0
UNSCORED = -5.0  # the appeal of a card that a level does not choose, where it gives no scores


class Leeway(Struct):
    """How far a person strays from the level."""

    temperature: float  # of a softmax over the cards' appeal
    aside: float  # the odds of a card that the level would not look at, or that is a false signal


class Opinion(Struct):
    """What a level thinks of the legal cards."""

    legal: Cards
    favoured: Cards
    appeal: ByCard


@compiled
def form_opinion(
    bot: Bot, view: View, roster: PackedRoster, scratch: Scratch, opinion: Opinion
) -> None:
    """Fill in what a level thinks of each card that it may call, discard or play."""
    opinion.legal = opinion.favoured = view.legal
    for card in view.legal:
        opinion.appeal[card] = 0.0 if bot.level == RANDOM else UNSCORED
    is_cashing = view.phase == CARD and (cashing_chelem(view) or sees_a_chelem(view))
    if bot.level == EXPERT and not is_cashing:
        _ask_the_expert(bot, view, roster, scratch, opinion)
    elif bot.level != RANDOM:
        opinion.appeal[choose_card(bot, view, roster, scratch)] = 0.0


@compiled
def _ask_the_expert(
    bot: Bot, view: View, roster: PackedRoster, scratch: Scratch, opinion: Opinion
) -> None:
    sheet = scratch.sheet
    role = role_of(view)
    honest = honest_cards(view, role, bot.signals)
    opinion.favoured = worth_a_look(view, honest)
    scored = opinion.favoured
    if honest != view.legal:
        scored |= worth_a_look(view, view.legal)
    weights = roster.weights[bot.weights].roles[role]
    opinion.appeal[best_card(view, scored, weights, sheet, scratch.chance, 0.0)] = 0.0
    if not is_single(scored):
        for place in range(sheet.count):
            behind = sheet.scores[place] - sheet.scores[sheet.chosen]
            opinion.appeal[sheet.cards[place]] = behind / SCORE_SCALE
    for card in view.legal - scored:  # each is much the same as the next one down
        lower = scored & SUIT[SUIT_OF[card]] & below(card)
        if lower:
            opinion.appeal[card] = opinion.appeal[highest(lower)]


@compiled
def find_chances(opinion: Opinion, leeway: Leeway, chances: list[float]) -> None:
    """Fill in the chance of each legal card."""
    total = 0.0
    sharpness = 1 / leeway.temperature
    for card in opinion.legal:
        odds = _about_exp(opinion.appeal[card] * sharpness)
        odds *= 1.0 if card in opinion.favoured else leeway.aside
        chances[card] = odds
        total += odds
    scale = 1 / total
    for card in opinion.legal:
        chances[card] *= scale


@inlined
def _about_exp(x: float) -> float:
    """For x up to 0, as (1 + x / n) to the n: within 2% down to -3, and far quicker than `exp`."""
    power = max(1 + x / 2**SQUARINGS, LEAST_BASE)
    for _ in range(SQUARINGS):
        power *= power
    return power
