import re

import pytest

from tests.support.deal import sheets_in
from tests.support.group import CHAT, OTHER_CHAT
from yuanzhuo.storage import history


async def test_a_changed_decision_keeps_its_earlier_value(group):
    await group.send("记一下：折现率定为6.5%")
    group.now += 86_400
    await group.send("记一下，折现率改为6.8%", user="8")
    await group.restart()
    for asked in ("/deal", "折现率最后定的多少"):
        said = await group.send(asked, user="9")
        assert "#1 折现率改为6.8%\n    成员8 2026-09-24 10:20" in said.text
        assert "此前：折现率定为6.5% · 成员7 2026-09-23 10:20" in said.text


async def test_a_note_can_be_undone_or_made_an_entry_of_its_own(group):
    await group.send("记一下：出租率92%")
    await group.send("记一下：出租率85%")
    await group.press("这是另一条")
    await group.send("/deal edit 1 93%")
    assert "#1 出租率 93%" in (await group.send("/deal")).text
    await group.press("撤销")
    shown = (await group.send("/deal")).text
    assert "#1 出租率92%" in shown and "#2 出租率85%" in shown and "此前" not in shown


async def test_tasks_have_owners_fall_overdue_and_are_closed(group):
    assert "负责人 小王 · 截止 2026-09-25（周五）" in (await group.send("记一下 小王周五前交评估报告")).text
    assert "没看懂截止日" in (await group.send("/deal 待办 下周交初稿")).text
    group.now += 3 * 86_400
    assert "#1 [已逾期]" in (await group.send("有哪些待办")).text
    await group.send("#1 完成了", user="8")
    assert "评估报告" not in (await group.send("/deal")).text
    assert "关闭：成员8" in (await group.send("/deal all")).text
    await group.send("/deal reopen #1")
    assert "管理员" in (await group.send("/deal delete 1", user="8")).text
    await group.send("/deal delete 1")
    assert "没有 #1" in (await group.send("/deal 1")).text


async def test_projects_and_chats_are_kept_apart(group):
    for name, rate in (("青鸟", "6.5%"), ("白鹭", "7%")):
        await group.send(f"/deal project {name}")
        await group.send(f"记一下：折现率定为{rate}")
    assert "6.5%" not in (await group.send("/deal")).text
    assert "6.5%" in (await group.send("青鸟项目的折现率最后定的多少")).text.partition("聊天里")[0]
    assert "没有叫" in (await group.send("/deal 麻雀")).text
    for asked in ("/deal", "/history 折现率", "/memo", "/summary", "折现率最后定的多少"):
        assert "%" not in (await group.send(asked, chat=OTHER_CHAT, mention=True)).text.replace(
            "定为6.5%”", ""
        )


async def test_nothing_is_recorded_unasked(group):
    for text in ("折现率就定6.5%吧", "我明天提醒你交稿", "小王你记一下", "聚餐最后定的哪家", "#3 完成了"):
        said = await group.send(text)
        assert (said.replies, said.decision.action) == ([], "silent"), text
    assert "还没有记录" in (await group.send("/deal")).text
    assert "没有待发" in (await group.send("/remind")).text


async def test_a_reply_records_the_other_members_words_as_theirs(group):
    said = await group.send("那就用中联做评估", user="8")
    assert "成员8" in (await group.send("记一下", reply_to=said.message)).text
    await history.erase_message(group.database, CHAT, said.incoming.message_id)
    assert "中联" not in (await group.send("/deal")).text


async def test_a_forgotten_change_does_not_bring_the_old_value_back(group):
    await group.send("记一下：折现率定为6.5%")
    await group.send("记一下：折现率改为6.8%", user="8")
    await group.send("/remind 明天 核对6.8%", user="8")
    await group.send("/forget", user="8")
    for asked in ("/deal", "/history 折现率", "/remind", "折现率最后定的多少"):
        assert "6.8" not in (await group.send(asked)).text
    assert "[已被改过，新内容已删除] 折现率定为6.5%" in (await group.send("/deal")).text
    assert not any(each.replies for each in await group.wait(86_400))


async def test_history_days_and_forget_all_reach_the_record(group):
    await group.send("/deal project 青鸟")
    await group.send("记一下：暗号是芝麻")
    await group.send("/history 芝麻")
    await group.send("/set chat.history_days 1", admin=True)
    group.now += 2 * 86_400
    await group.panel.prune()
    assert "暗号" not in (await group.send("/deal")).text + (await group.send("/history 芝麻")).text
    await group.send("/forget all", admin=True)
    assert "青鸟" not in (await group.send("/deal project")).text


