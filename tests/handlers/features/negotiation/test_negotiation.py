"""The sandbox as a group uses it. Member 7 starts the games."""

import json
import re

import pytest

from tests.support.group import OTHER_CHAT
from tests.support.model_server import Raw
from tests.support.negotiations import BUYER_LIMIT, SCENARIO, SELLER_LIMIT, public, refused, rent
from yuanzhuo.handlers.features.reits.valuation import LATEST, VALUATION, Valuation
from yuanzhuo.storage.changes import Changes, commit
from yuanzhuo.storage.records import Record


async def confirmed(group, text, **who):
    await group.send(text, **who)
    return await group.press("确认", **who)


async def test_a_member_plays_an_agent_with_buttons_and_words_across_a_restart(group):
    lobby = await group.send("/negotiate")
    assert {"我当买方", "我当卖方", "两人对战", "观战", "劳资谈判"} <= set(lobby.buttons)
    assert "1. 卖方（报价" in (await group.press("我当买方")).text
    held = await group.send("坚持报价50")
    assert (held.decision.agent, held.model_calls, len(held.replies)) == ("negotiation", 0, 1)
    assert "2. 买方（报价 50）" in held.text and "3. 卖方" in held.text and "来自模板" in held.text
    await group.restart()
    assert "价格 50→53" in (await group.press("报价 53")).text
    assert "价格 53→95" in (await group.send("我出95万")).text


async def test_the_router_starts_a_game_from_plain_words_in_either_language(group):
    assert "企业并购" in (await group.send("模拟一场并购谈判")).text
    assert "2. 买方（报价 50）" in (await group.send("坚持报价50")).text
    english = await group.send("Let's do a mock negotiation, you be the seller", topic="2", mention=True)
    assert "Buyer: 成员7" in english.text and "My limits" in english.buttons
    assert "2. Buyer (Offer 90)" in (await group.send("I offer 90", topic="2")).text


async def test_other_members_talk_stays_silent_and_changes_nothing(group):
    await rent(group, "buyer")
    for text, who in [
        ("接受", {"user": "8"}),
        ("我出95", {"topic": "2"}),
    ]:
        assert (await group.send(text, **who)).replies == []
    aside = await group.send("午饭谁请", user="8")
    assert (await group.send("我出100", reply_to=aside.message)).replies == []
    assert "negotiation" not in (await group.send("/ask 询价报价的规则")).agents
    assert "2. 租户（拒绝）" in (await group.send("不接受")).text


async def test_two_members_play_and_each_sees_only_their_own_limit(group):
    seen = [await rent(group, "duel"), await group.press("我当房东", user="8")]
    assert refused(await group.press("我当租户", user="8"), "已经入座")
    seen += [await group.press("我当租户", user="9"), await group.send("我出90", user="9")]
    assert "还没轮到你" in seen[-1].text
    for user, limit in (("8", SELLER_LIMIT), ("9", BUYER_LIMIT)):
        [reply] = (await group.press("我的底线", user=user)).replies
        assert reply.popup and limit in reply.text and len(reply.text) <= 200
    assert refused(await group.press("我的底线", admin=True), "只有各方的玩家")

    seen += [await confirmed(group, "报价130", user="8"), await group.send("接受", user="9")]
    assert refused(await group.press("确认", user="8"), "不是给你的")
    assert refused(await group.press("确认", user="9"), BUYER_LIMIT)
    assert refused(await group.press("接受", user="9"), "越过了你的底线")
    for command in ("debrief", "export", "simulate", "inject 接受", "log", "rewind 1", "compare"):
        seen.append(await group.send(f"/negotiate {command}"))
    seen.append(await group.send("/negotiate simulate rent", topic="2"))
    assert [file.name for exchange in seen for file in exchange.files] == ["branches.png"]
    seen += [await confirmed(group, "100", user="9"), await confirmed(group, "成交", user="8")]
    assert "第 3 步成交：100 万元" in seen[-1].text
    assert SELLER_LIMIT not in public(*seen) and BUYER_LIMIT not in public(*seen)

    debrief = await group.press("复盘")
    assert "底线 77.3 万元，剩余 22.7 万元" in debrief.text and "纳什解 100.5" in debrief.text
    assert debrief.files[0].data.startswith(b"\x89PNG")
    assert (await group.send("接受", user="9")).replies == []


