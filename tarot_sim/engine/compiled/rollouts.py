"""The one operation behind every command: draw a deal, then play each option out on it."""

from tarot_sim.engine.compiled.conditions import Paths
from tarot_sim.engine.compiled.control_variates import centre, luck_in
from tarot_sim.engine.compiled.dealer import Dealer, prepare
from tarot_sim.engine.compiled.donne import (
    bot_at,
    only_cards_are_left,
    play_to_plan,
    play_tricks,
    step,
    waits_for_python,
)
from tarot_sim.engine.compiled.draws import draw
from tarot_sim.engine.compiled.outcomes import describe, explain, note_result
from tarot_sim.engine.compiled.packed import (
    EACH_IN_TURN,
    FREE,
    THE_STRONGEST,
    THE_TAKER,
    TO_THE_END,
    Outcome,
    PackedJob,
    PackedOption,
)
from tarot_sim.game.cards import NO_CARD, NOTHING
from tarot_sim.game.contracts import BID, BIDS, CARD, GARDE, MOST_PLAYERS, OVER, PRISE
from tarot_sim.jit.cardset import pick
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.entries import Entry
from tarot_sim.jit.structs import Records, Struct, clear, copy, item
from tarot_sim.kernel.auction import callable_cards, impose
from tarot_sim.kernel.chance import DEALING, PLAYING, start_stream, uniform
from tarot_sim.kernel.pack import SUIT_OF
from tarot_sim.kernel.referee import follow
from tarot_sim.kernel.scoring import Result, score_table
from tarot_sim.kernel.table import Deal, Table, look
from tarot_sim.kernel.turns import act, move_on
from tarot_sim.players.counting import CountTables, count_points
from tarot_sim.players.seats import PackedLineup, PackedRoster, Scratch, choose_card

HEAVIEST = 1 << 14  # weight of a deal. Raised, the tallies' products may overflow 64 bits


class Workspace(Struct):
    """One thread's working space."""

    dealer: Dealer
    start: Table
    table: Table
    at_a_prise: Table  # finished
    usual_call: int  # at 5, with the subject's hand
    result: Result
    scratch: Scratch


@compiled
def _strongest(deal: Deal, players: int, chavey: CountTables) -> int:
    best = 0
    for seat in range(1, players):
        if count_points(chavey, deal.hands[seat]) > count_points(chavey, deal.hands[best]):
            best = seat
    return best


@compiled
def _find_the_usual_call(
    lineup: PackedLineup, seat: int, workspace: Workspace, roster: PackedRoster
) -> None:
    """What the seat would call if the others passed, which depends on its own hand alone."""
    table = workspace.table
    hand = workspace.start.hands[seat]
    if workspace.start.seen.house.players < MOST_PLAYERS:
        return
    copy(table, workspace.start)
    impose(table, seat, GARDE)
    look(table)
    table.seen.legal = callable_cards(hand)
    bot = bot_at(table, lineup, seat)
    workspace.usual_call = choose_card(bot, table.seen, roster, workspace.scratch)


@compiled
def _take_option(job: PackedJob, option: PackedOption, seat: int, table: Table) -> None:
    if option.call:
        table.plan.calls[seat] = option.call
    if option.choice == FREE:
        return
    if job.imposing:
        impose(table, seat, BIDS[option.choice])
        move_on(table)
    else:
        act(table, option.choice, option.cards)


@compiled
def _as_it_is_played(bid: int) -> int:
    """No player tells a prise from a garde."""
    return pick(bid == PRISE, GARDE, bid)


@compiled
def _reuse_the_play(table: Table, at_a_prise: Table) -> None:
    """If the auction went as it did after a prise, the same cards would fall."""
    view = table.seen
    played = at_a_prise.seen
    is_alike = played.phase == OVER
    for seat in range(view.house.players):
        is_alike &= _as_it_is_played(view.bids[seat]) == _as_it_is_played(played.bids[seat])
        played.bids[seat] = view.bids[seat]
    played.contract = view.contract
    if is_alike:
        copy(table, at_a_prise)


