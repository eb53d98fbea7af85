"""The one operation behind every command: draw a deal, then play each option out on it."""

from tarot_sim.engine.compiled.donne import offer_poignee, play_tricks, step
from tarot_sim.engine.compiled.draws import Dealer, draw, prepare
from tarot_sim.engine.compiled.orders import (
    EACH_IN_TURN,
    FREE,
    THE_STRONGEST,
    THE_TAKER,
    TO_THE_END,
    Job,
    Option,
    Outcome,
)
from tarot_sim.engine.compiled.outcomes import describe, note_result
from tarot_sim.jit.compiler import compiled, entry
from tarot_sim.jit.structs import Records, Struct, clear, copy, item
from tarot_sim.kernel.auction import call, discard, impose, speak
from tarot_sim.kernel.chance import DEALING, PLAYING, start_stream, uniform
from tarot_sim.kernel.referee import follow
from tarot_sim.kernel.scoring import Result, count
from tarot_sim.kernel.table import BID, CALL, ECART, OVER, Deal, Table
from tarot_sim.kernel.tricks import play_card
from tarot_sim.players.club.chavey import chavey_count
from tarot_sim.players.seats import Expertise, Mind

# Keeps the tallies' products within 64 bits.
HEAVIEST = 1 << 14


class Bench(Struct):
    """One thread's working space."""

    dealer: Dealer
    start: Table
    table: Table
    result: Result
    mind: Mind


@compiled
def _strongest(deal: Deal, players: int) -> int:
    best = 0
    for seat in range(1, players):
        if chavey_count(deal.hands[seat]) > chavey_count(deal.hands[best]):
            best = seat
    return best


@compiled
def _take_option(
    job: Job, option: Option, seat: int, table: Table, skill: Expertise, mind: Mind
) -> None:
    if option.call:
        table.calls[seat] = option.call
    if table.seen.phase == ECART:
        for card in option.ecart:
            discard(table, card)
    elif option.choice == FREE:
        return
    elif job.imposing:
        impose(table, seat, option.choice)
    elif table.seen.phase == BID:
        speak(table, option.choice)
    elif table.seen.phase == CALL:
        call(table, option.choice)
    else:
        offer_poignee(table, option.lineup, skill, mind)
        play_card(table, option.choice)


@compiled
def _play_on(
    job: Job, option: Option, seat: int, table: Table, skill: Expertise, mind: Mind
) -> None:
    view = table.seen
    to_the_end = job.decisions == TO_THE_END
    between_tricks = False
    for _ in range(job.decisions):
        if view.phase == OVER or (job.taker_only and view.phase != BID and view.taker != seat):
            break
        between_tricks = to_the_end and view.played > 0 and not view.trick
        if between_tricks:
            break
        step(table, option.lineup, skill, mind)
    # After the loop, so that a GPU's lanes start together, however many steps each one took.
    if between_tricks:
        play_tricks(table, option.lineup, skill, mind)


@compiled
def roll_out(
    job: Job,
    options: Records,
    skill: Expertise,
    bench: Bench,
    number: int,
    row: int,
    outcomes: Records,
    tables: Records,
) -> None:
    """Deal `number`, into the outcomes from `row` on, and into the tables if there are any."""
    dealer, table, mind, players = bench.dealer, bench.table, bench.mind, job.script.house.players
    seat = number % players if job.subject == EACH_IN_TURN else job.subject
    start_stream(dealer.chance, job.seed, number, DEALING)
    start_stream(mind.chance, job.seed, number, PLAYING)
    first: Option = item(options, 0)
    likelihood, weight = draw(job, dealer, seat, first.lineup, skill, mind), 1
    if job.weight_unit:  # rounded at random, which keeps tallies in integers without a bias
        weight = int(min(likelihood / job.weight_unit + uniform(dealer.chance), HEAVIEST))
    if job.subject == THE_STRONGEST:
        seat = _strongest(dealer.kept.deal, players)
    # The referee vouches for every draw.
    found = likelihood > 0 and not follow(
        job.script, dealer.kept.deal, dealer.kept.ecart, bench.start
    )

    for place in range(len(options)):
        option: Option = item(options, place)
        outcome: Outcome = item(outcomes, row + place)
        clear(outcome)
        if not found:
            continue
        copy(table, bench.start)
        start_stream(mind.chance, job.seed, number, PLAYING)
        _take_option(job, option, seat, table, skill, mind)
        _play_on(job, option, seat, table, skill, mind)

        subject = max(table.seen.taker, 0) if job.subject == THE_TAKER else seat
        outcome.likelihood, outcome.weight = likelihood, weight
        outcome.redeals, outcome.seat = dealer.redeals, subject + 1
        if table.seen.phase == OVER:
            count(table, bench.result)
            note_result(table, bench.result, subject, outcome)
        if job.describing:
            describe(table, subject, outcome)
        if len(tables):
            copy(item(tables, row + place), table)


@entry
def roll_out_range(
    jobs: Records,
    options: Records,
    skills: Records,
    benches: Records,
    first: int,
    outcomes: Records,
    tables: Records,
) -> None:
    job, bench = item(jobs, 0), item(benches, 0)
    prepare(job, bench.dealer)
    for n in range(len(outcomes) // len(options)):
        roll_out(
            job, options, item(skills, 0), bench, first + n, n * len(options), outcomes, tables
        )