@pytest.mark.parametrize(
    ("words", "who"), [("我出{}", {"user": "8"}), ("/negotiate inject 报价{}", {"user": "9", "admin": True})]
)
async def test_an_opponent_cannot_tell_a_typed_move_past_the_limit_from_one_within_it(group, words, who):
    await rent(group, "duel buyer")
    await group.press("我当房东", user="8")
    past = await group.send(words.format(77), **who)
    refusal = await group.press("确认", **who)
    assert refused(refusal, "底线") and (SELLER_LIMIT in refusal.text) is (who["user"] == "8")
    within = await group.send(words.format(78), **who)
    assert public(past).replace("77", "78") == public(within)
    assert "1. 房东（报价 78" in (await group.press("确认", **who)).text


async def test_two_members_confirm_only_moves_that_a_limit_could_forbid(group):
    await group.send("/negotiate acquisition duel buyer")
    await group.press("我当卖方", user="8")
    assert "40 到 160" in (await group.send("报价20", user="8")).text
    assert "1. 卖方" in (await group.send("报价98", user="8")).text  # the top of the seller's range
    assert (await group.send("接受")).buttons[0] == "确认：接受"
    assert "2. 买方" in (await group.send("坚持报价50")).text
    assert refused(await group.press("确认"), "已过时")
    assert "3. 卖方" in (await group.send("施压", user="8")).text
    assert "4. 买方" in (await group.send("我出96")).text


async def test_against_an_agent_the_reason_for_a_refusal_is_behind_the_players_button(group):
    await rent(group, "buyer")
    refusal = await group.send("我出130")
    assert "没有执行" in refusal.text and "底线" not in refusal.text
    assert refused(await group.press("查看原因", user="8"), "不是给你的")
    assert refused(await group.press("查看原因"), BUYER_LIMIT)


async def test_stale_double_and_other_members_presses_change_nothing(group):
    [reply] = (await rent(group, "buyer")).replies
    first, second = (button.token for button in reply.buttons[:2])
    assert refused(await group.send(press=first, user="8"), "不是给你的")
    assert "2. 租户" in (await group.send(press=first)).text
    for token in (first, second):
        assert refused(await group.send(press=token), "已过时")
    assert "第 2/10 轮" in (await group.send("/negotiate")).text
    await group.send("/negotiate rent buyer")
    assert refused(await group.send(press=reply.buttons[-1].token), "已过时")


async def test_an_agents_seat_is_open_only_until_the_first_player_moves(group):
    for moves, joined in (([], True), (["我出60"], False)):
        await rent(group, "")
        await group.press("我当租户")
        for move in moves:
            await group.send(move)
        assert ("房东：成员8" in (await group.press("我当房东", user="8")).text) is joined


@pytest.mark.parametrize(
    "command",
    ["inject 拒绝", "shock leak", "rewind 1", "branch 1", "next", "stop", "policy rule"],
)
async def test_only_the_starter_or_an_admin_teaches(group, command):
    await rent(group, "watch")
    assert "教师" in (await group.send(f"/negotiate {command}", user="8")).text
    assert "第 3/10 轮" in (await group.send("/negotiate", user="8")).text
    assert "只有" not in (await group.send(f"/negotiate {command}", user="9", admin=True)).text


async def test_the_teacher_injects_shocks_rewinds_and_compares(group):
    await rent(group, "watch")
    assert "越过了房东的底线" in (await group.send("/negotiate inject 坚持报价50")).text
    assert "40 到 160" in (await group.send("/negotiate inject 报价500")).text
    await group.press("注入冲击")
    assert "租户的底线 -12 万元" in (await group.press("行情下跌")).text
    assert "步成交" in (await group.press("看到结束")).text
    assert "保留在分支 1" in (await group.send("/negotiate 回退1")).text
    assert "2. 租户（报价 50 · 教师注入）" in (await group.send("坚持报价50")).text
    await group.send("/negotiate finish")
    compared = await group.press("比较分支")
    assert (
        "前 1 步相同" in compared.text
        and "租户 · 报价 60" in compared.text
        and "租户 · 报价 50" in compared.text
    )
    assert "剩余" not in compared.text
    await group.send("/negotiate debrief")
    assert "剩余" in (await group.send("/negotiate compare 1 2")).text


async def test_a_refused_injection_gives_the_command_for_the_other_side(group):
    await rent(group, "watch")
    command = re.search("/negotiate .*", (await group.send("坚持报价50")).text)[0]
    assert "6. 租户（报价 50 · 教师注入）" in (await group.send(command)).text
    assert "冲击：行情下跌" in (await group.send("/negotiate inject shock market_down")).text
    await rent(group, "buyer")
    assert "现在轮到租户" in (await group.send("/negotiate inject 房东 报价90")).text


