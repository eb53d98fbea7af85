"""Adam on the real-valued parameters that a scorer's integers are rounded from.

Each fact's rows are centred on their mean, weighted by how often each is used. Without that, the
dozens of rows in a sum all move together at each step, and most units end up stuck on or off.
"""

from itertools import pairwise, product
from typing import Annotated, Any

import numba
import numpy as np
from numpy.typing import NDArray

from tarot_sim.jit.structs import Records, Struct, new
from tarot_sim.jit.vectors import WIDTH, Facts
from tarot_sim.players.expert.scale import OUTPUT_SCALE, ROW_SCALE
from training.gradient import Float32

Floats = NDArray[np.float32]
KNOT_SPACING = 3
UNREACHED = 1e-12
DECAY = 0.02
fast = numba.njit(fastmath=True, error_model="numpy", nogil=True)


class GradientRow(Struct):
    lanes: Annotated[list[Float32], WIDTH]


def sharing(groups: list[type[Facts]], outputs: int) -> tuple[NDArray[np.int64], Floats]:
    """Each row of weights is a blend of parameters, some of them shared with related rows.

    Rows share along each axis of a packed fact, and with their neighbours in a quantity, so that
    a rare value starts from what common ones have learnt. Returns (row, parameter) and the shares.
    """
    parameters: dict[Any, int] = {}
    links: list[tuple[int, int, float]] = []
    facts = [values for group in groups for values in group.values]
    cells = [(n, v, cell) for n, v in enumerate(facts) for cell in product(*map(range, v.shape))]
    for row, (fact, values, cell) in enumerate(cells):
        blend: dict[Any, float] = {cell: 1.0 if len(cell) == 1 and not values.ordered else 0.5}
        if len(cell) > 1:
            blend |= {("axis", axis, value): 0.6 for axis, value in enumerate(cell)}
        if values.ordered:
            knot, past = divmod(cell[-1], KNOT_SPACING)
            blend["knot", cell[:-1], knot] = 0.7 * (1 - past / KNOT_SPACING)
            blend["knot", cell[:-1], knot + 1] = 0.7 * past / KNOT_SPACING
            blend["slope", cell[:-1]] = 3 * cell[-1] / (values.shape[-1] - 1) - 1.5
        for name, share in blend.items():
            links.append((row, parameters.setdefault((fact, name), len(parameters)), share))
    links += [(len(cells) + n, len(parameters) + n, 1.0) for n in range(outputs)]
    return np.array(links)[:, :2].astype(np.int64), np.array(links)[:, 2].astype(np.float32)


