import pytest

from tests.bot.stages import plain
from tests.support.running_bot import running_on, settled

pytestmark = pytest.mark.usefixtures("one_router", "probe_commands")


@pytest.fixture
async def stage():
    async with running_on(stage := plain.Stage()) as bot:

        async def ask(text):
            before = len(stage.posts)
            stage.last = stage.say(text)
            await settled(stage, bot)
            return "\n".join(post.text for post in stage.posts[before:])

        stage.ask, stage.bot = ask, bot
        yield stage


async def test_numbers_run_on_and_a_bare_one_chooses_only_from_the_last_reply(stage):
    assert "[1] 看底价\n[2] 成交" in await stage.ask("/offer")
    assert "[3] 看底价\n[4] 成交" in await stage.ask("/offer")
    assert "已成交" in await stage.ask("４")
    assert "已成交" not in await stage.ask("2")
    assert "已成交" in await stage.ask("＃2")
    assert "已经用过" in await stage.ask("#2")
    assert "现在可选的是 #3–#4" in await stage.ask("#77")


async def test_a_secret_that_cannot_be_sent_privately_is_not_sent_at_all(stage):
    stage.block_private_messages(stage.member)
    await stage.ask("/offer")
    assert "没能私聊你" in await stage.ask("#1")
    assert not any("底价是" in post.text for post in stage.posts)


async def test_an_answer_names_its_question_and_the_group_hears_once_what_the_bot_cannot(stage):
    assert (await stage.ask("土地抵押没解除，会影响股权转让吗？")).startswith("↩ Ann「土地抵押没解除")
    await stage.ask("/echo 二")
    assert sum("只能看到 @我" in text for text in stage.texts()) == 1


async def test_each_part_has_its_own_lasting_key_and_its_questions_handle(stage):
    await stage.ask("/echo 一")
    stage.envelopes.clear()
    stage.fail_sends(1)
    await stage.ask("/long")
    first, again, *rest = stage.envelopes
    assert first == again
    assert len({envelope.key for envelope in (first, *rest)}) == len(rest) + 1 > 2
    assert {envelope.handle["session"] for envelope in stage.envelopes} == {stage.last["id"]}


async def test_a_recalled_message_is_forgotten(stage):
    await stage.ask("土地抵押没解除，会影响股权转让吗？")
    asked = stage.last
    assert "法务风控" in await stage.ask("/why")
    stage.recall(asked)
    assert "法务风控" not in await stage.ask("/why")