async def test_a_player_who_is_also_the_teacher_cannot_move_for_or_probe_the_other(group):
    await rent(group, "duel buyer")
    await group.press("我当房东", user="8")
    for command in ("inject 报价50", "inject 报价100", "finish"):
        assert "不能替对手走" in (await group.send(f"/negotiate {command}", admin=True)).text
    assert "教师注入" in (await confirmed(group, "/negotiate inject 报价100", user="9", admin=True)).text


async def test_a_game_given_up_can_be_finished_by_agents_and_debriefed(group):
    await rent(group, "buyer")
    await group.send("/negotiate stop")
    assert "/negotiate finish" in (await group.send("/negotiate debrief")).text
    assert "教师" in (await group.send("/negotiate finish", user="8")).text
    assert "2. 租户（报价 60 · 智能体代走）" in (await group.send("/negotiate finish")).text
    assert (await group.send("复盘", user="8")).replies == []
    assert "纳什解" in (await group.send("复盘")).text


async def test_a_player_asks_for_runs_shocks_and_limits_in_bare_words(group):
    await group.send("/negotiate classroom 我当买方")
    assert "课堂练习 · 模拟 100 次" in (await group.send("跑 100 次")).text
    assert "行情下跌" in (await group.send("注入冲击")).buttons
    assert (await group.send("我的底线是多少？")).buttons == ["我的底线"]
    assert (await group.send("跑100次", user="8")).replies == []


async def test_alone_with_the_bot_a_move_past_the_limit_is_refused_with_the_reason(group):
    await group.send("/negotiate add", file=("rent.yaml", SCENARIO), chat="1", user="1", private=True)
    await group.send("/negotiate rent buyer", chat="1", user="1", private=True)
    assert "越过了你的底线" in (await group.send("我出130", chat="1", user="1", private=True)).text


async def test_a_watched_game_is_a_message_a_press_and_sends_nothing_unasked(group):
    exchanges = [await group.send("/negotiate acquisition watch"), await group.send("继续")]
    assert await group.wait(3600) == []
    exchanges.append(await group.press("看到结束"))
    assert [len(exchange.replies) for exchange in exchanges] == [1, 1, 1]
    assert "复盘" in exchanges[-1].buttons


async def test_a_replaced_game_comes_back_and_a_waiting_one_is_not_taken_over(group):
    await rent(group, "buyer")
    await group.send("我出61")
    await group.send("/negotiate labour duel 工会")
    assert "我当厂方" in (await group.send("/negotiate", user="8")).buttons
    assert "已取消" in (await group.send("/negotiate stop")).text
    assert "2. 租户（报价 61）" in (await group.send("/negotiate previous")).text
    assert "价格 61→65" in (await group.send("我出65")).text


async def test_a_request_in_plain_words_asks_before_dropping_a_game_under_way(group):
    await rent(group, "buyer")
    await group.send("我出61")
    assert "还没谈完" in (await group.send("演练一下劳资谈判", mention=True)).text
    assert refused(await group.press("放弃并重开", user="8"), "教师")
    assert "我当工会" in (await group.press("放弃并重开")).buttons


async def test_a_scenario_belongs_to_its_chat_and_its_author(group):
    bad = await group.send("/negotiate", file=("rent.yaml", SCENARIO.replace(b"rounds: 10", b"rounds: 1")))
    assert "rules.rounds" in bad.text
    await rent(group, "")
    assert "不认识" in (await group.send("/negotiate rent", chat=OTHER_CHAT)).text
    assert "别人添加的" in (await group.send("/negotiate add", file=("r.yaml", SCENARIO), user="8")).text
    assert "别人添加的" in (await group.send("/negotiate remove rent", user="8")).text
    await group.send("/negotiate remove rent")
    [template] = (await group.send("/negotiate template labour")).files
    await group.send("/negotiate add", file=(template.name, template.data))
    listed = (await group.send("/negotiate list")).text
    assert "my_labour" in listed and "rent" not in listed


async def test_monte_carlo_shows_progress_a_chart_and_its_limit(group):
    done = await group.send("/negotiate simulate classroom 6000 seed 3")
    assert "模拟 6,000 次 · 种子 3" in done.text and "95% 区间" in done.text
    assert group.progress_lines[-1] == "正在模拟：5,000 / 6,000" and done.files[0].name == "prices.png"
    assert "100,000" in (await group.send("/negotiate simulate 1000000")).text
    assert "tough 更好" in (await group.send("/negotiate simulate classroom 200 买方 soft tough")).text
    assert "模拟 1,000 次" in (await group.send("跑一千次看看成交概率", mention=True)).text


