"""`master`: before each choice, it plays its options out on deals that fit what its seat has seen.

This is one step of rollout policy improvement over `expert`, who makes every later choice in a
playout. The options race by successive halving. In an ending, the solver has its say too.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import by_rejection
from tarot_sim.engine.draws.by_play import share_played, walk_chains, without_blanks
from tarot_sim.engine.endings import Solving, endings_in, is_solvable, scores_in, usual_positions
from tarot_sim.engine.jobs import NO_DRAWS, Job, Option
from tarot_sim.engine.lineups import Lineup
from tarot_sim.engine.own_choices import own_choice
from tarot_sim.engine.run import processor
from tarot_sim.engine.stats.tallies import Floats
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import PETIT, Cards
from tarot_sim.game.contracts import BID, CARD, CHELEM, DISCARD
from tarot_sim.jit.cardset import above, below
from tarot_sim.jit.structs import Records
from tarot_sim.kernel.pack import SUIT_OF, WORTH
from tarot_sim.kernel.scoring import SIGN, side_of
from tarot_sim.players.expert.expert_card import honest_cards, role_of
from tarot_sim.players.levels import MASTER, Player, PlayerLike, is_master, player_of
from tarot_sim.players.seats import BY_FUNCTION, FUNCTION
from tarot_sim.position.position import Position

GOLDEN_RATIO = (1 + 5**0.5) / 2


def master_choice(seen: Position, seed: int) -> Move:
    """The choice of the seat to act, from its view and the seed alone."""
    players = seen.record.players
    lineup = Lineup.of(players, player_of("expert", players))
    job = Job(seen.record, [Option(lineup)], seed, seen.view.seat)
    experts = own_choice(seen, lineup, seed)
    moves = list(dict.fromkeys([experts, *_other_moves(seen, job, experts)]))
    if len(moves) == 1:
        return experts
    job, draws, deals = _deals_for(seen, job, len(moves))
    with_open_cards = _solved(seen, draws, moves)

    # Each round takes deals from all along the chains. The first move stays in, as the yardstick.
    gains = np.zeros((0, len(moves)))
    weights = np.zeros(0)
    for round_number in range(effort.MASTER_ROUNDS):
        numbers = range(round_number * deals, (round_number + 1) * deals)
        some_draws = draws[round_number :: effort.MASTER_ROUNDS].copy()
        outcomes = processor.outcomes(job.trying(moves), numbers, some_draws)
        merits = _merits(seen, outcomes) + with_open_cards
        gains = np.vstack([gains, merits - merits[:, :1]])
        weights = np.append(weights, outcomes["weight"][:, 0])
        best_first = 1 + np.argsort(-weights @ gains[:, 1:], kind="stable")
        kept = [0, *best_first[: _survivors(len(moves) - 1)]]
        moves = [moves[place] for place in kept]
        gains = gains[:, kept]
        with_open_cards = with_open_cards[kept]
    return moves[1] if _is_better(seen, gains[:, 1], weights) else experts


def _survivors(rivals: int) -> int:
    return max((rivals + 1) // 2, min(rivals, effort.MASTER_FINALISTS))


def _other_moves(seen: Position, job: Job, experts: Move) -> Sequence[Move]:
    if seen.phase == CARD:
        return _other_cards(seen, experts)
    if seen.phase == DISCARD:
        return _likely_ecarts(seen, job)
    return [] if seen.phase == CHELEM and not seen.may_hope_for_a_chelem else seen.moves()


def _other_cards(seen: Position, experts: Move) -> list[int]:
    """The legal cards that are no false signal, one of each run of cards that come to the same."""
    view = seen.view
    live = view.out | view.trick
    runs: list[list[int]] = []
    for card in honest_cards(view, role_of(view), True):
        last = runs[-1][-1] if runs else card
        is_alike = (SUIT_OF[last], WORTH[last]) == (SUIT_OF[card], WORTH[card])
        if runs and is_alike and last != PETIT and not live & above(last) & below(card):
            runs[-1].append(card)
        else:
            runs.append([card])
    return [run[0] for run in runs if experts not in run]


def _likely_ecarts(seen: Position, job: Job) -> list[Cards]:
    """Some écarts that `expert` makes when it is told to vary its choices."""
    lineup = replace(job.lineup, temperature=(effort.ECART_TEMPERATURE,) * seen.record.players)
    varied = replace(job, options=[Option(lineup)], blind=True, decisions=seen.view.discards_left)
    tables, _outcomes = processor.tables(varied, range(effort.MASTER_ECARTS))
    return [table.ecart - seen.table.ecart for table in tables]


def _deals_for(seen: Position, job: Job, options: int) -> tuple[Job, Records, int]:
    """The job with its way to draw, its chains' draws if it has any, and the deals of a round."""
    record = seen.record
    budget: float = effort.MASTER_PLAYOUTS[record.players]
    playouts = 0.0  # for one deal in each round
    rivals = options - 1
    for _ in range(effort.MASTER_ROUNDS):
        playouts += (1 + rivals) * (1 - share_played(record))
        rivals = _survivors(rivals)
    if seen.phase <= DISCARD:
        job = by_rejection(replace(job, imposing=record.imposed and seen.phase == BID))
        budget *= effort.MASTER_ECART_CARDS if seen.phase == DISCARD else 1
        drawing = effort.MASTER_ROUNDS * job.tries * effort.CANDIDATE_COST
        return job, NO_DRAWS, max(round(budget / (playouts + drawing)), 1)

    if _is_an_ending(seen):
        budget -= effort.MASTER_POSITIONS * effort.POSITION_COST
    budget *= min(seen.view.tricks_left / effort.MASTER_FEW_TRICKS, 1)
    # The more has been played, the more alike a chain's deals are, and the dearer a step is.
    stride = round(effort.MASTER_STRIDE * (1 + effort.STRIDE_GROWTH * share_played(record)))
    step = min(effort.CHEAPEST_STEP + share_played(record), effort.DEAREST_STEP)
    warming_up = effort.MASTER_CHAINS * effort.SHORTEST_WARM_UP * step
    drawing = effort.MASTER_ROUNDS * stride * step
    a_chain = max(round((budget - warming_up) / (playouts + drawing) / effort.MASTER_CHAINS), 1)
    job = replace(job, chain_length=a_chain * effort.MASTER_ROUNDS)
    numbers = range(job.chain_length * effort.MASTER_CHAINS)
    draws = walk_chains(job, numbers, effort.SHORTEST_WARM_UP, stride)
    return job, draws, a_chain * effort.MASTER_CHAINS


