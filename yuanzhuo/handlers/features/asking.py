"""Asking the panel, choosing who answers, and the buttons under an answer."""

from dataclasses import replace

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise, shorten
from yuanzhuo.handlers.experts import assignment, invitations, workings
from yuanzhuo.handlers.experts.given_text import given_text
from yuanzhuo.handlers.features import lookup
from yuanzhuo.handlers.pipeline.dispatch import converse
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.turn import Turn

_LISTED = ("expert", "room", "coordinator")


async def ask(turn: Turn, question: str) -> None:
    message = replace(turn.incoming, text=given_text(turn, question), mention=True)
    if not message.text and not message.file:
        raise UserError(
            "请在 /ask 后面写上问题，或用它回复一条消息。", "Write a question after /ask, or reply to one."
        )
    decision = turn.routing.consider(message)
    await converse(turn, message, decision)


def _row(turn: Turn, profile: Profile) -> str:
    state = ""
    if profile.id in turn.config.disabled:
        state = turn.t("［已停用］", " [disabled]")
    elif profile.id == turn.config.hosts.get(turn.key.topic):
        state = turn.t("［已固定］", " [pinned]")
    return (
        f"• {profile.title(turn.lang)} ({profile.id}){state}{turn.t('：', ': ')}{profile.summary(turn.lang)}"
    )


async def agents(turn: Turn, _: str) -> None:
    profiles = sorted(
        (p for p in turn.roster.agents.values() if p.kind in _LISTED), key=lambda p: _LISTED.index(p.kind)
    )
    hint = turn.t(
        "/use ID 固定由谁回答；/skill 列出其余技能。",
        "/use ID pins who answers; /skill lists the other skills.",
    )
    turn.say("\n".join([*(_row(turn, profile) for profile in profiles), "", hint]))


async def use(turn: Turn, name: str) -> None:
    hosts = {topic: host for topic, host in turn.config.hosts.items() if topic != turn.key.topic}
    if not name:
        host = turn.config.hosts.get(turn.key.topic)
        now = turn.name_of(host) if host else turn.t("自动选择", "chosen automatically")
        turn.say(
            turn.t(
                f"当前由谁回答：{now}。用法：/use ID 或 /use auto", f"Host: {now}. Use /use ID or /use auto."
            )
        )
    elif normalise(name) in ("auto", "自动"):
        turn.settings.change("/use auto", hosts=hosts)
        turn.say(turn.t("已恢复自动选择专家。", "The expert is chosen automatically again."))
    else:
        profile = turn.roster.find(name)
        if profile is None or profile.kind not in _LISTED or profile.id in turn.config.disabled:
            shown = shorten(name, 40)
            raise UserError(
                f"没有可用的专家“{shown}”，见 /agents。", f'No agent "{shown}" is available: see /agents.'
            )
        turn.settings.change(f"/use {profile.id}", hosts=hosts | {turn.key.topic: profile.id})
        title = profile.title(turn.lang)
        turn.say(
            turn.t(
                f"已固定由{title}回答。/use auto 恢复自动。",
                f"{title} answers from now on; /use auto undoes it.",
            )
        )


FEATURE = Feature(
    commands=(
        Command(
            "ask", Text("向专家提问", "Ask the panel"), ask, Text("/ask 问题", "/ask QUESTION"), prose=True
        ),
        Command("agents", Text("列出各位专家", "List the experts"), agents),
        Command(
            "use",
            Text("固定由谁回答", "Pin who answers"),
            use,
            Text("/use ID 固定一位专家\n/use auto 恢复自动", "/use ID pins an expert\n/use auto unpins"),
        ),
    ),
    actions={
        assignment.CHOOSE: assignment.chosen,
        invitations.INVITE: invitations.invite,
        invitations.SUM_UP: invitations.sum_up,
        workings.CONFIRM: workings.confirmed,
    },
)
FEATURES = (FEATURE, lookup.FEATURE)
