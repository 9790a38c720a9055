from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.deal import counting, digest, notes
from yuanzhuo.domain_agents.deal.reminders import moment_for, read_wish
from yuanzhuo.domain_agents.deal.requests import read_request
from yuanzhuo.domain_agents.deal.when import Unclear

NOW = datetime(2026, 9, 23, 10, 20, tzinfo=ZoneInfo("Asia/Shanghai"))  # a Wednesday


def read(text, now=NOW):
    wish = read_wish(text)
    moment = moment_for(wish, now, date(2026, 10, 29))
    often = f" {moment.repeat.show(Lang.ZH)}" if moment.repeat else ""
    return f"{datetime.fromtimestamp(moment.at, now.tzinfo):%m-%d %H:%M}{often}", wish.matter


@pytest.mark.parametrize(
    ("text", "time", "matter"),
    [
        ("1分钟后 交稿", "09-23 10:21", "交稿"),
        ("一个半小时后提醒我开会", "09-23 11:50", "开会"),
        ("1小时30分钟后 开会", "09-23 11:50", "开会"),
        ("10m tea", "09-23 10:30", "tea"),
        ("1分钟后 还是要交 20 份", "09-23 10:21", "还是要交 20 份"),
        ("周五下午三点 交稿", "09-25 15:00", "交稿"),
        ("週五下午３點半 交稿", "09-25 15:30", "交稿"),
        ("周三9点 开会", "09-30 09:00", "开会"),
        ("下周一 开会", "09-28 09:00", "开会"),
        ("今晚12点 睡觉", "09-24 00:00", "睡觉"),
        ("明天早上八点一刻出发", "09-24 08:15", "出发"),
        ("明天 3号楼验收", "09-24 09:00", "3号楼验收"),
        ("明天9点 周五交稿", "09-24 09:00", "周五交稿"),
        ("明天9点 下午的会", "09-24 09:00", "下午的会"),
        ("10月8日（周四）下午2点 开会", "10-08 14:00", "开会"),
        ("2026-10-08 14:30 开会", "10-08 14:30", "开会"),
        ("1月5日 报税", "01-05 09:00", "报税"),
        ("3个工作日后 催", "09-29 09:00", "催"),
        ("截止前3个工作日 交回复", "10-26 09:00", "交回复"),
        ("反馈回复截止前3个工作日提醒我", "10-26 09:00", "反馈回复"),
        ("反馈回复截止前2天 催律师", "10-27 09:00", "反馈回复，催律师"),
        ("明天9点 提前10分钟到会场", "09-24 09:00", "提前10分钟到会场"),
        ("下午3点 周五交稿", "09-23 15:00", "周五交稿"),
        ("明天 下午 三点开会", "09-24 15:00", "开会"),
        ("10月12日前1个工作日下午4点 交", "10-10 16:00", "交"),
        ("每周一 例会", "09-28 09:00 每周一 09:00", "例会"),
        ("每周一三五上午9点 站会", "09-25 09:00 每周一、周三、周五 09:00", "站会"),
        ("每个交易日9:15 看盘", "09-24 09:15 每个交易日 09:15", "看盘"),
        ("每月底 对账", "09-30 09:00 每月最后一天 09:00", "对账"),
        ("明天下午3点开会，提前10分钟提醒我", "09-24 14:50", "明天下午3点开会"),
        ("周五提醒我下午三点开会", "09-25 15:00", "下午三点开会"),
        ("提醒我明天上午10点给律师打电话，谢谢", "09-24 10:00", "给律师打电话"),
        ("remind me to call Bob tomorrow at 3pm", "09-24 15:00", "call Bob"),
        ("every monday at 9am standup", "09-28 09:00 每周一 09:00", "standup"),
        ("3 working days before the deadline reply", "10-26 09:00", "reply"),
    ],
)
def test_a_time_and_its_matter(text, time, matter):
    assert read(text) == (time, matter)


