"""One batch of self-play, and the policy gradient that it gives."""

import math
from typing import Annotated

import numba

from tarot_sim.engine.compiled.donne import step
from tarot_sim.game.cards import PACK, TRUMP
from tarot_sim.game.contracts import BID, CHELEM, GARDE, GARDE_CONTRE, GARDE_SANS, OVER
from tarot_sim.jit.compiler import OPTIONS, compiled
from tarot_sim.jit.structs import Records, Struct, item
from tarot_sim.jit.vectors import WIDTH, weigh
from tarot_sim.kernel.auction import impose
from tarot_sim.kernel.chance import Chance, roll, start_stream, uniform
from tarot_sim.kernel.dealing import Stock, deal_from, fill, is_petit_sec
from tarot_sim.kernel.scoring import PETIT_AU_BOUT, SIGN, Result, margin_of, score_table
from tarot_sim.kernel.table import NOBODY, Deal, House, Table, among, everyone, sit_down
from tarot_sim.kernel.turns import move_on
from tarot_sim.players.counting import count_points
from tarot_sim.players.expert.expert_card import MOST_CANDIDATES, ROLES, CardSheet, CardWeights
from tarot_sim.players.expert.facts import ROWS
from tarot_sim.players.expert.scale import SCORE_SCALE
from tarot_sim.players.seats import Mind, Repertoire, Seating
from training.critic import Critic, Glance, appraise, correct
from training.gradient import Float32, back, flat, nudge

# The reward is the margin in card points, plus this much of the other terms of the score.
OTHER_TERMS = 0.4
SWEEP = 15
MOST_DECISIONS = 90
MOST_GLANCES = 34
SMALL_SLOPE = 3.0
NEGLIGIBLE = 0.003


class RoleGradient(Struct):
    rows: Annotated[list[Float32], ROWS * WIDTH]
    output: Annotated[list[Float32], WIDTH]


class Gradient(Struct):
    roles: Annotated[list[RoleGradient], ROLES]


class Lesson(Struct):
    house: House
    seating: Seating
    seed: int
    entropy_bonus: float  # in card points
    trace: float  # the lambda of TD(lambda), by trick

    stock: Stock
    deal: Deal
    table: Table
    result: Result
    chance: Chance
    minds: Annotated[list[Mind], MOST_DECISIONS]
    sides: Annotated[list[int], MOST_DECISIONS]
    glance_before: Annotated[list[int], MOST_DECISIONS]
    slopes: Annotated[list[float], MOST_CANDIDATES]
    glances: Annotated[list[Glance], MOST_GLANCES]

    # Sums, for the log.
    decisions: int
    doubt: float
    squared_advantage: float


@compiled
def _deal(lesson: Lesson) -> None:
    house = lesson.house
    void = True
    while void:
        fill(lesson.stock, PACK)
        lesson.deal.chien = deal_from(lesson.stock, lesson.chance, house.chien_size)
        void = False
        for seat in range(house.players):
            lesson.deal.hands[seat] = deal_from(lesson.stock, lesson.chance, house.hand_size)
            void |= is_petit_sec(lesson.deal.hands[seat])
    sit_down(lesson.table, house, lesson.deal)
    plan = lesson.table.plan
    plan.chelem_seat = NOBODY
    plan.chelem_undecided = plan.poignee_undecided = everyone(lesson.table.seen)


@compiled
def _impose_on_a_good_hand(lesson: Lesson, repertoire: Repertoire) -> None:
    """Users ask about every contract on any hand, so training must see doubtful ones too."""
    taker = 0
    best = -1
    for seat in range(lesson.house.players):
        strength = count_points(repertoire.chavey, lesson.deal.hands[seat]) + roll(
            lesson.chance, 20
        )
        taker, best = (seat, strength) if strength > best else (taker, best)
    luck = roll(lesson.chance, 10)
    impose(lesson.table, taker, GARDE if luck < 7 else GARDE_SANS if luck < 9 else GARDE_CONTRE)
    move_on(lesson.table)


@compiled
def _reward(house: House, result: Result) -> float:
    sign = 1 if result.made else -1
    others = (
        sign * (house.base_points + result.poignees / 2)
        + PETIT_AU_BOUT * SIGN[result.petit_au_bout]
    )
    return (
        margin_of(result.halves, result.bouts) + OTHER_TERMS * others + SWEEP * SIGN[result.sweep]
    )


