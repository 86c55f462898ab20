import pytest
from hypothesis import given
from hypothesis import strategies as st

from pos.money import MOST_CENTS, dollars, plain_dollars, read_dollars
from tests.lounge import refused


@pytest.mark.parametrize(
    ("text", "cents"),
    [("1", 100), (".60", 60), ("0.6", 60), ("$1,500.00", 150000), (" 3. ", 300), ("1.100", 110), ("０.２９", 29)],
)
def test_dollars_as_people_type_them(text, cents):
    assert read_dollars(text) == cents


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Enter an amount"),
        (".", "not an amount"),
        ("1,50", "not an amount"),
        ("0,600", "not an amount"),
        ("1e3", "not an amount"),
        ("1²", "not an amount"),
        ("nan", "not an amount"),
        ("-1", "negative"),
        ("1.005", "fraction of a cent"),
        ("9" * 5000, "largest amount"),
    ],
)
def test_doubtful_amounts_are_refused_with_the_cause(text, cause):
    with refused("bad_amount", cause):
        read_dollars(text)


@given(st.integers(0, MOST_CENTS))
def test_written_amounts_read_back(cents):
    assert read_dollars(dollars(cents)) == read_dollars(plain_dollars(cents)) == cents
