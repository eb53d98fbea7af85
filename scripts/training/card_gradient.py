"""The gradient of the card scorer's weights, from the slope that each candidate should take."""

from typing import Annotated

from tarot_sim.game.cards import TRUMP
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Struct
from tarot_sim.jit.vectors import WIDTH, weigh
from tarot_sim.players.expert.expert_card import (
    ROLES,
    CardSheet,
    CardWeights,
    output_row,
    weigh_suit,
    weigh_table,
)
from tarot_sim.players.expert.facts import ROWS, GateFacts
from training.gradient import Float32, by_output, by_sums, flat, nudge, nudge_output

NEGLIGIBLE = 0.003


class RoleGradient(Struct):
    rows: Annotated[list[Float32], ROWS * WIDTH]
    gates: Annotated[list[Float32], GateFacts.end_row * WIDTH]
    output: Annotated[list[Float32], WIDTH]


class Gradient(Struct):
    roles: Annotated[list[RoleGradient], ROLES]


@compiled
def add_gradient(
    sheet: CardSheet, slopes: list[float], weights: CardWeights, gradient: RoleGradient
) -> None:
    """`slopes` holds the derivative of the objective by each candidate's score."""
    table_sums = weigh_table(weights, sheet)
    output = output_row(weights, sheet)
    output_slopes = flat()
    table_slopes = flat()
    place = 0
    while place < sheet.count:
        suit = min(sheet.cards[place] >> 4, TRUMP)
        suit_sums = table_sums + weigh_suit(weights, sheet, suit)
        suit_slopes = flat()
        while place < sheet.count and min(sheet.cards[place] >> 4, TRUMP) == suit:
            facts = sheet.candidates[place]
            if abs(slopes[place]) > NEGLIGIBLE:
                sums = suit_sums + weigh(weights.rows, facts)
                card_slopes = by_sums(sums, output, slopes[place])
                nudge(gradient.rows, facts, card_slopes)
                suit_slopes = suit_slopes + card_slopes
                output_slopes = output_slopes + by_output(sums, slopes[place])
            place += 1
        nudge(gradient.rows, sheet.suits[suit], suit_slopes)
        nudge(gradient.rows, sheet.openings[suit], suit_slopes)
        table_slopes = table_slopes + suit_slopes
    nudge(gradient.rows, sheet.table, table_slopes)
    nudge(gradient.rows, sheet.conduct, table_slopes)
    nudge(gradient.gates, sheet.gates, output_slopes)
    nudge_output(gradient.output, output_slopes)
