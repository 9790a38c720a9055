"""Looking at stories: where one stands, its segments and branches, the map, exports and the mix."""

import re
from collections.abc import Collection

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise, shorten
from yuanzhuo.core.messages import Attachment
from yuanzhuo.core.offload import in_process
from yuanzhuo.domain_agents.story import branch_map, explain, export, votes
from yuanzhuo.domain_agents.story.amendments import line_to
from yuanzhuo.domain_agents.story.moves import candidates, choose
from yuanzhuo.domain_agents.story.records import Segment
from yuanzhuo.domain_agents.story.references import leading_segment
from yuanzhuo.domain_agents.story.room import TARGET_MIX
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.handlers.features.story import posts
from yuanzhuo.handlers.features.story.people import writers
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook, latest_stories, load_room
from yuanzhuo.handlers.turn.turn import Turn

_FORMATS = {"md": "md", "markdown": "md", "epub": "epub", "电子书": "epub"}
_ANNOTATED = ("full", "notes", "ledger", "完整", "完整版", "账本")


async def describe(book: StoryBook) -> None:
    turn, story, lang = book.turn, book.story, book.turn.lang
    scene = await book.scene("timer")
    last, lines = scene.recent[-1], []
    if story.status != "ended" and (among := candidates(writers(turn, book.room), scene)):
        chosen = choose(among, book.room)
        turn.routing.explain(explain.explanation(chosen, among, book.room, lang))
        lead = turn.t("此刻路由会选：", "The router would now pick: ")
        lines.append(lead + explain.headline(chosen, among, book.room, lang))
    if story.held:
        lead = turn.t("待审批（/story approve 或 reject）：", "Awaiting /story approve or reject: ")
        lines.append(lead + story.held.draft.text)
    posts.say(
        turn,
        f"{story.heading(lang)} · {turn.t('故事', 'story')} {story.number} · {story.standing(lang)}",
        turn.t(
            f"发起人 {story.owner.name}，共 {story.length} 段，你在 {story.branch.title(lang)}",
            f"Opened by {story.owner.name}; segments: {story.length}; you are on {story.branch.title(lang)}",
        ),
        last.recap.summary and turn.t("前情：", "So far: ") + last.recap.summary,
        turn.t(f"最近一段 #{last.number}：", f"Last, #{last.number}: ") + shorten(last.text, 150),
        *(hook.line(lang) for hook in scene.ledger.hooks[-5:]),
        *lines,
    )


async def status(turn: Turn, named: str) -> None:
    await describe(await StoryBook.open(turn, named))


async def read(turn: Turn, args: str) -> None:
    number, rest = leading_segment(args)
    if rest:
        raise UserError("用法：/story read [段号]", "Usage: /story read [SEGMENT]")
    await show(*await posts.where(turn, number))


async def whose_turn(book: StoryBook) -> None:
    turn, story = book.turn, book.story
    story.require_active()
    last = await book.segment(story.branch.head)
    posts.say(
        turn,
        turn.t(
            f"不分先后，谁都可以写。上一段 #{last.number} 是{last.author.name}写的。"
            "用 /story add 正文 接上，或说「接着写」请写手写。",
            f"There is no order: anyone may write. The last segment, #{last.number}, is by "
            f"{last.author.name}. Go on with /story add TEXT, or ask a writer with /story next.",
        ),
    )


async def show(book: StoryBook, segment: Segment) -> None:
    turn = book.turn
    comments = [
        f"💬 {said.author.name}: {shorten(said.text, 200)}" for said in await book.comments(segment.comments)
    ]
    posts.say(
        turn,
        f"{posts.place(book, segment)} · {segment.author.name} · "
        + votes.Count.of([segment]).line(turn.lang),
        segment.text,
        *comments,
        buttons=posts.segment_buttons(book, segment),
        tag=posts.tag_of(book, segment),
    )


async def stories(turn: Turn, _: str) -> None:
    room = await load_room(turn)
    if not (listed := await latest_stories(turn, room)):
        await StoryBook.open(turn)  # says how to start one
    lines = [
        f"{'▶' if room.current.get(turn.key.topic) == story.number else '·'} {story.number} "
        f"{story.heading(turn.lang)} {story.standing(turn.lang)} · "
        + turn.t(f"{story.length} 段", f"segments: {story.length}")
        for story in listed
    ]
    posts.say(
        turn, *lines, turn.t("/story open 编号 转到另一个故事。", "/story open NUMBER goes to another.")
    )


