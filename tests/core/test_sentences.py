import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yuanzhuo.core.sentences import last_break, sentences, split, statements


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("他说：“走吧。”她没动！？\n\n雨停了", ["他说：“走吧。”", "她没动！？", "雨停了"]),
        ("It yields 6.5%. See a.pdf; then ask.", ["It yields 6.5%.", "See a.pdf; then ask."]),
        ("1. Value it. 2. Check the title", ["1. Value it.", "2. Check the title"]),
        ("1. 估值 2. 查权属", ["1. 估值 2. 查权属"]),
        ("。。 ", []),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


def test_a_statement_keeps_only_its_question_mark():
    assert statements("先估值；能发吗？！叫作“扩募”") == ["先估值", "能发吗？", "叫作“扩募”"]


@settings(derandomize=True, max_examples=200)
@given(st.text("a1 .。？;”\n"))
def test_splitting_loses_nothing(text):
    assert "".join(split(text)) == text


def test_a_cut_prefers_a_sentence_to_a_clause_and_spares_a_number():
    assert last_break("甲。乙，丙丁", 0, 6) == 2
    assert last_break("甲，乙1,000元", 0, 8) == 2