@pytest.mark.parametrize(
    "text",
    [
        *("周五三点交稿", "9点 开会", "下周 开会", "本周一 交", "9月1日 交", "国庆节后周一提醒我交稿"),
        *("明天或后天 交", "明天下班前 交", "周五前 交", "明天三四点 交", "明天下午3点到5点 开会"),
        *("每两周 开会", "每周一 节假日除外 开会", "2月30日 交", "10月8日周五 交", "农历八月十五 送礼"),
        *("明天9点纽约时间 开会", "明天25点 交", "明天上午15点 交", "明天 9.30 交", "周一 周三 开会"),
        *(
            "半个月后 交",
            "10月的第二个周一 交",
            "一会儿 交",
            "明天 3天后截止",
            "今天 交稿",
            "国庆节前3天提醒我交稿",
            "next friday pay",
            "3/4 pay",
            "99年后 交",
        ),
    ],
)
def test_a_time_that_is_not_wholly_understood_is_asked_about(text):
    with pytest.raises(Unclear):
        read(text)


def test_summer_time():
    now = datetime(2026, 3, 7, 12, 0, tzinfo=ZoneInfo("America/New_York"))
    assert read("24小时后 x", now)[0] == "03-08 13:00"
    assert read("明天12点 x", now)[0] == "03-08 12:00"
    assert read("每天9点 x", now)[0] == "03-08 09:00 每天 09:00"
    for text in ("明天凌晨2点半 x", "北京时间明天9点 x"):
        with pytest.raises(Unclear):
            read(text, now)


PIECES = [
    *[
        "0",
        "1",
        "2",
        "13",
        "29",
        "31",
        "99",
        "2026",
        "9999",
        "一",
        "两",
        "十",
        "半",
        "零",
        "百",
        "个",
        "年",
        "月",
        "日",
        "号",
        "点",
        "分",
        "周",
        "下",
        "上",
        "每",
        "天",
        "前",
        "后",
        ":",
        "/",
        "-",
        ".",
    ],
    *(
        "明天",
        "晚上",
        "工作日",
        "小时",
        "提前",
        "截止",
        "提醒我",
        "记一下",
        "总结",
        "是哪天",
        " ",
        "in ",
        "may ",
    ),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_words_give_a_future_moment_or_a_question(text):
    read_request(text, addressed=True)
    notes.read_note(text, NOW.date(), "甲")
    for reader in (
        lambda: digest.read_span(text, NOW.date()),
        lambda: counting.answer(text, NOW.date(), Lang.ZH),
    ):
        try:
            reader()
        except UserError:
            continue
    try:
        moment = moment_for(read_wish(text), NOW)
    except UserError:
        return
    assert moment.at > NOW.timestamp()


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("", "09-23", "09-23"),
        ("昨天", "09-22", "09-22"),
        ("上周", "09-14", "09-20"),
        ("本月", "09-01", "09-23"),
        ("最近3天", "09-21", "09-23"),
        ("周一以来", "09-21", "09-23"),
        ("since 2026-09-01", "09-01", "09-23"),
        ("9月1日到9月5日", "09-01", "09-05"),
    ],
)
def test_a_span_of_days(words, first, last):
    assert [f"{day:%m-%d}" for day in digest.read_span(words, NOW.date())] == [first, last]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("9月24日之后20个工作日是哪天", "2026-10-29"),
        ("2026年10月29日前3个工作日是几号？", "2026-10-26"),
        ("5个交易日后是哪天", "2026-10-08"),
        ("10月10日是工作日吗", "）是工作日"),
        ("10月10日是交易日吗", "不是交易日"),
        ("9月24日到10月29日有多少个工作日", "有 20 个工作日"),
        ("what is 20 working days after 2026-09-24", "2026-10-29"),
        ("2060年1月5日起10个工作日是哪天", "2060 年的放假安排尚未公布"),
    ],
)
def test_counting_days_in_plain_words(question, answer):
    request = read_request(question, addressed=False)
    assert answer in counting.answer(request.words, NOW.date(), Lang.ZH)