def _is_an_ending(seen: Position) -> bool:
    in_reach = effort.MASTER_POSITIONS / effort.FEWEST_LAYOUTS
    return seen.phase == CARD and usual_positions(seen.view) <= in_reach and is_solvable(seen)


def _solved(seen: Position, draws: Records, moves: Sequence[Move]) -> Floats:
    """Each card's mean score with open cards over some of the draws, in card points, or else 0.

    The playouts know how the others err, and the solver what this seat could still do better than
    `expert`. Their sum chooses better than either.
    """
    cards = [move for move in moves if isinstance(move, int)]
    found = without_blanks(draws)
    if not (_is_an_ending(seen) and len(found)):
        return np.zeros(len(moves))
    # Steps of the golden ratio spread the first few, which may be all that there is time for.
    spread = (np.arange(effort.MASTER_LAYOUTS) * GOLDEN_RATIO % 1 * len(found)).astype(int)
    endings = endings_in(seen, found["held"][spread], Cards.of(cards))
    solved = Solving(effort.MASTER_POSITIONS).solve(endings)
    if solved < effort.FEWEST_LAYOUTS:
        return np.zeros(len(moves))
    return np.asarray(scores_in(endings[:solved], cards).mean(axis=0) / seen.point_value)


def _merits(seen: Position, outcomes: Records) -> Floats:
    """By deal and option, in card points. In the play, those count too, since they vary less."""
    scores = outcomes["score"] / seen.point_value
    if seen.phase not in (CARD, DISCARD):
        return np.asarray(scores)
    points = SIGN[side_of(seen.table, seen.view.seat)] * outcomes["margin_halves"] / 2
    return np.asarray(points + effort.MASTER_SCORE_WEIGHT * (scores - points))


def _is_better(seen: Position, gains: Floats, weights: Floats) -> bool:
    """Whether a move with these gains on `expert`'s is to be preferred to it."""
    total = weights @ gains
    if seen.phase in (CARD, DISCARD):
        return bool(total > effort.MASTER_LEAST_GAIN * weights.sum())
    # A bid or an announcement swings the score so much that a small lead may well be luck.
    return bool(total > effort.MASTER_DOUBT * np.linalg.norm(weights * gains))


THE_MASTER = Player(MASTER, FUNCTION, BY_FUNCTION, search=master_choice)


def or_master(level: PlayerLike) -> PlayerLike:
    """The level, where `master` may sit too: games are played one by one there."""
    return THE_MASTER if is_master(level) else level
