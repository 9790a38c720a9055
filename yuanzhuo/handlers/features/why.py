"""/why: how a message was judged, silence included."""

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, shorten
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.notes import note_on
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.routing.decision import Decision, Layer

_LAYERS: dict[Layer, Text] = {
    "rule": Text("第 1 层，规则（rule）", "1, rule"),
    "keyword": Text("第 2 层，关键词（keyword）", "2, keyword"),
    "model": Text("第 3 层，模型（model）", "3, model"),
    "fallback": Text("兜底（fallback）", "fallback"),
}


def _outcome(turn: Turn, decision: Decision) -> str:
    if decision.action == "silent":
        return turn.t("保持沉默", "stayed silent")
    if decision.action == "clarify":
        return turn.t("请提问人选择由谁回答", "asked who should answer")
    name = turn.name_of(decision.agent or "")
    return turn.t(f"由{name}（{decision.agent}）回答", f"{name} ({decision.agent}) answered")


def _evidence(turn: Turn, text: str, decision: Decision) -> str:
    if decision.evidence is None:
        return ""
    telling = turn.routing.telling_words(text)[:5]
    words = turn.lang.join(f"{word} +{share:.0%}" for word, share in telling if share >= 0.05)
    total = turn.t(f"所需的 {decision.evidence}%", f"{decision.evidence}% of what is enough")
    return total + turn.t(f"（{words}）", f" ({words})") if words else total


def _describe(turn: Turn, text: str, decision: Decision) -> str:
    lang, none = turn.lang, turn.t("无", "none")
    ranked = any(score for _, score in decision.candidates)
    scores = [f"{turn.name_of(agent)} {score}" for agent, score in decision.candidates if ranked]
    invited = lang.join([turn.name_of(agent) for agent in decision.invite])
    gate = (
        turn.t(f"邀请{invited}。", f"invites {invited}. ")
        if invited
        else turn.t("不邀请。", "invites nobody. ")
    )
    facts = (
        (Text("消息", "Message"), shorten(text, 60)),
        (Text("结果", "Outcome"), _outcome(turn, decision)),
        (Text("层级", "Layer"), _LAYERS[decision.layer].of(lang)),
        (Text("依据", "Decided by"), decision.reason),
        (Text("匹配的词", "Matched words"), lang.join(decision.matched) or none),
        (Text("领域证据", "Evidence of the field"), _evidence(turn, text, decision)),
        (Text("得分", "Scores"), lang.join(scores) or none),
        (Text("请求分", "Request score"), "" if decision.request is None else f"{decision.request}/100"),
        (Text("协作门控", "Collaboration gate"), decision.gate and gate + decision.gate),
    )
    return "\n".join(f"{label.of(lang)}{turn.t('：', ': ')}{value}" for label, value in facts if value)


async def why(turn: Turn, _: str) -> None:
    line = await turn.memory.subject()
    if line is None:
        raise UserError(
            "没有可解释的判断：这条消息没有经过路由，或记录已删除。用 /why 回复一条提问或回答试试。",
            "There is no decision to explain: the message was not routed, or its record is gone. "
            "Send /why as a reply to a question or an answer.",
        )
    lines = [line]
    # A press makes sense only beside the question that led to it.
    if resumed := note_on(line).resumes:
        asked = await turn.memory.message(resumed)
        lines = [asked, line] if asked else lines
    parts = []
    for shown in lines:
        note = note_on(shown)
        parts += [_describe(turn, shown.text, note.decision) if note.decision else "", note.explanation]
    if await turn.rights.is_admin() and (decision := note_on(line).decision) and decision.layer != "rule":
        parts.append(
            turn.t("判断错了？用 /teach ID 或 /teach nobody 纠正。", "Wrong? Use /teach ID or /teach nobody.")
        )
    turn.say("\n\n".join(filter(None, parts)))


FEATURE = Feature(
    commands=(
        Command(
            "why",
            Text("解释为什么这样回答或沉默", "Explain a decision, or a silence"),
            why,
            Text("/why 解释上一条消息\n用 /why 回复某条消息，解释那一条", "/why, alone or as a reply"),
        ),
    )
)
FEATURES = (FEATURE,)
