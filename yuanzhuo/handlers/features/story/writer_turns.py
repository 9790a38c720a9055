"""The writers' turn. Only a member or the timer starts one, and at most one writer posts in it."""

from collections.abc import Sequence

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.story import explain
from yuanzhuo.domain_agents.story.checks import Problem, review
from yuanzhuo.domain_agents.story.moves import Candidate, Move, Scene, Trigger, best, candidates, choose
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.domain_agents.story.writing import write
from yuanzhuo.handlers.features.story import posts, publishing
from yuanzhuo.handlers.features.story.people import require_steward, writers
from yuanzhuo.handlers.features.story.store import AGENT, Desk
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


async def _make(desk: Desk, model: Model, chosen: Candidate, among: list[Candidate], scene: Scene) -> None:
    """Carry out the move. Raises ModelError or RefusedDraftError, having changed nothing."""
    turn, move = desk.turn, chosen.move
    turn.explain(explain.explanation(chosen, among, desk.room, turn.lang, asked=scene.trigger == "request"))
    sketches = {} if move.action is Action.DISCUSS else await desk.sketches()
    attempt = await write(model, move, scene, sketches)
    if attempt.repaired:
        lead = turn.t("初稿退回修改：", "The first draft was sent back: ")
        turn.explain(lead + _listed(attempt.repaired, turn.lang))
    if attempt.review:
        turn.explain(explain.as_written(attempt.review.candidate, chosen, turn.lang))
    if attempt.problems:
        refusal = RefusedDraftError(move.writer, attempt.problems)
        turn.explain(refusal.text(turn.lang))
        raise refusal
    desk.room.note_writer(move.writer.id, desk.story.number, turn.now)
    if attempt.review is None:
        publishing.comment(desk, move, attempt.text, scene.recent[-1])
    elif attempt.review.candidate.facts.needs_approval:
        publishing.hold(desk, attempt.review)
    else:
        await publishing.publish(desk, attempt.review, scene)
    desk.save()


def _would(turn: Turn, move: str) -> str:
    return turn.t(
        f"未配置模型，写手不会动笔。路由会选：{move}",
        f"No model is set, so no writer posts. The router would pick: {move}",
    )


async def react(desk: Desk, trigger: Trigger, said: str = "", on: int | None = None) -> None:
    """Let the router decide. Whatever goes wrong here, the member's post that came before is kept."""
    turn, scene = desk.turn, await desk.scene(trigger, said, on)
    among = candidates(writers(turn), scene)
    if not among:
        return
    chosen, model = choose(among, desk.room), turn.model(AGENT)
    done = Action.SILENT
    if chosen and model:
        try:
            await _make(desk, model, chosen, among, scene)
            done = chosen.move.action
        except RefusedDraftError as refusal:
            if trigger != "timer":
                posts.add_line(turn, refusal.text(turn.lang))
        except ModelError as error:
            turn.explain(error.notice.of(turn.lang))
            if trigger != "timer":
                turn.report(error, agent=AGENT)
    else:
        turn.explain(explain.explanation(chosen, among, desk.room, turn.lang))
        if model and trigger == "segment":
            posts.add_line(turn, explain.why_no_segment(among, desk.room, turn.lang))
    if model:
        desk.room.note_unasked(done, turn.now)
    elif turn.replies or (chosen and trigger != "timer"):
        posts.add_line(turn, _would(turn, explain.headline(chosen, among, desk.room, turn.lang)))
    if trigger == "segment":
        publishing.cast_votes(desk, scene)
    desk.save()


async def ask(desk: Desk, action: Action, wish: str = "", writer: Profile | None = None) -> None:
    """A member asks for this move. Thresholds and quotas limit only what writers do unasked."""
    turn = desk.turn
    desk.story.require_active()
    if desk.story.held and action is not Action.DISCUSS:
        raise UserError(
            "有一份草稿在等待审批：先用 /story approve 或 /story reject 决定。",
            "A draft is waiting for approval: decide first with /story approve or /story reject.",
        )
    scene = await desk.scene("request", wish)
    among = candidates([writer] if writer else writers(turn), scene)
    if not among:
        raise UserError("本群的写手都已停用。", "Every writer is disabled in this chat.")
    if model := turn.model(AGENT):
        await _make(desk, model, best([c for c in among if c.move.action is action], desk.room), among, scene)
        return
    chosen = choose(among, desk.room)
    turn.explain(explain.explanation(chosen, among, desk.room, turn.lang))
    hint = turn.t(
        "你可以用 /story add 正文 自己写下一段。", "You can write the next segment with /story add TEXT."
    )
    posts.say(turn, _would(turn, explain.headline(chosen, among, desk.room, turn.lang)), hint)


async def settle(desk: Desk, *, approved: bool, draft: int | None = None) -> None:
    """A person's verdict on the draft that is waiting."""
    turn, story, held = desk.turn, desk.story, desk.story.held
    if held is None or draft not in (None, held.number):
        raise UserError("这里没有等待审批的草稿。", "No such draft is waiting for approval.")
    await require_steward(turn, desk.story)
    story.held = None
    writer = next((writer for writer in writers(turn) if writer.id == held.writer.id), None)
    if not approved or writer is None:
        posts.say(
            turn,
            turn.t(
                "草稿已作废，故事和账本都没有变。", "The draft is dropped; story and Ledger are unchanged."
            ),
        )
    else:
        desk.story.require_active()
        story.current = held.branch
        # The Ledger may have been edited while the draft waited.
        scene = await desk.scene("request")
        move = Move(writer, held.action, [e for e in scene.ledger.entries.values() if e.id in held.entries])
        checked = review(held.draft, move, scene, {})
        if checked.problems:
            posts.say(turn, RefusedDraftError(writer, checked.problems).text(turn.lang))
        else:
            await publishing.publish(desk, checked, scene)
    posts.attend(desk)


async def on_timer(turn: Turn) -> None:
    desk = await Desk.current(turn)
    if desk and desk.settings.timer_minutes and AGENT not in turn.config.disabled:
        turn.lang = desk.story.lang  # nobody has written, so nothing else tells the language
        desk.story.unattended += 1
        await react(desk, "timer")
        posts.wind_timer(desk)
