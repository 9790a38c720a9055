import json

from sqlalchemy import delete

from tests.support.filings import report
from tests.support.group import CHAT, OTHER_CHAT, Group
from tests.support.shared import SHARED, needs_shared
from yuanzhuo.core.language import Lang
from yuanzhuo.handlers.features.reits.funds import keeping
from yuanzhuo.library.tables import read_sheets
from yuanzhuo.storage import chats
from yuanzhuo.storage.funds_schema import fund_records
from yuanzhuo.storage.schema import uploads

JD = {"code": "508098", "name": "嘉实京东仓储基础设施REIT"}
PRICES = (
    "代码,日期,收盘价\n508056,2022-12-29,5\n508056,2023-12-29,4\n508098,2022-12-29,2\n508098,2023-12-29,3\n"
)
DIVIDENDS = "代码,除息日,每份分红\n508056,2022-08-01,0.5\n508056,2023-04-03,0.1\n508056,2023-10-09,0.1\n"


async def upload(group, *files, **where):
    for file in files:
        said = await group.send(file=file, **where)
    return said


async def ask(group, text, **where):
    group.now += 3600  # no follow-up
    return await group.send(text, mention=True, **where)


async def test_a_figure_is_the_named_funds_and_periods_whatever_came_last(group):
    said = await upload(
        group, report(), report(period="2023Q4", revenue=80_000_000), report(**JD, revenue=30_000_000)
    )
    assert "已读出 508098" in said.text
    assert "30,000,000.00" in (await group.send("这份报告的收入是多少", mention=True)).text
    said = await group.send("普洛斯2023年三季度收入是多少", mention=True)
    assert "收入（2023Q3）：90,000,000.00 元" in said.text
    assert "508056_2023Q3.txt 第 3 页" in said.text
    assert "80,000,000.00" in (await group.send("那四季度呢")).text
    said = await group.send("508098呢")
    assert "没有 508098 嘉实京东仓储基础设施REIT 的 2023Q4 收入。已有的报告：2023Q3" in said.text
    assert not (await group.send("508056呢", user="8")).text.count("80,000,000.00")
    for question in ("508001收入多少", "508001的基金管理人是谁", "508056 2023年收入"):
        said = await ask(group, question)
        assert "没有 5080" in said.text
        assert ",000" not in said.text
    said = await ask(group, "508056的基金主代码和份额总额写的什么")
    assert "508056" in said.text
    assert "508098" not in said.text


async def test_a_table_a_ranking_and_their_workbook(group):
    others = [
        report(code, name=f"=示例{code}REIT", revenue=10**7 * n)
        for n, code in enumerate(["508777", "508778"], 1)
    ]
    await upload(group, report(), report(**JD, revenue=30_000_000), *others)
    said = await ask(group, "做张表")
    assert [line[:6] for line in said.text.splitlines() if "2023Q3 |" in line] == [
        "508056",
        "508098",
        "508777",
        "508778",
    ]
    said = await ask(group, "仓储物流哪只收入最低")
    assert "1 | 508777" in said.text
    [file] = (await group.press("Excel")).files
    table, sources = read_sheets(file.name, file.data)
    assert [row[3] for row in table.rows[2:6]] == [1000, 2000, 3000, 9000]
    assert sources.rows[1][-2:] == ["508777_2023Q3.txt", 3]


async def test_a_trend_has_its_chart_and_a_change_its_threshold(group):
    await upload(
        group,
        report(period="2022Q3", revenue=100_000_000),
        report(),
        report(period="2023Q2", revenue=70_000_000),
    )
    said = await ask(group, "普洛斯收入趋势")
    assert "2022Q3 | 10,000.00\n2023Q2 | 7,000.00\n2023Q3 | 9,000.00" in said.text
    assert said.files[0].data.startswith(b"\x89PNG")
    said = await ask(group, "普洛斯可供分配金额同比")
    assert "-10.00%" in said.text
    assert "⚠" not in said.text  # the rule says more than 10%
    await upload(group, report(period="2022Q2", revenue=100_000_000))
    said = await ask(group, "普洛斯2023Q2可供分配金额同比")
    assert "-30.00% ⚠" in said.text
    assert "指引7 第12条" in said.text


