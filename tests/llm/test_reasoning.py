import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.model_server import Stream, delta
from yuanzhuo.llm import Prompt
from yuanzhuo.llm.cleaning import visible_text

THOUGHT, ANSWER = "秘密" * 40, "先解押再转让。" * 10


@given(st.text("想法 \n<>", max_size=30), st.text("答案", min_size=1), st.booleans())
def test_reasoning_is_dropped_whatever_it_holds(thought, answer, opened):
    assert visible_text(f"{'<think>' * opened}{thought}</think>{answer}") == answer


@pytest.mark.parametrize(
    "raw",
    [
        "<think>秘密 `</think>` 秘密 ```</think>答案。",
        "\n<Thinking>秘密</Thinking>\n<think>秘密</think>答案。",
        "<reasoning>秘密</reasoning>答案。",
        "答<think>秘密</think>案。",
        "答案。\n<think>秘密",
        "秘密 `x` 秘密\n</think>\n\n答案。",
        "答案。 NO_REPLY",
        "<think>标签是秘密</think>答案。",
        "他问 <think> 是什么，秘密\n</think>\n答案。",
    ],
)
def test_reasoning_never_shows(raw):
    assert visible_text(raw) == "答案。"


@pytest.mark.parametrize(
    "answer",
    [
        "推理模型把思考放在 `<think>` 和 `</think>` 里，之后才是回答。",
        "推理模型会先输出 <think> 标签，再用 </think> 标签结束。",
        "思考写在<think>和</think>之间，之后才是回答。",
        "It opens with <think> and the server should strip that.",
        "模板以 </think> 结束。",
        "模板以“</think>”结束。",
        "这样解析：\n```python\ntext.split('x</think>')[-1]\n```\n即可。",
        "格式如下：\n<reasoning>理由</reasoning>\n<answer>结论</answer>",
        "通知由 no_reply@example.com 发出；状态为 NO_REPLY 时请催办。",
    ],
)
async def test_an_answer_that_mentions_a_tag_or_marker_is_whole(model, client, answer):
    model.will_say(answer)
    assert (await client.complete(Prompt("s", "u"))).text == answer


async def drafts_of(client, **options):
    drafts = []

    async def show(text):
        drafts.append(text)

    assert (await client.complete(Prompt("s", "u", on_text=show, **options))).text == ANSWER
    return drafts


async def test_reasoning_with_no_opening_tag_never_shows_in_a_draft(model, client):
    unopened = f"{THOUGHT}</think>{ANSWER}"
    model.will_say(ANSWER, unopened, ANSWER, unopened)
    await client.complete(Prompt("s", "u", quick=True))  # thinking was off, so this proves nothing
    for _ in range(3):
        drafts = await drafts_of(client)
        assert drafts
        assert all(ANSWER.startswith(draft) for draft in drafts)


async def test_a_model_seen_to_begin_with_its_answer_is_shown_as_it_writes(model, client):
    model.default = ANSWER
    assert await drafts_of(client) == [ANSWER]
    assert len(await drafts_of(client)) > 2


async def test_an_answer_after_reasoning_in_its_own_field_is_shown_at_once(model, client):
    model.will_say(Stream([delta(reasoning=THOUGHT), *(delta(content=c) for c in ANSWER), delta("stop")]))
    assert len(await drafts_of(client)) > 2


@pytest.mark.parametrize(
    "raw",
    [
        "◁think▷想◁/think▷答",
        "<seed:think>想</seed:think>答",
        "\n[THINK]想[/THINK]答",
        "<|begin_of_thought|>想<|end_of_thought|>答",
    ],
)
def test_other_models_spellings_of_the_tags(raw):
    assert visible_text(raw) == "答"
    assert visible_text(raw.partition("想")[0] + "想到一半") == ""
    assert visible_text(f"它写作 {raw.strip()}") == f"它写作 {raw.strip()}"
