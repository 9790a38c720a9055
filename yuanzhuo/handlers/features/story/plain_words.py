"""Messages without a command. They are read into a typed request; when that is in doubt, the room asks."""

from collections.abc import Mapping, Sequence
from typing import Any

from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Incoming
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.requests import (
    PROSE_LENGTH,
    Request,
    Wish,
    is_an_opinion,
    listed,
    may_be_asking,
    nearest,
    read_request,
    signs_off,
    speaks_of_ending,
)
from yuanzhuo.handlers.features.story import contributing, ending, opening, posts, segments, wishes
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook
from yuanzhuo.handlers.features.story.wishes import Spot
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import ModelError

_HEADER_CHARACTERS = 160
_DISTINCTIVE = 4  # a phrase shorter than this, such as 继续 or 导出, may be meant for another agent
_SHORTEST_PREMISE = 6
# These change, open or end something. Where the reading is in any doubt, the member confirms.
_CONFIRMED = (
    "new", "undo", "drop_last", "edit", "rewrite", "move", "delete", "retitle", "style", "wind_up", "finale",
    "own_finale", "end", "pause", "resume", "fork", "switch",
)  # fmt: skip


def _quotes_a_segment(incoming: Incoming) -> bool:
    quote = incoming.quote
    return bool(quote and quote.from_panel and posts.PLACE.search(quote.text, 0, _HEADER_CHARACTERS))


def claims(incoming: Incoming, marker: str) -> bool:
    text = incoming.text
    if incoming.file or incoming.forwarded_from or not text.strip():
        return False
    if _quotes_a_segment(incoming) or listed(text, anywhere=True):
        return True
    # What comes with words of its own, such as "重写第3段：…", may be about a contract.
    attended = incoming.addressed or marker == "lately"
    request = listed(text) if attended and prose.length(text) >= _DISTINCTIVE else None
    return request is not None and not request.words and request.wish not in ("help", "nothing", "next")


async def heard(turn: Turn) -> None:
    await understand(turn, turn.incoming.text)


async def perform(turn: Turn, task: Task) -> None:
    await understand(turn, task.text)


async def unclaimed(turn: Turn, task: Task) -> bool:
    """While the group is writing, a message to the bot that no expert matches may well be for the room."""
    decision = turn.routing.decision
    if not (decision and decision.layer == "fallback" and turn.topic.marker(posts.LATELY)):
        return False
    if AGENT not in turn.router.enabled or turn.incoming.file:
        return False
    spot = await _spot(turn)
    names_something = spot and turn.incoming.addressed and (await spot[0].ledger()).touched_by(task.text)
    if not (listed(task.text) or nearest(task.text) or names_something):
        return False
    request = listed(task.text) or await _read(turn, task.text, spot)
    if turn.models.available and (request is None or request.wish == "nothing"):
        return False
    turn.routing.give_to(
        AGENT, turn.t("像是对正在写的故事说的", "it seems to be about the story being written")
    )
    await understand(turn, task.text, request)
    return True


async def _spot(turn: Turn) -> Spot | None:
    if replied := await posts.replied_to(turn):
        return replied
    book = await StoryBook.current(turn)
    return (book, await book.segment(book.story.branch.head)) if book else None


async def _read(turn: Turn, text: str, spot: Spot | None) -> Request | None:
    """By the model. None where there is none, or it cannot tell."""
    if not (model := turn.models.of(AGENT)):
        return None
    try:
        request = await read_request(model, text, spot[0].story if spot else None, spot[1] if spot else None)
    except ModelError as error:
        turn.routing.explain(error.notice.of(turn.lang))
        return None
    turn.routing.explain(
        turn.t(f"模型把这句话读作：{request.wish}", f"The model read this as: {request.wish}")
    )
    return None if request.wish == "unclear" else request


def _offer(turn: Turn, question: str, choices: Sequence[Request], spot: Spot | None) -> None:
    posts.say(turn, question, buttons=[wishes.button(turn, request, spot) for request in choices])


def _confirm(turn: Turn, request: Request, spot: Spot | None) -> None:
    question = turn.t(
        "你是想这样做吗？按下按钮才会动手。", "Is this what you want? Nothing changes until you press."
    )
    if request.wish == "new":
        question = turn.t("就用这个前提开一个新故事吗？", "Open a new story from this premise?")
    words = request.words and f"\n{shorten(request.words, 300)}"
    _offer(turn, question + words, [request], spot)


async def _ask_what(turn: Turn, text: str, spot: Spot | None) -> None:
    likely = nearest(text)
    if spot is None:
        await opening.ask_for_premise(turn)
        return
    book, addressed = spot[0], turn.incoming.addressed or turn.incoming.command
    if not (addressed or likely or (await book.ledger()).touched_by(text)):
        turn.routing.explain(
            turn.t(
                "与故事的账本无关，写手保持沉默。",
                "It touches nothing in the story's Ledger, so no writer speaks.",
            )
        )
        return
    kinds: list[Wish] = ["add", "comment"] if book.story.status == "active" else ["comment"]
    if prose.length(text) < PROSE_LENGTH:
        usual: list[Wish] = ["next", "status"] if book.story.status == "active" else ["status"]
        kinds += [kind for kind in usual if all(kind != r.wish for r in likely)][: 2 - len(likely)]
    choices = [*likely, *(Request(wish=kind, words=text) for kind in kinds)]
    if addressed and not _quotes_a_segment(turn.incoming) and all(r.wish != "new" for r in likely):
        choices.append(Request(wish="new"))
    question = turn.t(
        "我没把握这句话是什么意思，还没有记下它。你是想：",
        "I am not sure what this is, and have not stored it. Did you mean:",
    )
    _offer(turn, question, choices, spot)


