import re

import pytest

from tests.support.assessments import stored
from tests.support.group import CHAT, OTHER_CHAT, Group
from tests.support.model_server import FakeModel, Raw
from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import parse_yaml
from yuanzhuo.handlers.features.skills import forging

RULES = "# 示例办法\n\n第一条 基金的收益分配每年不得少于三次。\n\n第二条 抵押应当在交割前解除。\n"
CLAIMS = "基金的收益分配每年不得少于两次。抵押应当在交割前解除。"
YAML = "id: carbon\nname: 双碳顾问\ntriggers: [碳排放, 碳配额]\n"
CARBON = "碳配额怎么核算？"


async def with_rules(group):
    await group.panel.services.library.add("办法.md", RULES.encode(), CHAT)


def finding(claim, verdict, quote):
    """The verdict, citing whichever passage is of the test's own document."""

    def answer(body):
        article = "第一条" if claim == 1 else "第二条"
        number = re.search(rf"\[(\d+)\] 《示例办法》{article}", body["messages"][-1]["content"])[1]
        return {"findings": [{"claim": claim, "verdict": verdict, "passage": number, "quote": quote}]}

    return answer


async def test_verify_has_the_fitting_experts_mark_each_claim(model_group, model):
    await with_rules(model_group)
    model.will_say(finding(1, "Contradicted", "每年不得少于三次"), finding(2, "supported", "在交割前解除"))
    said = await model_group.send(CLAIMS)
    exchange = await model_group.send("/verify", reply_to=said.message)
    assert "❌ 相矛盾 · 存续期运营" in exchange.text and "✅ 有依据 · 法务风控" in exchange.text
    assert "《示例办法》第一条" in exchange.text
    assert (exchange.decision.agent, exchange.model_calls) == ("verification-loop", 2)


@pytest.mark.parametrize(
    "said",
    [
        finding(1, "supported", "每年不得少于两次"),
        finding(1, "supported", "的"),
        {"findings": [{"claim": 1, "verdict": "supported"}]},
        {"findings": [{"claim": 1, "verdict": "contradicted", "passage": 99, "quote": "每年不得少于三次"}]},
        "全部属实",
    ],
)
async def test_a_verdict_without_a_checked_source_is_unknown(model_group, model, said):
    await with_rules(model_group)
    model.default = said
    text = (await model_group.send("/verify 基金的收益分配每年不得少于两次")).text
    assert "无法确认" in text and "✅" not in text and "❌" not in text


async def test_verdicts_that_are_paid_for_survive_a_failure(model_group, model):
    await with_rules(model_group)
    model.will_say(finding(1, "contradicted", "每年不得少于三次"), Raw({"error": {"message": "no"}}, 401))
    text = (await model_group.send(f"/verify {CLAIMS}")).text
    assert "❌" in text and "模型服务拒绝" in text


async def test_with_no_model_verify_supports_only_the_very_words(group):
    await with_rules(group)
    first, second = (await group.send(f"/verify {CLAIMS}")).text.split("\n\n")[1:]
    assert "无法确认" in first and "不得少于三次" in first
    assert "有依据" in second
    assert "✅" not in (await group.send(f"/verify {CLAIMS}", chat=OTHER_CHAT)).text


async def test_verify_takes_eight_claims_at_a_time(group):
    first = await group.send("/verify " + "。".join(f"第{n}栋楼已经抵押" for n in range(1, 11)))
    assert "第9栋" not in first.text
    assert "10. 第10栋" in (await group.press("核验其余 2 条")).text


async def test_academic_shows_no_reference_that_the_library_lacks(model_group, model):
    await with_rules(model_group)
    model.will_say(
        "## 研究问题\n分配次数是否影响价格[1][9]？张三（2020）发现有影响。《虚构论》也这样说。\n"
        "## 方法\n事件研究。\n## 参考文献\n李四. 某文. 某刊"
    )
    exchange = await model_group.send("/academic 收益分配每年不得少于三次的影响", private=True)
    assert not re.search(r"张三|李四|虚构论|\[9\]", exchange.text + "".join(model_group.drafts))
    assert all(part in exchange.text for part in ("分配次数", "事件研究", "来源：", "已删去 3 处"))


