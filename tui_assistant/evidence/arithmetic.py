"""Exact arithmetic on what a model writes. The text is parsed, never run."""

import ast
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal, DecimalException, Subnormal, localcontext

from tui_assistant.errors import UsageError
from tui_assistant.evidence.numbers import parse_digits

MAX_LENGTH = 400
_REMEDY = "Use numbers, + - * / ^ and parentheses, as in (1577 - 1402) / 1402 * 100."
_SIGNS = str.maketrans({"×": "*", "x": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "^": "**"})
_NUMBER = re.compile(r"[$€£]?(\d{1,3}(?:\s\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\.\d+)(\s?%)?")
_OPERATORS: dict[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_EXACT = Context(prec=60, Emin=-40, Emax=40, rounding=ROUND_HALF_UP)
_EXACT.traps[Subnormal] = True


@dataclass(frozen=True, slots=True)
class Calculation:
    expression: str
    result: Decimal
    inputs: tuple[Decimal, ...]  # as written, without sign: 25 for "25%"

    def __str__(self) -> str:
        with localcontext(_EXACT):
            shown = round(self.result, max(4, 3 - self.result.normalize().adjusted())).normalize()
        return f"{self.expression} {'=' if shown == self.result else '≈'} {shown:f}"


def calculate(expression: str) -> Calculation:
    expression = " ".join(expression.split()).rstrip("= ")
    if len(expression) > MAX_LENGTH:
        raise UsageError(f"The sum is over {MAX_LENGTH} characters long.", "Do it in steps.")
    inputs: list[Decimal] = []

    def name(match: re.Match[str]) -> str:
        number = parse_digits(match[1])
        if number is None:
            raise UsageError(f"{match[1]} is not a number.", _REMEDY)
        inputs.append(number)
        # Python would read a literal as a float, so the tree holds only a number's place.
        return f" (_{len(inputs) - 1}{'/_' if match[2] else ''}) "

    try:
        if not re.fullmatch(r"[-+*/() ]*", _NUMBER.sub("", expression).translate(_SIGNS)):
            raise SyntaxError
        tree = ast.parse(_NUMBER.sub(name, expression).translate(_SIGNS).strip(), mode="eval")
        with localcontext(_EXACT):
            return Calculation(expression, _evaluate(tree.body, inputs), tuple(inputs))
    except SyntaxError as error:
        raise UsageError(f"Cannot read the sum {expression!r}.", _REMEDY) from error
    except DecimalException as error:
        problem = f"{expression} has no result: it divides by zero or is out of range."
        raise UsageError(problem, "Check the numbers.") from error


def _evaluate(node: ast.expr, inputs: list[Decimal]) -> Decimal:
    match node:
        case ast.Name("_"):
            return Decimal(100)
        case ast.Name(place):
            return +inputs[int(place[1:])]
        case ast.UnaryOp(sign, operand):
            return _evaluate(operand, inputs) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluate(left, inputs), _evaluate(right, inputs))
    raise SyntaxError
