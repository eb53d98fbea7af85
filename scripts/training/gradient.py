"""Gradients of a scorer, and Adam on the real-valued weights that its integers are rounded from."""

import operator
from itertools import product
from typing import Annotated, Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numpy.typing import NDArray

from tarot_sim.kernel.cardset import WORD, represent
from tarot_sim.kernel.compiler import primitive
from tarot_sim.kernel.structs import ListType, Records, Struct, StructType, new
from tarot_sim.players.expert.scorer import (
    OUTPUT_SCALE,
    ROW_SCALE,
    PART,
    PARTS,
    WIDE,
    WIDTH,
    Facts,
    Sums,
    SumsType,
    addresses,
    by_parts,
    each_row,
    is_positive,
    load_output,
    where,
)

Floats = NDArray[np.float32]
Float32 = Annotated[int, np.dtype(np.int32)]  # only ever touched through the primitives below
KNOT_SPACING = 3


class GradientRow(Struct):
    lanes: Annotated[list[Float32], WIDTH]


class Slopes:
    """The derivative of the objective by each of the sums."""

    def __add__(self, other: "Slopes") -> "Slopes":
        raise TypeError("compiled code only")


def back(sums: Sums, output: list[int], gradient: list[int], slope: float) -> Slopes:
    """Given the derivative by a score, add to the output row's gradient and go back to the sums."""
    raise TypeError("compiled code only")


def nudge(gradient: list[int], facts: Struct, slopes: Slopes) -> None:
    """Add the slopes to the gradient of each row that the facts select."""
    raise TypeError("compiled code only")


def flat() -> Slopes:
    raise TypeError("compiled code only")


class SlopesType(types.Type):
    pass


SLOPES, REALS = SlopesType("Slopes"), ir.VectorType(ir.FloatType(), PART)
represent(SlopesType, ir.ArrayType(REALS, PARTS))


def _times(b: Any, integers: Any, factor: Any, scale: int) -> Any:
    factor = b.fptrunc(b.fmul(factor, ir.DoubleType()(1 / scale)), ir.FloatType())
    first = b.insert_element(ir.Constant(REALS, None), factor, WORD(0))
    return b.fmul(b.sitofp(integers, REALS), b.shuffle_vector(first, first, ir.Constant(WIDE, None)))


def _add_to(b: Any, gradient: Any, row: Any, parts: list[Any]) -> None:
    for address, part in zip(addresses(b, gradient, row, REALS), parts, strict=True):
        b.store(b.fadd(b.load(address, align=4), part), address, align=4)


@primitive(back, SLOPES, SumsType, ListType, ListType, types.Float)
def _back(b: Any, of: Any, sums: Any, output: Any, gradient: Any, slope: Any) -> Any:
    parts = cgutils.unpack_tuple(b, sums)
    by_output = [_times(b, where(b, is_positive(b, x), x), slope, ROW_SCALE) for x in parts]
    _add_to(b, gradient, WORD(0), by_output)
    pairs = zip(parts, load_output(b, output), strict=True)
    by_sums = [_times(b, where(b, is_positive(b, x), w), slope, OUTPUT_SCALE) for x, w in pairs]
    return cgutils.pack_array(b, by_sums)


@primitive(nudge, types.none, ListType, StructType, SlopesType)
def _nudge(b: Any, of: Any, gradient: Any, facts: Any, slopes: Any) -> None:
    for row in each_row(b, of[1], facts):
        _add_to(b, gradient, row, cgutils.unpack_tuple(b, slopes))


primitive(flat, SLOPES)(lambda b, _: ir.Constant(ir.ArrayType(REALS, PARTS), None))
primitive(operator.add, SLOPES, SlopesType, SlopesType)(lambda b, _, x, y: by_parts(b, b.fadd, x, y))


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
        self.rows = [rows.reshape(-1, WIDTH) for rows in scorers["rows"]]
        self.outputs = [output.reshape(-1, WIDTH) for output in scorers["output"]]
        self.links, self.shares = sharing(groups, len(self.outputs[0]))
        shape = (len(scorers), self.links[-1, 0] + 1, WIDTH)
        self.gradient = new(GradientRow, shape[0] * shape[1]).view(np.float32).reshape(shape)
        # The parameters, and Adam's two moments of their gradients.
        self.state = np.zeros((len(scorers), 3, self.links[-1, 1] + 1, WIDTH), np.float32)
        self.state[:, 0] = np.random.default_rng(seed).normal(0, 0.06, self.state[:, 0].shape)
        self.round()

    def round(self) -> None:
        for state, rows, outputs in zip(self.state, self.rows, self.outputs, strict=True):
            _round(state[0], self.links, self.shares, rows, outputs)

    def ascend(self, scorer: int, rate: float) -> None:
        """One step of Adam up a scorer's gradient, which is then cleared."""
        state, gradient = self.state[scorer], self.gradient[scorer]
        if gradient[-1].any():
            _adam(*state, self.links, self.shares, gradient, np.float32(rate))
            _round(state[0], self.links, self.shares, self.rows[scorer], self.outputs[scorer])


@numba.njit(fastmath=True, error_model="numpy", nogil=True)
def _adam(
    values: Floats, mean: Floats, square: Floats, links: Any, shares: Floats, gradient: Floats, rate: float
) -> None:
    slopes = np.zeros_like(values)
    for n in range(len(links)):
        row, parameter, share = links[n, 0], links[n, 1], shares[n]
        for lane in range(values.shape[1]):
            slopes[parameter, lane] += share * gradient[row, lane]
    gradient[:] = 0
    values, mean, square, slopes = values.ravel(), mean.ravel(), square.ravel(), slopes.ravel()
    for n in range(len(values)):
        mean[n] += np.float32(0.1) * (slopes[n] - mean[n])
        square[n] += np.float32(0.002) * (slopes[n] * slopes[n] - square[n])
        values[n] += rate * mean[n] / (np.sqrt(square[n]) + np.float32(0.01))


@numba.njit(fastmath=True, error_model="numpy", nogil=True)
def _round(values: Floats, links: Any, shares: Floats, rows: Any, outputs: Any) -> None:
    reals = np.zeros((len(rows) + len(outputs), values.shape[1]), np.float32)
    for n in range(len(links)):
        row, parameter, share = links[n, 0], links[n, 1], shares[n]
        for lane in range(values.shape[1]):
            reals[row, lane] += share * values[parameter, lane]
    _quantise(reals[: len(rows)].ravel(), np.float32(ROW_SCALE), np.float32(127), rows.ravel())
    _quantise(reals[len(rows) :].ravel(), np.float32(OUTPUT_SCALE), np.float32(4000), outputs.ravel())


@numba.njit(fastmath=True, error_model="numpy", nogil=True)
def _quantise(reals: Floats, scale: float, limit: float, integers: Any) -> None:
    for n in range(len(reals)):
        integers[n] = np.int32(min(max(np.rint(reals[n] * scale), -limit), limit))