async def test_the_issues_list_keeps_text_as_text(group):
    await group.send("/deal 问题 =SUM(A1) 消防验收")
    await group.send("/deal task Bob will send the model by friday")
    issues, _ = sheets_in(await group.send("/deal excel"))
    assert (issues["C3"].value, issues["C3"].data_type) == ("=SUM(A1) 消防验收", "s")
    assert (issues["D4"].value, f"{issues['E4'].value:%m-%d}") == ("Bob", "09-25")


async def test_an_old_message_is_read_as_of_its_day_and_replaces_no_later_value(group):
    task, rate = [await group.send(text, user="8") for text in ("小王明天前交底稿", "折现率定为6%")]
    group.now += 5 * 86_400
    await group.send("记一下：折现率定为7%")
    assert "截止 2026-09-24" in (await group.send("记一下", reply_to=task.message)).text
    assert "已记入" in (await group.send("记一下", reply_to=rate.message)).text


@pytest.mark.parametrize(
    "news",
    [
        "法律意见书推迟到10月20日",
        "法律意见书的截止日从9月30日延到10.20号",
        "李娜10月20日前提交法律意见书",
    ],
)
async def test_a_postponed_task_keeps_its_owner_and_loses_its_old_deadline(group, news):
    await group.send("记一下：李娜下周三前提交法律意见书")
    await group.send("记一下：王强下周三前提交审计报告")
    said = (await group.send(f"记一下：{news}")).text
    assert "#1 " in said and "负责人 李娜 · 截止 2026-10-20" in said and "截止 2026-09-30" in said
    assert "#3 " in (await group.send("记一下：王强10月20日前提交法律意见书")).text


async def test_a_figure_that_two_entries_give_is_pointed_out(group):
    await group.send("记一下：折现率按7.25%，增长率2.5%")
    assert "⚠ #1" in (await group.send("记一下：折现率改为7.5%")).text
    assert "⚠" not in (await group.send("记一下：出租率92%")).text


async def test_news_that_an_issue_is_settled_offers_to_close_it(group):
    await group.send("记一下：3号库土地抵押还没解除")
    assert (await group.send("记一下：抵押已经谈了两轮，还没解除")).buttons == ["撤销"]
    await group.send("记一下：土地抵押已经解除了")
    assert "#1 [已关闭]" in (await group.press("关闭 #1", user="8")).text
    assert (await group.send("/deal close 2、3")).text.count("[已关闭]") == 2


async def test_the_record_answers_who_owes_what(group):
    for note in ("李娜下周三前提交法律意见书", "我周五前交估值模型", "发行规模15亿", "评估机构用戴德梁行"):
        await group.send(f"记一下：{note}")
    for question, numbers in {
        "李娜还欠什么": "1",
        "谁还有活没交？": "21",
        "我这周有什么要交的": "2",
        "what is due next week?": "1",
        "法律意见书什么时候交": "1",
        "发行规模之前是多少来着": "3",
        "评估机构是哪家": "4",
        "有哪些逾期了": "",
    }.items():
        said = await group.send(question, mention=True)
        assert said.decision.agent == "coordinator", question
        assert "".join(re.findall(r"^#(\d)", said.text, re.MULTILINE)) == numbers, question
    for question in ("发行规模的门槛是多少", "管理人负责什么", "谁负责"):
        assert "项目记录" not in (await group.send(question, mention=True)).text
    assert "李娜" not in (await group.send("谁还有活没交", mention=True, chat=OTHER_CHAT)).text


async def test_a_correction_replaces_and_a_vague_delay_is_pointed_out(group):
    for note in ("自持比例34%", "自持比例不是34%，是51%", "自持比例从51%降到45%"):
        assert f"#1 {note}" in (await group.send(f"记一下：{note}")).text
    await group.send("记一下：陈律师9.28前出补充法律意见")
    assert "#2 的截止日仍是 2026-09-28" in (await group.send("记一下：补充法律意见顺延两天")).text
    assert "⚠" not in (await group.send("记一下：补充法律意见推迟到10月9日")).text


async def test_a_question_goes_to_the_project_that_it_names(group):
    for project, rate in (("青鸟", "6%"), ("白鹭", "8%")):
        await group.send(f"/deal project {project}")
        await group.send(f"记一下：折现率{rate}")
    assert "#1 折现率6%" in (await group.send("青鸟的折现率是多少", mention=True)).text
    assert "#2 折现率8%" in (await group.send("折现率是多少", mention=True)).text