async def _take_premise(turn: Turn, text: str, spot: Spot | None) -> None:
    """The answer to "about what?"."""
    if prose.length(text) < _SHORTEST_PREMISE or may_be_asking(text):
        _confirm(turn, Request(wish="new", words=text), spot)
    else:
        await opening.new(turn, text)


def _is_doubtful(turn: Turn, read: Request, text: str, spot: Spot | None) -> bool:
    """Whether the model's reading, if wrong, would store a request as text or let a passage go unheard."""
    if read.wish == "comment":
        return prose.length(text) >= PROSE_LENGTH or any(r.wish in _CONFIRMED for r in nearest(text))
    if read.wish == "nothing":
        return prose.length(text) >= PROSE_LENGTH and _quotes_a_segment(turn.incoming)
    return read.wish == "add" and spot is not None


async def understand(turn: Turn, text: str, read: Request | None = None) -> None:
    """`read` is the model's reading, if it has been asked already."""
    spot, certain = await _spot(turn), listed(text)
    request = certain or read or await _read(turn, text, spot)
    delivery = await turn.memory.quoted_delivery()
    tells = request is None or (not certain and request.wish in ("new", "add") and bool(request.words))
    if tells and delivery and delivery.tag == opening.PREMISE_TAG:
        await _take_premise(turn, text, spot)
    elif request is None and spot and _quotes_a_segment(turn.incoming) and is_an_opinion(text):
        await contributing.comment_on(*spot, text, quietly=not turn.incoming.mention)
    elif request is None or (not certain and _is_doubtful(turn, request, text, spot)):
        await _ask_what(turn, text, spot)
    elif request.wish == "nothing":
        if turn.incoming.addressed and not await posts.replied_to(turn):
            posts.say(turn, turn.t("好的，故事没有变动。", "All right. The story is unchanged."))
    elif spot is None and request.wish in ("add", "next"):  # 续写这一段：… brings its own beginning
        await _decide(
            turn,
            Request(wish="new", words=request.words if request.wish == "add" else ""),
            None,
            bool(certain),
        )
    else:
        await _decide(turn, request, spot, bool(certain))


def _is_plainly_ours(turn: Turn, request: Request) -> bool:
    """Whether a listed phrase is an order, and is about the story and not some other text."""
    incoming = turn.incoming
    if not request.words and incoming.text.rstrip().endswith(("?", "？")):
        return False
    if incoming.command or request.wish == "new" or _quotes_a_segment(incoming):
        return True
    spoken_to = incoming.addressed or listed(incoming.text, anywhere=True) is not None
    return spoken_to and turn.topic.marker(posts.LATELY) is not None


async def _decide(turn: Turn, request: Request, spot: Spot | None, certain: bool) -> None:
    if spot is None and wishes.needs_story(request):
        await StoryBook.open(turn)  # says how to start one
    if request.wish == "new" and not request.words:
        await opening.ask_for_premise(turn)
    elif request.wish == "add" and certain and may_be_asking(request.words):
        other = listed(request.words) or Request(wish="next", words=request.words)
        choices = [request] if other.wish == "nothing" else [request, other]
        _offer(turn, turn.t("这是正文，还是一个要求？", "Is this text, or a request?"), choices, spot)
    elif request.wish == "comment" and spot and request.segment is None:
        await contributing.comment_on(
            *spot, request.words, quietly=not (turn.incoming.mention or turn.incoming.command)
        )
    elif request.wish in _CONFIRMED and not (certain and _is_plainly_ours(turn, request)):
        _confirm(turn, request, spot)
    elif request.wish in ("next", "finale") and certain and request.words:
        await (write_on if request.wish == "next" else finale)(turn, request.words)
    else:
        await wishes.carry_out(turn, request, spot)


async def request_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    request = Request.model_validate(data["request"])
    spot = await posts.pressed_on(turn, data) if wishes.needs_story(request) else None
    await wishes.carry_out(turn, request, spot)


async def write_on(turn: Turn, wish: str) -> None:
    """`/story next`, whose idea may be a call for the ending."""
    spot = await posts.where(turn)
    request = listed(wish)
    if request is None and speaks_of_ending(wish):
        request = await _read(turn, wish, spot)
        if request is None and turn.models.available:
            choices = [Request(wish="finale", words=wish), Request(wish="next", words=wish)]
            _offer(turn, turn.t("要就此结束故事吗？", "Should this end the story?"), choices, spot)
            return
    if request and request.wish in ("finale", "own_finale", "end"):
        await ending.by_a_writer(*spot, wish)
    else:
        await contributing.write_on(*spot, wish)


async def finale(turn: Turn, text: str) -> None:
    """`/story finale`, whose words may be an idea for a writer or the ending itself."""
    spot = await posts.where(turn)
    passage, writers = prose.length(text) >= PROSE_LENGTH, turn.models.available
    if signs_off(text) or (passage and not writers):
        await segments.add_after(*spot, text, finale=True)
    elif passage or (text and not writers):
        choices = [Request(wish="own_finale", words=text), Request(wish="finale", words=text)]
        _offer(
            turn,
            turn.t("这是结局的正文，还是给写手的想法？", "Is this the ending, or an idea for a writer?"),
            choices,
            spot,
        )
    else:
        await ending.by_a_writer(*spot, text)
