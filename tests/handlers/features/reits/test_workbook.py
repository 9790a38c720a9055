from tests.support.group import OTHER_CHAT
from tests.support.workbooks import valuation_model, value_of

FILE = ("模型.xlsx", valuation_model().data)


def shown(**moved):
    return f"{value_of(**moved):,.2f} 万元"


async def test_a_workbook_is_valued_and_followed_up(group):
    first = await group.send("帮我算下估值", file=FILE)
    assert first.agents == ["pricing"]
    assert shown() in first.text
    assert shown(occupancy=0.8) in (await group.send("出租率降到80%估值多少")).text
    assert shown(occupancy=0.8, rate=0.08) in (await group.send("再把折现率改成8%")).text
    assert (await group.send("出租率的敏感性")).files
    assert not (await group.send("中午吃什么")).replies


async def test_a_choice_is_pressed_after_a_restart(group):
    await group.send("", file=FILE)
    asked = await group.send("出租率下降5%估值多少")
    assert "万元" not in asked.text
    await group.restart()
    assert shown(occupancy=0.85) in (await group.press("出租率 −5 个百分点")).text


async def test_a_typed_valuation_is_not_taken_for_the_workbooks(group):
    await group.send("/whatif", file=FILE)
    assert "129,092.87" in (await group.send("首年现金流8000万，增长2%，30年，折现率6.5%，算一下估值")).text
    assert "模型.xlsx" not in (await group.send("折现率7%呢")).text


async def test_another_chat_has_no_workbook(group):
    await group.send("/whatif", file=FILE)
    assert "请先发" in (await group.send("/whatif 出租率80%", chat=OTHER_CHAT)).text
