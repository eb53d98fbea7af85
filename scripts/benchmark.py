"""Time every command and its API function, for docs/speed.md. Runs on Linux and macOS.

The hands and positions are dealt from `--seed`, so nothing was tuned to them.
"""

import argparse
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from timing import games, run, save, timed

import tarot_sim
from tarot_sim import Position, reports

LEVELS = ("random", "beginner", "club", "expert")
CONDITIONS = (
    ["bouts=2, atouts=6, longest>=5"],
    ["1: chavey>=45", "3: has 1, atouts=2"],
    ["has 21 Ex, no 1, atouts=6"],
    ["3: bouts=2, atouts=6"],
    ["bouts=1, atouts=8"],
    ["bouts=3, rois=4, atouts>=12"],
)
Case = tuple[str, list[object], Callable[[], object]]


def cases(players: int, level: str, seed: int, scale: float) -> Iterator[Case]:
    """Each at the command's default size, times `scale`."""
    played = games(players, seed, max(round(1000 * scale), 1))
    game = played[0]
    table = {"players": players, "level": level}
    hand, chien = (
        " ".join(cards) for cards in (game["hands"][game["result"]["taker"] - 1], game["chien"])
    )
    positions = [record | {"cards": record["cards"][:players]} for record in played]
    unplayed = [{key: record[key] for key in ("hands", "bids")} for record in played]

    def case(
        name: str,
        inputs: list[object],
        function: Callable[..., object],
        *given: object,
        **options: object,
    ) -> Case:
        flags = [word for key, value in options.items() for word in (f"--{key}", value)]
        return name, [name.split()[0], *inputs, *flags], partial(function, *given, **options)

    def size(deals: int) -> int:
        return round(deals * scale)

    yield case(
        "evaluate-hand",
        [hand],
        tarot_sim.evaluate_hand,
        hand,
        seat=2,
        level=level,
        **({} if scale == 1 else {"deals": size(10_000)}),
    )
    yield case(
        "evaluate-hand --given",
        [],
        tarot_sim.evaluate_hand,
        given=f"bouts=2, atouts={10 - players}",
        deals=size(10_000),
        **table,
    )
    yield case("ecart", [hand], tarot_sim.ecart, hand, chien=chien, level=level, deals=size(5000))
    searched = {} if scale == 1 else {"deals": size(1000)}
    yield case(
        "advise",
        [save("one.jsonl", positions[:1])],
        tarot_sim.advise,
        positions[0],
        opponents=level,
        **searched,
    )
    if scale == 1:  # the command has no size
        yield (
            "replay --review",
            ["replay", save("game.jsonl", [game]), "--review", "--level", level],
            partial(tarot_sim.review, game, level=level),
        )
    yield (
        "deal --worksheet",
        ["deal", "--worksheet", max(size(10), 1), "--players", players, "--level", level],
        partial(tarot_sim.worksheet, max(size(10), 1), **table),
    )
    yield case(
        "advise --level",
        [save("positions.jsonl", positions)],
        lambda level: [tarot_sim.choose(p, level) for p in positions],
        level=level,
    )
    yield case("simulate", [], tarot_sim.summarise, deals=size(100_000), **table)
    yield case(
        "match",
        [level, "club"],
        tarot_sim.match,
        level,
        "club",
        deals=size(50_000),
        players=players,
    )
    yield case(
        "play",
        [save("unplayed.jsonl", unplayed)],
        lambda level: [*tarot_sim.play(unplayed, level=level)],
        level=level,
    )
    yield case(
        "replay",
        [save("played.jsonl", played)],
        lambda: [str(tarot_sim.replay(record)) for record in played],
    )
    ending = game | {"cards": game["cards"][: -players * (8 if scale == 1 else 3)], "result": None}
    yield case("solve", [save("ending.jsonl", [ending])], tarot_sim.solve, ending)
    boards = max(size(24), 1)
    yield (
        "deal --duplicate",
        ["deal", "--duplicate", boards],
        partial(tarot_sim.deal_duplicate, boards),
    )
    exercises = max(size(3), 1)
    yield (
        "deal --worksheet --topic card",
        ["deal", "--worksheet", exercises, "--topic", "card", "--players", players],
        partial(tarot_sim.worksheet, exercises, topic="card", players=players),
    )
    yield case(
        "advise --level master",
        [save("some.jsonl", positions[: max(size(10), 1)])],
        lambda level: [tarot_sim.choose(p, level) for p in positions[: max(size(10), 1)]],
        level="master",
    )
    yield case("deal", [], tarot_sim.deal, deals=size(100), **table)
    yield case("score", [], tarot_sim.score, contract="garde", bouts=2, points=47, players=players)
    yield case(
        "plot-thresholds",
        ["--out", "a.png"],
        reports.survey_thresholds,
        deals=size(20_000),
        **table,
    )


