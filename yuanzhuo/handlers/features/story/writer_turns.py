"""The writers' turn. Only a member or the timer starts one, and at most one writer posts in it."""

from collections.abc import Sequence
from dataclasses import replace

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.story import explain
from yuanzhuo.domain_agents.story.checks import Problem, review
from yuanzhuo.domain_agents.story.moves import Candidate, Move, Scene, Trigger, best, candidates, choose
from yuanzhuo.domain_agents.story.openings import shipped_writers
from yuanzhuo.domain_agents.story.records import Segment
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.domain_agents.story.second_reading import MembersReading
from yuanzhuo.domain_agents.story.writing import write
from yuanzhuo.handlers.features.story import archive, posts, publishing
from yuanzhuo.handlers.features.story.people import member, require_steward, writers
from yuanzhuo.handlers.features.story.store import AGENT, StoryBook
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import Model, ModelError


class RefusedDraftError(UserError):
    """A draft has failed its checks for good."""

    def __init__(self, writer: Profile, problems: Sequence[Problem]) -> None:
        super().__init__(
            f"{writer.title(Lang.ZH)}的草稿没有通过检查，未发布：{_listed(problems, Lang.ZH)}。",
            f"{writer.title(Lang.EN)}'s draft failed its checks and was not posted: "
            f"{_listed(problems, Lang.EN)}.",
        )


def _listed(problems: Sequence[Problem], lang: Lang) -> str:
    return lang.pick("；", "; ").join(problem.detail.of(lang) for problem in problems[:4])


async def _make(
    book: StoryBook,
    model: Model,
    chosen: Candidate,
    among: list[Candidate],
    scene: Scene,
    members: MembersReading | None = None,
) -> None:
    """Carry out the move. Raises ModelError or RefusedDraftError, having changed nothing."""
    turn, move = book.turn, chosen.move
    turn.routing.explain(
        explain.explanation(chosen, among, book.room, turn.lang, asked=scene.trigger == "request")
    )
    sketches = {} if move.action is Action.DISCUSS else await book.sketches()
    if scene.replacing:
        sketches.pop(scene.replacing.number, None)
    attempt = await write(model, move, scene, sketches, members)
    if attempt.repaired:
        lead = turn.t("初稿退回修改：", "The first draft was sent back: ")
        turn.routing.explain(lead + _listed(attempt.repaired, turn.lang))
    if attempt.review:
        turn.routing.explain(explain.as_written(attempt.review.candidate, chosen, turn.lang))
    if attempt.problems:
        refusal = RefusedDraftError(move.writer, attempt.problems)
        turn.routing.explain(refusal.text(turn.lang))
        raise refusal
    book.room.note_writer(move.writer.id, book.story.number, turn.now)
    asked_by = "" if scene.trigger == "timer" else member(turn).key
    if attempt.review is None:
        publishing.comment(book, move, attempt.text, scene.recent[-1])
    elif attempt.unread or attempt.review.candidate.facts.needs_approval:
        publishing.hold(book, attempt.review, scene, asked_by)
    else:
        await publishing.publish(book, attempt.review, scene, asked_by)
    book.save()


def _would(turn: Turn, move: str) -> str:
    return turn.t(
        f"未配置模型，写手不会动笔。路由会选：{move}",
        f"No model is set, so no writer posts. The router would pick: {move}",
    )


async def react(
    book: StoryBook,
    trigger: Trigger,
    said: str = "",
    on: int | None = None,
    risen: Sequence[str] = (),
    members: MembersReading | None = None,
) -> None:
    """Let the router decide. Whatever goes wrong here, the member's post that came before is kept."""
    turn, scene = book.turn, replace(await book.scene(trigger, said, on), risen=risen)
    among = candidates(writers(turn, book.room), scene)
    if not among or book.story.status == "ended":
        return
    chosen, model = choose(among, book.room), turn.models.of(AGENT)
    done = Action.SILENT
    if chosen and model:
        try:
            await _make(book, model, chosen, among, scene, members)
            done = chosen.move.action
        except RefusedDraftError as refusal:
            if trigger != "timer":
                posts.add_line(turn, refusal.text(turn.lang))
        except ModelError as error:
            turn.routing.explain(error.notice.of(turn.lang))
            if trigger != "timer":
                turn.report(error, agent=AGENT)
    else:
        turn.routing.explain(explain.explanation(chosen, among, book.room, turn.lang))
        if model and trigger == "segment":
            posts.add_line(turn, explain.why_no_segment(among, scene, turn.lang))
    if model:
        book.room.note_unasked(done, turn.now)
    elif turn.replies.said or (chosen and trigger != "timer"):
        posts.add_line(turn, _would(turn, explain.headline(chosen, among, book.room, turn.lang)))
    if trigger == "segment":
        publishing.cast_votes(book, scene)
    book.save()


