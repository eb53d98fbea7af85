"""Plain structs for compiled code, declared as annotated classes.

Python owns the memory, as a numpy record array from `new`. Compiled code gets a pointer to one
record from `item`, and reads its fields by name. Every integer field reads as 64 bits.
"""

import operator
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, TypeVar, get_args, get_origin

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_constant
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_getattr_generic,
    lower_setattr_generic,
    typeof_impl,
)
from numba.np.numpy_support import from_dtype
from numpy.typing import NDArray

from tarot_sim.game.cards import Cards
from tarot_sim.jit.cardset import CARDS, WORD, represent
from tarot_sim.jit.compiler import primitive

T = TypeVar("T")
Records = NDArray[np.void]
Int8 = Annotated[int, np.dtype(np.int8)]
Int16 = Annotated[int, np.dtype(np.int16)]
Int32 = Annotated[int, np.dtype(np.int32)]
CACHE_LINE = 64
ADDRESS = ir.IntType(8).as_pointer()


@dataclass(frozen=True)
class Field:
    """How a value lies in memory, and the type that it has once loaded."""

    dtype: np.dtype[Any]
    type: Any

    @classmethod
    def declared(cls, hint: Any) -> "Field":
        if get_origin(hint) is Annotated:
            inner, detail, *_ = get_args(hint)
            if inner is int:
                return cls(detail, types.int64)
            element = cls.declared(*get_args(inner))
            shape = (detail, *element.dtype.shape)
            return cls(np.dtype((element.dtype.base, shape)), ListType(element, detail))
        if issubclass(hint, Struct):
            return cls(hint.dtype, StructType(hint))
        return PLAIN_FIELDS[hint]

    def llvm_type(self) -> Any:
        return (
            ir.DoubleType() if self.type == types.float64 else ir.IntType(8 * self.dtype.itemsize)
        )

    def load(self, b: Any, address: Any) -> Any:
        if isinstance(self.type, Pointer):
            return address
        value = b.load(
            b.bitcast(address, self.llvm_type().as_pointer()), align=self.dtype.alignment
        )
        if self.type == types.boolean:
            return b.trunc(value, ir.IntType(1))
        return b.sext(value, WORD) if self.type == types.int64 else value

    def store(self, b: Any, address: Any, value: Any) -> None:
        stored = self.llvm_type()
        if self.type in (types.boolean, types.int64):
            value = (b.zext if self.type == types.boolean else b.trunc)(value, stored)
        b.store(value, b.bitcast(address, stored.as_pointer()), align=self.dtype.alignment)


PLAIN_FIELDS = {
    int: Field(np.dtype(np.int64), types.int64),
    bool: Field(np.dtype(np.bool_), types.boolean),
    float: Field(np.dtype(np.float64), types.float64),
    np.uint64: Field(np.dtype(np.uint64), types.uint64),
    Cards: Field(np.dtype((np.uint64, 2)), CARDS),
}


class Struct:
    """A field is `int`, `bool`, `float`, `Cards`, a struct, or `Annotated[list[...], length]`."""

    dtype: ClassVar[np.dtype[np.void]]
    fields: ClassVar[dict[str, Field]]
    offsets: ClassVar[dict[str, int]]
    by_record_type: ClassVar[dict[Any, type["Struct"]]] = {}

    def __init_subclass__(cls) -> None:
        cls.fields = {name: Field.declared(hint) for name, hint in cls.__annotations__.items()}
        cls.dtype = np.dtype([(name, f.dtype) for name, f in cls.fields.items()], align=True)
        cls.offsets = {name: field[1] for name, field in (cls.dtype.fields or {}).items()}
        Struct.by_record_type[from_dtype(cls.dtype)] = cls


class Lookup(Generic[T]):
    """A constant table of integers or of `Cards`, indexed without any check."""

    def __init__(self, *values: T) -> None:
        self.values = values

    def __getitem__(self, index: int) -> T:
        return self.values[index]


def new(struct: type[Struct], count: int = 1) -> Records:
    """Zeroed records that start on a cache line, where vector instructions read them fastest."""
    size = count * struct.dtype.itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % CACHE_LINE :][:size].view(struct.dtype)