async def test_comparables_are_worked_out_from_what_is_held(database_url):
    async with Group(database_url=database_url) as group:
        reports = report(period="2023H1", nav="3.2000"), report(), report(**JD, period="2023H1", nav="3.0000")
        await upload(group, *reports, ("p.csv", PRICES.encode()), ("d.csv", DIVIDENDS.encode()))
        lines = (await ask(group, "仓储物流可比")).text.splitlines()
    # 1.35亿 ÷ 273 × 365 ÷ 20亿, and 0.45亿 ÷ 181 × 365 ÷ 15亿.
    assert lines[3].startswith(
        "508056 中金普洛斯REIT | 2023-12-29 | 4 | 5.00% | 9.02% | 1.25 | 120.00% | -16.00% |"
    )
    assert "| 3 | — | 6.05% | 1.00 | 120.00% | — |" in lines[4]
    assert lines[5].startswith("中位数 | — | — | 5.00% | 7.54% | 1.13 | 120.00% | -16.00%")


async def test_an_ambiguous_name_gets_a_choice(group):
    await upload(group, report("180101", name="博时蛇口产园REIT"))
    said = await ask(group, "蛇口的收入是多少")
    assert said.buttons == ["180101 博时蛇口产园REIT", "180502 招商基金蛇口租赁住房REIT"]
    assert "没有 180502" in (await group.send("180502")).text
    assert "90,000,000.00" in (await group.press("180101")).text


async def test_figures_stay_in_their_chat_move_with_it_and_go_with_their_document(database_url):
    async with Group(database_url=database_url) as group:
        await upload(group, report("508777", name="示例新仓REIT"))
        assert "90,000,000.00" in (await ask(group, "/funds 示例新仓 收入")).text
        assert "没有 508777" in (await ask(group, "/funds 508777 收入", chat=OTHER_CHAT)).text
        assert "没读懂" in (await ask(group, "/funds 示例新仓 收入", chat=OTHER_CHAT)).text
        await chats.move(group.database, CHAT, OTHER_CHAT)
        assert "90,000,000.00" in (await ask(group, "/funds 508777 收入", chat=OTHER_CHAT)).text
        await group.send("/library remove 508777_2023Q3.txt", admin=True, chat=OTHER_CHAT)
        assert "没有 508777" in (await ask(group, "/funds 508777 收入", chat=OTHER_CHAT)).text


async def test_a_members_own_table_is_not_answered_from_the_funds(group):
    await upload(group, report(), ("t.csv", "门店,收入\n甲,1\n乙,2\n".encode()))
    assert "508056" not in (await group.send("哪个收入最高", mention=True)).text


async def test_the_tool_outside_a_chat_sees_only_what_is_shared(group):
    services = group.panel.services
    await services.library.add(*report())
    await upload(group, report(**JD))
    result = await services.catalog.tools["funds"].call(
        services.tool_context(Lang.EN), {"measures": ["revenue"]}
    )
    [figure] = json.loads(json.dumps(result.data))["figures"]
    assert (figure["code"], figure["value"], figure["sources"][0]["page"]) == ("508056", 9e7, 3)


