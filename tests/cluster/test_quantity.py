from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gitops_accel.cluster.quantity import format_quantity, parse_quantity


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("1", 1),
        (2, 2),
        (0.1, Fraction(1, 10)),
        ("100m", Fraction(1, 10)),
        ("1000m", 1),
        ("1.5Gi", 3 * 2**29),
        ("60G", 60 * 10**9),
        ("1e3", 1000),
        ("1E", 10**18),
        ("-1k", -1000),
        ("0.1n", Fraction(1, 10**9)),
    ],
)
def test_reads_exactly(text, amount):
    assert parse_quantity(text) == amount


@pytest.mark.parametrize("text", ["", "1GB", "1K", "1gi", "one", "1 Gi", "1e999999999", True, None, [1], float("nan")])
def test_refuses(text):
    assert parse_quantity(text) is None


@pytest.mark.parametrize(
    ("amount", "resource", "text"),
    [
        (2**36, "memory", "64Gi"),
        (6 * 10**10, "ephemeral-storage", "60G"),
        (1024, "a.b/c", "1024"),
        (Fraction(3, 2), "cpu", "1500m"),
    ],
)
def test_writes_units_only_for_bytes(amount, resource, text):
    assert format_quantity(amount, resource) == text


@given(st.integers(-(10**24), 10**24), st.sampled_from(["cpu", "memory"]))
def test_round_trip(nanos, resource):
    amount = Fraction(nanos, 10**9)
    assert parse_quantity(format_quantity(amount, resource)) == amount
