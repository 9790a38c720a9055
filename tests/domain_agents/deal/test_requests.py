import json
from datetime import date

import pytest

from tests.support.shared import SHARED
from yuanzhuo.domain_agents.deal.notes import read_note, subject_of
from yuanzhuo.domain_agents.deal.requests import read_request


@pytest.mark.parametrize(
    ("text", "want", "words"),
    [
        ("记一下：折现率定为6.5%", "NOTE", "折现率定为6.5%"),
        ("帮我記一下 小王周五前交评估报告", "NOTE", "小王周五前交评估报告"),
        ("折现率改为6.8%，记一下", "NOTE", "折现率改为6.8%"),
        ("Note that the rate is 6.5%", "NOTE", "the rate is 6.5%"),
        ("明天提醒我交稿", "REMIND", "明天提醒我交稿"),
        ("下周提醒我交稿", "REMIND", "下周提醒我交稿"),
        ("周五上午提醒李娜交底稿", "REMIND", "周五上午提醒李娜交底稿"),
        ("明天9点提醒王总签字", "REMIND", "明天9点提醒王总签字"),
        ("10月10日上班吗", "COUNT_DAYS", "10月10日是工作日吗"),
        ("下周六要补班吗？", "COUNT_DAYS", "下周六是工作日吗"),
        ("明天休市不", "COUNT_DAYS", "明天是交易日吗"),
        ("取消提醒2", "REMIND", "cancel 2"),
        ("折现率最后定的多少", "RECALL", "折现率"),
        ("上次定的发行规模是多少来着？", "RECALL", "发行规模"),
        ("What did we decide on the discount rate?", "RECALL", "discount rate"),
        ("评估报告谁负责", "CHECK", "评估报告"),
        ("总结一下今天的讨论", "SUMMARY", "今天"),
        ("上周我们定了什么", "SUMMARY", "上周"),
        ("#3 完成了", "RECORD", "close 3"),
    ],
)
def test_a_request_needs_no_mention(text, want, words):
    request = read_request(text, addressed=False)
    assert (request.want.name, request.words) == (want, words)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "我明天提醒你交稿",
            "小王明天提醒我一下",
            "小王，明天提醒我交稿",
            "你明天提醒我",
            "@lily 明天提醒我带章",
        ),
        *(
            "谢谢提醒我",
            "他昨天提醒我了",
            "明天不用提醒我了",
            "幸好今天闹钟提醒我",
            "提醒大家明天放假",
            "提醒我一下",
        ),
        *(
            "记一下午笔记手都酸了",
            "提醒李娜周五交底稿",
            "昨天提醒小王了",
            "今天提醒李娜了吗",
            "我明天提醒王总",
        ),
        *("明天上班吗", "王总10月10日上班吗", "10月10日上班", "10月10日9点上班吗", "今天提醒过张律师"),
        *("你记一下", "我记一下", "大家记一下，周五团建", "记一下就好", "记得带伞", "记录一下美好生活吧？"),
        *(
            "你最后定的几点",
            "总结一下，就是没钱",
            "总结一下这份文件",
            "还有3个工作日就放假了",
            "I will remind you tomorrow",
        ),
    ],
)
def test_talk_between_members_is_no_request(text):
    assert read_request(text, addressed=False) is None


@pytest.mark.parametrize(
    "text", ["提醒我一下分派率门槛是多少", "谢谢提醒", "风险提醒函应该怎么写", "我明天提醒你"]
)
def test_an_addressed_sentence_may_only_mention_reminding(text):
    assert read_request(text, addressed=True) is None


@pytest.mark.parametrize("name", ["small_talk.jsonl", "real/meetings.jsonl", "real/group_chat.jsonl"])
def test_real_talk_holds_no_request(name):
    path = SHARED / "eval" / name
    if not path.is_file():
        pytest.skip("needs the shared reference folder")
    texts = [json.loads(line)["text"] for line in path.read_text("utf-8").splitlines()]
    assert [text for text in texts if read_request(text, addressed=False)] == []


@pytest.mark.parametrize(
    ("text", "kind", "owner", "due"),
    [
        ("折现率定为6.5%", "decision", "", None),
        ("2025年收入1.2亿", "fact", "", None),
        ("3号楼消防验收还没拿到", "issue", "", None),
        ("小王周五前交评估报告", "task", "小王", date(2026, 9, 25)),
        ("待办：底稿由老李负责，10月9日前", "task", "老李", date(2026, 10, 9)),
        ("我负责招募书，3个工作日内", "task", "甲", date(2026, 9, 29)),
        ("待办：9月20日前交函证", "task", "", date(2026, 9, 20)),
        ("待办：周五或者下周一交", "task", "", None),
        ("Bob will send the model by friday", "task", "Bob", date(2026, 9, 25)),
    ],
)
def test_a_notes_kind_owner_and_deadline(text, kind, owner, due):
    note = read_note(text, date(2026, 9, 23), "甲")
    assert (note.kind, note.owner, note.due) == (kind, owner, due)


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("折现率定为6.5%", "折现率从6.5%调整到6.8%", True),
        ("折现率6.5%", "折现率最后改成7%，因为可比项目涨了", True),
        ("反馈回复10月29日截止", "反馈回复推迟到11月5日", True),
        ("2024年收入1亿", "2025年收入1.2亿", False),
        ("A栋出租率90%", "B栋出租率85%", False),
        ("评估值13亿，已运营5年", "评估值14亿", False),
    ],
)
def test_which_notes_are_about_the_same_thing(old, new, same):
    assert (subject_of(old) == subject_of(new) != "") is same
