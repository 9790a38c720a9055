"""Words that are not the sender's own, and names that look like Markdown."""

from dataclasses import replace

from tests.support.group import Group


async def test_a_forwarded_command_runs_nothing(group):
    await group.send("/mute", admin=True, forwarded_from="别的群")
    assert "未静音" in (await group.send("/settings")).text


async def test_the_model_is_told_whose_words_it_reads_and_which_were_picked_out(model_group, model):
    long = await model_group.send("闲话。" * 900 + "末尾的那一句")
    quote = replace(long.message, selected="末尾的那一句", source="张律师")
    await model_group.send("估值时折现率怎么选？", mention=True, reply_to=quote, forwarded_from="李总")
    assert all(words in model.prompts[-1] for words in ("picked out: 末尾的那一句", "张律师", "李总"))


async def test_an_agents_name_is_no_link(model, tmp_path):
    folder = tmp_path / "data" / "agents"
    folder.mkdir(parents=True)
    (folder / "x.yaml").write_text("id: linked\nname: '[顾问](http://e.x/name)'\ntriggers: [灯塔]\n", "utf-8")
    async with Group(llm=model.settings) as group:
        await group.send("/use linked")
        assert (await group.send("灯塔怎么维护？", mention=True)).text.startswith("【\\[顾问\\](")
