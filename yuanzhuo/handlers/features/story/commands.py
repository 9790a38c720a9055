"""`/story`: which sub-command a member means."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise, shorten
from yuanzhuo.domain_agents.story import edits
from yuanzhuo.domain_agents.story.ledger import Kind
from yuanzhuo.domain_agents.story.references import leading_segment
from yuanzhuo.domain_agents.story.requests import listed, may_be_asking
from yuanzhuo.handlers.features.story import (
    amending,
    contributing,
    ending,
    ledger_commands,
    opening,
    plain_words,
    posts,
    segments,
    steering,
    usage,
    viewing,
    voices,
)
from yuanzhuo.handlers.features.story.store import StoryBook
from yuanzhuo.handlers.turn.turn import Turn

Run = Callable[[Turn, str], Awaitable[None]]
_WHOLE_STORY = re.compile(r"(?:story|故事|这个故事)\s*(.*)|(《.*》)|", re.DOTALL)


async def _overview(turn: Turn, _: str) -> None:
    book = await StoryBook.current(turn)
    await (viewing.describe(book) if book else usage.show(turn, ""))


async def _add_or_next(turn: Turn, text: str) -> None:
    await (segments.add if text else plain_words.write_on)(turn, text)


async def _go_on(turn: Turn, wish: str) -> None:
    paused = (await StoryBook.open(turn)).story.status == "paused"
    await (ending.resume(turn, "") if paused and not wish else plain_words.write_on(turn, wish))


async def _edit(turn: Turn, args: str) -> None:
    """A segment if the arguments start with its number, and otherwise an entry of the Ledger."""
    number, text = leading_segment(args)
    if number is not None or (
        await posts.replied_to(turn) and not await ledger_commands.names_entry(turn, args)
    ):
        await amending.edit(
            *await posts.where(turn, number), re.sub(r"^(?:改[成为]|换成)\s*[:：]\s*", "", text)
        )
    elif await ledger_commands.names_entry(turn, args):
        await ledger_commands.edit(turn, args)
    else:
        raise UserError(
            "改一段：/story edit 段号 新正文。改账本：/story edit E-001 新内容，或 /story edit 人名 已故。",
            "For a segment: /story edit N TEXT. For the Ledger: /story edit E-001 TEXT, or NAME dead.",
        )


async def _delete(turn: Turn, args: str) -> None:
    number, rest = leading_segment(args)
    if not rest and (number is not None or await posts.replied_to(turn)):
        await amending.delete(*await posts.where(turn, number))
    elif number is not None or re.match(r"\d+\s*[-~,、到]\s*\d", normalise(args)):
        raise UserError("一次删除一段：/story delete 4", "Delete one segment at a time: /story delete 4")
    elif whole := _WHOLE_STORY.fullmatch(normalise(args)):
        await amending.offer_to_erase(await StoryBook.open(turn, whole[1] or whole[2] or ""))
    elif (book := await StoryBook.open(turn)).story.find_branch(args) or re.fullmatch(
        r"b\d+", normalise(args)
    ):
        await amending.delete_branch(book, book.story.branch_named(args))
    else:
        await ledger_commands.remove(turn, args)


async def _move(turn: Turn, args: str) -> None:
    number, rest = leading_segment(args)
    await amending.move(*await posts.where(turn, number), re.sub(r"^(?:to |到|->|→)\s*", "", rest))


async def _rewrite(turn: Turn, args: str) -> None:
    number, wish = leading_segment(args)
    await amending.rewrite(*await posts.where(turn, number), wish)


async def _undo(turn: Turn, args: str) -> None:
    """With a number it can only mean that segment."""
    number, rest = leading_segment(args)
    if rest:
        raise UserError("用法：/story undo", "Usage: /story undo")
    await (amending.undo(*await posts.where(turn)) if number is None else _delete(turn, args))


async def _new(turn: Turn, premise: str) -> None:
    """`/story new 怎么玩` is no premise."""
    request = listed(premise)
    await (usage.show if request and request.wish == "help" else opening.new)(turn, premise)


async def _retitle(turn: Turn, title: str) -> None:
    await amending.retitle(await StoryBook.open(turn), title)


async def _ledger(turn: Turn, args: str) -> None:
    """Each edit may also be spelt after `ledger`, as in `/story ledger add card …`."""
    run, rest = _find(args)
    in_ledger: dict[Run | None, Run] = {
        _edit: ledger_commands.edit,
        _delete: ledger_commands.remove,
        ledger_commands.mark: ledger_commands.mark,
    }
    if run in in_ledger:
        await in_ledger[run](turn, rest)
    elif run is not segments.add:
        await ledger_commands.show(turn, args)
    elif edits.kind_named(split_word(rest)[0]):
        await story(turn, rest)
    else:
        raise UserError(*ledger_commands.HOW_TO_ADD)


_NAMES: dict[Run, tuple[str, ...]] = {
    _overview: ("",),
    usage.show: ("help", "帮助", "用法"),
    _new: ("new", "start", "新建", "新故事", "开始", "开篇", "新"),
    opening.seed: ("seed", "seeds", "种子"),
    segments.add: ("add", "添加", "加一段"),
    _add_or_next: ("write", "续写", "写"),
    plain_words.write_on: ("next", "接着写", "下一段"),
    _go_on: ("continue", "继续"),
    contributing.comment: ("comment", "评论"),
    contributing.discuss: ("discuss", "讨论"),
    steering.vote: ("vote", "投票"),
    steering.fork: ("fork", "分叉"),
    steering.switch: ("switch", "branch", "切换", "分支"),
    steering.open_story: ("open", "打开"),
    steering.approve: ("approve", "批准", "同意"),
    steering.reject: ("reject", "驳回", "拒绝"),
    ending.pause: ("pause", "暂停"),
    ending.resume: ("resume", "恢复"),
    ending.end: ("end", "完结", "结束"),
    steering.timer: ("timer", "定时"),
    _ledger: ("ledger", "账本", "台账", "设定"),
    _edit: ("edit", "修改", "编辑"),
    _undo: ("undo", "撤销", "撤回"),
    amending.redo: ("redo", "restore", "还原"),
    _rewrite: ("rewrite", "重写"),
    _move: ("move", "移动"),
    _retitle: ("title", "retitle", "rename", "改名", "标题"),
    ending.wind_up: ("windup", "wind-up", "wind_up", "wrapup", "收尾"),
    plain_words.finale: ("finale", "ending", "结局", "大结局"),
    voices.style: ("style", "文风", "风格"),
    ledger_commands.mark: ("mark", "标记"),
    _delete: ("remove", "delete", "删除", "删掉"),
    viewing.status: ("status", "show", "状态"),
    viewing.read: ("read", "阅读"),
    viewing.stories: ("list", "列表"),
    viewing.branches: ("branches",),
    viewing.picture: ("map", "地图", "分支图"),
    viewing.manuscript: ("export", "导出"),
    voices.manage: ("writers", "writer", "写手"),
    viewing.stats: ("stats", "settings", "统计", "设置"),
}
_SUBCOMMANDS = {name: run for run, names in _NAMES.items() for name in names}


async def _entries(kind: Kind, turn: Turn, args: str) -> None:
    """`/story card TEXT` adds a card; with no text, or only an id, it shows what is there."""
    if not args or ledger_commands.starts_with_id(args, kind):
        await ledger_commands.show(turn, args or edits.KIND_WORDS[kind][0])
    else:
        await ledger_commands.add(kind, turn, args)


_SUBCOMMANDS |= {word: partial(_entries, kind) for kind, words in edits.KIND_WORDS.items() for word in words}


def _find(args: str) -> tuple[Run | None, str]:
    """Chinese needs no space after a name, but a name of one character does."""
    word, rest = split_word(args)
    if run := _SUBCOMMANDS.get(normalise(word)):
        return run, rest.lstrip(":：").strip()
    for size in (3, 2):
        if not word.isascii() and (run := _SUBCOMMANDS.get(normalise(args[:size]))):
            return run, re.sub(r"^[\s:：,，]+", "", args[size:])
    return None, args


def _is_a_sentence(run: Run | None, args: str, rest: str) -> bool:
    """Whether Chinese that runs straight on from a sub-command's name is no command, as in 结局是什么."""
    runs_on = rest and args.removesuffix(rest)[-1:].isalpha() and leading_segment(rest)[0] is None
    far_reaching = (_retitle, _rewrite, _undo, plain_words.finale, voices.style)
    return run is None or bool(runs_on and (run in far_reaching or may_be_asking(rest)))


async def story(turn: Turn, args: str) -> None:
    run, rest = _find(args)
    word = normalise(split_word(args)[0])
    if word not in _SUBCOMMANDS and (
        listed(args) or (not word.isascii() and _is_a_sentence(run, args, rest))
    ):
        await plain_words.understand(turn, args)
        return
    if run is None:
        word = shorten(word, 20)
        raise UserError(
            f"没有「{word}」这个子命令。试试 /story new 前提、/story add 正文 或 /story help。",
            f"There is no sub-command “{word}”. Try /story new PREMISE, /story add TEXT or /story help.",
        )
    await run(turn, rest)
