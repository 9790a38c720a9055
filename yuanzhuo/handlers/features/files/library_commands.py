"""/library: listing, searching and removing what this chat can see."""

import re

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise, shorten
from yuanzhuo.handlers.experts import citations
from yuanzhuo.handlers.experts.missing_texts import missing_texts
from yuanzhuo.handlers.features.files import documents, intake
from yuanzhuo.handlers.turn.feature import Command, Feature, Task
from yuanzhuo.handlers.turn.library import TOTALS, UPLOADERS
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Entry

LISTED_AT_ONCE = 30
HITS_SHOWN = 3

_USAGE = Text(
    "/library 列出本会话能查到的资料（/library list 2 是第 2 页）\n"
    "/library search 关键词：查找原文，不调用模型\n"
    "/library remove 编号或文件名：删除本会话上传的文件（上传者或管理员）\n"
    "把文件发到这里即可加入。",
    "/library lists what this chat can search (/library list 2 is the second page)\n"
    "/library search WORDS finds passages, with no model call\n"
    "/library remove NUMBER or NAME removes one of this chat's uploads (its uploader or an admin)\n"
    "Send a file here to add it.",
)
_VERB = re.compile(r"([A-Za-zＡ-Ｚａ-ｚ]+|\w\w)[\s:：]*(.*)", re.DOTALL)


def _group(turn: Turn, entry: Entry) -> str:
    if entry.chat == turn.key.chat:
        return turn.t("本会话上传", "This chat's uploads")
    if entry.chat:
        return turn.t("群里上传", "The group's uploads")
    return turn.t("自带", "Built in") if entry.shipped else turn.t("共享", "Shared")


async def _list(turn: Turn, page_typed: str) -> None:
    entries = await turn.library.documents()
    entries.sort(key=lambda entry: (entry.chat != turn.key.chat, entry.chat is None, entry.shipped))
    pages = max(-(-len(entries) // LISTED_AT_ONCE), 1)
    page = int(page_typed) if page_typed.isdecimal() and len(page_typed) < 9 else 0 if page_typed else 1
    if not 1 <= page <= pages:
        raise UserError(f"页码应在 1 到 {pages} 之间。", f"The page is a number from 1 to {pages}.")
    rows = [turn.t(f"资料库：{len(entries)} 份", f"Library: {len(entries)} document(s)")]
    group = ""
    for entry in entries[(page - 1) * LISTED_AT_ONCE : page * LISTED_AT_ONCE]:
        if group != (group := _group(turn, entry)):
            rows += ["", group]
        name = shorten(entry.file, 60) if entry.chat else f"《{shorten(entry.title, 70)}》"
        length = turn.t(f"（{entry.pages} 页）", f" ({entry.pages} pp.)") if entry.pages else ""
        rows.append(f"#{entry.id} {name}{length}")
    rows.append("")
    if page < pages:
        rows.append(turn.t(f"下一页：/library list {page + 1}", f"Next page: /library list {page + 1}"))
    rows.append(
        turn.t("发来文件即可加入；用法见 /help library。", "Send a file to add it; see /help library.")
    )
    turn.say("\n".join(rows))


async def _search(turn: Turn, words: str) -> None:
    if not words:
        raise UserError(*_USAGE)
    hits = await turn.library.search(words, HITS_SHOWN)
    sources = (citations.source_of(number, hit, turn.lang) for number, hit in enumerate(hits, 1))
    found = [f"[{source.number}] {source.citation}\n{source.text}" for source in sources]
    nothing = turn.t("资料库里没有找到相关内容。", "The library has nothing on this.")
    turn.say("\n\n".join([*await missing_texts(turn, words), *(found or [nothing])]))


def _meant(entries: list[Entry], which: str) -> Entry:
    typed = normalise(which).strip("\"'“”《》")
    fitting = [entry for entry in entries if typed.lstrip("#") == str(entry.id)] or [
        entry for entry in entries if typed in (normalise(entry.file), normalise(entry.title))
    ]
    fitting = [entry for entry in fitting if entry.chat] or fitting
    shown = shorten(which, 60)
    if not fitting:
        raise UserError(f"资料库里没有 {shown}，见 /library。", f"The library has no {shown}: see /library.")
    if fitting[0].chat is None:
        raise UserError(
            f"{shown} 是各会话共用的资料，不能在这里删除。",
            f"{shown} is shared by all chats, and cannot be removed here.",
        )
    if len(fitting) > 1:
        ids = " ".join(f"#{entry.id}" for entry in fitting)
        raise UserError(
            f"有多份 {shown}，请改用编号：{ids}", f"There are several of {shown}. Give a number: {ids}"
        )
    return fitting[0]


async def _remove(turn: Turn, which: str) -> None:
    if not which:
        raise UserError(*_USAGE)
    entry = _meant(await turn.library.documents(), which)
    uploader = await turn.records.get(UPLOADERS, str(entry.id))
    if not (uploader and uploader.member == turn.sender.id) and not await turn.rights.is_admin():
        raise UserError(
            "只有上传者或本群管理员可以删除这份文件。", "Only its uploader or an admin can remove it."
        )
    await turn.library.remove(entry.id)
    turn.records.delete(UPLOADERS, str(entry.id))
    turn.records.delete(TOTALS, str(entry.id))
    for topic, opened in (await turn.records.all(intake.OPEN_FILES)).items():
        if opened.document == entry.id:
            turn.records.delete(intake.OPEN_FILES, topic)
    turn.settings.log(f"/library remove {shorten(entry.file, 60)}")
    turn.say(turn.t(f"已从资料库删除 {entry.file}。", f"{entry.file} is removed from the library."))


async def _add(turn: Turn, _: str) -> None:
    """Where privacy mode hides plain uploads from the bot, a command brings the file to it."""
    upload = intake.upload_at_hand(turn)
    if upload and (problem := intake.refusal(turn, upload)):
        raise problem
    skill = upload and intake.reader_of(turn, intake.name_of(upload))
    if not skill or skill.id not in intake.DOCUMENT_SKILLS:
        raise UserError(
            "把文档或表格发到这里即可加入，也可以用 /library add 回复它。",
            "Send a document or table here to add it, or reply to one with /library add.",
        )
    await documents.perform(turn, Task(skill.id, ""))


_VERBS = {
    **dict.fromkeys(("list", "ls", "列表", "列出"), _list),
    **dict.fromkeys(("search", "find", "搜索", "查找"), _search),
    **dict.fromkeys(("remove", "rm", "delete", "删除", "移除"), _remove),
    **dict.fromkeys(("add", "添加", "加入"), _add),
}


async def library(turn: Turn, args: str) -> None:
    typed = _VERB.fullmatch(args.strip() or ("add" if turn.incoming.file else "list"))
    if not typed or (verb := _VERBS.get(normalise(typed[1]))) is None:
        raise UserError(*_USAGE)
    await verb(turn, typed[2])


FEATURE = Feature(
    commands=(Command("library", Text("查看、搜索资料库", "List and search the library"), library, _USAGE),)
)
