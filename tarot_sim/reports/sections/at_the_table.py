"""What happens at a table?"""

from collections.abc import Iterator
from fractions import Fraction

import pandas as pd

from tarot_sim.analysis.batches.simulation import Summary
from tarot_sim.analysis.studies.study import Study
from tarot_sim.base.language import N_, _, number
from tarot_sim.engine.estimates import Estimate, mean, rate, share
from tarot_sim.engine.tallies import Moments
from tarot_sim.formats.page import Grid, Verdict, bid_name
from tarot_sim.game import odds
from tarot_sim.game.contracts import BIDS, HAND_SIZE, POIGNEE_SIZES, chien_size
from tarot_sim.reports.document import Data, Heading, Part, Picture
from tarot_sim.reports.style import bars, caption, new_figure

QUESTION = N_("What happens at a table?")


def parts(study: Study) -> Iterator[Part]:
    players, contracts = study.settings.players, study.table["contracts"]
    summary, everything = Summary(study.settings, contracts.pooled(1)), contracts.pooled()
    mix = [share(contracts[bid].pooled(), everything) for bid in range(len(BIDS))]
    yield Verdict(
        _(
            "{passed} of deals are passed out. In the others, the taker wins {made} of the time"
            " and scores {score}.",
            passed=mix[0].as_percent(),
            made=summary.made.as_percent(),
            score=summary.score.as_number(),
        )
    )
    figure, names = new_figure(2.7), [_("passed out"), *map(bid_name, BIDS[1:])]
    bars(figure.subplots(), names, [part * 100 for part in mix], _("Share of deals (%)"))
    caption(figure, study.settings.describe(summary.deals))
    yield Picture.of("contracts", _("Share of deals (%)"), figure)
    yield summary.grid()

    yield Heading(_("Does the seat matter?"))
    seats, figures = [], {f"share_{name}": part for name, part in zip(BIDS, mix, strict=True)}
    for seat in range(1, players + 1):
        taken = contracts[:, seat].pooled()
        found = {
            "takes": share(taken, everything),
            "made": rate(taken, "made"),
            "score": mean(study.table["seats"], f"score_{seat}"),
        }
        seats.append(
            (
                str(seat),
                found["takes"].as_percent(),
                found["made"].as_percent(),
                found["score"].as_number(2),
            )
        )
        figures |= {f"seat_{seat}_{name}": estimate for name, estimate in found.items()}
    yield Grid((_("Seat"), _("Takes"), _("Made"), _("Score a deal")), seats)

    yield Heading(_("Announcements and bonuses"))
    events = _events(study.table["events"][1])
    if players == 5:
        call = study.table["call"][1]
        events[N_("The taker plays alone")] = share(call[0], call.pooled())
        events[N_("Made, when alone")], events[N_("Made, with a partner")] = (
            rate(call[0], "made"),
            rate(call[1], "made"),
        )
    yield Grid(
        ("", _("Of played deals")),
        [(_(name), event.as_percent(2)) for name, event in events.items()],
    )
    rows = [
        {"figure": name} | {k: float(v) for k, v in e.to_columns("value").items()}
        for name, e in (figures | events).items()
    ]
    yield Data("table", pd.DataFrame(rows).assign(deals=summary.deals))

    yield Heading(_("Exact odds"))
    yield Grid(
        ("", _("Odds")), [(_(name), _one_in(chance)) for name, chance in _exact(players).items()]
    )


def _events(played: Moments) -> dict[str, Estimate]:
    """From cells by each side's poignée, the petit au bout, the sweep and the announcement."""
    cells = {
        N_("The attack shows a simple poignée"): played[1],
        N_("The attack shows a double poignée"): played[2],
        N_("The attack shows a triple poignée"): played[3],
        N_("The defence shows a poignée"): played[:, 1:],
        N_("Petit au bout for the attack"): played[:, :, 1],
        N_("Petit au bout for the defence"): played[:, :, 2],
        N_("Chelem, not announced"): played[:, :, :, 1, 0],
        N_("Chelem, announced and made"): played[:, :, :, 1, 1],
        N_("Chelem, announced and missed"): played[:, :, :, ::2, 1],
    }
    return {name: share(part.pooled(), played.pooled()) for name, part in cells.items()}


def _exact(players: int) -> dict[str, Fraction]:
    size, (simple, double, triple) = HAND_SIZE[players], POIGNEE_SIZES[players]
    return {
        N_("You are dealt no bout"): odds.holding(size, 0, odds.BOUTS),
        N_("You are dealt exactly two bouts"): odds.holding(size, 2, odds.BOUTS),
        N_("You are dealt three bouts"): odds.holding(size, 3, odds.BOUTS),
        N_("You are dealt four Rois"): odds.holding(size, 4, 4),
        N_("You are dealt a poignée"): odds.at_least_atouts(players, simple),
        N_("You are dealt a double poignée or more"): odds.at_least_atouts(players, double),
        N_("You are dealt a triple poignée"): odds.at_least_atouts(players, triple),
        N_("The chien holds a bout"): 1 - odds.holding(chien_size(players), 0, odds.BOUTS),
        N_("Someone has the petit sec"): odds.petit_sec(players),
    }


def _one_in(chance: Fraction) -> str:
    return _("1 in {times}", times=number(float(1 / chance), int(chance > 0.1)))
