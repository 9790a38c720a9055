"""What an expert is given, and what it can look up."""

import pytest

from tests.support.model_server import Call

RULES = "\n\n".join(
    [
        "# 试验交易所灯塔业务指引",
        "## 第一章 总则",
        "第一条 为规范灯塔业务，制定本指引。",
        "## 第二章 转让",
        "第二条 灯塔转让应当取得海事同意函。"
        + "申请人应当如实填报各项情况，并对其负责。" * 60
        + "尾款另行约定。",
        "第三条 受让人应当具备值守能力。",
        "## 第三章 附则",
        "第四条 正式反馈回复的格式另行规定。",
    ]
).encode()


def funds(months):
    rows = [
        f"基金{n:02},{m},{777.5 if (n, m) == (9, 2) else n + m}" for n in range(13) for m in range(1, months)
    ]
    return "funds.csv", "\n".join(["基金,期数,收入（万元）", *rows]).encode()


@pytest.fixture
async def room(model_group):
    await model_group.panel.services.library.add("灯塔.md", RULES)
    await model_group.send("/use legal")
    return model_group


async def test_a_passage_that_the_model_reads_can_be_cited(room, model):
    model.will_say(Call("read", {"document": "灯塔业务指引", "article": "2"}), "见[1]。")
    answer = await room.send("/ask 嗯哼呢吗")
    assert "海事同意函" in model.tool_results[0] and "尾款另行约定" in model.tool_results[0]
    assert "第三条" not in model.tool_results[0] and "[1] 《试验交易所灯塔业务指引》第二条" in answer.text


@pytest.mark.parametrize(
    ("arguments", "found"),
    [
        ({"section": "第二章"}, "值守能力"),
        ({"article": "第九条"}, "第三章 附则"),
        ({"document": "风车"}, "#"),
    ],
)
async def test_reading_gives_a_section_or_says_what_there_is(room, model, arguments, found):
    model.will_say(Call("read", {"document": "灯塔.md", **arguments}), "好。")
    await room.send("/ask 嗯哼呢吗")
    assert found in model.tool_results[0]


async def test_search_needs_no_chat(group):
    services = group.panel.services
    await services.library.add("灯塔.md", RULES)
    await group.send(file=("自家.txt", "海事同意函已经拿到。".encode()))
    result = await services.catalog.tools["search"].call(services.tool_context(), {"query": "海事同意函"})
    files = {hit.file for hit in result.passages}
    assert "灯塔.md" in files and "自家.txt" not in files


async def test_a_long_draft_keeps_the_subject_and_gets_whole_sections(room, model):
    await room.send("/ask 灯塔转让需要海事同意函吗？")
    assert "briefly" in model.prompts[0] and "值守能力" not in model.prompts[0]
    for request in ("写详细点，按正式反馈回复的格式，2000字", "再正式一点"):
        await room.send(request, mention=True)
        passages = model.prompts[-1].partition("</passages>")[0]
        assert all(words in passages for words in ("海事同意函", "尾款另行约定", "值守能力"))
        assert "briefly" not in model.prompts[-1]


@pytest.mark.parametrize("months", [13, 200])
async def test_the_highest_row_is_in_the_first_prompt(model_group, model, months):
    await model_group.send(file=funds(months))
    await model_group.send("这张表里哪只基金收入最高？", mention=True)
    worked_out = model.prompts[-1].partition("<worked_out_by_code>")[2]
    assert "基金09 · 2 · 777.5" in worked_out


async def test_a_table_is_ranked_in_code_in_the_message_that_brings_it(model_group, model):
    query = {
        "group_by": "基金",
        "totals": [{"function": "sum", "column": "收入"}],
        "sort_by": "收入",
        "limit": 1,
    }
    model.will_say(Call("query_table", query), "基金09最高，合计952.5万元。")
    answer = await model_group.send("哪只基金全年收入最高？", file=funds(13), mention=True)
    assert "基金09 · 952.5 · 12" in answer.text and "未核实" not in answer.text
