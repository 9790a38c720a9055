from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.reits.catalogue import calculate
from yuanzhuo.domain_agents.reits.filing import request_list, timetable


@given(st.dates(date(2024, 1, 1), date(2027, 6, 30)))
def test_starting_as_the_backward_plan_says_lists_in_time(target):
    back = timetable.filing("listed", target, Lang.ZH, backwards=True)
    forward = timetable.filing("submitted", back.rows[0].day, Lang.ZH)
    assert forward.rows[-1].day <= target
    for row in (*back.rows[:-1], *forward.rows[1:]):
        assert ("条" in row.basis and "《" in row.basis) if row.kind == "rule" else "估计" in row.basis


@pytest.mark.parametrize(
    ("period", "due"),
    [
        ("Q1", "2026-04-22"),
        ("Q2", "2026-07-21"),
        ("H1", "2026-08-31"),
        ("Q3", "2026-10-27"),
        ("FY", "2027-03-31"),
    ],
)
def test_when_reports_are_due(period, due):
    assert str(timetable.report_due(2026, period, Lang.ZH).day) == due


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"days": "20"}, {"date": "2026-10-29"}),
        ({"days": "20", "calendar": "trading"}, {"date": "2026-10-30"}),
        ({"days": "-4"}, {"date": "2026-09-20"}),
        ({"end": "2026-10-29"}, {"days": 20}),
    ],
)
def test_the_workdays_calculator(typed, expected):
    assert calculate("workdays", {"start": "2026-09-24", **typed}).data.items() >= expected.items()


def test_a_request_list_covers_each_article_and_fits_its_asset():
    toll, park = (" ".join(item.text for item in request_list.items_for([key])) for key in ("toll", "park"))
    assert "车流量" in toll and "出租率" not in toll and "出租率" in park and "车流量" not in park
    assert len({item.article.partition("条")[0] for item in request_list.items_for(["hotel"])}) == 22
