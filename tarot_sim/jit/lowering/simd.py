"""The rows of `jit/vectors.py`, as vector instructions."""

import operator
from collections.abc import Iterator
from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from tarot_sim.jit.lowering.fields import ListType, StructType, require_below
from tarot_sim.jit.lowering.primitives import WORD, Call, element_at, primitive, represent
from tarot_sim.jit.vectors import WIDTH, Facts, gated, row_change, score, store, weigh


class VectorType(types.Type):
    """A `Vector` in compiled code."""


VECTOR = VectorType("Vector")
# LLVM handles a vector well only if its length is a power of two, so a row is cut into parts.
PART = 16
PARTS = WIDTH // PART
ALIGNMENT = 16  # bytes: a GPU would otherwise load them one by one
SHORT_ALIGNMENT = 8  # of a row of output, which may lie in any struct
BYTES = ir.VectorType(ir.IntType(8), PART)
SHORT = ir.IntType(16)
SHORTS = ir.VectorType(SHORT, PART)
LONGS = ir.VectorType(ir.IntType(32), PART)
ZEROS = ir.Constant(SHORTS, None)
OPAQUE = "tarot_sim_zeros"
represent(VectorType, ir.ArrayType(SHORTS, PARTS))


def _rows_of(b: Any, call: Call, facts: Any) -> Iterator[Any]:
    """Emit, for each fact, the number of the row that its value selects."""
    of = call.types[1]
    assert issubclass(of.struct, Facts)
    first = of.struct.first_row
    for place, values in enumerate(of.struct.values):
        value = b.zext(b.load(element_at(b, facts, SHORT, WORD(place)), typ=SHORT), WORD)
        if values.ordered:
            last = WORD(values.size - 1)
            value = b.select(b.icmp_unsigned("<", value, last), value, last)
        require_below(b, call, value, WORD(values.size), of.name)
        yield b.add(value, WORD(first))
        first += values.size


def each_row(b: Any, call: Call, facts: Any) -> Iterator[Any]:
    """Emit a loop over the rows that the facts select. Unrolled, it would run out of registers."""
    selected = list(_rows_of(b, call, facts))
    rows = cgutils.alloca_once_value(b, cgutils.pack_array(b, selected))
    with cgutils.for_range(b, WORD(len(selected))) as loop:
        yield b.load(element_at(b, rows, WORD, loop.index), typ=WORD)


def addresses(b: Any, rows: Any, row: Any, part_type: Any) -> list[Any]:
    """Emit the address of each part of a row."""
    start = element_at(b, rows, part_type, b.mul(row, WORD(PARTS)))
    return [element_at(b, start, part_type, WORD(part)) for part in range(PARTS)]


def load_output(b: Any, output: Any) -> list[Any]:
    """Emit the parts of an output row, whether it is stored or gated."""
    if isinstance(output.type, ir.ArrayType):
        return list(cgutils.unpack_tuple(b, output))
    parts = addresses(b, output, WORD(0), SHORTS)
    return [b.load(address, typ=SHORTS, align=SHORT_ALIGNMENT) for address in parts]


def where_positive(b: Any, sums: Any, part: Any) -> Any:
    """Emit a part with zeros where the sums are not above 0, widened to 32 bits."""
    return b.sext(b.select(b.icmp_signed(">", sums, ZEROS), part, ZEROS), LONGS)


def by_parts(b: Any, operation: Any, *rows: Any) -> Any:
    """Emit an operation on whole rows."""
    parts = zip(*(cgutils.unpack_tuple(b, row) for row in rows), strict=True)
    return cgutils.pack_array(b, [operation(*operands) for operands in parts])


def _load_row(b: Any, rows: Any, row: Any) -> list[Any]:
    parts = addresses(b, rows, row, BYTES)
    return [b.sext(b.load(address, typ=BYTES, align=ALIGNMENT), SHORTS) for address in parts]


@primitive(weigh, VECTOR, ListType, StructType)
def _weigh(b: Any, call: Call, rows: Any, facts: Any) -> Any:
    sums = [cgutils.alloca_once_value(b, ZEROS) for _ in range(PARTS)]
    for row in each_row(b, call, facts):
        for total, weights in zip(sums, _load_row(b, rows, row), strict=True):
            b.store(b.add(b.load(total, typ=SHORTS), weights), total)
    return cgutils.pack_array(b, [b.load(total, typ=SHORTS) for total in sums])


@primitive(row_change, VECTOR, ListType, int, int)
def _row_change(b: Any, call: Call, rows: Any, old: Any, new: Any) -> Any:
    return cgutils.pack_array(b, list(map(b.sub, _load_row(b, rows, new), _load_row(b, rows, old))))


@primitive(store, types.none, ListType, VectorType)
def _store(b: Any, call: Call, place: Any, sums: Any) -> None:
    parts = zip(cgutils.unpack_tuple(b, sums), addresses(b, place, WORD(0), SHORTS), strict=True)
    for part, address in parts:
        b.store(part, address, align=SHORT_ALIGNMENT)


@primitive(gated, VECTOR, ListType, VectorType)
def _gated(b: Any, call: Call, output: Any, gates: Any) -> Any:
    return by_parts(b, b.add, cgutils.pack_array(b, load_output(b, output)), gates)


def _opaque_zeros(b: Any) -> Any:
    """Emit zeros that LLVM cannot see through, since another module might replace them.

    If it knew a sum to be positive, it would widen it first, and not as it multiplies.
    """
    if b.module.triple.startswith("nvptx"):
        return ZEROS
    zeros = b.module.globals.get(OPAQUE) or cgutils.global_constant(b, OPAQUE, ZEROS, "weak")
    return b.load(zeros, typ=SHORTS)


@primitive(score, types.int64, VectorType, ListType)
@primitive(score, types.int64, VectorType, VectorType)
def _score(b: Any, call: Call, sums: Any, output: Any) -> Any:
    pairs = zip(cgutils.unpack_tuple(b, sums), load_output(b, output), strict=True)
    floor = _opaque_zeros(b)
    positive = [(b.select(b.icmp_signed(">", x, floor), x, floor), weight) for x, weight in pairs]
    products = [b.mul(b.sext(x, LONGS), b.sext(weight, LONGS)) for x, weight in positive]
    total = reduce(b.add, products)
    for half in (8, 4, 2, 1):  # LLVM's own reduction does not exist on GPUs
        upper = ir.Constant(LONGS, [(lane + half) % PART for lane in range(PART)])
        total = b.add(total, b.shuffle_vector(total, total, upper))
    return b.sext(b.extract_element(total, WORD(0)), WORD)


primitive(operator.add, VECTOR, VectorType, VectorType)(lambda b, _, x, y: by_parts(b, b.add, x, y))
primitive(operator.sub, VECTOR, VectorType, VectorType)(lambda b, _, x, y: by_parts(b, b.sub, x, y))