def to_words(cards: Cards) -> tuple[int, int]:
    """`Cards` as numpy stores them in a record."""
    return cards.bits & (1 << 64) - 1, cards.bits >> 64


def from_words(words: NDArray[np.uint64]) -> Cards:
    return Cards(int.from_bytes(words.tobytes(), "little"))


def item(records: Records, index: int) -> Any:
    """In compiled code, the struct at this index."""
    raise TypeError("only compiled code can point into a record array")


def copy(target: T, source: T) -> None:
    raise TypeError("only compiled code can copy a struct")


def clear(struct: Struct) -> None:
    raise TypeError("only compiled code can clear a struct")


class Pointer(types.Type):
    mutable = True


class StructType(Pointer):
    def __init__(self, struct: type[Struct]) -> None:
        self.struct, self.bytes_readable = struct, struct.dtype.itemsize
        super().__init__(f"{struct.__module__.rpartition('.')[2]}.{struct.__name__}")

    def address(self, b: Any, base: Any, name: str) -> Any:
        return b.gep(base, [WORD(self.struct.offsets[name])], inbounds=True)


class ListType(Pointer):
    def __init__(self, element: Field, length: int) -> None:
        self.element, self.length = element, length
        super().__init__(f"List{length}x{element.dtype.itemsize}{element.type}")

    def address(self, b: Any, base: Any, index: Any) -> Any:
        b.assume(b.icmp_unsigned("<", index, WORD(self.length)))  # so it cannot be another field
        return b.gep(base, [b.mul(index, WORD(self.element.dtype.itemsize))], inbounds=True)


represent(StructType, ADDRESS)
represent(ListType, ADDRESS)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, of: StructType, name: str) -> Any:
        return of.struct.fields[name].type


def _get_field(context: Any, b: Any, of: StructType, base: Any, name: str) -> Any:
    return of.struct.fields[name].load(b, of.address(b, base, name))


def _set_field(context: Any, b: Any, call: Any, values: Any, name: str) -> None:
    (of, given), field = call.args, call.args[0].struct.fields[name]
    value = context.cast(b, values[1], given, field.type)
    field.store(b, of.address(b, values[0], name), value)


def _constant_table(context: Any, b: Any, of: ListType, lookup: Lookup[Any]) -> Any:
    entries = [of.element.llvm_type()(getattr(value, "bits", value)) for value in lookup.values]
    table = cgutils.global_constant(b, "lookup", ir.Constant.literal_array(entries))
    table.align = 16  # a GPU faults on a misaligned load of `Cards`
    return b.bitcast(table, ADDRESS)


def _struct_of(array: Any, _index: Any) -> StructType:
    return StructType(Struct.by_record_type[array.dtype])


def _size(of: Any) -> Any:
    return WORD(of[0].struct.dtype.itemsize)


@primitive(item, _struct_of, types.Array, int)
def _item(b: Any, of: Any, array: Any, index: Any) -> Any:
    data = b.extract_value(array, 4)  # after meminfo, parent, nitems and itemsize
    return b.gep(b.bitcast(data, ADDRESS), [b.mul(index, WORD(of[0].dtype.size))])


lower_getattr_generic(StructType)(_get_field)
lower_setattr_generic(StructType)(_set_field)
lower_constant(ListType)(_constant_table)
typeof_impl.register(Lookup)(
    lambda lookup, _: ListType(PLAIN_FIELDS[type(lookup[0])], len(lookup.values))
)
primitive(operator.getitem, lambda of, _: of.element.type, ListType, int)(
    lambda b, of, base, index: of[0].element.load(b, of[0].address(b, base, index))
)
for kind in (int, types.Float, type(CARDS)):
    primitive(operator.setitem, types.none, ListType, int, kind)(
        lambda b, of, base, index, value: of[0].element.store(
            b, of[0].address(b, base, index), value
        )
    )
primitive(copy, types.none, StructType, StructType)(
    lambda b, of, target, source: cgutils.raw_memcpy(b, target, source, _size(of), 1)
)
primitive(clear, types.none, StructType)(lambda b, of, base: cgutils.memset(b, base, _size(of), 0))
