from tests.support.deal import tables_of, text_of, word_in

DCF = "/calc dcf 首年现金流8000万，增长2%，30年，折现率6.5%"


async def test_a_memo_and_an_export_have_real_tables_and_charts(group):
    assert "还没有记录" in (await group.send("/memo")).text
    for note in ("发行规模定为15亿", "发行规模改为16亿", "3号楼消防验收还没拿到", "小王周五前交评估报告"):
        await group.send(f"记一下：{note}")
    await group.send(DCF.replace("6.5%", "9%"))
    charts = len((await group.send(DCF)).files)
    memo = word_in(await group.send("/memo"))
    headings = [each.text for each in memo.paragraphs if each.style.name == "Heading 1"]
    assert headings == ["结论", "决定", "最新测算", "待解决问题与待办", "来源"]
    decisions, _, grid, owed = tables_of(memo)
    assert decisions[1][1] == "发行规模改为16亿" and "15亿" in decisions[1][3]
    assert grid[2][2] == "129,092.87" and owed[2][3:5] == ["小王", "2026-09-25"]
    assert "没有模型参与" in text_of(memo) and len(memo.inline_shapes) == charts > 0
    export = word_in(await group.send("/export"))
    assert (tables_of(export)[-1], len(export.inline_shapes)) == (grid, 2 * charts)
    await group.send("/forget")
    assert "还没有记录" in (await group.send("/memo")).text


async def test_a_models_conclusion_may_hold_only_the_records_figures(model_group, model):
    await model_group.send("记一下：发行规模定为15亿")
    model.will_say("项目将按15亿元发行。", "项目将按18亿元发行。")
    assert "按15亿元发行" in text_of(word_in(await model_group.send("/memo")))
    second = text_of(word_in(await model_group.send("/memo")))
    assert "18亿" not in second and "已弃用" in second


async def test_a_valuation_starts_from_the_record_and_is_saved_to_it(group):
    await group.send("记一下：折现率定为9%")
    await group.send("记一下：折现率改为6.5%")
    said = await group.send("/calc dcf 首年现金流8000万，增长2%，30年")
    assert "129,092.87" in said.text and "项目记录" in said.text and "#1" in said.text
    assert "129,092.87" not in (await group.send("/deal")).text
    await group.press("存入项目记录")
    assert "129,092.87" in (await group.send("/deal")).text


async def test_a_memo_says_when_its_figures_are_older_than_a_decision(group):
    await group.send("记一下：折现率定为7%")
    await group.send("算一下DCF估值，首年现金流8650万，年限38年", mention=True)
    group.now += 60
    await group.send("记一下：发行规模定为14亿")
    assert "没有重算" not in text_of(word_in(await group.send("/memo")))
    await group.send("记一下：折现率改为8%")
    assert "#1 折现率改为8%，这项测算没有重算" in text_of(word_in(await group.send("/memo")))


async def test_a_valuation_asked_again_takes_the_records_new_value(group):
    request = "算一下DCF估值，首年现金流1000万，年限2年"
    await group.send("记一下：折现率定为7%")
    await group.send(request, mention=True)
    assert "没有随之重算" in (await group.send("记一下：折现率改为10%")).text
    assert "1,735.54" in (await group.send(request, mention=True)).text  # 1000/1.1 + 1000/1.21


async def test_an_entry_that_a_valuation_could_not_use_is_named(group):
    await group.send("记一下：折现率定为7%")
    await group.send("记一下：增长率2%，冷库那部分另议")
    said = (await group.send("算一下DCF估值，首年现金流1000万，年限2年", mention=True)).text
    assert "没有用上：#2 增长率2%" in said and "#1 折现率 7%" in said
