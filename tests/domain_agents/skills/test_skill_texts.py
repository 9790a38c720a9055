"""Claims, references and drafted profiles, read from text."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yuanzhuo.config.roster import load_roster
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.skills import claims, drafting, research
from yuanzhuo.library.documents import Hit

ROSTER = load_roster()


@pytest.mark.parametrize(
    ("message", "found"),
    [
        ("分派率不低于3.8%，规模不少于1,000万元。对吗？", ["分派率不低于3.8%", "规模不少于1,000万元"]),
        ("如果持有满12个月，就可以质押", ["如果持有满12个月，就可以质押"]),
        ("分红比例不低于90%，对吗？", ["分红比例不低于90%"]),
        ("The cap is 28.57%. Payout is yearly. Is it?", ["The cap is 28.57%", "Payout is yearly"]),
        (
            "【法务风控】\n要点如下：\n1. **抵押须先解除**[1]\n\n来源：\n[1] 《某某办法》第一条",
            ["抵押须先解除"],
        ),
        ("抵押怎么解除？", []),
    ],
)
def test_claims_are_the_statements(message, found):
    assert claims.find_claims(message) == found


@pytest.mark.parametrize("claim", ["将资产对外抵押", "对外提供担保", "比例不低于38%", "比例不低于3.8"])
def test_part_of_a_sentence_or_another_figure_is_no_support(claim):
    hits = [
        Hit(
            "a.md",
            "办法",
            None,
            None,
            "不得\n将资产对外抵押。比例不低于3.8%。禁止：\n- 借款。\n- 对外提供担保。",
        )
    ]
    assert claims.compare(claim, hits).mark == "unknown"
    assert claims.compare("比例不低于 ３.８％", hits).mark == "supported"


@pytest.mark.parametrize(
    "reference",
    [
        "Fama和French（1993）提出三因子。",
        "已有研究支持这一点（张三，2020）。",
        "已有研究支持这一点（李四等 2021；王五，2019）。",
        "王五在2019年发表的文章指出了这一点。",
        "As Smith et al. show, yields fall.",
        "Yields fall (Smith & Lee, 2019).",
        "Yields fall (Smith 2019).",
        "Read *Yields and Prices* by Smith.",
        "《不动产金融导论》也这样说。",
        "Smith, J. 2019. Yields. Real Estate Economics.",
        "张三. 分派率研究[J]. 某刊, 2020(3).",
        "See doi:10.1000/xyz or https://example.org/a.",
        "**References:**\n- Yields and Prices, by Smith",
        "五、参考文献\n1. 不动产金融导论",
    ],
)
def test_a_reference_is_removed(reference):
    assert research.without_references(f"先提出问题。\n{reference}") == ("先提出问题。", 1)


@pytest.mark.parametrize(
    "text",
    [
        "样本期（2021-2025）内的全部基金[1]。",
        "样本为上市基金（2021年至今）。",
        "2. 文献综述\n3. 参考文献的检索方向",
        "Use daily prices (2021 to 2025) and a window of (-5, +5).",
    ],
)
def test_dates_and_headings_are_no_references(text):
    assert research.without_references(text) == (text, 0)


@pytest.mark.parametrize(
    ("description", "name", "triggers", "weak"),
    [
        ("税务专家：增值税、契税", "税务专家", {"增值税", "契税"}, []),
        ("一个懂ESG的专家，负责碳排放核算，不擅长写代码", "ESG专家", {"ESG", "碳排放"}, ["写代码"]),
        (
            "An insurance expert who answers questions about claims and premiums",
            "insurance expert",
            {"claims"},
            [],
        ),
    ],
)
def test_a_description_becomes_a_profile(description, name, triggers, weak):
    draft = drafting.draft_from_words(description, Lang.ZH)
    assert (draft.name, draft.weak_areas) == (name, weak) and triggers <= set(draft.triggers)


@given(st.text(max_size=80) | st.text("专家：、，的和 ab1-\n碳税", max_size=80))
def test_any_description_is_refused_or_gives_a_profile_that_reads_back(description):
    with suppress(UserError):
        profile = drafting.from_draft(drafting.draft_from_words(description, Lang.ZH), ROSTER)
        drafting.admit(profile, ROSTER, ())
        try:
            assert drafting.read_profile(drafting.as_yaml(profile)) == profile
        except UserError as error:
            pytest.fail(str(error))
