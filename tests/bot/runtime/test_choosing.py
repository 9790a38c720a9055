import pytest
from hypothesis import given
from hypothesis import strategies as st

from yuanzhuo.bot.runtime.choosing import Choices, chosen
from yuanzhuo.core.messages import Button, ChatKey, Reply


def listed(*labels, after=0, text=""):
    choices = Choices()
    for names in (["旧"] * after, labels):
        choices = choices.following(
            Reply(ChatKey(""), text, buttons=tuple(Button(name, "x", token=name) for name in names)), "", ""
        )
    return choices


EXPORT = listed("存入项目记录", "导出 Excel", after=10)
OFFERS = listed("报价 60", "报价 63", "接受", after=40)


@pytest.mark.parametrize(
    "typed",
    [
        "12",
        "#12",
        "＃１２",
        "# 12。",
        "[12]",
        "【12】",
        "选12",
        "我选择 #12",
        "Choose 12",
        "[12] 导出 Excel",
        "导出excel",
    ],
)
def test_a_choice_is_read_as_people_type_it(typed):
    assert chosen(typed, EXPORT, fresh=True) == 12


@pytest.mark.parametrize("typed", ["12年", "12%", "12.5", "120", "30", "#12 改成7%", "不要导出 Excel"])
def test_other_words_choose_nothing(typed):
    assert chosen(typed, EXPORT, fresh=True) is None


def test_once_more_has_been_said_only_a_marked_number_chooses():
    assert [chosen(typed, EXPORT, fresh=False) for typed in ("12", "导出 Excel", "#3")] == [None, None, 3]


def test_an_offer_of_43_does_not_accept():
    assert "[43] 接受" in chosen("43", OFFERS, fresh=True).zh
    assert [chosen(typed, OFFERS, fresh=True) for typed in ("#43", "选43", "50")] == [43, 43, None]
    assert "[90] 接受" in chosen("90", listed("接受", after=89, text="甲 · 报价 130。"), fresh=True).zh
    assert chosen("1", listed("导出", text="增长率 2.00%"), fresh=True) == 1
    assert chosen("2", listed("报价 60", "接受"), fresh=True) == 2
    assert chosen("8", listed("免打扰 22:00-08:00", after=7), fresh=True) == 8


@pytest.mark.parametrize("typed", ["#77", "2", "选2"])
def test_a_number_that_is_not_on_offer_is_answered_with_those_that_are(typed):
    assert "#11–#12" in chosen(typed, EXPORT, fresh=True).en


def test_a_number_never_passes_to_a_newer_choice_while_its_reply_is_recent():
    choices = listed("接受", after=990)
    for _ in range(30):
        choices = choices.following(Reply(ChatKey(""), "", buttons=(Button("新", "x"),) * 8), "", "")
    assert (choices.tokens[chosen("#991", choices, fresh=False)], len(choices.tokens)) == ("接受", 300)


@given(st.text("0123456789#[].!选 ", max_size=6), st.booleans())
def test_only_a_listed_number_is_ever_chosen(typed, fresh):
    number = chosen(typed, EXPORT, fresh=fresh)
    assert not isinstance(number, int) or number in EXPORT.tokens
