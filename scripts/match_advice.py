"""What simulated advice gains on the expert's own cards, in duplicate gardes.

Each deal is played twice, with the advice choosing the cards of the attack and then of the defence.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

import tarot_sim
from tarot_sim.analysis.batches.match import duplicate_job
from tarot_sim.analysis.decisions.best_choice import choices_in, deals_for, search_job, to_act
from tarot_sim.analysis.decisions.card_search import search_cards
from tarot_sim.analysis.games.playing import games_of
from tarot_sim.engine.choices import own_choice
from tarot_sim.engine.estimates import mean_of
from tarot_sim.engine.position import judge
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.game.contracts import EXPERT, GARDE, TARGETS
from tarot_sim.kernel.table import OVER, among


def outcome(game: tarot_sim.Game) -> tuple[float, float]:
    result = game.result or {}
    return result["points"] - TARGETS[result["bouts"]], int(game.position.ruling["result"]["unit"])


def play_advised(
    start: tarot_sim.Record, attack: bool, settings: Settings, playouts: int
) -> tarot_sim.Game:
    record = start
    while (whole := judge(record)).phase != OVER:
        seen = to_act(record)
        card, choices = own_choice(seen, settings.lineup()), choices_in(seen)
        if among(int(whole.ruling["table"]["attack"]), seen.seat) == attack and len(choices) > 1:
            job = search_job(seen, settings)
            deals = deals_for(seen, job, len(choices), playouts)
            advised = search_cards(seen, job, choices, deals, Engine(threads=1))[0][0]
            card = card if card in advised.equals else advised.choice
        record = replace(record, cards=(*record.cards, card))
    return tarot_sim.Game.of(record)


def swing(players: int, playouts: int, number: int) -> list[tuple[float, float]]:
    settings = Settings.checked(players, "fft", "expert", number)
    (plain,) = games_of(duplicate_job(settings, [(EXPERT, EXPERT)], GARDE), range(1))
    start = replace(plain.record, cards=(), poignees={})
    games = [play_advised(start, attack, settings, playouts) for attack in (True, False)]
    return [outcome(game) for game in (*games, *tarot_sim.play(start, threads=1))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--playouts", type=int, default=2000, help="for each card")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--first", type=int, default=0, help="the first deal's number")
    parser.add_argument("--processes", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.processes) as pool:
        numbers = range(args.first, args.first + args.deals)
        played = np.array([*pool.map(partial(swing, args.players, args.playouts), numbers)])
    taking, defending, neither = played.transpose(1, 0, 2)
    print(f"{args.deals} deals, {args.playouts} playouts a card")
    for name, gain in (
        ("in all", taking - defending),
        ("as taker", taking - neither),
        ("in defence", neither - defending),
    ):
        points, score = (mean_of(column).as_number(2) for column in gain.T)
        print(f"{name}: {points} card points a deal, score {score}")


if __name__ == "__main__":
    main()
