"""SIMD for kernels: eight single-precision numbers (*lanes*) that are treated as one.

Numba unrolls a loop this short into scalar code. A vector type makes it one instruction wherever
the processor has one. Arrays are C-ordered `float32`, with the lanes as their last axis.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from pokerlab.runtime.arrays import Singles

LANES, HALF = 8, 4
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, width: int, n: int) -> Any:
    """A pointer to a row of `width` numbers. Argument 0 is the array, and argument `n` the row."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    row = context.cast(builder, arguments[n], signature.args[n], types.intp)
    first = builder.gep(array.data, [builder.mul(row, row.type(width))])
    return builder.bitcast(first, ir.VectorType(ir.FloatType(), width).as_pointer())


def _pick(builder: Any, one: Any, other: Any, lanes: range) -> Any:
    order = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), list(lanes))
    return builder.shuffle_vector(one, other, order)


def _load(_: Any, array: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        return builder.load(_address(context, builder, signature, given, LANES, 1), align=4)

    return _LANES(array, row), generate


def _store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, given: Any) -> None:
        builder.store(given[2], _address(context, builder, signature, given, LANES, 1), align=4)

    return types.void(array, row, lanes), generate


def _load_halves(_: Any, array: Any, low: Any, high: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        rows = (_address(context, builder, signature, given, HALF, n) for n in (1, 2))
        one, other = (builder.load(row, align=4) for row in rows)
        return _pick(builder, one, other, range(LANES))

    return _LANES(array, low, high), generate


def _store_halves(_: Any, array: Any, low: Any, high: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, given: Any) -> None:
        for n, half in ((1, range(HALF)), (2, range(HALF, LANES))):
            address = _address(context, builder, signature, given, HALF, n)
            builder.store(_pick(builder, given[3], given[3], half), address, align=4)

    return types.void(array, low, high, lanes), generate


def _lane_by_lane(instruction: Callable[..., Any]) -> Any:
    def typed(_: Any, left: Any, right: Any) -> Any:
        return _LANES(left, right), lambda _, builder, __, pair: instruction(builder, *pair)

    return intrinsic(typed)


def _define(function: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    compiled = _lane_by_lane(instruction)

    def choose(left: Any, right: Any) -> Any:
        return (lambda left, right: compiled(left, right)) if left == right == _LANES else None

    overload(function, strict=False)(choose)


load, store = intrinsic(_load), intrinsic(_store)
load_halves, store_halves = intrinsic(_load_halves), intrinsic(_store_halves)
"""For arrays with rows of four: two rows fill the lanes."""
larger = _lane_by_lane(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)


def filled(*numbers: float) -> Singles:
    """(numbers, lanes): each number, repeated in every lane of its row."""
    return np.repeat(np.array(numbers, np.float32)[:, None], LANES, axis=1)
