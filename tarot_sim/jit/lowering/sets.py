"""`Cards` in compiled code: one 128-bit integer, with the operators that it has in Python."""

import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_constant
from numba.core.types.common import SimpleIteratorType
from numba.extending import lower_builtin, typeof_impl

from tarot_sim.game.cards import Cards
from tarot_sim.jit import cardset
from tarot_sim.jit.lowering.primitives import WORD, primitive, represent

BITS = ir.IntType(128)


class CardsType(types.IterableType):
    """`Cards` in compiled code."""

    @property
    def iterator_type(self) -> Any:
        """The type that numba loops with."""
        return ITERATOR


class IteratorType(SimpleIteratorType):
    """A loop over `Cards`, from the lowest up."""


CARDS = CardsType("Cards")
ITERATOR = IteratorType("CardsIterator", types.int64)


represent(CardsType, BITS)
represent(IteratorType, BITS.as_pointer())
typeof_impl.register(Cards)(lambda value, context: CARDS)
lower_constant(CardsType)(lambda context, builder, of, cards: BITS(cards.bits))


def _shifted(b: Any, bits: int, card: Any) -> Any:
    """`bits << card`, a word at a time: NVIDIA's compiler gets `~(1 << card)` wrong on 128 bits."""
    word = b.shl(WORD(bits), b.and_(card, WORD(63)))
    is_atout = b.icmp_unsigned("!=", b.and_(card, WORD(64)), WORD(0))
    low = b.select(is_atout, WORD(0), word)
    high = b.select(is_atout, word, WORD(-1 if bits < 0 else 0))
    return b.or_(b.zext(low, BITS), b.shl(b.zext(high, BITS), BITS(64)))


def _any(b: Any, cards: Any) -> Any:
    return b.icmp_unsigned("!=", cards, BITS(0))


def _words(b: Any, cards: Any) -> tuple[Any, Any]:
    """Emit the two words of a set, since GPUs count bits in 64-bit words only."""
    return b.trunc(cards, WORD), b.trunc(b.lshr(cards, BITS(64)), WORD)


def _lowest(b: Any, cards: Any) -> Any:
    low, high = _words(b, cards)
    in_low = b.icmp_unsigned("!=", low, WORD(0))
    word = b.select(in_low, low, b.or_(high, WORD(1 << 63)))
    return b.add(b.cttz(word, cgutils.true_bit), b.select(in_low, WORD(0), WORD(64)))


def _highest(b: Any, cards: Any) -> Any:
    low, high = _words(b, cards)
    in_high = b.icmp_unsigned("!=", high, WORD(0))
    word = b.select(in_high, high, b.or_(low, WORD(1)))
    return b.sub(b.select(in_high, WORD(127), WORD(63)), b.ctlz(word, cgutils.true_bit))


def _pick(b: Any, _types: Any, condition: Any, first: Any, second: Any) -> Any:
    chosen = b.select(condition, first, second)
    chosen.set_metadata("unpredictable", b.module.add_metadata([]))
    return chosen


PAIR = (CardsType, CardsType)
for union in (operator.or_, operator.ior):
    primitive(union, CARDS, *PAIR)(lambda b, _, x, y: b.or_(x, y))
for intersection in (operator.and_, operator.iand):
    primitive(intersection, CARDS, *PAIR)(lambda b, _, x, y: b.and_(x, y))
for difference in (operator.sub, operator.isub):
    primitive(difference, CARDS, *PAIR)(lambda b, _, x, y: b.and_(x, b.not_(y)))
primitive(operator.eq, types.boolean, *PAIR)(lambda b, _, x, y: b.icmp_unsigned("==", x, y))
primitive(operator.ne, types.boolean, *PAIR)(lambda b, _, x, y: b.icmp_unsigned("!=", x, y))
primitive(bool, types.boolean, CardsType)(lambda b, _, x: _any(b, x))
primitive(operator.not_, types.boolean, CardsType)(lambda b, _, x: b.not_(_any(b, x)))
primitive(operator.contains, types.boolean, CardsType, int)(
    lambda b, _, x, card: _any(b, b.and_(x, _shifted(b, 1, card)))
)
primitive(cardset.pick, CARDS, types.Boolean, *PAIR)(_pick)
primitive(cardset.pick, types.int64, types.Boolean, int, int)(_pick)
primitive(cardset.either, CARDS, *PAIR)(lambda b, of, x, y: _pick(b, of, _any(b, x), x, y))
primitive(len, types.int64, CardsType)(lambda b, _, x: b.add(*map(b.ctpop, _words(b, x))))
primitive(cardset.is_single, types.boolean, CardsType)(
    lambda b, _, x: b.not_(_any(b, b.and_(x, b.sub(x, BITS(1)))))
)
primitive(cardset.only, CARDS, int)(lambda b, _, card: _shifted(b, 1, card))
primitive(cardset.above, CARDS, int)(lambda b, _, card: _shifted(b, -2, card))
primitive(cardset.below, CARDS, int)(lambda b, _, card: b.not_(_shifted(b, -1, card)))
primitive(cardset.lowest, types.int64, CardsType)(lambda b, _, x: _lowest(b, x))
primitive(cardset.highest, types.int64, CardsType)(lambda b, _, x: _highest(b, x))
primitive(cardset.suit_lanes, types.int64, CardsType)(lambda b, _, x: _words(b, x)[0])
primitive(cardset.trump_lane, types.int64, CardsType)(lambda b, _, x: _words(b, x)[1])
primitive(cardset.bit_count, types.int64, int)(lambda b, _, word: b.ctpop(word))
primitive(cardset.highest_bit, types.int64, int)(
    lambda b, _, word: b.sub(WORD(63), b.ctlz(word, cgutils.false_bit))
)
primitive(cardset.lowest_bit, types.int64, int)(lambda b, _, word: b.cttz(word, cgutils.false_bit))
lower_builtin("getiter", CardsType)(
    lambda _, b, call, values: cgutils.alloca_once_value(b, *values)
)


def _next(context: Any, b: Any, call: Any, values: Any) -> Any:
    left = b.load(values[0], typ=BITS)
    step = context.make_helper(b, call.return_type)
    step.first = _lowest(b, left)
    step.second = _any(b, left)
    b.store(b.and_(left, b.sub(left, BITS(1))), values[0])
    return step._getvalue()


lower_builtin("iternext", IteratorType)(_next)
