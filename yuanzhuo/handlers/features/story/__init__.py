"""The story room: `/story`, its buttons, plain requests and the writers' timer."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise, shorten
from yuanzhuo.domain_agents.story import edits
from yuanzhuo.domain_agents.story.ledger import Kind
from yuanzhuo.handlers.features.story import (
    contributing,
    ledger_commands,
    plain_words,
    posts,
    steering,
    viewing,
    writer_turns,
)
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook
from yuanzhuo.handlers.turn.feature import Command, Feature, Listener
from yuanzhuo.handlers.turn.turn import Turn

Run = Callable[[Turn, str], Awaitable[None]]

USAGE = Text(
    """/story new 前提 — 开一个故事（/story seed 用现成的开头）
/story add 正文 — 写下一段
/story next [写手] [想法] — 请写手接着写；直接说「接着写」也行
/story comment [#段号] 评论 — 或直接回复那一段；/story discuss 问题 请写手谈谈
/story vote [段号] 赞|踩 — 或按 👍 👎
/story fork [段号] [名字] — 分叉；/story branches、/story switch B2
/story ledger — 账本：证据卡、立场、缺口、人物、禁区
/story card|gap|stance|character|forbid 内容 — 记入账本
/story edit 编号 新内容或状态；/story remove 编号
/story approve|reject — 审批写到死亡的草稿
/story pause|resume|end — 暂停、恢复、完结
/story status|read|list|open|writers|stats — 查看
/story map — 分支图；/story export [md|epub] — 导出
/story timer 分钟|off — 定时（管理员）；/why 看写手为什么这样做
子命令也可以用中文：新建、续写、评论、投票、分叉、账本、暂停、完结、地图、导出……""",
    """/story new PREMISE — open a story (/story seed starts from a ready-made opening)
/story add TEXT — write the next segment
/story next [WRITER] [IDEA] — ask a writer for it; “continue the story” works too
/story comment [#SEGMENT] TEXT — or reply to the segment; /story discuss QUESTION asks a writer
/story vote [SEGMENT] up|down — or press 👍 👎
/story fork [SEGMENT] [NAME] — fork; /story branches, /story switch B2
/story ledger — evidence cards, stances, gaps, characters and forbidden zones
/story card|gap|stance|character|forbid TEXT — add to the Ledger
/story edit ID TEXT or STATE; /story remove ID
/story approve|reject — decide on a draft with a death
/story pause|resume|end
/story status|read|list|open|writers|stats — look around
/story map — a picture of the branches; /story export [md|epub]
/story timer MINUTES|off — for admins; /why tells why a writer acted or kept quiet""",
)


async def _help(turn: Turn, _: str) -> None:
    posts.say(turn, USAGE.of(turn.lang))


async def _overview(turn: Turn, _: str) -> None:
    book = await StoryBook.current(turn)
    await (viewing.describe(book) if book else _help(turn, ""))


async def _add_or_next(turn: Turn, text: str) -> None:
    await (contributing.add if text else contributing.write_on)(turn, text)


async def _go_on(turn: Turn, wish: str) -> None:
    paused = (await StoryBook.open(turn)).story.status == "paused"
    await (steering.resume(turn, "") if paused and not wish else contributing.write_on(turn, wish))


async def _ledger(turn: Turn, args: str) -> None:
    """Each edit may also be spelt after `ledger`, as in `/story ledger add card …`."""
    run, rest = _find(args)
    if run in (ledger_commands.edit, ledger_commands.mark, ledger_commands.remove):
        await run(turn, rest)
    elif run is not contributing.add:
        await ledger_commands.show(turn, args)
    elif edits.kind_named(split_word(rest)[0]):
        await _story(turn, rest)
    else:
        raise UserError(*ledger_commands.HOW_TO_ADD)


_NAMES: dict[Run, tuple[str, ...]] = {
    _overview: ("",),
    _help: ("help", "帮助", "用法"),
    contributing.new: ("new", "start", "新建", "新故事", "开始", "开篇", "新"),
    contributing.seed: ("seed", "seeds", "种子"),
    contributing.add: ("add", "添加", "加一段"),
    _add_or_next: ("write", "续写", "写"),
    contributing.write_on: ("next", "接着写", "下一段"),
    _go_on: ("continue", "继续"),
    contributing.comment: ("comment", "评论"),
    contributing.discuss: ("discuss", "讨论"),
    steering.vote: ("vote", "投票"),
    steering.fork: ("fork", "分叉"),
    steering.switch: ("switch", "branch", "切换", "分支"),
    steering.open_story: ("open", "打开"),
    steering.approve: ("approve", "批准", "同意"),
    steering.reject: ("reject", "驳回", "拒绝"),
    steering.pause: ("pause", "暂停"),
    steering.resume: ("resume", "恢复"),
    steering.end: ("end", "完结", "结束"),
    steering.timer: ("timer", "定时"),
    _ledger: ("ledger", "账本", "台账", "设定"),
    ledger_commands.edit: ("edit", "修改"),
    ledger_commands.mark: ("mark", "标记"),
    ledger_commands.remove: ("remove", "delete", "删除"),
    viewing.status: ("status", "show", "状态"),
    viewing.read: ("read", "阅读"),
    viewing.stories: ("list", "列表"),
    viewing.branches: ("branches",),
    viewing.picture: ("map", "地图", "分支图"),
    viewing.manuscript: ("export", "导出"),
    viewing.cast: ("writers", "写手"),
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


async def _story(turn: Turn, args: str) -> None:
    run, rest = _find(args)
    if run is None:
        word = shorten(split_word(args)[0], 20)
        raise UserError(
            f"没有「{word}」这个子命令。试试 /story new 前提、/story add 正文 或 /story help。",
            f"There is no sub-command “{word}”. Try /story new PREMISE, /story add TEXT or /story help.",
        )
    await run(turn, rest)


FEATURE = Feature(
    commands=(
        Command(
            "story", Text("和写手们一起写故事", "Write a story with the writers"), _story, USAGE, agent=AGENT
        ),
    ),
    actions={
        posts.VOTE: steering.vote_pressed,
        posts.FORK: steering.fork_pressed,
        posts.OPEN: steering.open_pressed,
        posts.VERDICT: steering.verdict_pressed,
        posts.NEXT: contributing.next_pressed,
        posts.ADD: contributing.add_pressed,
        posts.COMMENT: contributing.comment_pressed,
        posts.SEED: contributing.seed_pressed,
        posts.SPIN_OFF: contributing.spin_off_pressed,
        posts.DEATH: ledger_commands.death_pressed,
    },
    performers={AGENT: plain_words.perform},
    listeners=(Listener(posts.LISTENER, AGENT, plain_words.claims, plain_words.heard),),
    timers={posts.TIMER: writer_turns.on_timer},
)
FEATURES = (FEATURE,)
