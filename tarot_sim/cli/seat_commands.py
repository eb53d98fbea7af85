"""The commands that advise one seat."""

import json
import sys
from contextlib import ExitStack, closing, nullcontext
from pathlib import Path
from typing import Any

import click

from tarot_sim.base.errors import OptionError
from tarot_sim.base.files import reading
from tarot_sim.base.language import N_, _, speaking
from tarot_sim.cli import options as shared
from tarot_sim.cli.options import FILE, LEVEL, Command, option, refuse_with, running
from tarot_sim.cli.terminal import answer_each, complain, say, show
from tarot_sim.formats.page import as_text, bid_name, by_suit
from tarot_sim.game.cards import SUIT_SYMBOLS, with_symbol
from tarot_sim.game.contracts import BIDS
from tarot_sim.game.rules import load_rules

MOST_TYPED = 10_000


def _ask_for_hand() -> str:
    if not sys.stdin.isatty():
        with reading(sys.stdin.fileno()) as typed:
            return typed.read(MOST_TYPED)
    say(_("Type the cards of each suit, such as R 8 5, or nothing for a void."))
    names = [
        "Atouts",
        *(
            f"{symbol} {name}"
            for symbol, name in zip(
                SUIT_SYMBOLS, ("Pique", "Cœur", "Trèfle", "Carreau"), strict=True
            )
        ),
    ]
    answers = [click.prompt(name, default="-", show_default=False, err=True) for name in names]
    return "\n".join(
        f"{name.split()[-1]}: {cards}" for name, cards in zip(names, answers, strict=True)
    )


@click.command(
    cls=Command,
    help=N_(
        "What to bid with a hand.\n\nWith no HAND, it is read from standard input, or asked for"
        " suit by suit."
    ),
)
@click.argument("hand", nargs=-1)
@shared.seat
@shared.earlier_bids
@shared.imposed
@option("--versus", N_("A second hand, to compare on matched deals."), metavar="HAND")
@option("--deals", N_("How many deals: 10,000 by default."), type=int)
@option(
    "--precision",
    N_("Play until the gap between the two best bids is known to so many points."),
    type=float,
)
@option("--show", N_("Print so many of the sample games."), default=0)
@option("--plot", N_("Draw the card points against the target, as PNG, SVG or PDF."), type=FILE)
@option("--file", N_("Evaluate each hand of a CSV or xlsx file."), type=FILE)
@option("--out", N_("With --file: a CSV or xlsx file for the answers."), type=FILE)
@option("--players", N_("By default, from the size of the hand."), type=int)
@shared.together(
    shared.level, shared.opponents, shared.rules, shared.seed, shared.where, shared.output
)
def evaluate_hand(
    hand: tuple[str, ...],
    plot: Path | None,
    file: Path | None,
    out: Path | None,
    as_json: bool,
    **options: Any,
) -> int:
    if file:
        refuse_with("--file", "hand", "plot", "versus", "show")
        return _evaluate_file(file, out, as_json, options)
    refuse_with("HAND", "out")
    text = " ".join(hand) if hand and hand != ("-",) else _ask_for_hand()
    from tarot_sim.analysis.bidding import bid_search as evaluate

    with ExitStack() as stack:
        if plot:
            from tarot_sim.reports.point_plots import plot_points
            from tarot_sim.reports.style import drawing

            axes = stack.enter_context(drawing(plot)).subplots()
        with running(options) as keywords:
            evaluation = evaluate.evaluate_hand(text, **keywords)
        if plot:
            plot_points(evaluation, axes)
    show(evaluation, as_json)
    return 0


