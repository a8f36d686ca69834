"""Arithmetic for the agent, on kanji numerals and old units as well as digits."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from kanjize import kanji2number

from ..base.errors import InputError

DIGITS = str.maketrans("〇零一壱二弐三参四五六七八九拾萬", "00112233456789十万")
# Each in metres, kilograms, litres, square metres or yen.
UNITS = {
    name: Fraction(size)
    for name, size in map(
        str.split,
        """里 43200/11, 町歩 1200000/121, 反歩 120000/121, 段歩 120000/121, 反 120000/121, 畝 12000/121, 坪 400/121,
        町 1200/11, 丁 1200/11, 丈 100/33, 間 20/11, 尺 10/33, 寸 1/33, 貫目 15/4, 貫 15/4, 斤 3/5, 匁 3/800,
        石 240100/1331, 斗 24010/1331, 升 2401/1331, 合 2401/13310, 円 1, 銭 1/100, 厘 1/1000""".split(","),
    )
}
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


def calculate(expression: str) -> str:
    text = unicodedata.normalize("NFKC", expression).translate(DIGITS | str.maketrans("×÷−", "*/-", ","))
    # 分 is a length only after 寸, and 半 is half of the unit before it.
    text = re.sub("(?<=寸)(\\d)分", r"0.\1寸", text)
    text = re.sub(f"({'|'.join(UNITS)})半", r"\g<1>0.5\1", text)
    # 二円五十銭 is one amount.
    text = re.sub(f"(?:{QUANTITY.pattern})++", _amount, text) if len(text) <= LONGEST else ""
    try:
        value = _evaluate(ast.parse(text.strip(), mode="eval").body)
        return str(value.numerator) if value.denominator == 1 else f"{float(value):.10g}"
    except (SyntaxError, ValueError, ArithmeticError, KeyError):
        raise _unreadable() from None


def _unreadable() -> InputError:
    return InputError("Only numbers, units, brackets and + - * / % can be calculated, and nothing divides by zero.")


def _amount(run: re.Match[str]) -> str:
    try:
        total = sum(_number(numeral) * UNITS.get(unit, 1) for numeral, unit in QUANTITY.findall(run[0]))
    except ValueError:
        raise _unreadable() from None
    return f"({total})"


def _number(numeral: str) -> Fraction:
    if re.fullmatch(r"[\d.]+", numeral):
        return Fraction(numeral)
    return Fraction(kanji2number(re.sub("^(?=[万億])", "1", numeral)))  # 万 alone is ten thousand


def _evaluate(node: ast.expr) -> Fraction:
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        return Fraction(node.value)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -_evaluate(node.operand)
    if isinstance(node, ast.BinOp):
        return Fraction(OPERATIONS[type(node.op)](_evaluate(node.left), _evaluate(node.right)))
    raise ValueError(node)
