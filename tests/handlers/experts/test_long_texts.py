from tests.support.group import Group

PASTE = "本项目位于苏州工业园区，运营稳定。" * 500


async def test_a_question_at_the_end_of_a_long_paste_reaches_the_model(one_router, model):
    async with Group(llm=model.settings) as group:
        sent = await group.send(PASTE + "以上材料有什么法律风险？", mention=True)
    assert model.prompts[-1].endswith("以上材料有什么法律风险？")
    assert "只读了开头和结尾" in sent.text


async def test_the_member_is_told_when_a_quoted_message_was_cut(one_router, model):
    async with Group(llm=model.settings) as group:
        long = await group.send(PASTE[:2000], user="8")
        sent = await group.send("这里面有什么法律风险？", reply_to=long.message, mention=True)
    assert "只读了前 1500 字" in sent.text
