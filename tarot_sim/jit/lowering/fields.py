"""Teaches numba the structs, their lists, look-up tables and enums."""

import operator
from functools import cache
from typing import Any

import numba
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

from tarot_sim.game.contracts import Coded
from tarot_sim.jit.lowering.primitives import WORD, Call, element_at, primitive, represent
from tarot_sim.jit.lowering.sets import CARDS, CardsType
from tarot_sim.jit.structs import (
    CardsField,
    Field,
    ListField,
    Lookup,
    Struct,
    StructField,
    clear,
    copy,
    field_for,
    item,
)

BYTE = ir.IntType(8)
ADDRESS = BYTE.as_pointer()
CHECKING_INDICES = bool(numba.config.BOUNDSCHECK)
NUMBERS = {"b": types.boolean, "i": types.int64, "u": types.uint64, "f": types.float64}


class Pointer(types.Type):
    """A struct or a list, which compiled code holds by its address."""

    mutable = True


class StructType(Pointer):
    """A struct's type, which has its whole name, since numba tells types apart by name."""

    def __init__(self, struct: type[Struct]) -> None:
        self.struct = struct
        self.bytes_readable = struct.dtype.itemsize
        super().__init__(f"{struct.__module__}.{struct.__qualname__}")

    def address(self, b: Any, base: Any, name: str) -> Any:
        """Emit the address of a field."""
        return element_at(b, base, BYTE, WORD(self.struct.offsets[name]))


class ListType(Pointer):
    """A list of a fixed length."""

    def __init__(self, field: ListField) -> None:
        self.element = field.element
        self.length = field.length
        size = self.element.dtype.itemsize
        super().__init__(f"List{self.length}x{size}{type_of(self.element)}")

    def address(self, b: Any, call: Call, base: Any, index: Any) -> Any:
        """Emit the address of an element."""
        require_below(b, call, index, WORD(self.length), self.name)
        return element_at(b, base, BYTE, b.mul(index, WORD(self.element.dtype.itemsize)))


@cache
def type_of(field: Field) -> Any:
    """The numba type of a field's value, once it is loaded."""
    if isinstance(field, StructField):
        return StructType(field.kind)
    if isinstance(field, ListField):
        return ListType(field)
    return CARDS if isinstance(field, CardsField) else NUMBERS[field.dtype.kind]


def require_below(b: Any, call: Call, index: Any, length: Any, what: str) -> None:
    """Emit a check of an index, in the build that checks them."""
    inside = b.icmp_unsigned("<", index, length)
    if not CHECKING_INDICES:
        b.assume(inside)  # so that LLVM knows that it cannot reach another field
        return
    with b.if_then(b.not_(inside), likely=False):
        call.context.call_conv.return_user_exc(b, IndexError, (f"an index is outside {what}",))


def _stored_as(field: Field) -> Any:
    is_float = type_of(field) == types.float64
    return ir.DoubleType() if is_float else ir.IntType(8 * field.dtype.itemsize)


def _tag(b: Any, access: Any, name: str) -> None:
    """Tell LLVM that places of different names never overlap, so that it keeps them in registers.

    Otherwise a store at any index of a list would make it read the whole struct again.
    """
    node = b.module.add_metadata
    place = node([name, node(["structs"]), WORD(0)])
    access.set_metadata("tbaa", node([place, place, WORD(0)]))


def _load(b: Any, field: Field, address: Any, name: str) -> Any:
    loaded = type_of(field)
    if isinstance(loaded, Pointer):
        return address
    stored = _stored_as(field)
    value = b.load(b.bitcast(address, stored.as_pointer()), typ=stored, align=field.dtype.alignment)
    _tag(b, value, name)
    if loaded == types.boolean:
        return b.trunc(value, ir.IntType(1))
    return b.sext(value, WORD) if loaded == types.int64 else value


def _store(b: Any, field: Field, address: Any, name: str, value: Any) -> None:
    stored = _stored_as(field)
    if type_of(field) == types.boolean:
        value = b.zext(value, stored)
    elif type_of(field) == types.int64:
        value = b.trunc(value, stored)
    pointer = b.bitcast(address, stored.as_pointer())
    _tag(b, b.store(value, pointer, align=field.dtype.alignment), name)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, of: StructType, name: str) -> Any:
        return type_of(of.struct.fields[name])


def _get_field(context: Any, b: Any, of: StructType, base: Any, name: str) -> Any:
    return _load(b, of.struct.fields[name], of.address(b, base, name), name)


def _set_field(context: Any, b: Any, signature: Any, values: Any, name: str) -> None:
    of, given = signature.args
    base, value = values
    field = of.struct.fields[name]
    _store(b, field, of.address(b, base, name), name, context.cast(b, value, given, type_of(field)))


@primitive(operator.getitem, lambda of, _index: type_of(of.element), ListType, int)
def _get_element(b: Any, call: Call, base: Any, index: Any) -> Any:
    of = call.types[0]
    return _load(b, of.element, of.address(b, call, base, index), of.name)


def _set_element(b: Any, call: Call, base: Any, index: Any, value: Any) -> None:
    of = call.types[0]
    _store(b, of.element, of.address(b, call, base, index), of.name, value)


def _struct_of(array: Any, _index: Any) -> StructType:
    structs = {from_dtype(dtype): struct for dtype, struct in Struct.by_dtype.items()}
    return StructType(structs[array.dtype])


@primitive(item, _struct_of, types.Array, int)
def _item(b: Any, call: Call, records: Any, index: Any) -> Any:
    of = call.types[0]
    array = call.context.make_array(of)(call.context, b, records)
    require_below(b, call, index, b.extract_value(array.shape, 0), "an array of structs")
    return element_at(b, array.data, BYTE, b.mul(index, WORD(of.dtype.size)))


@primitive(copy, types.none, StructType, StructType)
def _copy(b: Any, call: Call, target: Any, source: Any) -> None:
    cgutils.raw_memcpy(b, target, source, WORD(call.types[0].bytes_readable), 1)


@primitive(clear, types.none, StructType)
def _clear(b: Any, call: Call, target: Any) -> None:
    cgutils.memset(b, target, WORD(call.types[0].bytes_readable), 0)


@cache
def _type_of_lookup(lookup: Lookup[Any]) -> ListType:
    return ListType(ListField(field_for(type(lookup[0])), len(lookup.values)))


def _constant_table(context: Any, b: Any, of: ListType, lookup: Lookup[Any]) -> Any:
    entries = [_stored_as(of.element)(getattr(value, "bits", value)) for value in lookup.values]
    table = cgutils.global_constant(b, "lookup", ir.Constant.literal_array(entries))
    table.align = 16  # a GPU faults on a misaligned load of `Cards`
    return b.bitcast(table, ADDRESS)


def type_enums_as_integers(typeof_table: Any) -> None:
    """Type enums as integers in one table of types: numba and numba-cuda each have their own."""
    typeof_table.register(Coded)(lambda member, context: types.int64)


represent(StructType, ADDRESS)
represent(ListType, ADDRESS)
lower_getattr_generic(StructType)(_get_field)
lower_setattr_generic(StructType)(_set_field)
lower_constant(ListType)(_constant_table)
typeof_impl.register(Lookup)(lambda lookup, context: _type_of_lookup(lookup))
type_enums_as_integers(typeof_impl)
for kind in (int, types.Float, CardsType):
    primitive(operator.setitem, types.none, ListType, int, kind)(_set_element)