def _branch_lines(book: StoryBook, segments: Collection[Segment]) -> list[str]:
    turn = book.turn
    return [
        f"{'▶' if branch.number == book.story.current else '·'} {branch.title(turn.lang)} · "
        + (turn.t(f"自 #{branch.fork_at} 分出 · ", f"from #{branch.fork_at} · ") if branch.parent else "")
        + turn.t(f"{branch.length} 段 · ", f"segments: {branch.length} · ")
        + votes.Count.of(s for s in segments if s.branch == branch.number).line(turn.lang)
        for branch in book.story.live_branches
    ]


async def branches(turn: Turn, named: str) -> None:
    book = await StoryBook.open(turn, named)
    hint = turn.t("/story switch B1 切换分支。", "/story switch B1 changes branch.")
    lines = _branch_lines(book, (await book.every_segment()).values())
    posts.say(turn, book.story.heading(turn.lang), *lines, hint)


async def picture(turn: Turn, named: str) -> None:
    book = await StoryBook.open(turn, named)
    segments = list((await book.every_segment()).values())
    chart = branch_map.plan(book.story, segments, turn.lang)
    png = await in_process(branch_map.draw, chart)
    text = "\n".join([book.story.heading(turn.lang), *_branch_lines(book, segments)])
    turn.say(text, agent=AGENT, files=[Attachment(f"story-{book.story.number}-map.png", png)])


async def manuscript(turn: Turn, args: str) -> None:
    """The arguments, in any order: a format, a story's number, a branch, and `full`."""
    words = [word.lstrip(".") for word in normalise(args).split()]
    suffix = next((_FORMATS[word] for word in words if word in _FORMATS), "md")
    named = next((word for word in words if word.isdecimal()), "")
    rest = " ".join(word for word in words if word not in (*_FORMATS, *_ANNOTATED, named))
    book = await StoryBook.open(turn, named)
    if rest and not book.story.find_branch(rest) and not re.fullmatch(r"b\d+", rest):
        shown = shorten(rest, 30)
        raise UserError(
            f"「{shown}」不是格式，也不是分支。用法：/story export [md|epub] [完整] [分支] [故事编号]",
            f"“{shown}” is no format and no branch. Usage: /story export [md|epub] [full] [BRANCH] [STORY]",
        )
    branch = book.story.branch_named(rest) if rest else book.story.branch
    line = line_to(branch.head, await book.every_segment())
    annotated = any(word in _ANNOTATED for word in words)
    whole = export.Manuscript(book.story, branch, line, await book.ledger(branch), annotated)
    data = export.epub(whole) if suffix == "epub" else export.markdown(whole)
    title = f"{book.story.heading(turn.lang)} {branch.title(turn.lang)}"
    text = turn.t(f"{title}，共 {len(line)} 段。", f"{title}. Segments: {len(line)}.")
    if not annotated:
        text += turn.t(
            "/story export 完整 另附署名和账本。", " /story export full adds bylines and the Ledger."
        )
    turn.say(text, agent=AGENT, files=[Attachment(whole.file_name(suffix), data)])


async def stats(turn: Turn, _: str) -> None:
    room, lang = await load_room(turn), turn.lang
    posted = sum(room.mix.get(action, 0) for action in TARGET_MIX)
    lines = [turn.t(f"写手主动发言 {posted} 次：", f"Writers' unasked posts: {posted}")]
    for action, target in TARGET_MIX.items():
        count, spent = room.mix.get(action, 0), room.quota_spent(action, turn.tuning.story, turn.now)
        share = f"{action.label(lang)} {count} · {count / max(1, posted):.0%} · "
        share += turn.t(f"目标 {target}%", f"target {target}%")
        lines.append(f"{share} · {spent.of(lang)}" if spent else share)
    lines.append(f"{Action.SILENT.label(lang)} {room.mix.get(Action.SILENT, 0)}\n")
    lines.append(
        turn.t(
            "阈值和配额（管理员用 /set story.名称 值 修改）：",
            "Admins change these with /set story.NAME VALUE:",
        )
    )
    lines.append(", ".join(f"{name} {str(value).lower()}" for name, value in turn.tuning.story))
    posts.say(turn, *lines)
