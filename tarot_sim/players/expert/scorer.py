"""A scorer: each value of each fact has a row of weights, and a choice's rows are added up.

The score is the positive part of that sum, times an output row. All of it is in small integers,
which vector instructions add many at a time, and which give the same result on any processor.
"""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import Annotated, Any, ClassVar, get_args

from llvmlite import ir
from numba.core import cgutils, types

from tarot_sim.jit.cardset import WORD, represent
from tarot_sim.jit.compiler import primitive
from tarot_sim.jit.structs import Int16, ListType, Struct, StructType

WIDTH = 64
ROW_SCALE, OUTPUT_SCALE = 64, 256
SCORE_SCALE = ROW_SCALE * OUTPUT_SCALE


@dataclass(frozen=True)
class Values:
    """The values that a fact can take. Several axes pack into one number, the last one fastest."""

    shape: tuple[int, ...]
    ordered: bool  # the last axis is a quantity, so training shares weights between neighbours

    @property
    def size(self) -> int:
        return prod(self.shape)


def count(*shape: int) -> Values:
    """A quantity. Anything past the last value counts as the last."""
    return Values(shape, ordered=True)


def kind(*shape: int) -> Values:
    return Values(shape, ordered=False)


class Facts:
    """A struct of facts, each declared as `Annotated[Int16, count(n)]` or as a list of such."""

    values: ClassVar[list[Values]]
    first_row: ClassVar[int]
    end_row: ClassVar[int]

    def __init_subclass__(cls, after: type["Facts"] | None = None) -> None:
        super().__init_subclass__()
        cls.values = []
        for hint in cls.__annotations__.values():
            inner, detail, values = get_args(hint)
            cls.values += [values] * (1 if inner is int else detail)
        cls.first_row = after.end_row if after else 0
        cls.end_row = cls.first_row + sum(values.size for values in cls.values)


class Sums:
    """A row of WIDTH integers, held in vector registers."""

    def __add__(self, other: "Sums") -> "Sums":
        raise TypeError("only compiled code has vector registers")


Output = Annotated[list[Int16], WIDTH]


def weigh(rows: list[int], facts: Struct) -> Sums:
    """Add up the row of each fact's value."""
    raise TypeError("only compiled code can weigh facts")


def score(sums: Sums, output: list[int]) -> int:
    raise TypeError("only compiled code can score")


class SumsType(types.Type):
    pass


SUMS = SumsType("Sums")
# LLVM handles a vector well only if its length is a power of two, so a row is cut into parts.
PART = 16
NARROW, VECTOR, WIDE = (ir.VectorType(ir.IntType(bits), PART) for bits in (8, 16, 32))
PARTS = WIDTH // PART
represent(SumsType, ir.ArrayType(VECTOR, PARTS))


def rows_of(b: Any, of: Any, facts: Any) -> Iterator[Any]:
    """Emit, for each fact, the number of the row that its value selects."""
    first, fields = of.struct.first_row, b.bitcast(facts, ir.IntType(16).as_pointer())
    for place, values in enumerate(of.struct.values):
        value, last = b.zext(b.load(b.gep(fields, [WORD(place)])), WORD), WORD(values.size - 1)
        yield b.add(b.select(b.icmp_unsigned("<", value, last), value, last), WORD(first))
        first += values.size


def addresses(b: Any, rows: Any, row: Any, vector: Any) -> list[Any]:
    """Emit the address of each part of a row."""
    start = b.gep(b.bitcast(rows, vector.as_pointer()), [b.mul(row, WORD(PARTS))], inbounds=True)
    return [b.gep(start, [WORD(part)], inbounds=True) for part in range(PARTS)]


def load_output(b: Any, output: Any) -> list[Any]:
    return [b.load(address, align=PART) for address in addresses(b, output, WORD(0), VECTOR)]


def is_positive(b: Any, part: Any) -> Any:
    return b.icmp_signed(">", part, ir.Constant(VECTOR, None))


def where(b: Any, condition: Any, part: Any) -> Any:
    """Emit a part with zeros where the condition fails, widened to 32 bits."""
    return b.sext(b.select(condition, part, ir.Constant(VECTOR, None)), WIDE)


def each_row(b: Any, of: Any, facts: Any) -> Iterator[Any]:
    """Emit a loop over the rows that the facts select. Unrolled, it would run out of registers."""
    rows = cgutils.alloca_once_value(b, cgutils.pack_array(b, list(rows_of(b, of, facts))))
    with cgutils.for_range(b, WORD(len(of.struct.values))) as loop:
        yield b.load(b.gep(rows, [WORD(0), loop.index]))


@primitive(weigh, SUMS, ListType, StructType)
def _weigh(b: Any, of: Any, rows: Any, facts: Any) -> Any:
    sums = [cgutils.alloca_once_value(b, ir.Constant(VECTOR, None)) for _ in range(PARTS)]
    for row in each_row(b, of[1], facts):
        for total, address in zip(sums, addresses(b, rows, row, NARROW), strict=True):
            b.store(b.add(b.load(total), b.sext(b.load(address, align=PART), VECTOR)), total)
    return cgutils.pack_array(b, [b.load(total) for total in sums])


@primitive(score, types.int64, SumsType, ListType)
def _score(b: Any, of: Any, sums: Any, output: Any) -> Any:
    pairs = zip(cgutils.unpack_tuple(b, sums), load_output(b, output), strict=True)
    products = [b.mul(where(b, is_positive(b, x), x), b.sext(weight, WIDE)) for x, weight in pairs]
    total = reduce(b.add, products)
    for half in (8, 4, 2, 1):  # LLVM's own reduction does not exist on GPUs
        upper = ir.Constant(WIDE, [(lane + half) % PART for lane in range(PART)])
        total = b.add(total, b.shuffle_vector(total, total, upper))
    return b.sext(b.extract_element(total, WORD(0)), WORD)


def by_parts(b: Any, operation: Any, *rows: Any) -> Any:
    parts = zip(*(cgutils.unpack_tuple(b, row) for row in rows), strict=True)
    return cgutils.pack_array(b, [operation(*operands) for operands in parts])


primitive(operator.add, SUMS, SumsType, SumsType)(lambda b, _, x, y: by_parts(b, b.add, x, y))
