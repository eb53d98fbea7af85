"""The figures of thresholds: curves with their crossings, and the grid."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tarot_sim.analysis.studies.survey import (
    fits_a_hand,
    grid_atouts,
)
from tarot_sim.analysis.studies.thresholds import MEASURES, Thresholds
from tarot_sim.base.language import _
from tarot_sim.formats.page import bid_name
from tarot_sim.game.contracts import BIDS
from tarot_sim.reports.style import (
    BID_COLOURS,
    BID_DASHES,
    SMALL,
    WIDTH,
    axes_or_current,
    caption,
    heat_map,
    in_our_numbers,
    tidy,
)

INITIALS = ("–", "P", "G", "GS", "GC")


def plot_thresholds(
    found: Thresholds, by: str | None = None, bouts: int | None = None, ax: Axes | None = None
) -> Axes:
    """Each bid's expected score with its band, and the crossings with their intervals."""
    measure = by or next(iter(found.by))
    ax, curves = axes_or_current(ax), found.curves(measure, bouts)
    x, top = np.flatnonzero(curves.solid), 250.0
    for bid in curves.bids:
        score = curves.score(bid)[x]
        ax.plot(
            x,
            score.value,
            color=BID_COLOURS[bid],
            linestyle=BID_DASHES[bid],
            linewidth=1.5,
            label=bid_name(bid),
        )
        ax.fill_between(x, score.low, score.high, color=BID_COLOURS[bid], alpha=0.2, linewidth=0)
        top = max(top, score.value.max(initial=0))
    notes = []
    for crossing in curves.crossings():
        ax.axvspan(
            crossing.at.low,
            crossing.at.high,
            color=BID_COLOURS[crossing.above],
            alpha=0.3,
            linewidth=0,
        )
        ax.axvline(crossing.at.value, color=BID_COLOURS[crossing.above], linewidth=0.6)
        notes.append(
            _("{bid} from {at}", bid=bid_name(crossing.above), at=crossing.at.as_number(sign=False))
        )
    box = {"facecolor": "white", "alpha": 0.85, "linewidth": 0, "pad": 1.5}
    text = "\n".join(notes) or (_("no clear crossing") if len(x) else _("too few deals"))
    ax.text(
        0.02,
        0.97,
        text,
        transform=ax.transAxes,
        va="top",
        fontsize=SMALL,
        bbox=box,
        in_layout=False,
    )
    # Shared axes keep the widest range.
    top = max(1.08 * top, ax.get_ylim()[1] * (not ax.get_autoscaley_on()))
    ax.set_ylim(min(-0.4 * top, -250), top)  # further down, a bid is simply hopeless
    ax.grid(alpha=0.25, linewidth=0.5)
    ax.locator_params(axis="x", integer=True)
    in_our_numbers(ax.yaxis)
    return tidy(ax, _(MEASURES[measure]), _("Expected score (points)"), found.title(bouts))


def plot_grid(found: Thresholds, bouts: int, ax: Axes | None = None) -> Axes:
    """The best bid by atouts and Rois, in greys. A `?` marks a close call."""
    players, labels = found.settings.players, {}
    atouts = grid_atouts(players)
    values = np.full((len(atouts), 5), np.nan)
    for cell in found.advised():
        if cell["bouts"] == bouts:
            bid = BIDS.index(cell["bid"])
            values[cell["atouts"] - atouts.start, cell["rois"]] = shade = (
                bid + 0.01 * cell["close_call"]
            )
            labels[shade] = INITIALS[bid] + "?" * cell["close_call"]
    possible = [[fits_a_hand(players, bouts, n, rois) for rois in range(5)] for n in atouts]
    ax = heat_map(
        axes_or_current(ax),
        values,
        np.array(possible),
        atouts,
        range(5),
        (0, 6),
        labels.__getitem__,
        "Greys",
    )
    for text in ax.texts:
        text.set_fontsize(11)
    ax.set_xticks(np.arange(4) + 0.5, minor=True)
    ax.set_yticks(np.arange(len(atouts) - 1) + 0.5, minor=True)
    ax.tick_params(which="minor", length=0)
    ax.grid(which="minor", color="#dddddd", linewidth=0.6)
    return tidy(ax, "Rois", _(MEASURES["atouts"]), _("Bouts: {bouts}", bouts=bouts))


def draw_grid(figure: Figure, found: Thresholds) -> None:
    for bouts, ax in enumerate(figure.subplots(2, 2).flat):
        plot_grid(found, bouts, ax)
    key = ", ".join(f"{INITIALS[bid]} {bid_name(bid)}" for bid in found.bids)
    marks = _("? close call, · too few deals, hatched: impossible")
    figure.suptitle(_("What to bid") + f" ({found.title()})\n{key}\n{marks}", fontsize=11)
    caption(
        figure,
        _("Earlier seats passed, unless stated.")
        + " "
        + found.settings.describe(sum(cell["deals"] for cell in found.advised())),
    )


def draw_panels(
    figure: Figure, panels: Sequence[Sequence[tuple[Thresholds, int | None]]], measure: str
) -> None:
    """Rows of panels on shared axes, under one legend."""
    columns, first = max(map(len, panels)), panels[0][0][0]
    figure.set_size_inches(
        max(WIDTH, 3.3 * columns), 1.2 + (3.8 if columns == 1 else 2.9) * len(panels)
    )
    axes = figure.subplots(len(panels), columns, sharex=True, sharey=True, squeeze=False)
    for (row, column), ax in np.ndenumerate(axes):
        if column < len(panels[row]):
            found, bouts = panels[row][column]
            plot_thresholds(found, measure, bouts, ax).tick_params(labelbottom=True)
            ax.set_ylabel(ax.get_ylabel() * (column == 0))
        else:
            ax.set_visible(False)
    figure.legend(
        *axes[0, 0].get_legend_handles_labels(),
        loc="outside upper center",
        ncols=5,
        frameon=False,
        fontsize=9,
    )
    deals = sum(found.deals for row in panels for found, bouts in row if not bouts)
    caption(
        figure, _("Earlier seats passed, unless stated.") + " " + first.settings.describe(deals)
    )


def in_pairs(panels: list[Any]) -> list[list[Any]]:
    return [panels[start : start + 2] for start in range(0, len(panels), 2)]
