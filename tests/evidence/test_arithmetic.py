from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_assistant.errors import UsageError
from tui_assistant.evidence.arithmetic import calculate


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("0.1 + 0.2", "0.3"),
        ("$1,577 − 1 402", "175"),
        ("25% × 200", "50"),
        ("-2^3 / (1 + 3)", "-2"),
    ],
)
def test_sums_are_exact(expression, result):
    assert calculate(expression).result == Decimal(result)


def test_a_sum_shows_whether_it_was_rounded():
    assert (str(calculate("1 / 4")), str(calculate("1 / 3"))) == ("1 / 4 = 0.25", "1 / 3 ≈ 0.3333")


def test_a_zero_with_many_decimals_is_shown_as_zero():
    assert str(calculate("0 * 0.1^39 * 0.1^39 * 0.1^39")).endswith(" = 0")


@pytest.mark.parametrize(
    "expression",
    [
        "",
        "1 / 0",
        "0 / 0",
        "9 ^ 9 ^ 9",
        "10 ^ -999999",
        "len('a')",
        "2 (3)",
        "()",
        "7 // 2",
        "1 + " * 200,
    ],
)
def test_what_is_no_sum_is_refused(expression):
    with pytest.raises(UsageError):
        calculate(expression)


@given(st.integers(0, 10**12), st.integers(0, 10**12), st.integers(0, 999))
def test_it_agrees_with_whole_number_arithmetic(a, b, c):
    calculation = calculate(f"({a:,} - {b}) * {c}")
    assert (calculation.result, calculation.inputs) == ((a - b) * c, (a, b, c))