@compiled
def _play_on(
    job: PackedJob, option: PackedOption, seat: int, workspace: Workspace, roster: PackedRoster
) -> None:
    table = workspace.table
    scratch = workspace.scratch
    view = table.seen
    may_reuse = option.raises_the_last
    lineup = option.lineup
    has_plan = bool(option.leads | option.holds_back)
    without_a_stop = job.decisions == TO_THE_END and not job.has_function and not has_plan
    between_tricks = False
    for _ in range(job.decisions):
        if may_reuse and view.phase != BID:
            _reuse_the_play(table, workspace.at_a_prise)
            may_reuse = False
        outbid = view.phase != BID and view.taker != seat
        if view.phase == OVER or (job.taker_only and outbid):
            break
        if job.has_function and waits_for_python(table, lineup):
            break
        between_tricks = without_a_stop and only_cards_are_left(table)
        if between_tricks:
            break
        if has_plan and view.phase == CARD and view.seat == seat:
            play_to_plan(table, option, roster, scratch)
        else:
            step(table, lineup, roster, scratch)
    # After the loop, so that a GPU's lanes start together, however many steps each one took.
    if between_tricks:
        play_tricks(table, lineup, roster, scratch)


@compiled
def roll_out(
    job: PackedJob,
    options: Records,
    paths: Paths,
    roster: PackedRoster,
    workspace: Workspace,
    number: int,
    row: int,
    draws: Records,
    outcomes: Records,
    tables: Records,
) -> None:
    """Play deal `number` into the outcomes from `row` on, and into the tables if there are any."""
    dealer = workspace.dealer
    table = workspace.table
    scratch = workspace.scratch
    players = job.record.house.players
    seat = number % players if job.subject == EACH_IN_TURN else job.subject
    start_stream(dealer.chance, job.seed, number, DEALING)
    start_stream(scratch.chance, job.seed, number, PLAYING)
    first: PackedOption = item(options, 0)
    kept = dealer.kept
    if len(draws):
        copy(kept, item(draws, row // len(options)).record)
        likelihood = 1.0 if kept.deal.chien else 0.0
    else:
        likelihood = draw(job, paths, dealer, seat, first.lineup, roster, scratch)
    weight = 1
    if job.weight_unit:  # rounded at random, which keeps tallies in integers without a bias
        weight = int(min(likelihood / job.weight_unit + uniform(dealer.chance), HEAVIEST))
    if job.subject == THE_STRONGEST:
        seat = _strongest(kept.deal, players, roster.chavey)
    # The referee vouches for every draw.
    found = likelihood > 0 and not follow(kept, kept.deal, kept.ecart, workspace.start)
    if found and job.with_controls:
        _find_the_usual_call(first.lineup, seat, workspace, roster)

    for place in range(len(options)):
        option: PackedOption = item(options, place)
        outcome: Outcome = item(outcomes, row + place)
        clear(outcome)
        outcome.redeals = dealer.redeals
        outcome.misses = dealer.misses
        if not found:
            continue
        if option.raises_the_last:
            copy(workspace.at_a_prise, table)
        copy(table, workspace.start)
        start_stream(scratch.chance, job.seed, number, PLAYING)
        _take_option(job, option, seat, table)
        _play_on(job, option, seat, workspace, roster)

        subject = max(table.seen.taker, 0) if job.subject == THE_TAKER else seat
        outcome.likelihood = likelihood
        outcome.weight = weight
        outcome.seat = subject + 1
        if table.seen.phase == OVER:
            score_table(table, workspace.result)
            note_result(table, workspace.result, subject, outcome)
        if job.describing:
            describe(table, subject, roster.chavey, outcome)
        if job.with_controls:
            called = option.call or workspace.usual_call
            centre(dealer.variates, SUIT_OF[called], outcome.controls)
            outcome.score -= luck_in(outcome.controls, option.slopes)
        if job.explaining:
            explain(table, subject, job.record.played, outcome)
        if len(tables):
            copy(item(tables, row + place), table)


@Entry
def roll_out_range(
    jobs: Records,
    options: Records,
    branches: Records,
    handouts: Records,
    rosters: Records,
    workspaces: Records,
    first: int,
    draws: Records,
    outcomes: Records,
    tables: Records,
) -> None:
    """Play as many deals as the outcomes have room for, from number `first` on.

    They are drawn here, unless `draws` already has them.
    """
    job = item(jobs, 0)
    workspace = item(workspaces, 0)
    roster = item(rosters, 0)
    paths = (branches, handouts)
    workspace.usual_call = NO_CARD  # a GPU's workspace starts full of garbage
    workspace.scratch.sheet.discards.hand = NOTHING
    prepare(job, workspace.dealer)
    for n in range(len(outcomes) // len(options)):
        row = n * len(options)
        roll_out(job, options, paths, roster, workspace, first + n, row, draws, outcomes, tables)
