"""How a source's numbers and formulas are written down in its `printed.csv`.

A number keeps its printed precision. In a formula, such as `max(0, (P-2)/(P+1))`, factors side by
side are multiplied, and `^` is a power. A variable is a letter, with or without a subscript (`P`,
`b_J`), or a probability or expectation (`P[T∩R]`, `E[X1_R]`).
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

_NOTATION = re.compile(
    r"((?P<relation>[<>]=?)|(?P<about>about))?\s*(?P<number>-?[\d,]*\.?\d+(e-?\d+)?)"
    r"(?P<truncated>\.\.\.)?(?P<percent>%)?( in (?P<out_of>[\d,]+))?"
)
Point = Mapping[str, Fraction | int]
"""A value for each variable."""

_FACTOR = re.compile(r"(?P<function>max|min)|(?P<variable>[PE]\[.+?\]|[A-Za-z](_[A-Z])?)|\d+|\)")
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


class Kind(StrEnum):
    SIMULATED = "simulated"
    ARITHMETIC = "arithmetic"
    FORMULA = "formula"
    PROSE = "prose"


@dataclass(frozen=True)
class PrintedRow:
    """A line of a study's `printed.csv`, which docs/ledger.md describes."""

    item: str
    place: str
    printed: str
    description: str
    cause: str
    note: str
    kind: str
    repeats: str
    damaged: str


@dataclass(frozen=True)
class Printed:
    """A printed value, and the true values that it could stand for."""

    value: float
    low: float
    high: float


def read_printed(text: str) -> Printed:
    """Read a printed value, allowing half a unit of its last digit for rounding.

    The forms are `0.32`, `2,598,960`, `18.7%`, `2e-5%`, `6 in 1,000`, the exact `15/64`, the
    truncated `0.2923...`, a bound such as `< 3 in 1,000`, `about 60`, which is allowed a whole
    unit, and `true` for a claim in words.
    """
    if text == "true":
        return Printed(1, 1, 1)
    if re.fullmatch(r"-?\d+/\d+", text):
        return Printed(*[float(Fraction(text))] * 3)
    parts = _NOTATION.fullmatch(text)
    if not parts:
        raise ValueError(f"cannot read the printed value {text!r}")

    number = Decimal(parts["number"].replace(",", ""))
    scale = (100 if parts["percent"] else 1) * int((parts["out_of"] or "1").replace(",", ""))
    unit = Decimal(1).scaleb(int(number.as_tuple().exponent)) / scale
    value = number / scale
    if parts["relation"]:
        limits = (value, Decimal("-inf" if parts["relation"].startswith("<") else "inf"))
    elif parts["truncated"]:
        limits = (value, value + unit.copy_sign(value))
    else:
        reach = unit if parts["about"] else unit / 2
        limits = (value - reach, value + reach)
    return Printed(float(value), *sorted(map(float, limits)))


@dataclass(frozen=True)
class Formula:
    """The evidence on a printed formula: our function, and the points at which to compare them."""

    ours: Callable[..., Fraction | float]
    points: Sequence[Point]
    correction: str = ""
    """What we would print instead. It is shown only if it matches `ours` at every point."""

    def gap(self, formula: str, point: Point) -> float:
        return round(abs(float(evaluate_formula(formula, point) - self.ours(**point))), 12)

    def worst_point(self, formula: str) -> Point:
        return max(self.points, key=lambda point: self.gap(formula, point))

    def right_form(self, printed: str) -> str:
        """The printed formula or its correction, whichever is right; otherwise nothing."""
        forms = filter(None, (printed, self.correction))
        return next((f for f in forms if not any(self.gap(f, at) for at in self.points)), "")


def evaluate_formula(formula: str, point: Point) -> Fraction:
    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(int(number)):
                return Fraction(number)
            case ast.Constant(str(name)) if name in point:
                return Fraction(point[name])
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](value(left), value(right))
            case ast.Call(ast.Name("max" | "min" as name), arguments):
                return (max if name == "max" else min)(map(value, arguments))
        raise ValueError(f"cannot read {ast.unparse(node)} in the printed formula {formula!r}")

    return value(_parse(formula))


def latex(formula: str) -> str:
    """Typeset a printed formula, without the dollar signs."""
    return _typeset(_parse(formula)) if formula else ""


def _parse(formula: str) -> ast.expr:
    """Parse a formula as Python. Variables become strings, since not all are valid names."""

    def in_python(factor: re.Match[str]) -> str:
        followed = re.match(r"\s*[A-Za-z(]", formula[factor.end() :])
        text = repr(factor[0]) if factor["variable"] else factor[0]
        return text + ("*" if followed and not factor["function"] else "")

    return ast.parse(_FACTOR.sub(in_python, formula).replace("^", "**"), mode="eval").body


def _typeset(node: ast.expr) -> str:
    match node:
        case ast.Constant(symbol):
            return re.sub(r"^([PE])\[", r"\\mathbf{\1}[", str(symbol)).replace("∩", r" \cap ")
        case ast.UnaryOp(ast.USub(), operand):
            return f"-{_as_factor(operand)}"
        case ast.BinOp(ast.UnaryOp(ast.USub(), top), ast.Div(), bottom):
            return rf"-\frac{{{_typeset(top)}}}{{{_typeset(bottom)}}}"
        case ast.BinOp(top, ast.Div(), bottom):
            return rf"\frac{{{_typeset(top)}}}{{{_typeset(bottom)}}}"
        case ast.BinOp(left, ast.Add(), right):
            return f"{_typeset(left)} + {_typeset(right)}"
        case ast.BinOp(left, ast.Sub(), right):
            return f"{_typeset(left)} - {_as_factor(right)}"
        case ast.BinOp(left, ast.Mult(), right):
            return f"{_as_factor(left)} {_as_factor(right)}"
        case ast.BinOp(base, ast.Pow(), power):
            return f"{_as_factor(base)}^{{{_typeset(power)}}}"
        case ast.Call(ast.Name(name), arguments):
            return rf"\{name}\left({', '.join(map(_typeset, arguments))}\right)"
    raise ValueError(f"cannot typeset {ast.unparse(node)}")


def _as_factor(node: ast.expr) -> str:
    text = _typeset(node)
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)):
        return text
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"
