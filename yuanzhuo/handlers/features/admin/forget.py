"""/forget: removing stored messages."""

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.handlers.features.admin.members import member_meant
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.handlers.turn.turn import Turn

_EVERYBODY = ("all", "chat", "全部", "本群", "所有")
_ONESELF = ("me", "我")
_KEPT = Text(
    "仍然保留：设置和 /log、/teach 教过的句子（/teach undo 删除）、故事、谈判、"
    "别人也发过或旧版本存入的文件（/library remove 删除），以及别人的消息和给别人的回答里转述的内容。",
    "What stays: settings and /log, sentences taught with /teach (/teach undo), stories, games, files "
    "that others sent too or an earlier version stored (/library remove), "
    "and whatever other people's messages, or the answers to them, repeat.",
)


async def _drop_projects(turn: Turn) -> None:
    """Their names are the only words in the record's book. An entry's number is never used again."""
    from yuanzhuo.handlers.features.deal.store import BOOK, ONLY

    if book := await turn.records.get(BOOK, ONLY):
        turn.records.put(BOOK, ONLY, BOOK.shape(last_number=book.last_number))


async def forget(turn: Turn, args: str) -> None:
    word = normalise(args)
    if word in _EVERYBODY:
        await turn.rights.require_admin()
        turn.memory.forget(None)
        await _drop_projects(turn)
        turn.settings.log("/forget all")
        whose = Text("本群", "this chat")
    else:
        member = (None if word in _ONESELF else await member_meant(turn, args)) or turn.sender
        if member.id != turn.sender.id:
            await turn.rights.require_admin()
            turn.settings.log(f"/forget {member.label}")
        if member.id.startswith("@"):
            raise UserError("这里没有存这位成员的消息。", "No message of that member is stored here.")
        turn.memory.forget(member.id)
        whose = Text(f" {member.label} ", member.label)
    turn.say(
        turn.t(
            f"已删除{whose.zh}的消息记录和对它们的回答，以及随消息发来的文件、由此记下的项目记录和提醒。{_KEPT.zh}",
            f"The stored messages of {whose.en} are gone, with their files, the answers to them, and "
            f"the entries and reminders made from them. {_KEPT.en}",
        )
    )


FEATURE = Feature(
    commands=(
        Command(
            "forget",
            Text("删除存下的消息", "Remove stored messages"),
            forget,
            Text(
                "/forget 删除你自己的\n/forget @用户名（或回复对方）删除某位成员的，仅管理员\n"
                "/forget all 删除本群的，仅管理员",
                "/forget removes your own\n/forget @username (or a reply) a member's; admins only\n"
                "/forget all the whole chat's; admins only",
            ),
        ),
    )
)
