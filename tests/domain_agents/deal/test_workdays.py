from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yuanzhuo.core import workdays
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.workdays import Calendar

DAYS = st.dates(date(2020, 1, 1), date(2027, 6, 1))


@pytest.mark.parametrize(
    ("start", "days", "calendar", "end"),
    [
        ("2026-09-24", 20, "working", "2026-10-29"),
        ("2026-09-24", 20, "trading", "2026-10-30"),
        ("2026-10-09", 1, "working", "2026-10-10"),
        ("2026-10-09", 1, "trading", "2026-10-12"),
        ("2026-10-08", -1, "working", "2026-09-30"),
        ("2025-12-31", 1, "working", "2026-01-04"),
        ("2026-02-13", 2, "working", "2026-02-24"),
        ("2024-02-08", 1, "working", "2024-02-09"),
        ("2024-02-08", 1, "trading", "2024-02-19"),  # the exchanges alone closed on New Year's Eve
    ],
)
def test_counting_across_holidays(start, days, calendar, end):
    assert str(workdays.add_days(date.fromisoformat(start), days, Calendar(calendar))) == end


@given(DAYS, st.integers(-60, 60), st.sampled_from(Calendar))
def test_counting_undoes_adding(start, days, calendar):
    assert workdays.count_days(start, workdays.add_days(start, days, calendar), calendar) == days


@given(DAYS, st.integers(1, 40), st.sampled_from(Calendar))
def test_counting_back_gives_the_last_day_that_is_in_time(end, days, calendar):
    start = workdays.days_before(end, days, calendar)
    next_start = workdays.add_days(start, 1, calendar)
    assert workdays.add_days(start, days, calendar) <= end < workdays.add_days(next_start, days, calendar)


def test_a_year_with_no_notice_is_named():
    assert workdays.caveat(Lang.ZH, date(2020, 1, 1), date(2026, 12, 31)) == ""
    assert "2060" in workdays.caveat(Lang.EN, date(2060, 3, 1), date(2060, 3, 1) + timedelta(9))
    with pytest.raises(UserError, match="2001"):
        workdays.add_days(date(1999, 1, 1), 1)
