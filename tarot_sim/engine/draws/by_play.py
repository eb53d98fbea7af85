"""Sets up the Metropolis chains that draw deals to fit the play, and runs them."""

from dataclasses import replace
from math import ceil

import numpy as np

from tarot_sim.engine import effort
from tarot_sim.engine.compiled.chains import Chain, walk
from tarot_sim.engine.compiled.packed import Drawn
from tarot_sim.engine.compiled.play_likelihood import Reader
from tarot_sim.engine.compiled.styles import AS_BEGINNER, AS_CLUB, CARELESSLY
from tarot_sim.engine.draws.by_bids import BATCH
from tarot_sim.engine.jobs import NO_DRAWS, Job
from tarot_sim.engine.lineups import pack_roster
from tarot_sim.game.contracts import GARDE_SANS, HAND_SIZE
from tarot_sim.game.records import Record
from tarot_sim.jit.structs import Records, new
from tarot_sim.players.counting import tables_for
from tarot_sim.players.levels import player_of


def in_chains(job: Job, deals: int) -> Job:
    """The job, cut into enough chains for an interval from so many deals."""
    return replace(job, chain_length=min(ceil(deals / effort.CHAINS), effort.LONGEST_CHAIN))


def share_played(record: Record) -> float:
    """The share of a whole donne's cards that have been played."""
    return len(record.cards) / (record.players * HAND_SIZE[record.players])


def _step_cost(record: Record) -> float:
    return effort.STEP_COST + effort.REPLAY_COST * share_played(record)


def _stride(record: Record, options: int) -> int:
    """The more the playouts of a deal cost, the more it pays to make it unlike the last."""
    playouts = options * (1 - share_played(record))
    steps = round(effort.DRAWING_SHARE * playouts / _step_cost(record))
    return min(max(steps, effort.SHORTEST_STRIDE), effort.LONGEST_STRIDE)


def cost_of_a_deal(record: Record, options: int) -> float:
    """What it costs to draw one deal, in whole playouts."""
    return _stride(record, options) * _step_cost(record)


def _warm_up(record: Record, chain_length: int) -> int:
    """A chain starts further from the likely deals when a hidden hand must be a rare one."""
    steps = effort.WARM_UP_A_DEAL * chain_length
    steps = min(max(steps, effort.SHORTEST_WARM_UP), effort.LONGEST_WARM_UP)
    if record.announcer is not None and not record.hands[record.announcer]:
        return max(steps, effort.SHORTEST_WARM_UP * effort.RARE_WARM_UP**2)
    if record.contract >= GARDE_SANS and not record.hands[record.taker or 0]:
        return steps + effort.SHORTEST_WARM_UP * (effort.RARE_WARM_UP - 1)
    return steps


def _set_out(reader: Reader, job: Job) -> None:
    reader.lineup = job.roster.pack(job.lineup)
    reader.hides_a_poignee = effort.HIDES_A_POIGNEE
    reader.chelem_with_a_loser = effort.CHELEM_WITH_A_LOSER
    reader.trial.slack = effort.SLACK
    styles = reader.styles
    styles.close.records[0] = effort.CLOSE_PLAY
    styles.loose.records[0] = effort.LOOSE_PLAY
    among_people = any(player.temperament for player in job.lineup.bidders)
    for style, (of_people, of_a_level, ways) in enumerate(effort.STYLES.values()):
        styles.prior[style] = of_people if among_people else of_a_level
        styles.ways[style] = list(ways)
    for way, level in ((AS_CLUB, "club"), (AS_BEGINNER, "beginner"), (CARELESSLY, "club")):
        player = player_of(level, job.record.players)
        styles.bidders[way].count = tables_for(player.count)
        styles.bidders[way].softness = player.softness
    styles.bidders[CARELESSLY].softness *= effort.CARELESS_BIDS


def draws_of(job: Job, deals: range) -> Records:
    """A `Drawn` for each deal of some whole chains, or none if the job has no chains."""
    if not job.chain_length:
        return NO_DRAWS
    stride = _stride(job.record, len(job.options))
    return walk_chains(job, deals, _warm_up(job.record, job.chain_length), stride)


def a_few_draws(job: Job, chains: int, length: int) -> Records:
    """Deals that are far apart, from each chain in turn, so that the first few are a fair lot."""
    job = replace(job, chain_length=length)
    warm_up = _warm_up(job.record, length)
    draws = walk_chains(job, range(chains * length), warm_up, effort.SPARSE_STRIDE)
    return without_blanks(draws.reshape(chains, length).T.ravel())


def without_blanks(draws: Records) -> Records:
    """The draws, less those of any chain that found no deal."""
    return draws[np.asarray(draws["record"]["deal"]["chien"], bool).any(axis=1)]


def walk_chains(job: Job, deals: range, warm_up: int, stride: int) -> Records:
    """A `Drawn` for each deal, from chains that take so many steps at first, and then for each."""
    record = job.record
    chain = Chain()
    chain.stride = stride
    chain.warm_up = warm_up
    _set_out(chain.reader, job)
    for place, may_be in record.forgotten.items():
        if record.cards[place] in record.stand_ins:
            chain.forgotten[chain.forgotten_count].place = place
            chain.forgotten[chain.forgotten_count].may_be = may_be
            chain.forgotten_count += 1
    draws = new(Drawn, len(deals))
    firsts = draws[:: job.chain_length]
    ends = job.chain_ends[deals.start % BATCH // job.chain_length :][: len(firsts)]
    firsts[: len(ends)] = ends
    cards_since = len(record.cards) - job.chain_ends["record"]["played"].max(initial=0)
    chain.settling = min(effort.SETTLING + effort.SETTLING_A_CARD * int(cards_since), warm_up)
    packed, _options, branches, handouts = job.packed
    roster = pack_roster(job.roster).records
    walk(packed, branches, handouts, chain.records, roster, deals.start, draws)
    return draws
