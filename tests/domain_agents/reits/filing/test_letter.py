from datetime import date

import pytest

from tests.support.deal import LETTER
from yuanzhuo.domain_agents.reits.filing.letter import asks, split


def labels(text):
    return [question.label for question in split(text.split("\n")).questions]


def test_questions_keep_their_points_and_lose_the_closing():
    letter = split([LETTER])
    first, second, _, last = letter.questions
    assert first.headings == ("一、资产合规", "（一）权属")
    assert second.text.startswith("2025年园区") and asks(second) == [
        "（1）是否取得主管部门同意；",
        "（2）对资产转让有何影响。",
    ]
    assert last.text.endswith("说明折现率取值的依据。") and "2.5%" in last.text
    assert (letter.dated, letter.term, letter.gaps) == (date(2026, 9, 21), (30, False), [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "问题1：关于估值\n请说明：\n（一）折现率；\n（二）增长率。\n问题2：关于租户\n请披露。",
            ["问题1：", "问题2："],
        ),
        ("一、关于估值。请说明：\n1.折现率；\n2.增长率。\n二、请披露租户。", ["一、", "二、"]),
        (
            "一、估值\n（一）请说明折现率。\n（二）请说明增长率。\n二、租户\n（一）请披露。",
            ["（一）", "（二）", "（一）"],
        ),
        ("一、估值\n１．请说明。\n二、租户\n1、请披露。\n2、请核查。", ["１．", "1、", "2、"]),
        ("一、关于估值\n（1）请说明折现率。\n（2）请说明增长率。\n二、关于租户\n请披露。", ["一、", "二、"]),
        ("问题1 估值\n1.1 请说明。\n1.2 请核查。\n问题2 租户\n请披露。", ["1.1", "1.2", "问题2"]),
        ("1.请说明：\n1.5亿元借款的用途。\n2.请披露。\n附件：\n1.清单", ["1.", "2."]),
    ],
)
def test_each_way_of_numbering(text, expected):
    assert labels(text) == expected


def test_a_missing_number_is_pointed_out():
    assert split(["1.请说明。", "3.请披露。"]).gaps == ["3."]
    assert split(["1.请说明。", "2.请披露。", "9.请核查。"]).gaps == ["9."]
