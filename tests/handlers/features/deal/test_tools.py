from tests.support.model_server import Call

QUESTION = "产业园REITs的估值一般用什么折现率？"


async def test_an_experts_prompt_holds_this_chats_record_only(model_group, model):
    await model_group.send("记一下：折现率定为6.55%")
    await model_group.send(QUESTION, mention=True, topic="2")
    await model_group.send(QUESTION, mention=True, chat="-200")
    assert "#1 decision: 折现率定为6.55%" in model.prompts[0] and "6.55" not in model.prompts[-1]


async def test_a_models_change_waits_for_the_press(model_group, model):
    model.will_say(
        [
            Call("record_entry", {"kind": "issue", "text": "消防验收"}),
            Call("remind", {"when": "明天下午3点", "what": "催"}),
        ],
        "请确认。",
    )
    asked = await model_group.send(QUESTION, mention=True)
    assert "还没有记录" in (await model_group.send("/deal")).text
    receipts = [(await model_group.send(press=button.token)).text for button in asked.replies[0].buttons[:2]]
    assert "#1 消防验收" in receipts[0] and "2027-01-16（周六）15:00" in receipts[1]


async def test_a_model_reads_the_past_and_gets_dates_from_code(model_group, model):
    await model_group.send("发行规模就定15亿", user="8")
    model.will_say(
        [
            Call("history", {"words": "发行规模"}),
            Call("filing_timetable", {"step": "accepted", "day": "2026-09-24", "until": "feedback"}),
            Call("request_list", {"asset": "toll"}),
        ],
        "见下。",
    )
    said = await model_group.send(QUESTION, mention=True)
    assert "成员8：发行规模就定15亿" in model.tool_results[0] and "2026-10-29" in said.text
    assert [file.name[-5:] for file in said.files] == [".xlsx"]
