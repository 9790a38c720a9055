import pytest
from icalendar import Calendar

from tests.support.deal import LETTER, as_word, sheets_in, tables_of, text_of, word_in


@pytest.mark.parametrize(
    ("question", "day", "rule"),
    [
        ("2026年9月24日受理，最晚哪天出首轮反馈", "2026-10-29", "第十二条"),
        ("受理日是9月24日，反馈意见最迟什么时候出？", "2026-10-29", "第十二条"),
        ("10月29日收到反馈意见，回复截止是哪天", "2026-12-10", "第十六条"),
        ("2026-10-29收到反馈，延期的话最晚哪天回复", "2027-01-22", "第十六条"),
        ("9.24受理，最晚哪天出反馈", "2026-10-29", "第十二条"),
        ("三季报最晚哪天披露", "2026-10-27", "第五十一条"),
        ("2026年三季报最晚哪天披露", "2026-10-27", "第五十一条"),
        ("Accepted on 2026-09-24, when is the first feedback due?", "2026-10-29", "art. 12"),
    ],
)
async def test_a_deadline_comes_with_its_article(group, question, day, rule):
    said = await group.send(question)
    assert day in said.text.splitlines()[1] and rule in said.text and said.decision.agent == "filing"


async def test_talk_about_dates_gets_no_date(group):
    for text in (
        "明天上会，反馈回复你什么时候给我",
        "9月24日受理了，大家辛苦",
        "时间表明天发我",
        "周五申报，几点集合",
    ):
        assert "依据" not in (await group.send(text)).text
    assert "算不了" in (await group.send("/timetable 9月24日受理，中止了两周")).text
    assert "请写明" in (await group.send("/timetable 9月24日")).text


async def test_a_timetable_comes_as_excel_and_ics(group):
    said = await group.send("2026年9月24日受理，帮我排个时间表")
    [sheet] = sheets_in(said)
    assert (f"{sheet['A4'].value:%F}", sheet["C4"].value, sheet["D4"].value) == (
        "2026-10-29",
        "首轮反馈意见",
        "规则",
    )
    events = Calendar.from_ical(said.files[1].data).walk("VEVENT")
    assert str(events[1].decoded("dtstart")) == "2026-10-29" and "（估计）" in events[5]["summary"]
    back = (await group.send("/timetable 2027年6月30日上市")).text
    assert "倒排" in back and back.index("提交申请文件") < back.index("2027-06-30")
    assert "2027-03-31（周三） 2026 年年度报告" in (await group.send("/timetable 披露日历 2027年")).text
    assert "2060 年的放假安排" in (await group.send("/timetable 2060-01-05 受理")).text


async def test_a_request_list_is_for_the_kind_of_asset(group):
    assert "收费公路" in (await group.send("/ddlist")).buttons
    await group.send("记一下：资产是一条高速公路")
    for asked in ("/ddlist", "帮我出一份收费公路的尽调资料清单"):
        [sheet] = sheets_in(await group.send(asked))
        assert any("车流量" in row[2] and row[3] == "第十九条第（一）项" for row in list(sheet.values)[3:])


async def test_a_letter_comes_back_as_a_reply_draft(group):
    said = await group.send(file=("反馈意见.docx", as_word(LETTER)))
    assert "共 4 个问题" in said.text and "2026-11-09" in said.text and "落款日期" in said.text
    draft = word_in(said)
    rows = tables_of(draft)[0][1:]
    assert (rows[0][2], rows[3][2]) == ("法务风控", "定价发行") and all("条" in row[3] for row in rows)
    blanks = [run.text for each in draft.paragraphs for run in each.runs if run.font.highlight_color]
    assert len(blanks) >= 4 and all(blank.startswith("【待补充") for blank in blanks)
    assert "2026-11-11" in (await group.send("/letter 9月23日收到")).text
    await group.press("记入问题清单")
    assert "#4 反馈问题 4" in (await group.send("/deal")).text


async def test_other_feedback_is_an_ordinary_file(group):
    said = await group.send(file=("租户反馈.txt", "1.电梯太慢。\n2.食堂太贵。".encode()))
    assert said.replies and "回复期限" not in said.text


async def test_a_models_draft_invents_no_figure(model_group, model):
    model.default = "最大租户占比35%，其净资产为12.5亿元[9]。"
    draft = text_of(word_in(await model_group.send("/letter", file=("函.txt", LETTER.encode()))))
    assert "占比35%，其净资产为【待补充：数据】" in draft and "12.5" not in draft and "[9]" not in draft


async def test_a_letter_split_again_keeps_its_articles_and_its_year(group):
    first = await group.send(file=("反馈意见.docx", as_word(LETTER)))
    again = await group.send("/letter 9月24日收到")  # tomorrow
    assert "回复期限：2026-11-12" in again.text
    before, after = ([row[3] for row in tables_of(word_in(each))[0]] for each in (first, again))
    assert before == after and "未找到" not in after
    assert "早于函的落款日期" in (await group.send("/letter 9月2日收到")).text
