"""Class mode. Member 1 teaches."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.support.negotiations import BUYER_LIMIT, SCENARIO, SELLER_LIMIT, public, refused

TEACHER = {"user": "1"}


async def begin(group, students, how=""):
    """Gives the members of each side."""
    await group.send("/negotiate add", file=("rent.yaml", SCENARIO))
    await group.send(f"/negotiate class rent {how}", **TEACHER)
    for student in students:
        await group.press("加入", user=student)
    await group.press("开始", **TEACHER)
    briefs = {student: (await group.press("我的简报", user=student)).text for student in students}
    sellers = [student for student in students if "你是房东" in briefs[student]]
    for student, brief in briefs.items():
        assert (SELLER_LIMIT in brief, BUYER_LIMIT in brief) == (student in sellers, student not in sellers)
    return sellers, [student for student in students if student not in sellers]


async def move(group, label, user):
    return [await group.press(label, user=user), await group.press("确认", user=user)]


async def test_a_pair_and_an_odd_one_play_at_once_and_are_ranked(group):
    [seller], buyers = await begin(group, ["11", "12", "13"])
    assert refused(await group.press("我的简报", **TEACHER), "不在这次练习里")
    seen = await move(group, "让一步", seller)
    for buyer in buyers:
        seen += [await group.send("我出100", user=buyer), await group.press("确认", user=buyer)]
    assert "对方的报价：100 万元" in (await group.press("我的局面", user=seller)).text
    seen += [*await move(group, "接受", seller), await group.send("/negotiate results", **TEACHER)]
    seen += await group.wait(5)
    assert "要等各桌谈完" in public(*seen) and "2 桌中 1 桌已结束" in public(*seen)
    assert SELLER_LIMIT not in public(*seen) and BUYER_LIMIT not in public(*seen)

    await group.restart()
    ended = await group.send("/negotiate stop", **TEACHER)
    assert f"1. 成员{seller}（1 号桌）剩余 22.7" in ended.text and "（2 号桌）未谈完" in ended.text
    chart, book = ended.files
    rows = list(load_workbook(BytesIO(book.data))["排名"].values)
    assert chart.data.startswith(b"\x89PNG")
    assert [(row[0], row[6], row[8]) for row in rows[1:]] == [(1, 100, 22.7), (1, 100, 23.7), (2, None, 0)]
    assert refused(await group.press("让一步", user=buyers[0]), "已经结束")
    assert "纳什解" in (await group.send("/negotiate class debrief", user=seller)).text


async def test_a_typed_move_past_the_limit_looks_like_one_within_it(group):
    [seller], _ = await begin(group, ["11", "12"])
    told = []
    for price in (77, 78):
        await group.send(f"我要{price}", user=seller)
        told.append(public(*await group.wait(5)))
        pressed = await group.press("确认", user=seller)
        assert refused(pressed, "越过了你的底线") is (price == 77)
    assert told[0].replace("77", "78") == told[1]


async def test_many_typed_words_make_one_bulletin_and_none_is_lost(group):
    students = [str(n) for n in range(11, 21)]
    await begin(group, students, "agent")
    said = [await group.send("我出60" if int(s) % 2 else "70万行不行", user=s) for s in students]
    assert not any(exchange.replies for exchange in said)
    [bulletin] = await group.wait(5)
    assert bulletin.text.count("报价 60，对方：") == bulletin.text.count("你是想“报价 70”吗") == 5
    assert await group.wait(600) == []
    assert "第 2/10 轮" in (await group.press("确认", user="12")).text


async def test_a_shock_reaches_every_game_and_a_latecomers_too(group):
    await begin(group, ["11", "12"], "agent seller")
    await group.send("/negotiate shock 房东的底线下降5万", **TEACHER)
    assert refused(await group.press("确认注入", user="11"), "教师")
    assert "房东的底线 -5 万元" in (await group.press("确认注入", **TEACHER)).text
    await group.send("加入", user="13")
    for student in ("11", "12", "13"):
        assert "72.3" in (await group.press("我的简报", user=student)).text
    assert "3 号桌：第 1/10 轮，等 成员13" in (await group.send("/negotiate", **TEACHER)).text


@pytest.mark.parametrize(
    "command", ["class stop", "class shock leak", "class results", "class debrief 1", "class labour"]
)
async def test_a_student_cannot_teach(group, command):
    await begin(group, ["11", "12"])
    assert "只有教师" in (await group.send(f"/negotiate {command}", user="11")).text


async def test_a_simulation_cannot_give_away_a_classs_fixed_limits(group):
    await begin(group, ["11"])
    assert "会泄露" in (await group.send("/negotiate simulate rent", user="11")).text


async def test_the_agent_takes_over_from_an_absent_student_who_may_come_back(group):
    [seller], [buyer] = await begin(group, ["11", "12"])
    await move(group, "让一步", seller)
    await group.send("/negotiate replace 1", user=seller)
    assert "只有教师" in public(*await group.wait(5))
    assert "还在谈的两人桌：1" in (await group.send("/negotiate replace 1 2", **TEACHER)).text
    told = (await group.send("/negotiate replace 1号桌", **TEACHER)).text
    assert f"智能体接替 成员{buyer}" in told and f"轮到 成员{seller}" in told
    assert "对方的报价" in (await group.press("我的局面", user=seller)).text
    ended = await group.send("/negotiate stop", **TEACHER)
    assert f"不参加排名：成员{buyer}" in ended.text
    book = load_workbook(BytesIO(ended.files[1].data))
    assert [row[2] for row in book["过程"].values][1:] == [f"成员{seller}", "智能体"]


async def test_a_replaced_student_comes_back_on_the_side_whose_limit_they_know(group):
    [seller], _ = await begin(group, ["11", "12"])
    await group.send("/negotiate replace 1", **TEACHER)
    await group.send("我也加入", user=seller)
    assert "你是房东" in (await group.press("我的简报", user=seller)).text


async def test_typing_confirm_keeps_the_move_and_an_idle_student_is_let_go(group):
    await group.send("/negotiate class", **TEACHER)
    for student in ("11", "12"):
        await group.send("加入", user=student)
    assert "开始！" in (await group.send("开始吧", **TEACHER)).text
    seller = "11" if "卖方" in (await group.press("我的简报", user="11")).text else "12"
    await group.press("让一步", user=seller)
    await group.send("确认", user=seller)
    assert "已走" in (await group.press("确认", user=seller)).text
    await group.wait(5)
    await group.wait(31 * 60)
    buyer = "12" if seller == "11" else "11"
    assert not (await group.send("中午吃什么", user=buyer)).replies
    assert "报价 60" in (await group.send("我出60", user=buyer)).text