def commands(args: argparse.Namespace) -> None:
    print("Seconds for the command, warm, then for its API function; peak MB.")
    for level in args.levels:
        for scale in args.scales:
            print(f"\n| `{level}`, size × {scale} |", *(f"{n} players |" for n in args.players))
            rows: dict[str, list[str]] = {}
            for players in args.players:
                for name, arguments, call in cases(players, level, args.seed, scale):
                    seconds, peak = run(*arguments)
                    rows.setdefault(name, []).append(
                        f"{seconds:.2f}, {timed(call):.2f}; {peak:.0f}"
                    )
            for name, cells in rows.items():
                print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


def rates(args: argparse.Namespace) -> None:
    print("Played deals a second, on 1 thread and on 2.")
    for level in LEVELS:
        cells = []
        for players in args.players:
            options = {
                "players": players,
                "level": level,
                "seed": args.seed,
                "deals": 60_000 if level == "expert" else 480_000,
            }
            tarot_sim.summarise(**options | {"deals": 1})
            for threads in (1, 2):
                started = time.perf_counter()
                played = tarot_sim.summarise(**options, threads=threads).played
                cells.append(f"{round(played / (time.perf_counter() - started), -3):,.0f}")
        print(
            f"| `{level}` |",
            *(f"{one}, {two} |" for one, two in zip(cells[::2], cells[1::2], strict=True)),
            flush=True,
        )


def positions(args: argparse.Namespace) -> None:
    print("Moves a second through `Position`: a seat's view, its legal choices, and the move.")
    for players in args.players:
        dealt = tarot_sim.deal(100, players=players, seed=args.seed).records()
        chance = random.Random(args.seed)
        moves = 0
        started = time.perf_counter()
        for record in dealt:
            position = tarot_sim.Position.of(record)
            while position.seat:
                position = position.play(chance.choice(position.seen_by(position.seat).legal))
                moves += 1
        print(f"| {players} players | {round(moves / (time.perf_counter() - started), -2):,.0f} |")


def beliefs(args: argparse.Namespace) -> None:
    print("Seconds for `whereabouts` in the fourth trick, and for a donne through `Sitting`.")
    for players in args.players:
        game = games(players, args.seed, 1)[0]
        position = game | {"cards": game["cards"][: 3 * players + 1]}

        def sit(players: int = players) -> None:
            sitting = tarot_sim.Sitting.start(players=players, seed=args.seed)
            while sitting.game.decision:
                sitting = sitting.play(tarot_sim.choose(sitting.view))

        calls = (partial(tarot_sim.whereabouts, position), sit)
        print(f"| {players} players |", *(f"{min(timed(c), timed(c)):.2f} |" for c in calls))


def conditions(args: argparse.Namespace) -> None:
    print("The speed of imposed gardes under conditions, as a share of that with none.")

    def seconds(*given: str) -> float:
        call = partial(tarot_sim.summarise, 30_000, contract="garde", given=given, threads=1)
        return min(timed(call) for _ in range(3))

    plain = seconds()
    for given in CONDITIONS:
        print(f"| `{'; '.join(given)}` | {plain / seconds(*given):.2f} |", flush=True)


def show(name: str, *arguments: object, **environment: str) -> None:
    print("| {} | {:.2f} s | {:.0f} MB |".format(name, *run(*arguments, **environment)), flush=True)


def start_up(args: argparse.Namespace) -> None:
    played = games(4, args.seed, 1000)
    hands = [" ".join(game["hands"][0]) for game in played]
    show("`--help`", "--help")
    show(
        "The first `evaluate-hand`, which compiles",
        "evaluate-hand",
        hands[0],
        NUMBA_CACHE_DIR="cold",
    )
    show("One hand, 200 deals", "evaluate-hand", hands[0], "--deals", 200)
    Path("hands.csv").write_text("\n".join(["hand", *hands]))
    show(
        "1,000 hands from a file, 200 deals each",
        "evaluate-hand",
        "--file",
        "hands.csv",
        "--deals",
        200,
    )
    stops = (game | {"cards": game["cards"][:n]} for game in played for n in range(0, 70, 7))
    seen = [position.seen_by(position.seat).to_json() for position in map(Position.of, stops)]
    many = save("many.jsonl", 5 * seen)
    show("`advise --level expert`, 50,000 positions", "advise", many, "--level", "expert", "--json")


def large(args: argparse.Namespace) -> None:
    club = ("--level", "club", "--seed", args.seed)
    show("20 million `club` deals, summarised", "simulate", "--deals", 20_000_000, *club)
    show("The same, to Parquet", "simulate", "--deals", 20_000_000, "--out", "a.parquet", *club)
    show(
        "A `club` report, 10 million deals",
        "report",
        "--deals",
        10_000_000,
        "--out",
        "report",
        *club,
    )


def huge(args: argparse.Namespace) -> None:
    club = ("--level", "club", "--seed", args.seed)
    show("200 million `club` deals, summarised", "simulate", "--deals", 200_000_000, *club)
    show(
        "A `club` report, 100 million deals",
        "report",
        "--deals",
        100_000_000,
        "--out",
        "report",
        *club,
    )


PARTS = {
    part.__name__: part
    for part in (rates, positions, beliefs, conditions, commands, start_up, large, huge)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--players", type=int, nargs="+", default=[3, 4, 5])
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--scales", type=float, nargs="+", default=[0.01, 1])
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in arguments.only:
            PARTS[part](arguments)
