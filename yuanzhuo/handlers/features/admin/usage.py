"""/usage: what this chat has cost."""

from yuanzhuo.core.language import Text
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.state import Tally
from yuanzhuo.handlers.turn.turn import Turn

_NOT_AGENTS = {"router": Text("路由", "Routing"), "assessment": Text("自评", "Self-assessment")}


def _rows(turn: Turn, heading: str, tally: Tally) -> list[str]:
    calls = sum(use.calls for use in tally.agents.values())
    rows = [
        turn.t(
            f"{heading}：消息 {tally.messages} 条，其中 {tally.settled_free} 条没有调用模型；"
            f"调用 {calls} 次，{tally.tokens:,} tokens",
            f"{heading}: {tally.messages} messages, {tally.settled_free} settled with no model call; "
            f"{calls} call(s), {tally.tokens:,} tokens",
        )
    ]
    for agent, use in sorted(tally.agents.items(), key=lambda item: -item[1].tokens):
        name = _NOT_AGENTS[agent].of(turn.lang) if agent in _NOT_AGENTS else turn.name_of(agent)
        read, written = f"{use.prompt_tokens:,}", f"{use.completion_tokens:,}"
        rows.append(
            turn.t(
                f"• {name}：{use.calls} 次，{use.tokens:,} tokens（输入 {read}，输出 {written}）",
                f"• {name}: {use.calls} call(s), {use.tokens:,} tokens ({read} in, {written} out)",
            )
        )
    return rows


async def usage(turn: Turn, _: str) -> None:
    spending, (tuning, spent) = turn.models.spending, turn.models.budget
    limits = tuning.limits
    left = max(limits.daily_tokens - spent, 0)
    budget = turn.t(
        f"今日预算还剩 {left:,} / {limits.daily_tokens:,} tokens；"
        f"每人每分钟 {limits.answers_per_minute} 次模型回答。",
        f"{left:,} of today's {limits.daily_tokens:,} tokens are left; "
        f"each member gets {limits.answers_per_minute} model answers a minute.",
    )
    if (elsewhere := spent - spending.today.tokens) > 0:
        budget += turn.t(
            f"\n群和成员的私聊共用这份预算，别处今天用了 {elsewhere:,} tokens。",
            f"\nThe group and its members' private chats share it. The others used {elsewhere:,} today.",
        )
    today = _rows(turn, turn.t("今天", "Today"), spending.today)
    turn.say("\n".join([*today, "", *_rows(turn, turn.t("累计", "In all"), spending.ever), "", budget]))


FEATURE = Feature(
    commands=(Command("usage", Text("模型调用和 token 用量", "Model calls and tokens"), usage),)
)
