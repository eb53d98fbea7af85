"""The gradient of a scorer, through vector instructions."""

import operator
from typing import Annotated, Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types

from tarot_sim.jit.lowering.fields import ListType, StructType
from tarot_sim.jit.lowering.primitives import WORD, primitive, represent
from tarot_sim.jit.lowering.simd import (
    LONGS,
    PART,
    PARTS,
    VectorType,
    addresses,
    by_parts,
    each_row,
    load_output,
    where_positive,
)
from tarot_sim.jit.structs import Struct
from tarot_sim.jit.vectors import Vector
from tarot_sim.players.expert.scale import OUTPUT_SCALE, ROW_SCALE

Float32 = Annotated[int, np.dtype(np.int32)]  # only ever touched through the primitives below


class Slopes:
    """The derivative of the objective by each of the sums."""

    def __add__(self, other: "Slopes") -> "Slopes":
        raise TypeError("compiled code only")


def by_sums(sums: Vector, output: list[int] | Vector, slope: float) -> Slopes:
    """From the derivative by a score, that by each of its sums."""
    raise TypeError("compiled code only")


def by_output(sums: Vector, slope: float) -> Slopes:
    """From the derivative by a score, that by each weight of its output row."""
    raise TypeError("compiled code only")


def nudge_output(gradient: list[int], slopes: Slopes) -> None:
    """Add the slopes to the gradient of an output row."""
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
        b.store(b.fadd(b.load(address, typ=REALS, align=4), part), address, align=4)


@primitive(by_sums, SLOPES, VectorType, ListType, types.Float)
@primitive(by_sums, SLOPES, VectorType, VectorType, types.Float)
def _by_sums(b: Any, call: Any, sums: Any, output: Any, slope: Any) -> Any:
    pairs = zip(cgutils.unpack_tuple(b, sums), load_output(b, output), strict=True)
    parts = [_times(b, where_positive(b, x, weight), slope, OUTPUT_SCALE) for x, weight in pairs]
    return cgutils.pack_array(b, parts)


@primitive(by_output, SLOPES, VectorType, types.Float)
def _by_output(b: Any, call: Any, sums: Any, slope: Any) -> Any:
    parts = cgutils.unpack_tuple(b, sums)
    return cgutils.pack_array(
        b, [_times(b, where_positive(b, x, x), slope, ROW_SCALE) for x in parts]
    )


@primitive(nudge_output, types.none, ListType, SlopesType)
def _nudge_output(b: Any, call: Any, gradient: Any, slopes: Any) -> None:
    _add_to(b, gradient, WORD(0), cgutils.unpack_tuple(b, slopes))


@primitive(nudge, types.none, ListType, StructType, SlopesType)
def _nudge(b: Any, call: Any, gradient: Any, facts: Any, slopes: Any) -> None:
    for row in each_row(b, call, facts):
        _add_to(b, gradient, row, cgutils.unpack_tuple(b, slopes))


primitive(flat, SLOPES)(lambda b, _: ir.Constant(ir.ArrayType(REALS, PARTS), None))
primitive(operator.add, SLOPES, SlopesType, SlopesType)(
    lambda b, _, x, y: by_parts(b, b.fadd, x, y)
)