async def test_with_no_model_academic_says_that_it_gives_a_template(group):
    text = (await group.send("/academic 扩募公告对价格的影响")).text
    assert all(part in text for part in ("未配置模型", "研究问题", "提纲", "事件研究"))


async def test_agent_drafts_a_valid_profile_that_only_an_admin_adds(model_group, model):
    model.will_say(
        {
            "id": "legal",
            "name": "双碳顾问",
            "triggers": ["碳配额", "碳"],
            "model": "dear",
            "commands": ["help"],
        }
    )
    exchange = await model_group.send("/agent 懂碳市场的顾问")
    profile = parse_yaml(exchange.files[0].data, Profile, "draft")
    assert (profile.triggers, profile.model, profile.commands) == (("碳配额",), None, ())
    assert profile.id != "legal" and "name: 双碳顾问" in exchange.text
    assert "管理员" in (await model_group.press("加入本群")).text
    await model_group.press("加入本群", admin=True)
    assert (await model_group.send(CARBON)).agents == [profile.id]


async def test_a_useless_draft_falls_back_on_the_description(model_group):
    exchange = await model_group.send("/agent 双碳顾问：碳排放、碳配额")
    assert "模型没有给出可用的档案" in exchange.text and "碳配额" in exchange.files[0].data.decode()


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("/create_skill 双碳顾问：碳排放、碳配额", None),
        ("/create-skill carbon 负责回答碳排放和碳配额相关问题的双碳顾问", None),
        (f"/create_skill\n{YAML}", None),
        (f"/create_skill ```yaml\n{YAML}```", None),
        ("/create_skill ID：Ｃarbon\nname：双碳顾问\ntriggers：【碳排放，碳配额】", None),
        ('/create_skill {"id": "carbon", "name": "双碳顾问", "triggers": ["碳配额"]}', None),
        ("/create_skill", ("carbon.YAML", YAML.replace("\n", "\r\n").encode("utf-8-sig"))),
        ("/create_skill", ("carbon.txt", YAML.encode("gbk"))),
    ],
)
async def test_an_added_agent_is_routable_at_once(group, text, file):
    created = await group.send(text, file=file, admin=True)
    assert created.decision.agent == "skill-forge" and "有保留" not in created.text
    assert (await group.send(CARBON)).text.startswith("【双碳顾问】")


async def test_an_added_agent_is_this_chats_alone_and_can_be_removed(group):
    assert "管理员" in (await group.send(f"/create_skill {YAML}")).text
    await group.send(f"/create_skill {YAML}commands: [carbon]", admin=True)
    await group.restart()
    assert (await group.send("/carbon 这个怎么算")).agents == ["carbon"]
    assert "carbon" not in (await group.send(CARBON, chat=OTHER_CHAT, mention=True)).agents
    await group.send("/use carbon")
    assert "管理员" in (await group.press("移除")).text
    await group.send("/skill remove 双碳顾问", admin=True)
    assert "carbon" not in (await group.send(CARBON, mention=True)).agents


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (YAML.replace("carbon", "legal"), "已被占用"),
        (YAML.replace("carbon", "plan_first"), "已被占用"),
        (YAML.replace("carbon", "nobody"), "已被占用"),
        (YAML + "aliases: [法務風控]", "已被占用"),
        (YAML + "commands: [help]", "/help"),
        (YAML + "commands: [create-skill]", "/create-skill"),
        (YAML + "model: dear", "model"),
        (YAML + "extensions: [.pdf]", "extensions"),
        (YAML + "kind: coordinator", "kind"),
        (YAML + "fallbacks: [ghost]", "ghost"),
        (YAML + "colour: red", "colour"),
        (YAML + "description: 2026-13-45", "YAML"),
        (YAML + 'aliases: ["甲】\\n【法务风控"]', "一行"),
        ("id: carbon\nname: 双碳顾问", "triggers"),
        (YAML + "skills: &a [x, x]\nlexicon: [*a, *a]", "别名"),
        (YAML + "skills: " + "[" * 50 + "]" * 50, "嵌套"),
        (YAML + "persona: " + "长" * 20_000, "太大"),
        (YAML + "persona: !!python/name:os.getcwd", "无效"),
        (YAML + "skills: [a", "line"),
    ],
    ids=lambda value: value[-24:],
)
async def test_a_profile_that_overreaches_is_refused(group, source, said):
    assert said in (await group.send(f"/create_skill {source}", admin=True)).text
    assert "本群添加" not in (await group.send("/skill")).text