async def _scene_for(book: StoryBook, wish: str, finale: bool, replacing: Segment | None) -> Scene:
    if replacing:
        return replace(await archive.scene_before(book, replacing), said=wish)
    return replace(await book.scene("request", wish), finale=finale)


def _require_writing(book: StoryBook, replacing: Segment | None) -> None:
    """The finale alone may be written again once a story has ended."""
    if not (replacing and replacing.finale and book.story.status == "ended"):
        book.story.require_active()


async def answer(book: StoryBook, model: Model, question: str) -> None:
    """A question about the story. Neither it nor its answer becomes part of the story."""
    scene = await book.scene("request", question)
    writer = next(iter(writers(book.turn, book.room)), shipped_writers()[0])
    attempt = await write(model, Move(writer, Action.DISCUSS, scene.touched[:10]), scene, {})
    if attempt.problems:
        raise RefusedDraftError(writer, attempt.problems)
    posts.say(book.turn, attempt.text)


async def ask(
    book: StoryBook,
    action: Action,
    wish: str = "",
    writer: Profile | None = None,
    *,
    finale: bool = False,
    replacing: Segment | None = None,
) -> None:
    """A member asks for this move. Thresholds and quotas limit only what writers do unasked."""
    turn = book.turn
    _require_writing(book, replacing)
    if book.story.held and action is not Action.DISCUSS:
        raise UserError(
            "有一份草稿在等待审批：先用 /story approve 或 /story reject 决定。",
            "A draft is waiting for approval: decide first with /story approve or /story reject.",
        )
    scene = await _scene_for(book, wish, finale, replacing)
    among = candidates([writer] if writer else writers(turn, book.room), scene)
    if not among:
        raise UserError("本群的写手都已停用。", "Every writer is disabled in this chat.")
    if model := turn.models.of(AGENT):
        await _make(book, model, best([c for c in among if c.move.action is action], book.room), among, scene)
        return
    if finale or replacing:
        own = f"/story edit {replacing.number}" if replacing else "/story finale"
        raise UserError(
            f"未配置模型，写手不会动笔。你可以用 {own} 正文 自己写。",
            f"No model is set, so no writer posts. You can write it yourself with {own} TEXT.",
        )
    chosen = choose(among, book.room)
    turn.routing.explain(explain.explanation(chosen, among, book.room, turn.lang))
    hint = turn.t(
        "你可以用 /story add 正文 自己写下一段。", "You can write the next segment with /story add TEXT."
    )
    posts.say(turn, _would(turn, explain.headline(chosen, among, book.room, turn.lang)), hint)


async def settle(book: StoryBook, *, approved: bool, draft: int | None = None) -> None:
    """A person's verdict on the draft that is waiting."""
    turn, story, held = book.turn, book.story, book.story.held
    if held is None or draft not in (None, held.number):
        raise UserError("这里没有等待审批的草稿。", "No such draft is waiting for approval.")
    await require_steward(turn, book.story)
    story.held = None
    writer = next((writer for writer in writers(turn, book.room) if writer.id == held.writer.id), None)
    if not approved or writer is None:
        posts.say(
            turn,
            turn.t(
                "草稿已作废，故事和账本都没有变。", "The draft is dropped; story and Ledger are unchanged."
            ),
        )
    else:
        replacing = await book.segment(held.replaces) if held.replaces else None
        _require_writing(book, replacing)
        story.current = held.branch
        # The Ledger may have been edited while the draft waited.
        scene = await _scene_for(book, "", held.finale, replacing)
        move = Move(writer, held.action, [e for e in scene.ledger.entries.values() if e.id in held.entries])
        checked = review(held.draft, move, scene, {})
        if checked.problems:
            posts.say(turn, RefusedDraftError(writer, checked.problems).text(turn.lang))
        else:
            await publishing.publish(book, checked, scene, held.asked_by)
    posts.attend(book)


async def on_timer(turn: Turn) -> None:
    book = await StoryBook.current(turn)
    if book and book.settings.timer_minutes and AGENT not in turn.config.disabled:
        turn.lang = book.story.lang  # nobody has written, so nothing else tells the language
        book.story.unattended += 1
        await react(book, "timer")
        posts.wind_timer(book)
