"""Carrying out a typed request, with the same rights as its command, and offering one as a button."""

from collections.abc import Awaitable, Callable

from yuanzhuo.core.language import Text, shorten
from yuanzhuo.core.messages import Button
from yuanzhuo.domain_agents.story.records import Segment
from yuanzhuo.domain_agents.story.requests import Request, Wish
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.handlers.features.story import (
    amending,
    contributing,
    ending,
    ledger_commands,
    opening,
    posts,
    segments,
    steering,
    usage,
    viewing,
    voices,
    writer_turns,
)
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook
from yuanzhuo.handlers.turn.turn import Turn

Spot = tuple[StoryBook, Segment]


async def _answer(book: StoryBook, question: str) -> None:
    model = book.turn.models.of(AGENT)
    await (writer_turns.answer(book, model, question) if model else viewing.describe(book))


async def _export(book: StoryBook, request: Request) -> None:
    epub = "epub" if "epub" in request.words.lower() else ""
    await viewing.manuscript(book.turn, f"{book.story.number} {request.branch} {epub}")


def _named(
    command: Callable[[Turn, str], Awaitable[None]],
) -> Callable[[StoryBook, Segment, Request], Awaitable[None]]:
    return lambda book, _, __: command(book.turn, str(book.story.number))


# What a button says, with {n} for the segment and {b} for the branch; and what is done.
_WISHES: dict[Wish, tuple[Text, Callable[[StoryBook, Segment, Request], Awaitable[None]]]] = {
    "add": (Text("是下一段", "Next segment"), lambda b, s, r: segments.add_after(b, s, r.words)),
    "comment": (Text("是评论", "Comment"), lambda b, s, r: contributing.comment_on(b, s, r.words)),
    "question": (Text("是提问", "A question"), lambda b, _, r: _answer(b, r.words)),
    "next": (
        Text("请写手接着写", "Ask a writer to go on"),
        lambda b, s, r: contributing.write_on(b, s, r.words),
    ),
    "discuss": (
        Text("请写手讨论", "Ask for a writer's view"),
        lambda b, _, r: contributing.ask_writer(b, Action.DISCUSS, r.words),
    ),
    "undo": (Text("撤销", "Undo"), lambda b, s, _: amending.undo(b, s)),
    "drop_last": (Text("删除最后一段", "Remove the last segment"), lambda b, _, __: amending.drop_last(b)),
    "edit": (Text("改写 #{n}", "Replace #{n}"), lambda b, s, r: amending.edit(b, s, r.words)),
    "rewrite": (Text("重写 #{n}", "Rewrite #{n}"), lambda b, s, r: amending.rewrite(b, s, r.words)),
    "move": (Text("把 #{n} 移到 {b}", "Move #{n} to {b}"), lambda b, s, r: amending.move(b, s, r.branch)),
    "delete": (Text("删除 #{n}", "Delete #{n}"), lambda b, s, _: amending.delete(b, s)),
    "retitle": (Text("改标题", "Retitle"), lambda b, _, r: amending.retitle(b, r.words)),
    "delete_story": (
        Text("删除整个故事", "Delete the whole story"),
        lambda b, _, __: amending.offer_to_erase(b),
    ),
    "wind_up": (Text("开始收尾", "Wind up"), _named(ending.wind_up)),
    "finale": (Text("请写手写结局", "Ask for the finale"), lambda b, s, r: ending.by_a_writer(b, s, r.words)),
    "own_finale": (
        Text("这就是结局", "This is the finale"),
        lambda b, s, r: segments.add_after(b, s, r.words, finale=True),
    ),
    "end": (Text("完结故事", "End the story"), _named(ending.end)),
    "pause": (Text("暂停故事", "Pause"), _named(ending.pause)),
    "resume": (Text("恢复故事", "Resume"), _named(ending.resume)),
    "fork": (Text("从 #{n} 分叉", "Fork at #{n}"), lambda b, s, _: steering.fork_at(b, s, "")),
    "switch": (Text("切换到 {b}", "Switch to {b}"), lambda b, _, r: steering.switch(b.turn, r.branch)),
    "status": (Text("看进展", "Where it stands"), lambda b, _, __: viewing.describe(b)),
    "turn": (Text("轮到谁", "Whose turn"), lambda b, _, __: viewing.whose_turn(b)),
    "read": (Text("看 #{n}", "Read #{n}"), lambda b, s, _: viewing.show(b, s)),
    "ledger": (Text("看账本", "The Ledger"), lambda b, _, __: ledger_commands.show(b.turn, "")),
    "map": (Text("看分支图", "The map"), _named(viewing.picture)),
    "export": (Text("导出", "Export"), lambda b, _, r: _export(b, r)),
}
# These need no story.
_OTHERS: dict[Wish, tuple[Text, Callable[[Turn, str], Awaitable[None]]]] = {
    "new": (Text("开新故事", "Open a story"), opening.new),
    "style": (Text("设定文风", "Set the style"), voices.style),
    "help": (Text("看用法", "How it works"), usage.show),
}


def needs_story(request: Request) -> bool:
    return request.wish in _WISHES


async def carry_out(turn: Turn, request: Request, spot: Spot | None) -> None:
    """`spot` is the segment replied to, or the last of the member's branch."""
    if request.wish in _OTHERS:
        await _OTHERS[request.wish][1](turn, request.words)
        return
    book, segment = spot or await posts.where(turn)
    if request.segment is not None:
        segment = await book.segment(request.segment)
    await _WISHES[request.wish][1](book, segment, request)


def button(turn: Turn, request: Request, spot: Spot | None) -> Button:
    """One of a group of choices, for the member who asked."""
    label = (_WISHES.get(request.wish) or _OTHERS[request.wish])[0].of(turn.lang)
    number = spot[1].number if spot and request.segment is None else request.segment
    data = {"request": request.model_dump()}
    where = {"story": spot[0].story.number, "segment": spot[1].number} if spot else {}
    shown = label.format(n=number, b=shorten(request.branch.upper(), 10) or "…")
    if request.words and request.wish in ("edit", "retitle", "style"):
        shown += turn.t("：", ": ") + shorten(request.words, 14)
    return Button(shown, posts.REQUEST, data | where, group="which", only_for=turn.sender.id)