@compiled
def _find_slopes(lesson: Lesson, sheet: CardSheet, advantage: float) -> float:
    """Fill in the derivative of the objective by each score, and return their total size."""
    top = sheet.scores[sheet.chosen]
    total = 0.0
    mean = 0.0
    size = 0.0
    for place in range(sheet.count):
        logit = (sheet.scores[place] - top) / SCORE_SCALE
        odds = lesson.slopes[place] = math.exp(logit)
        total = total + odds
        mean = mean + odds * logit
    mean /= total
    for place in range(sheet.count):
        logit = (sheet.scores[place] - top) / SCORE_SCALE
        chance = lesson.slopes[place] / total
        slope = advantage * ((place == sheet.chosen) - chance)
        lesson.slopes[place] = slope - lesson.entropy_bonus * chance * (logit - mean)
        size += abs(lesson.slopes[place])
    lesson.decisions += 1
    lesson.doubt += 1 - 1 / total
    lesson.squared_advantage += advantage**2
    return size


@compiled
def _reinforce(
    lesson: Lesson, sheet: CardSheet, advantage: float, weights: CardWeights, gradient: RoleGradient
) -> None:
    # Most of the time goes into adding up gradients, so small ones are sampled and scaled up.
    kept = min(_find_slopes(lesson, sheet, advantage) / SMALL_SLOPE, 1.0)
    if uniform(lesson.chance) >= kept:
        return
    table_sums = weigh(weights.rows, sheet.table)
    table_slopes = flat()
    place = 0
    while place < sheet.count:
        suit = min(sheet.cards[place] >> 4, TRUMP)
        suit_sums = table_sums + weigh(weights.rows, sheet.suits[suit])
        suit_slopes = flat()
        while place < sheet.count and min(sheet.cards[place] >> 4, TRUMP) == suit:
            slope = lesson.slopes[place] / kept
            facts = sheet.candidates[place]
            if abs(slope) > NEGLIGIBLE:
                sums = suit_sums + weigh(weights.rows, facts)
                slopes = back(sums, weights.output, gradient.output, slope)
                nudge(gradient.rows, facts, slopes)
                suit_slopes = suit_slopes + slopes
            place += 1
        nudge(gradient.rows, sheet.suits[suit], suit_slopes)
        table_slopes = table_slopes + suit_slopes
    nudge(gradient.rows, sheet.table, table_slopes)


@compiled
def _play(lesson: Lesson, repertoire: Repertoire, critic: Critic) -> tuple[int, int]:
    """Play a deal, keeping each decision and the critic's glances. Returns how many of each."""
    table = lesson.table
    view = lesson.table.seen
    decisions = glances = 0
    _deal(lesson)
    if roll(lesson.chance, 2):
        _impose_on_a_good_hand(lesson, repertoire)
    while view.phase != OVER:
        if view.phase == BID:
            lesson.seating.bidders[view.seat].boldness = float(roll(lesson.chance, 12))
        elif view.phase != CHELEM and not view.trick and glances < MOST_GLANCES:
            appraise(table, critic, lesson.glances[glances])
            glances += 1
        mind = lesson.minds[decisions]
        mind.sheet.count = 0
        mind.chance.state = lesson.chance.state
        lesson.sides[decisions] = 1 if among(table.attack, view.seat) else -1
        lesson.glance_before[decisions] = glances - 1
        step(table, lesson.seating, repertoire, mind)
        lesson.chance.state = mind.chance.state
        decisions += mind.sheet.count > 1
    return decisions, glances


@numba.njit(nogil=True, **OPTIONS)
def practise(
    lessons: Records,
    repertoires: Records,
    gradients: Records,
    critics: Records,
    critic_gradients: Records,
    first: int,
    deals: int,
) -> None:
    lesson: Lesson = item(lessons, 0)
    repertoire = item(repertoires, 0)
    roles = repertoire.weights[0].roles
    gradient = item(gradients, 0)
    critic = item(critics, 0)
    for number in range(first, first + deals):
        start_stream(lesson.chance, lesson.seed, number, 0)
        decisions, glances = _play(lesson, repertoire, critic)
        score_table(lesson.table, lesson.result)
        target = _reward(lesson.house, lesson.result)
        for place in range(glances - 1, -1, -1):
            glance = lesson.glances[place]
            glance.target = target
            target = lesson.trace * target + (1 - lesson.trace) * glance.value
            if (place + number) % 3 == 0:  # neighbours teach much the same
                correct(critic, item(critic_gradients, 0), glance)
        for place in range(decisions):
            sheet = lesson.minds[place].sheet
            glance = lesson.glances[lesson.glance_before[place]]
            advantage = lesson.sides[place] * (glance.target - glance.value)
            _reinforce(lesson, sheet, advantage, roles[sheet.role], gradient.roles[sheet.role])
