from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError

NUMBERS = {
    "1234.5": [
        "1,234.50",
        "１，２３４．５０",
        "¥1,234.50",
        "1234.5元",
        "1 234,50",
        "1.234,50",
        "RMB 1234.5",
        "1.2345E+03",
    ],
    "-123": [
        "(123)",
        "（123）",
        "−123",
        "－１２３",
        "负一百二十三",
        "-¥123",
        "¥-123",
        "123-",
        "- 123",
        "($123)",
    ],
    "0.065": [
        "6.5%",
        "６．５％",
        "650bp",
        "650个基点",
        "百分之六点五",
        "6.5个点",
        "65‰",
        "6,5%",
        "6.5 percent",
    ],
    "120000000": [
        "1.2亿",
        "1亿2000万",
        "一亿二千万",
        "12,000万元",
        "1.2个亿",
        "120 million",
        "一点二亿",
        "1.2億",
        "一亿二",
    ],
    "15000": ["一万五", "1万5", "1.5w", "15k", "一万五千"],
    "50": ["五十"],
    "15": ["十五"],
    "10005": ["一万零五"],
    "105": ["一百零五"],
    "12.5": ["十二点五"],
    "30000000": ["3千万", "三千万"],
    "1200000000000": ["1.2万亿"],
    "0.7": ["七成"],
}


@pytest.mark.parametrize(("text", "value"), [(t, v) for v, texts in NUMBERS.items() for t in texts])
def test_a_number_reads_the_same_however_it_is_typed(text, value):
    assert figures.parse_number(text) == Decimal(value)


@pytest.mark.parametrize(
    "text", ["", "abc", "1.2.3", "nan", "inf", "1e99", "12,34,5", "2026-01", "9" * 500, "--"]
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(UserError):
        figures.parse_number(text)


def test_figures_in_a_sentence_keep_their_place_and_scale():
    text = "首年８０００万，增长2%，30年，100，200，6%-7%"
    found = list(figures.find_figures(text))
    assert [text[f.start : f.end] for f in found] == ["８０００万", "2%", "30", "100", "200", "6%", "7%"]
    assert (found[0].scale, found[1].is_rate, found[2].is_rate) == (10_000, True, False)


@pytest.mark.parametrize(
    ("text", "values"),
    [("二十五年", [25]), ("8000万30年", [8e7, 30]), ("八千万三十年", [8e7, 30]), ("十分好", [])],
)
def test_a_figure_ends_where_the_next_begins(text, values):
    assert [figure.value for figure in figures.find_figures(text)] == values


def test_a_bare_rate_is_read_only_where_it_has_one_meaning():
    assert (
        figures.as_rate(figures.parse_figure("6.5"))
        == figures.as_rate(figures.parse_figure("0.065"))
        == Decimal("0.065")
    )
    with pytest.raises(UserError, match="50%"):
        figures.as_rate(figures.parse_figure("0.5"))


@pytest.mark.parametrize(
    "text",
    ["2026-03-31", "2026/3/31", "2026.3.31", "2026年3月31日", "20260331", "31/03/2026", "3/31/26",
     "31-Mar-2026", "March 31st, 2026", "2026-03-31 00:00:00", "２０２６－０３－３１"],
)  # fmt: skip
def test_dates(text):
    assert figures.parse_date(text) == date(2026, 3, 31)


@pytest.mark.parametrize("text", ["01/02/2026", "2026-02-30", "soon"])
def test_a_doubtful_date_is_refused_by_name(text):
    with pytest.raises(UserError, match=text):
        figures.parse_date(text)


def test_a_column_settles_its_own_day_order():
    assert figures.parse_dates(["01/02/2026", "13/02/2026"])[0] == date(2026, 2, 1)
    assert figures.parse_dates(["01/02/2026", "02/13/2026"])[0] == date(2026, 1, 2)


def test_rounding_is_half_up():
    assert [figures.number(2.675), figures.number(-0.001), figures.trimmed(1200)] == ["2.68", "0.00", "1,200"]


@given(st.decimals(min_value=-(10**15), max_value=10**15, places=2))
def test_what_is_printed_reads_back(value):
    assert figures.parse_number(figures.number(value)) == value


@given(st.text("0123456789一二十百万亿点个,.%-() e"))
def test_any_text_gives_figures_or_a_clear_error(text):
    try:
        assert all(figure.value.is_finite() for figure in figures.find_figures(text))
        assert figures.parse_number(text).is_finite()
    except UserError as error:
        assert error.zh
