import pytest

from preprocess import numerals


@pytest.mark.parametrize("cell", ["0.75", "0,750", "75%", "75 %", "０．７５", "7.5E-01"])
def test_shares(cell):
    assert numerals.share(cell) == 0.75


@pytest.mark.parametrize(
    "cell",
    ["1234000", "1,234,000", "1.234.000,0", "1\u202f234\u202f000", "1234000.0", "1234000 ms"],
)
def test_times(cell):
    assert numerals.milliseconds(cell) == 1_234_000


def test_a_point_is_a_decimal_point_where_it_cannot_group_thousands():
    assert (numerals.share("1.000"), numerals.count("2.5"), numerals.count("0.250")) == (
        1,
        2.5,
        0.25,
    )


@pytest.mark.parametrize("cell", ["", "n/a", "NaN", "inf", "#DIV/0!", "12.5"])
def test_what_is_neither_a_share_nor_a_time(cell):
    assert (numerals.share(cell), numerals.milliseconds(cell)) == (None, None)
