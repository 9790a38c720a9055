import pytest

from tests.handlers.pipeline.test_conversation import LEGAL, PRICING
from tests.handlers.pipeline.test_later_turns import FILTERED


@pytest.mark.parametrize("opening", ["/rent.xlsx ", "/data/rent.xlsx ", "/ ", "/"])
async def test_a_question_after_a_path_or_a_slash_is_answered(group, opening):
    assert (await group.send(f"{opening}{PRICING}")).agents == ["pricing"]


async def test_an_unknown_command_is_a_question_a_typo_or_another_bots(group):
    assert (await group.send("/IRR和折现率有什么区别？", private=True)).agents == ["pricing"]
    assert "/verify" in (await group.send("/verfy 分红不低于90%", private=True)).text
    assert not (await group.send("/IRR和折现率有什么区别？", user="8")).replies


async def test_words_that_the_filter_refused_for_routing_are_not_sent_again(model_group, model):
    model.default = FILTERED
    asked = await model_group.send("今天天气怎么样", mention=True)
    assert (len(model.requests), asked.buttons) == (1, [])
    assert "内容审核" in asked.text


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("写成 {x} 即可。", "写成 {x} 即可。"),
        ('{"agent": "zzz"}', "可以问这些"),
        ('{"steps": [', "可以问这些"),
    ],
)
async def test_an_off_topic_message_gets_something_useful_from_any_model(model_group, model, said, shown):
    model.default = said
    asked = await model_group.send("今天天气怎么样", mention=True)
    assert shown in asked.text
    assert asked.model_calls == len(model.requests) == 2


async def test_continue_with_nothing_before_it_needs_no_routing_call(model_group):
    assert (await model_group.send("继续", mention=True)).model_calls == 1


async def test_an_acknowledgement_is_not_greeted(group):
    assert "你好" not in (await group.send("好的", private=True)).text


async def test_verify_alone_skips_the_panels_own_notices(group):
    await group.send(f"战略配售比例是20%。{LEGAL}", mention=True)
    checked = (await group.send("/verify")).text
    assert "1. 战略配售比例是20%" in checked
    assert "路由" not in checked


async def test_a_summary_does_not_send_a_whole_paste(model_group, model):
    await model_group.send("/use due_diligence")
    await model_group.send(
        "这个项目的资产权属是否清晰？法律风险如何？现金流稳定性如何？" + " " * 50_000 + "。"
    )
    await model_group.press("邀请")
    await model_group.press("总结")
    assert len(model.prompts[-1]) < 15_000


async def test_mute_takes_words_and_a_language_is_confirmed_in_itself(group):
    assert "/unmute" in (await group.send("/mute forever", admin=True)).text
    assert "已解除" in (await group.send("/mute OFF", admin=True)).text
    assert "In effect" in (await group.send("/set language english", admin=True)).text


async def test_disabling_from_the_panel_unpins(group):
    await group.send("/use legal")
    await group.send("/settings")
    await group.press("停用法务风控", admin=True)
    assert "自动选择" in (await group.send("/use")).text


async def test_a_sentence_after_a_command_shows_the_language_and_a_name_does_not(group):
    assert "已固定" in (await group.send("/use due diligence")).text
    assert "No model is set" in (await group.send("/academic REIT pricing efficiency")).text