class Learner:
    """Trains some scorers: records with `rows` and `output` weights for these groups of facts."""

    def __init__(self, scorers: Records, groups: list[type[Facts]], seed: int) -> None:
        # The gates' rows follow the others in memory, and are learnt alike.
        end_of_rows = scorers.dtype.fields["output"][1]
        memory = scorers.view(np.int8).reshape(len(scorers), -1)
        self.rows = [scorer[:end_of_rows].reshape(-1, WIDTH) for scorer in memory]
        self.outputs = [output.reshape(-1, WIDTH) for output in scorers["output"]]
        self.first_gate = scorers["rows"].shape[1] // WIDTH
        self.links, self.shares = sharing(groups, len(self.outputs[0]))
        self.starts = np.cumsum([0, *(values.size for group in groups for values in group.values)])
        self.biased = len(groups[0].values)  # the facts whose rows carry the bias between them
        shape = (len(scorers), self.links[-1, 0] + 1, WIDTH)
        self.gradient = new(GradientRow, shape[0] * shape[1]).view(np.float32).reshape(shape)
        # The parameters, with the bias last, and Adam's two moments of their gradients.
        self.state = np.zeros((len(scorers), 3, self.links[-1, 1] + 2, WIDTH), np.float32)
        self.state[:, 0] = np.random.default_rng(seed).normal(0, 0.06, self.state[:, 0].shape)
        self.usage = np.full((len(scorers), self.starts[-1]), UNREACHED, np.float32)
        self.round()

    def saved(self, name: str) -> dict[str, Any]:
        return {name: self.state, f"{name}_usage": self.usage}

    def restore(self, saved: Any, name: str) -> None:
        self.state[:] = saved[name]
        self.usage[:] = saved[f"{name}_usage"]
        self.round()

    def adopt(self) -> None:
        """Set the parameters to give the integer weights that the scorers hold now.

        It needs each row's usage, so call `watch` on some batches first.
        """
        first_links = np.searchsorted(self.links[:, 0], np.arange(self.gradient.shape[1]))
        own = self.links[first_links, 1]  # the parameter that no other row shares
        for n, usage in enumerate(self.usage):
            rows = self.rows[n] / ROW_SCALE
            reals = np.concatenate([rows, self.outputs[n] / OUTPUT_SCALE])
            values = self.state[n, 0]
            values[:] = 0
            for start, end in pairwise(self.starts):
                mean = np.average(rows[start:end], axis=0, weights=usage[start:end])
                reals[start:end] -= mean
                if end <= self.first_gate:
                    values[-1] += mean
            values[own] = reals / self.shares[first_links, None]
        self.round()

    def watch(self, n: int) -> None:
        """Learn the size of a scorer's gradient and clear it, but leave its weights alone."""
        self._step(n, 0.0)

    def round(self, *scorers: int) -> None:
        for n in scorers or range(len(self.state)):
            values = self.state[n, 0]
            rows = len(self.rows[n])
            reals = np.zeros_like(self.gradient[n])
            _blend(values, self.links[:, 1], self.shares, self.links[:, 0], reals)
            _centre_rows(reals, self.starts, self.usage[n])
            reals[: self.starts[self.biased]] += values[-1] / self.biased
            _quantise(reals[:rows].ravel(), ROW_SCALE, 127, self.rows[n].ravel())
            _quantise(reals[rows:].ravel(), OUTPUT_SCALE, 4000, self.outputs[n].ravel())

    def ascend(self, n: int, rate: float) -> None:
        """One step up a scorer's gradient, which is then cleared."""
        self._step(n, rate)
        self.round(n)

    def _step(self, n: int, rate: float) -> None:
        gradient = self.gradient[n]
        if not gradient[self.starts[-1] :].any():
            return
        slopes = np.zeros_like(self.state[n, 0])
        slopes[-1] = gradient[: self.starts[1]].sum(0)
        _centre_gradient(gradient, self.starts, self.usage[n])
        _blend(gradient, self.links[:, 0], self.shares, self.links[:, 1], slopes)
        _adam(*(part.ravel() for part in self.state[n]), slopes.ravel(), np.float32(rate))
        gradient[:] = 0

    def clear_unreached(self) -> None:
        """Rows that play never reaches hold only noise, and pack better as 0."""
        for rows, usage in zip(self.rows, self.usage, strict=True):
            rows[usage <= UNREACHED] = 0


@fast
def _blend(source: Floats, origins: Any, shares: Floats, targets: Any, total: Floats) -> None:
    for n in range(len(shares)):
        origin = origins[n]
        share = shares[n]
        target = targets[n]
        for lane in range(source.shape[1]):
            total[target, lane] += share * source[origin, lane]


@fast
def _centre_rows(reals: Floats, starts: Any, usage: Floats) -> None:
    for fact in range(len(starts) - 1):
        mean = np.zeros(WIDTH, np.float32)
        used = usage[starts[fact] : starts[fact + 1]].sum()
        for row in range(starts[fact], starts[fact + 1]):
            share = usage[row] / used
            for lane in range(len(mean)):
                mean[lane] += share * reals[row, lane]
        for row in range(starts[fact], starts[fact + 1]):
            for lane in range(len(mean)):
                reals[row, lane] -= mean[lane]


@fast
def _centre_gradient(gradient: Floats, starts: Any, usage: Floats) -> None:
    """Gradients are mostly noise, so a row's squared gradient tells how often it is used."""
    for fact in range(len(starts) - 1):
        total = np.zeros(WIDTH, np.float32)
        used = np.float32(0)
        for row in range(starts[fact], starts[fact + 1]):
            square = np.float32(0)
            for lane in range(len(total)):
                total[lane] += gradient[row, lane]
                square += gradient[row, lane] * gradient[row, lane]
            if square > 0 or usage[row] > 1e-6:  # a row that was ever reached stays marked
                usage[row] += np.float32(0.003) * (square + np.float32(1e-7) - usage[row])
            used += usage[row]
        for row in range(starts[fact], starts[fact + 1]):
            share = usage[row] / used
            for lane in range(len(total)):
                gradient[row, lane] -= share * total[lane]


@fast
def _adam(values: Floats, mean: Floats, square: Floats, slopes: Floats, rate: float) -> None:
    for n in range(len(values)):
        mean[n] += np.float32(0.1) * (slopes[n] - mean[n])
        square[n] += np.float32(0.002) * (slopes[n] * slopes[n] - square[n])
        step = mean[n] / (np.sqrt(square[n]) + np.float32(0.01))
        values[n] += rate * (step - np.float32(DECAY) * values[n])


@fast
def _quantise(reals: Floats, scale: int, limit: int, integers: Any) -> None:
    factor = np.float32(scale)
    most = np.float32(limit)
    for n in range(len(reals)):
        integers[n] = np.int32(min(max(np.rint(reals[n] * factor), -most), most))