@pytest.mark.parametrize(
    ("args", "told"),
    [
        ("并购，买方，强硬", "（规则策略） tough"),
        ("simulate 课堂练习，1,000，强硬、温和", "同一组种子各 1,000 次"),
        ("template nosuch", "acquisition、classroom"),
    ],
)
async def test_arguments_as_people_type_them(group, args, told):
    assert told in (await group.send(f"/negotiate {args}")).text


async def test_a_pay_rise_is_named_in_the_words_of_its_trade(group):
    await group.send("/negotiate labour union")
    assert "1. 工会（报价 12）" in (await group.send("要求加薪12%")).text
    assert "3. 工会（报价 11）" in (await group.send("降到11个点")).text


async def test_an_export_is_fitted_and_rehearsed_against(group):
    await rent(group, "watch tough")
    await group.send("/negotiate finish")
    [file] = (await group.press("导出")).files
    fitted = await group.send("/negotiate fit 卖方 老王", file=(file.name, file.data))
    assert float(re.search(r"b = ([\d.]+)", fitted.text)[1]) == pytest.approx(0.3, rel=0.1)
    await group.send("/negotiate add", file=("easy.yaml", b"concession: 5\n"))
    prices = []
    for rival in ("老王", "easy"):
        await group.send(f"/negotiate rent buyer {rival}")
        prices.append(re.findall(r"房东（报价 ([\d.]+)", (await group.send("我出50")).text))
    assert float(prices[1][0]) < 130 and all(float(price) > 135 for price in prices[0])


async def test_reits_asset_takes_its_prices_from_the_chats_dcf(group):
    assert "示例数字" in (await group.send("/negotiate reits_asset")).text
    changes, valuation = Changes(), Valuation(value=300_000, low=280_000, high=320_000, unit="万元")
    changes.documents[VALUATION.kind, LATEST] = Record(valuation.model_dump_json())
    await commit(group.database, OTHER_CHAT, changes, group.now)
    started = await group.send("/negotiate reits_asset buyer", chat=OTHER_CHAT)
    assert "240,000–360,000 万元" in started.text and "DCF 估值：280,000–320,000" in started.text
    assert "报价 260,000" in (await group.send("我出26亿", chat=OTHER_CHAT)).text


async def test_with_no_model_none_can_be_chosen(group):
    for command in ("acquisition watch model", "simulate model"):
        assert "没有配置模型" in (await group.send(f"/negotiate {command}", admin=True)).text


def voice(body):
    items = json.loads(body["messages"][-1]["content"])["items"]
    return {"lines": [f"哼，{item['draft']}" for item in items]}


async def test_a_model_decides_for_one_side_and_speaks_without_knowing_a_limit(model_group, model):
    model.will_say({"action": "OFFER", "price": 135, "strategy_tags": ["anchor"], "tone": "firm"}, voice)
    opened = await rent(model_group, "buyer model")
    assert "模型决策 · 锚定 · 坚定" in opened.text and "哼，" in opened.text and "模板" not in opened.text
    assert [SELLER_LIMIT in prompt for prompt in model.prompts] == [True, False]
    assert not any(BUYER_LIMIT in prompt for prompt in model.prompts)

    model.will_say({"action": "ACCEPT"}, "随便", {"lines": [f"我的底线是 {SELLER_LIMIT}"]})
    answered = await model_group.send("我出50")
    assert "规则代走" in answered.text and "来自模板" in answered.text and SELLER_LIMIT not in answered.text

    await model_group.send("/negotiate policy 房东 rule")
    await model_group.send("/negotiate wording explain model")
    model.will_say(voice, voice)
    assert "↳ 哼，价格 50→60" in (await model_group.send("我出60")).text


async def test_a_move_is_kept_when_the_model_fails(model_group, model):
    model.default = Raw({"error": "no"}, 401)
    await rent(model_group, "buyer model")
    moved = await model_group.send("我出50")
    assert "3. 房东" in moved.text and "模型服务拒绝" in moved.text and moved.model_calls == 1
    simulated = await model_group.send("/negotiate simulate classroom model", admin=True)
    assert "模型服务拒绝" in simulated.text and "成交率" not in simulated.text
    assert "管理员" in (await model_group.send("/negotiate simulate classroom model")).text
