import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.shared import SHARED, needs_shared
from yuanzhuo.core.language import Lang
from yuanzhuo.handlers.experts.citations import check
from yuanzhuo.library.documents import Hit

LIMITS = Hit(
    "a.pdf",
    "上海证券交易所公开募集不动产投资信托基金（REITs）业务办法（试行）",
    5,
    "第三十四条",
    "第三十四条 涨跌幅。另见本办法第十二条。",
)
TWIN = replace(
    LIMITS,
    title="深圳证券交易所公开募集不动产投资信托基金业务办法（试行）",
    article="第三十五条",
    page=9,
    text="涨跌幅。",
)
HITS = [
    replace(LIMITS, twin=TWIN),
    Hit(
        "b.pdf",
        "上海证券交易所不动产投资信托基金规则适用指引第1号——审核关注事项",
        30,
        "第三条",
        "园区用地。",
        "附件：第三号——产业园区",
    ),
    Hit(
        "c.md",
        "速查",
        None,
        None,
        "见证监发〔2025〕63号。出处：《民法典》第七百零五条、第七百二十五条；《公司法》第八十四条",
    ),
]


@pytest.mark.parametrize(
    ("answer", "shown", "cited"),
    [
        ("首日30%[1]。", "首日30%[1]。", [1]),
        ("适用于REITs[2]", "适用于REITs[2]", [2]),
        ("见【1】和［３］", "见[1]和[3]", [1, 3]),
        ("见[1, 3]、〔2〕", "见[1][3]、[2]", [1, 2, 3]),
        ("见[来源1、来源2][^3]", "见[1][2][3]", [1, 2, 3]),
        ("见[1-3]", "见[1][2][3]", [1, 2, 3]),
        (r"见\[2\]", "见[2]", [2]),
        ("见[1](https://example.com/made-up)", "见[1]", [1]),
        ("期限在[5, 10]年，`a[7]`", "期限在[5, 10]年，`a[7]`", []),
    ],
)
def test_marks_as_models_write_them(answer, shown, cited):
    checked = check(answer, HITS, Lang.ZH)
    assert (checked.text, [source.number for source in checked.sources], checked.failed) == (shown, cited, 0)


@pytest.mark.parametrize(
    ("answer", "shown"), [("是[4]。", "是。"), ("IRR[9]", "IRR"), ("是[0]", "是"), ("是[1,7]", "是[1]")]
)
def test_a_mark_for_no_passage_is_removed(answer, shown):
    checked = check(answer, HITS, Lang.ZH)
    assert (checked.text, checked.failed) == (shown, 1)


@pytest.mark.parametrize(
    ("answer", "cited"),
    [
        ("《业务办法》第三十四条第一款，第 5 页", [1]),
        ("**《上交所REITs业务办法》** 第34条", [1]),
        ("《深交所业务办法》第三十五条（第9页）", [1]),
        ("《业务办法》第三十四、三十五条", [1]),
        ("《业务办法》第十二条", [1]),
        ("Article 34 of the 《业务办法》", [1]),
        ("《指引1》附件3第三条", [2]),
        ("《审核关注事项》附件：第三号——产业园区 第三条，第 30 页", [2]),
        ("《中华人民共和国民法典》第725条", [3]),
        ("证监发〔2025〕63号，即证监发[2025]63号文", []),
        ("请准备《招募说明书》和《法律意见书》。第一条建议是尽早。", []),
    ],
)
def test_words_that_a_passage_bears_out_stand(answer, cited):
    checked = check(answer, HITS, Lang.ZH)
    assert (checked.text, [source.number for source in checked.sources]) == (answer, cited)


@pytest.mark.parametrize(
    "answer",
    [
        "《业务办法》第九十九条",
        "《业务办法》第三十四条，第 6 页",
        "《业务办法》第三十四条、第三条",
        "《上交所业务办法》第三十五条",
        "《指引第2号》第三条",
        "《指引1》附件2第三条",
        "《证券法》第三十四条",
        "《基金指引》第三条",
        "《公司法》第七百零五条",
        "《REITs税收管理办法（试行）》",
        "依据第八十八条",
        "见第 77 页",
        "发改投资〔2024〕1014号",
        "发改投资[2024]1014号文",
        "958号文",
        "under Article 88",
    ],
)
def test_words_that_no_passage_bears_out_are_flagged(answer):
    checked = check(answer, HITS, Lang.ZH)
    assert (checked.text, checked.failed) == (f"{answer}（未核实）", 1)


@given(
    st.lists(st.sampled_from([*"[]【】《》〔〕第条页号一十0139,-、 \n附件", "Article ", "2024"])).map("".join)
)
def test_whatever_is_written_only_given_passages_are_sources(answer):
    checked = check(answer, HITS, Lang.ZH)
    assert all(source.text == HITS[source.number - 1].text for source in checked.sources)
    assert check(answer, [], Lang.ZH).sources == ()


async def test_an_answer_that_cites_nothing_is_marked(model_group, model):
    model.will_say("一般是4%。")
    exchange = await model_group.send("分派率最低要求是多少？", mention=True)
    assert "⚠ 无来源" in exchange.text and exchange.model_calls == 1


async def test_the_rule_sheets_own_sources_may_be_repeated(model_group, model):
    model.will_say("按《业务办法》第二十一条，锁定60个月[1]。")
    said = (await model_group.send("原始权益人的份额要锁定多久？", mention=True)).text
    assert "[1] 《圆桌规则速查" in said and "⚠" not in said and "未核实" not in said


@needs_shared
async def test_real_rules_through_the_panel(model_group, model):
    for prefix in ("03", "11", "04"):
        path = next((SHARED / "reits/rules").glob(f"{prefix}*"))
        await model_group.panel.services.library.add(path.name, path.read_bytes())

    def repeat_citations(body):
        return "；".join(re.findall(r"(?m)^\[\d\] (《.*)$", body["messages"][-1]["content"]))

    model.will_say(
        "首日30%[1][8]，见《深交所业务办法》第三十五条；另见《业务办法》第九十九条。", repeat_citations
    )
    exchange = await model_group.send("/ask 上市首日的涨跌幅限制是多少？")
    body, footer = exchange.text.split("来源：")
    assert "30%[1]，见《深交所业务办法》第三十五条；另见《业务办法》第九十九条（未核实）" in body
    assert re.search(r"深圳证券交易所.*第三十五条，第 \d+ 页", footer)
    assert "有 2 处引用" in footer and exchange.model_calls == 1

    annexed = (await model_group.send("/ask 产业园区项目涉及孵化器运营模式的，申报时要披露什么？")).text
    assert "附件" in annexed.split("来源：")[1] and "未核实" not in annexed