async def test_added_agents_are_bounded_and_one_can_be_replaced(group, monkeypatch):
    monkeypatch.setattr(forging, "MAX_ADDED", 1)
    await group.send(f"/create_skill {YAML}", admin=True)
    assert "已更新" in (await group.send(f"/create_skill {YAML}skills: [核算]", admin=True)).text
    assert "最多添加 1" in (await group.send("/create_skill 保险顾问：财产险", admin=True)).text
    assert "太大" in (await group.send("/create_skill", file=("a.yaml", b"#" * 90_000), admin=True)).text


async def test_admins_disable_and_enable_an_agent(group):
    question = "划拨土地上的资产能发REITs吗？"
    assert "管理员" in (await group.send("/skill disable legal")).text
    await group.send("/skill 停用法务风控", admin=True)
    assert "(legal) ［已停用］" in (await group.send("/skill")).text
    assert "legal" not in (await group.send(question, mention=True)).agents
    await group.send("/skill Enable LEGAL", admin=True)
    assert (await group.send(question)).agents == ["legal"]
    assert "不能停用" in (await group.send("/skill disable skill-curator", admin=True)).text


async def test_gemini_names_the_settings_that_it_lacks(model_group):
    exchange = await model_group.send("/gemini 你好")
    assert "YUANZHUO_GEMINI__BASE_URL" in exchange.text and exchange.model_calls == 0


async def test_gemini_uses_its_own_endpoint_and_reads_only_its_own_talk(one_router, model):
    async with FakeModel().serving() as gemini, Group(llm=model.settings, gemini=gemini.settings) as group:
        await group.send("我们的底价是八亿")
        gemini.will_say("第一段", "第二段")
        await group.send("/gemini 讲讲久期")
        assert (await group.send("继续")).text == "【Gemini助手】\n第二段"
    assert not model.requests
    assert "久期" in gemini.prompts[1] and "第一段" in gemini.prompts[1] and "八亿" not in gemini.prompts[1]


@pytest.mark.parametrize(
    ("text", "agent", "said"),
    [
        ("任务规划，先做尽调，再估值", "plan-first", "2. 估值 → 定价发行"),
        ("请事实核验看看：抵押应当在交割前解除", "verification-loop", "1. 抵押应当在交割前解除"),
        ("学术写作：扩募的影响因素", "academic-forge", "“扩募的影响因素”"),
        ("智能体设计，双碳顾问：碳配额", "ai-agent-architect", "name: 双碳顾问"),
        ("技能管理，有哪些成员？", "skill-curator", "(legal)"),
        ("技能管理，停用 legal", "skill-curator", "只有本群管理员"),
        ("技能创建，双碳顾问：碳配额", "skill-forge", "只有本群管理员"),
        ("Gemini助手，讲讲久期", "gemini-cli-integration", "YUANZHUO_GEMINI__"),
    ],
)
async def test_a_skill_called_by_name_does_its_work(group, text, agent, said):
    exchange = await group.send(text, mention=True)
    assert exchange.agents == [agent] and said in exchange.text


@pytest.mark.parametrize(
    "command", ["/skill", "/agent 双碳顾问：碳配额", f"/verify {CLAIMS}", "/academic 扩募"]
)
async def test_a_command_is_assessed_and_keeps_continue_but_no_new_question(group, command):
    agent = (await group.send(command)).decision.agent
    assert (await stored(group))[0].agent_id == agent
    assert (await group.send("继续")).agents == [agent]
    assert (await group.send("今天天气怎么样", mention=True)).agents == ["coordinator"]
