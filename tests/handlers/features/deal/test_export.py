import io
import zipfile

import docx

LOCK_UP = "原始权益人的份额要锁定多久？"


async def exported(group, command="/export", **where):
    (file,) = (await group.send(command, **where)).files
    assert file.name.endswith(".docx")
    return docx.Document(io.BytesIO(file.data)), file.data


def styled(memo, style):
    return [paragraph.text for paragraph in memo.paragraphs if paragraph.style.name == style]


def text_of(memo):
    return "\n".join(paragraph.text for paragraph in memo.paragraphs)


async def test_a_memo_has_questions_formatted_answers_and_sources_but_no_chatter(model_group, model):
    model.will_say(
        "## 结论\n**期限：**60个月[1]，估值=NOI*12*0.9，List<int>\x1b\n\n- 不能质押\n\n"
        "| 部分 | 月数 |\n|---|---|\n| 超出 | 36 |"
    )
    await model_group.send("中午吃什么")
    await model_group.send(LOCK_UP + "\x08", mention=True)
    await model_group.send("你好", mention=True)
    memo, data = await exported(model_group)
    assert styled(memo, "Heading 1") == [f"1. {LOCK_UP}"]
    assert (styled(memo, "Heading 4"), styled(memo, "List Bullet")) == (["结论"], ["不能质押"])
    assert "期限：" in [run.text for paragraph in memo.paragraphs for run in paragraph.runs if run.bold]
    assert [cell.text for cell in memo.tables[0].rows[1].cells] == ["超出", "36"]
    assert "NOI*12*0.9，List<int>" in text_of(memo) and text_of(memo).count("[1] 《圆桌规则速查") == 1
    assert "锁定60个月" in styled(memo, "Quote")[0] and "中午" not in text_of(memo)
    assert 'w:eastAsia="宋体"' in zipfile.ZipFile(io.BytesIO(data)).read("word/styles.xml").decode()


async def test_an_invitees_late_answer_stands_under_its_own_question(model_group, model):
    model.will_say("主答", "插话", "补充")
    first = await model_group.send("这个REITs项目应该如何定价？需要考虑哪些财务和运营因素？", mention=True)
    await model_group.send(LOCK_UP, mention=True, user="8")
    await model_group.press(first.buttons[0])
    text = text_of((await exported(model_group))[0])
    assert text.index("主答") < text.index("补充") < text.index(LOCK_UP) < text.index("插话")


async def test_with_no_model_each_passage_appears_once(group):
    said = await group.send(LOCK_UP, mention=True)
    assert text_of((await exported(group))[0]).count("锁定60个月") == said.text.count("锁定60个月") > 0


async def test_a_limit_is_shown_in_the_memo(group):
    await group.send(LOCK_UP, mention=True)
    await group.send("分派率最低要求是多少？", mention=True)
    memo, _ = await exported(group, "/export 1")
    assert "更早的 1 个问题未收录" in text_of(memo) and LOCK_UP not in text_of(memo)


async def test_another_topic_has_nothing_to_export(group):
    await group.send(LOCK_UP, mention=True, topic="5")
    assert "还没有可导出" in (await group.send("/export", topic="6")).text
    assert "/export 5" in (await group.send("/export -1", topic="5")).text
