from tests.support.bot_api import GROUP, BotApi
from tests.support.bot_process import BotProcess
from yuanzhuo.handlers.features.deal import reminders

DAY = 86_400


async def heard(group, seconds):
    return "".join(each.text for each in await group.wait(seconds))


async def test_a_reminder_is_delivered_once_in_its_topic_though_the_chat_is_muted(group):
    assert (
        "2026-09-23（周三）10:21（Asia/Shanghai）"
        in (await group.send("/remind 1分钟后 交稿", topic="5")).text
    )
    await group.send("/mute", admin=True)
    assert await heard(group, 59) == ""
    [delivery] = await group.wait(1)
    assert (delivery.text, delivery.replies[0].key.topic) == ("⏰ @user7 提醒：交稿", "5")
    assert await heard(group, DAY) == ""


async def test_a_late_one_says_so_and_a_repeating_one_does_not_pile_up(group):
    await group.send("每周一提醒我开例会")
    await group.restart()
    late = await heard(group, 20 * DAY)
    assert late.count("开例会") == 1 and "迟到了，原定 2026-09-28（周一）09:00" in late
    assert "下一次 2026-10-19" in late and await heard(group, DAY) == ""


async def test_the_chats_zone_decides(group):
    await group.send("/set chat.timezone America/New_York", admin=True)  # it is still Tuesday there
    assert "2026-09-23（周三）15:00（America/New_York）" in (await group.send("明天下午三点提醒我交稿")).text
    assert await heard(group, 16 * 3600 + 39 * 60) == "" and "交稿" in await heard(group, 60)


async def test_an_unclear_time_is_asked_about(group):
    asked = await group.send("周五三点提醒我交稿")
    assert asked.buttons == ["2026-09-25（周五）15:00", "2026-09-25（周五）03:00"]
    assert "没有待发" in (await group.send("/remind")).text
    assert "已设提醒 1" in (await group.press("15:00")).text
    assert "还没有设提醒" in (await group.send("提醒我订会议室", mention=True)).text
    assert not (await group.send("明天上午10点", user="8")).replies
    assert "2026-09-24（周四）10:00（Asia/Shanghai）\n订会议室" in (await group.send("明天上午10点吧")).text


async def test_an_answer_with_only_the_hour_keeps_the_day(group):
    assert "“下班前交稿”我没看懂" in (await group.send("/remind 周五下班前交稿")).text
    assert "2026-09-25（周五）17:00" in (await group.send("下午5点")).text


async def test_counting_back_from_a_deadline(group):
    assert "截止日是哪天" in (await group.send("/remind 截止前3个工作日 交回复")).text
    assert "2026-10-08（周四）09:00" in (await group.send("10月12日")).text
    await group.send("2026年9月24日受理，最晚哪天出首轮反馈")
    assert "2026-10-26（周一）09:00" in (await group.send("截止前3个工作日提醒我")).text
    await group.send("记一下：评估报告11月20日截止")
    assert len((await group.send("截止前3个工作日提醒我")).buttons) == 2
    assert "2026-11-17" in (await group.send("/remind 截止前3个工作日 #1")).text
    assert "提醒 3 是按它原来的截止日" in (await group.send("记一下：评估报告推迟到11月27日")).text


async def test_listing_cancelling_and_the_cap(group, monkeypatch):
    monkeypatch.setattr(reminders, "MOST_OF_A_MEMBER", 2)
    for matter in ("交稿", "开会", "多余"):
        said = await group.send(f"/remind 明天 {matter}")
    assert "上限" in said.text and "多余" not in (await group.send("我的提醒")).text
    assert "管理员" in (await group.send("/remind cancel 1", user="8")).text
    assert "没有取消" in (await group.send("/remind cancel 9")).text
    await group.send("取消交稿的提醒")
    assert await heard(group, DAY - 4800) == "⏰ @user7 提醒：开会"


async def test_a_killed_bot_delivers_it_once(tmp_path):
    def delivered():
        return [sent for sent in api.sent if sent.text.startswith("⏰")]

    async with BotApi() as api, BotProcess(api, tmp_path, api.env()) as bot:
        await api.ask(GROUP, "/remind")
        assert "已设提醒" in (await api.ask(GROUP, "/remind 4秒后 交稿")).text
        await bot.kill()
        assert not delivered()
        await bot.start()
        await api.until(delivered)
        assert "没有待发" in (await api.ask(GROUP, "/remind")).text
        await bot.kill()
        await bot.start()
        await api.ask(GROUP, "/remind")
    assert len(delivered()) == 1


async def test_a_reminder_is_moved_and_cancelled_in_plain_words(group):
    await group.send("周五下午三点提醒我交稿")
    assert "2026-09-25（周五）17:00" in (await group.send("把交稿的提醒改到下午5点")).text
    assert "管理员" in (await group.send("把提醒1改到明天9点", user="8")).text
    assert "2026-10-08（周四）10:00" in (await group.send("/remind move 1 10.8 上午十点")).text
    assert not await group.wait(3 * 86_400)
    assert "已取消提醒 1" in (await group.send("把交稿的提醒取消")).text


async def test_a_day_named_by_a_holiday_is_asked_for(group):
    assert "还没有设提醒" in (await group.send("国庆后第一个工作日提醒我催评估报告")).text
    assert "2026-10-08（周四）09:00" in (await group.send("10月8日")).text