def _evaluate_file(file: Path, out: Path | None, as_json: bool, options: dict[str, Any]) -> int:
    from tarot_sim.analysis.bidding.hand_files import evaluate_file

    status, last = 0, None
    with (
        running(options) as keywords,
        speaking("en") if as_json else nullcontext(),
        closing(evaluate_file(file, out, **keywords)) as answers,
    ):
        for answer in answers:
            if as_json:
                print(json.dumps(answer.to_json()), flush=True)
            if answer.evaluation is None:
                complain(str(answer.error))
                status = 2
            elif not as_json:
                found = answer.evaluation
                print(
                    f"{answer.line}. {by_suit(found.hand)}\n{as_text(found.verdict())}\n",
                    flush=True,
                )
                last = last if found.void else found
    if last:
        print(as_text(last.settings.describe(last.deals)))
    return status


@click.command(cls=Command, help=N_("The best discards from a hand and its chien."))
@click.argument("hand", nargs=-1, required=True)
@option("--chien", N_("The cards of the chien."), required=True, metavar="CARDS")
@option("--mine", N_("Your own écart, to rank with the best."), metavar="CARDS")
@option("--contract", N_("prise or garde."), default="garde")
@option("--called", N_("At 5, the card that was called."), metavar="CARD")
@shared.together(shared.seat, shared.earlier_bids, shared.imposed, shared.deals())
@shared.together(
    shared.level, shared.opponents, shared.rules, shared.seed, shared.threads, shared.output
)
def ecart(hand: tuple[str, ...], as_json: bool, **options: Any) -> None:
    from tarot_sim.analysis.decisions import ecart_search as ecart

    with running(options) as keywords:
        advice = ecart.ecart(" ".join(hand), **keywords)
    show(advice, as_json)


POSITION = (
    "hand",
    "seat",
    "bids",
    "chien",
    "called",
    "ecart",
    "cards",
    "poignees",
    "chelem",
    "imposed",
)


@click.command(
    cls=Command,
    help=N_(
        "The best bid, call, écart or card in any position.\n\nGive a FILE of positions (- for"
        " standard input), or one position with --hand, --seat and what has happened."
    ),
)
@click.argument("file", type=FILE, required=False)
@option("--hand", N_("Your hand, as it was dealt."), metavar="CARDS")
@shared.seat
@option("--bids", N_("All the bids so far, from seat 1."), default="")
@option("--chien", N_("The cards of the chien."), metavar="CARDS")
@option("--called", N_("At 5, the card that was called."), metavar="CARD")
@option("--ecart", N_("Your écart, or the trumps shown from the taker's."), metavar="CARDS")
@option("--cards", N_("The cards played so far, in order."), default="", metavar="CARDS")
@option(
    "--poignee poignees",
    N_("A poignée that was shown."),
    type=(int, str),
    multiple=True,
    metavar="SEAT CARDS",
)
@option("--chelem", N_("The taker announced a chelem."), is_flag=True)
@shared.imposed
@option("--level", N_("Give that level's own choice, without simulation."), type=LEVEL)
@shared.together(
    shared.opponents, shared.deals(), shared.rules, shared.seed, shared.threads, shared.output
)
def advise(file: Path | None, level: str | None, as_json: bool, **options: Any) -> int:
    from tarot_sim.analysis.decisions import best_choice as advise
    from tarot_sim.formats.game_files import entries

    given, rules = {name: options.pop(name) for name in POSITION}, load_rules(options.pop("rules"))
    if level:
        refuse_with("--level", "opponents", "deals")

    def answer(position: Any) -> None:
        if level is None:
            with running(options) as keywords:
                advice = advise.advise(position, rules=rules, **keywords)
            show(advice, as_json)
            return
        choice = advise.choose(position, level, rules=rules, seed=options["seed"])
        names = [choice] if isinstance(choice, str) else choice
        words = (bid_name(name) if name in BIDS else with_symbol(name) for name in names)
        print(json.dumps({"choice": choice}) if as_json else " ".join(words), flush=True)

    if file:
        refuse_with("FILE", *POSITION)
        return answer_each(entries(file), answer, as_json)
    if given["hand"] is None or given["seat"] is None:
        raise OptionError(_("Give a FILE of positions, or --hand and --seat."))
    answer(advise.position_of(**given, rules=rules))
    return 0