async def test_a_calculator_takes_the_named_funds_figures(group):
    await upload(group, report(period="2023H1", nav="3.2000"), report(), report(**JD, revenue=30_000_000))
    said = await ask(group, "普洛斯核对可供分配金额")
    assert "45,000,000.00" in said.text
    assert "✅" in said.text
    assert "2023-01-01 ~ 2023-06-30" in (await ask(group, "核对普洛斯2023年上半年的可供分配金额")).text
    assert "没有 508056" in (await ask(group, "核对普洛斯2023Q1可供分配金额")).text
    said = await ask(group, "508001核对可供分配金额")
    assert "没有 508001" in said.text
    assert "✅" not in said.text
    assert "价格" in (await ask(group, "508056算分派率")).text
    assert "9.02%" in (await group.send("4元")).text
    await upload(group, ("p.csv", PRICES.encode()), ("d.csv", DIVIDENDS.encode()))
    assert "1.1111" in (await ask(group, "/calc pnav code=508056 nav=3.6")).text
    assert "1.2500" in (await ask(group, "/calc pnav 普洛斯")).text
    assert "120" in (await ask(group, "/calc leverage 普洛斯")).text
    said = await ask(group, "/calc chart code=508056 year=2023")
    assert "-20.00%" in said.text  # from the last close of 2022
    assert "-16.00%" in said.text


@needs_shared
async def test_what_was_stored_without_figures_is_scanned(group):
    names = ["reports/508001_2023Q3.pdf", "market/dividend.csv", "market/tdx/SH#508077.txt"]
    await upload(
        group, *((name.rpartition("/")[2], (SHARED / "reits" / name).read_bytes()) for name in names)
    )
    async with group.database.write() as connection:
        await connection.execute(delete(fund_records))
        await connection.execute(delete(uploads))
    assert len([note async for note in keeping.scan(group.database, group.panel.services.library)]) == 3
    assert "148,315,486.72" in (await ask(group, "/funds 沪杭甬 可供分配金额")).text
    assert "0.4336" in (await ask(group, "/funds 沪杭甬 分红")).text
    assert "2026-04-03" in (await ask(group, "/funds 有巢 价格")).text
    assert not [note async for note in keeping.scan(group.database, group.panel.services.library)]


async def test_a_whole_question_after_a_comparison_is_of_all_funds_again(group):
    await upload(group, report(), report(**JD, revenue=30_000_000), report("508777", revenue=10_000_000))
    await ask(group, "对比508056和508098的净利润")
    said = await group.send("这两只哪个收入最低")
    assert "只含所问的 2 项" in said.text
    assert "1 | 508098" in said.text
    assert "1 | 508777" in (await group.send("哪只基金2023Q3收入最低")).text


async def test_a_span_of_years_is_of_whole_years_and_names_the_one_that_is_missing(group):
    await upload(group, *(report(period=each) for each in ("2021", "2022", "2023Q1", "2023Q2", "2023Q3")))
    said = await ask(group, "普洛斯2021到2023年净利润")
    assert [line[:7] for line in said.text.splitlines() if line.startswith("20")] == ["2021 | ", "2022 | "]
    assert "的 2023 净利润" in said.text


async def test_the_year_so_far_comes_from_a_quarters_report_under_its_own_name(group):
    await upload(group, report(), report(period="2023Q4"))
    assert "本年累计可供分配金额（2023Q3）" in (await ask(group, "普洛斯2023年前三季度可供分配金额")).text
    assert "本年累计可供分配金额（2023Q4）" in (await ask(group, "普洛斯2023年可供分配金额")).text
    assert "没读懂“前三季度”" in (await ask(group, "/funds 普洛斯前三季度收入")).text


async def test_a_fund_named_in_passing_words_is_not_answered_from_another(group):
    await upload(group, report(**JD))
    assert "没有 180601" in (await ask(group, "华夏华润商业 收入")).text
    assert "508098" not in (await ask(group, "普洛斯的基金主代码写的什么")).text
    assert "508098" not in (await ask(group, "508056和508001的基金主代码写的什么")).text


async def test_an_assets_latest_figure_may_be_older_than_its_funds(group):
    await upload(
        group,
        report(operations="截至2023年9月30日，甲56号园出租率为88%。"),
        report(period="2023Q4", operations="截至2023年12月31日，基础设施项目整体出租率为91%。"),
    )
    assert "（2023Q3）：88.00%" in (await ask(group, "甲56号园出租率")).text
