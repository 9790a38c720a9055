from tests.support.model_server import refusal
from yuanzhuo.handlers.features.deal import summary

TALK = ("中午吃什么", "发行规模就定15亿", "小王周五前交评估报告", "消防验收是不是还没过？")


async def talk(group):
    for number, text in enumerate(TALK):
        await group.send(text, user=str(7 + number % 2))


async def test_a_search_gives_speaker_and_date(group):
    await talk(group)
    assert (
        "2026-09-23 10:20 成员8：发行规模就定15亿" in (await group.send("/history 规模 15亿", topic="3")).text
    )
    assert "含有这些字词" in (await group.send("/history 评估报告周五")).text
    assert "没有找到" in (await group.send("/history 折现率")).text
    assert "请写上" in (await group.send("/history ???")).text


async def test_a_question_finds_the_record_first_and_then_the_messages(group):
    await talk(group)
    first = (await group.send("发行规模最后定的多少")).text
    assert "项目记录里没有" in first and "就定15亿" in first
    await group.send("记一下：发行规模定为16亿")
    second = (await group.send("发行规模最后定的多少")).text
    assert second.index("16亿") < second.index("15亿") and "最后定的" not in second


async def test_with_no_model_a_summary_lists_the_span_and_proposes_entries(group):
    await group.send("折现率就定7%")
    group.now += 86_400
    await talk(group)
    await group.send(file=("纪要.txt", "会议纪要：园区的围墙是紫色的。".encode()))
    said = await group.send("总结一下今天的讨论")
    assert "未配置模型" in said.text and "7%" not in said.text
    assert all(text in said.text for text in (*TALK[1:], "纪要.txt", "→ 2026-09-25"))
    assert "7%" in (await group.send("/summary 昨天以来")).text
    assert "还没有记录" in (await group.send("/deal")).text
    assert "成员8 2026-09-24 10:20" in (await group.press("记下：发行规模")).text
    assert "没看懂" in (await group.send("/summary 前阵子")).text


async def test_a_model_reads_the_whole_span_or_says_how_much(model_group, model, monkeypatch):
    monkeypatch.setattr(summary, "PART_CHARACTERS", 60)
    for number in range(6):
        model_group.now += 60
        await model_group.send(f"闲话{number}号，哈哈哈哈哈哈哈哈哈哈哈哈哈哈哈")
    whole = await model_group.send("/summary")
    assert all(f"闲话{number}号" in "".join(model.prompts) for number in range(6)) and "⚠" not in whole.text
    model.will_say("最后一段", refusal("no", 401))
    cut = (await model_group.send("/summary")).text
    assert "最后一段" in cut and "没能覆盖整段时间：只总结了 2027-01-15 16:06 以来" in cut


async def test_who_is_responsible_is_an_experts_question_unless_the_record_says(group):
    asked = await group.send("REITs的信息披露由谁负责？", mention=True)
    assert asked.agents[0] not in (None, "coordinator") and "没有找到“" not in asked.text
    await group.send("记一下：评估报告由老李负责")
    assert "负责人 老李" in (await group.send("评估报告谁负责")).text
