"""/help, made from the commands' own declarations."""

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.language import Text
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.turn import Turn


async def show_help(turn: Turn, args: str) -> None:
    catalog, lang = turn.catalog, turn.lang
    name, _ = split_word(args.lstrip("/／"))
    if command := catalog.commands.get(name.replace("-", "_")):
        usage = f"\n{command.usage.of(lang)}" if command.usage else ""
        turn.say(f"/{command.name} — {command.summary.of(lang)}{usage}")
        return
    panel = turn.roster.panel
    subject = turn.t(panel.subject, panel.subject_en or panel.subject)
    lines = [
        turn.t(
            f"圆桌 · {subject}\n直接提问，对口的专家会回答；闲聊不打扰。@我、回复我或用 /ask 一定有回复。",
            f"Yuanzhuo · {subject}\nJust ask, and the right expert answers; small talk is left alone. "
            "A mention, a reply or /ask always gets a reply.",
        )
    ]
    for admin, heading in ((False, ""), (True, turn.t("\n管理员", "\nAdmins"))):
        lines += [heading, *(f"/{c.name} — {c.summary.of(lang)}" for c in catalog.menu if c.admin == admin)]
    lines.append(turn.t("\n/help 命令名 查看用法。", "\n/help NAME shows how a command is used."))
    turn.say("\n".join(lines))


_SUMMARY = Text("命令和用法", "Commands and their use")

FEATURE = Feature(
    commands=(Command("help", _SUMMARY, show_help), Command("start", _SUMMARY, show_help, hidden=True))
)
FEATURES = (FEATURE,)
