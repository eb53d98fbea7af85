"""What each rule of thumb loses against the advice."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from tarot_sim.analysis.decisions.best_choice import search_best
from tarot_sim.analysis.decisions.searches import Search
from tarot_sim.analysis.decisions.situations import situations
from tarot_sim.analysis.studies.losses import Loss
from tarot_sim.analysis.studies.maxims import DEPARTURES, MAXIMS
from tarot_sim.engine.estimates import mean_of
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.sampling import fresh
from tarot_sim.engine.settings import Settings
from tarot_sim.game.contracts import CALL, CARD, DISCARD, Phase

# For each position: the playouts of the search, and about as many again that it all comes to.
SEARCH_PLAYOUTS = {CALL: 1600, DISCARD: 1200, CARD: 5000}
WHOLE_COST = {CALL: 3000, DISCARD: 9000, CARD: 6500}
SCORING_DEALS = 250
SCORING = 8  # their batch of fresh deals
FEWEST_POSITIONS = 10
MOST_POSITIONS = 2000
DEALS_FOR_A_POSITION = 200


@dataclass(frozen=True)
class MaximLosses:
    """`departures` are what each costs on the doctrine, where it changes the écart."""

    losses: dict[str, Loss]  # the smallest first
    departures: dict[str, Loss]
    positions: int


def _means(values: dict[str, list[float]]) -> dict[str, Loss]:
    known = {name: found for name, found in values.items() if len(found) >= FEWEST_POSITIONS}
    means = {name: Loss(mean_of(np.array(found)), len(found)) for name, found in known.items()}
    return dict(sorted(means.items(), key=lambda item: item[1].points.value))


def maxim_losses(
    settings: Settings, phase: Phase, playouts: float, engine: Engine
) -> MaximLosses | None:
    """The advice is chosen on some deals, and scored with the rules on others."""
    wanted = min(round(playouts / WHOLE_COST[phase]), MOST_POSITIONS)
    if wanted < FEWEST_POSITIONS:
        return None
    lost: dict[str, list[float]] = {name: [] for name in MAXIMS[phase] if name not in DEPARTURES}
    departures: dict[str, list[float]] = {name: [] for name in DEPARTURES}
    met = list(islice(situations(settings, phase, None, wanted * DEALS_FOR_A_POSITION), wanted))
    for number, seen in enumerate(met):
        search = Search.of(seen, replace(settings, seed=settings.seed + number), engine)
        choices = {name: maxim(seen) for name, maxim in MAXIMS[phase].items()}
        chosen = {name: move for name, move in choices.items() if move is not None}
        advice = search_best(search, playouts=SEARCH_PLAYOUTS[phase], also=list(chosen.values()))
        moves = list(dict.fromkeys([advice.options[0].choice, *chosen.values()]))
        played = search.play(moves, fresh(SCORING_DEALS, SCORING))
        scores = {
            name: float(played.score(moves.index(move)).value) for name, move in chosen.items()
        }
        for name, score in scores.items():
            if name not in DEPARTURES:
                lost[name].append(float(played.score(0).value) - score)
            elif chosen[name] != chosen["doctrine"]:
                departures[name].append(scores["doctrine"] - score)
    losses = _means(lost)
    return MaximLosses(losses, _means(departures), len(met)) if losses else None
