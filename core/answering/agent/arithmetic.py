"""Arithmetic for the agent, on kanji numerals and old units as well as digits."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from kanjize import kanji2number

from ...base.errors import InputError

DIGITS = str.maketrans("〇零一壱二弐三参四五六七八九拾萬", "00112233456789十万")
SIZES = {
    "m": "里 43200/11, 町 1200/11, 丁 1200/11, 丈 100/33, 間 20/11, 尺 10/33, 寸 1/33",
    "m*m": "町歩 1200000/121, 反歩 120000/121, 段歩 120000/121, 反 120000/121, 畝 12000/121, 坪 400/121",
    "kg": "貫目 15/4, 貫 15/4, 斤 3/5, 匁 3/800",
    "L": "石 240100/1331, 斗 24010/1331, 升 2401/1331, 合 2401/13310",
    "円": "円 1, 銭 1/100, 厘 1/1000",
}
BASES = ("m", "kg", "L", "円")
# The longer names come first, so that 町歩 is not read as 町.
UNITS = dict(
    sorted(
        ((name, f"{size}*{base}") for base, sizes in SIZES.items() for name, size in map(str.split, sizes.split(","))),
        key=lambda unit: -len(unit[0]),
    )
)
NUMERAL = r"[\d.十百千万億]+"
QUANTITY = re.compile(rf"({NUMERAL})({'|'.join(UNITS)})?")
OPERATIONS: dict[type, Callable[[Fraction, Fraction], Fraction | int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
LONGEST = 200


class Value(NamedTuple):
    size: Fraction
    powers: tuple[int, ...] = (0,) * len(BASES)


class Amount(NamedTuple):
    number: str
    unit: str

    def __str__(self) -> str:
        return f"{self.number} {self.unit}".strip()


def calculate(expression: str) -> list[Amount]:
    """In metric units or yen, and then in each unit of the expression that measures the same thing."""
    text = unicodedata.normalize("NFKC", expression).translate(DIGITS | str.maketrans("×÷−", "*/-", ","))
    # 分 is a length only after 寸, and 半 is half of the unit before it.
    text = re.sub("(?<=寸)(\\d)分", r"0.\1寸", text)
    text = re.sub(f"({'|'.join(UNITS)})半", r"\g<1>0.5\1", text)
    given = {unit: _value(UNITS[unit]) for _, unit in QUANTITY.findall(text) if unit}
    # 二円五十銭 is one amount.
    value = _value(re.sub(f"(?:{QUANTITY.pattern})++", _amount, text) if len(text) <= LONGEST else "")
    powers = zip(BASES, value.powers, strict=True)
    sizes = {"·".join(base + (f"^{power}" if power != 1 else "") for base, power in powers if power): value.size}
    sizes |= {name: value.size / unit.size for name, unit in given.items() if unit.powers == value.powers}
    return [Amount(str(size) if size.denominator == 1 else f"{float(size):.10g}", unit) for unit, size in sizes.items()]


def _value(text: str) -> Value:
    try:
        return _evaluate(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, ValueError, ArithmeticError, KeyError):
        raise _unreadable() from None


def _unreadable() -> InputError:
    return InputError("Only numbers, units, brackets and + - * / % can be calculated, and nothing divides by zero.")


def _amount(run: re.Match[str]) -> str:
    try:
        total = "+".join(f"{_number(numeral)}*{UNITS.get(unit, 1)}" for numeral, unit in QUANTITY.findall(run[0]))
    except ValueError:
        raise _unreadable() from None
    return f"({total})"


def _number(numeral: str) -> Fraction:
    if re.fullmatch(r"[\d.]+", numeral):
        return Fraction(numeral)
    return Fraction(kanji2number(re.sub("^(?=[万億])", "1", numeral)))  # 万 alone is ten thousand


def _evaluate(node: ast.expr) -> Value:
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        return Value(Fraction(node.value))
    if isinstance(node, ast.Name) and node.id in BASES:
        return Value(Fraction(1), tuple(int(base == node.id) for base in BASES))
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        size, powers = _evaluate(node.operand)
        return Value(-size, powers)
    if isinstance(node, ast.BinOp):
        left = _evaluate(node.left)
        right = _evaluate(node.right)
        return Value(Fraction(OPERATIONS[type(node.op)](left.size, right.size)), _powers(node.op, left, right))
    raise ValueError(node)


def _powers(operation: ast.operator, left: Value, right: Value) -> tuple[int, ...]:
    if isinstance(operation, ast.Mult | ast.Div | ast.FloorDiv):
        sign = 1 if isinstance(operation, ast.Mult) else -1
        return tuple(own + sign * other for own, other in zip(left.powers, right.powers, strict=True))
    if left.powers != right.powers and any(left.powers) and any(right.powers):
        raise InputError("Those units measure different things.")
    return left.powers if any(left.powers) else right.powers
