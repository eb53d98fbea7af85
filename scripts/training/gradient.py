"""The gradient of a scorer, through vector instructions."""

import operator
from typing import Annotated, Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types

from tarot_sim.jit.cardset import WORD
from tarot_sim.jit.compiler import primitive, represent
from tarot_sim.jit.lowering import ListType, StructType
from tarot_sim.jit.structs import Struct
from tarot_sim.jit.vectors import (
    LONGS,
    PART,
    PARTS,
    Vector,
    VectorType,
    addresses,
    by_parts,
    each_row,
    load_output,
    where_positive,
)
from tarot_sim.players.expert.scale import OUTPUT_SCALE, ROW_SCALE

Float32 = Annotated[int, np.dtype(np.int32)]  # only ever touched through the primitives below


class Slopes:
    """The derivative of the objective by each of the sums."""

    def __add__(self, other: "Slopes") -> "Slopes":
        raise TypeError("compiled code only")


def back(sums: Vector, output: list[int], gradient: list[int], slope: float) -> Slopes:
    """Given the derivative by a score, add to the output row's gradient and go back to the sums."""
    raise TypeError("compiled code only")


def nudge(gradient: list[int], facts: Struct, slopes: Slopes) -> None:
    """Add the slopes to the gradient of each row that the facts select."""
    raise TypeError("compiled code only")


def flat() -> Slopes:
    raise TypeError("compiled code only")


class SlopesType(types.Type):
    pass


SLOPES = SlopesType("Slopes")
REALS = ir.VectorType(ir.FloatType(), PART)
represent(SlopesType, ir.ArrayType(REALS, PARTS))


def _times(b: Any, integers: Any, factor: Any, scale: int) -> Any:
    factor = b.fptrunc(b.fmul(factor, ir.DoubleType()(1 / scale)), ir.FloatType())
    first = b.insert_element(ir.Constant(REALS, None), factor, WORD(0))
    return b.fmul(
        b.sitofp(integers, REALS), b.shuffle_vector(first, first, ir.Constant(LONGS, None))
    )


def _add_to(b: Any, gradient: Any, row: Any, parts: list[Any]) -> None:
    for address, part in zip(addresses(b, gradient, row, REALS), parts, strict=True):
        b.store(b.fadd(b.load(address, align=4), part), address, align=4)


@primitive(back, SLOPES, VectorType, ListType, ListType, types.Float)
def _back(b: Any, call: Any, sums: Any, output: Any, gradient: Any, slope: Any) -> Any:
    parts = cgutils.unpack_tuple(b, sums)
    by_output = [_times(b, where_positive(b, x, x), slope, ROW_SCALE) for x in parts]
    _add_to(b, gradient, WORD(0), by_output)
    pairs = zip(parts, load_output(b, output), strict=True)
    by_sums = [_times(b, where_positive(b, x, w), slope, OUTPUT_SCALE) for x, w in pairs]
    return cgutils.pack_array(b, by_sums)


@primitive(nudge, types.none, ListType, StructType, SlopesType)
def _nudge(b: Any, call: Any, gradient: Any, facts: Any, slopes: Any) -> None:
    for row in each_row(b, call.types[1], facts):
        _add_to(b, gradient, row, cgutils.unpack_tuple(b, slopes))


primitive(flat, SLOPES)(lambda b, _: ir.Constant(ir.ArrayType(REALS, PARTS), None))
primitive(operator.add, SLOPES, SlopesType, SlopesType)(
    lambda b, _, x, y: by_parts(b, b.fadd, x, y)
)
