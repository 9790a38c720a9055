"""/verify: a message's claims, each marked by the fitting expert against the library."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, shorten
from yuanzhuo.core.messages import Button, Member
from yuanzhuo.domain_agents.skills import claims
from yuanzhuo.domain_agents.skills.claims import MAX_CLAIMS, Findings, Mark, Ruling
from yuanzhuo.domain_agents.skills.planning import expert_for
from yuanzhuo.handlers.experts import citations, prompts
from yuanzhuo.handlers.experts.assessment import allot, let_best_try, new_plan_id, notice, record, scored
from yuanzhuo.handlers.experts.given_text import given_text, request_in
from yuanzhuo.handlers.turn.feature import Command, Task
from yuanzhuo.handlers.turn.notes import Origin, note_on
from yuanzhuo.handlers.turn.routing import is_continuation
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Hit
from yuanzhuo.llm import Failure, ModelError, Prompt, ask_json
from yuanzhuo.routing.decision import Query

VERIFIER = "verification-loop"
MORE = "verify.more"
_PASSAGES = 3
_MERE_POINTER = 7  # anything shorter only points at a message: 这条对不对
_MARKS: dict[Mark, Text] = {
    "supported": Text("✅ 有依据", "✅ supported"),
    "contradicted": Text("❌ 相矛盾", "❌ contradicted"),
    "unknown": Text("❔ 无法确认", "❔ unknown"),
}


@dataclass
class _Claim:
    number: int
    text: str
    subject: str  # what is routed and looked up
    agent: str | None = None
    hits: Sequence[Hit] = ()
    remark: str = ""
    ruling: Ruling = field(default_factory=Ruling)


async def verify(turn: Turn, args: str) -> None:
    text = given_text(turn, args)
    if not text and not (turn.incoming.file or turn.incoming.quote):
        text = await _last_said(turn)
    await _check_from(turn, text[: claims.MESSAGE_CHARACTERS], 0)


async def _last_said(turn: Turn) -> str:
    """The last words of a member or of a model: the library's own passages need no checking."""
    for line in reversed(await turn.memory.recall()):
        if line.agent is None or note_on(line).markdown:
            turn.memory.borrow_from(Member(line.member, line.name, line.username))
            return line.text
    return ""


async def when_called(turn: Turn, task: Task) -> None:
    if is_continuation(task.text):
        raise UserError(
            "把下一段话写在 /verify 后面，或用 /verify 回复它。",
            "Put the next text after /verify, or reply to it.",
        )
    request = request_in(turn, task)
    await verify(turn, "" if turn.incoming.quote or len(request) < _MERE_POINTER else request)


async def more_pressed(turn: Turn, data: Mapping[str, Any]) -> None:
    turn.memory.resume(Origin.model_validate(data["origin"]))
    await _check_from(turn, data["text"], data["start"])


async def _check_from(turn: Turn, text: str, start: int) -> None:
    found = claims.find_claims(text)
    if not found:
        raise UserError(
            "没有找到论断。请把陈述句写在 /verify 后面，或用它回复一条文字消息；文件请贴出段落。",
            "No claim to check. Write statements after /verify, or reply to a text message; "
            "from a file, paste the passage.",
        )
    batch = [
        _Claim(n + 1, said, claims.with_its_subject(found[n - 1] if n else "", said, text))
        for n, said in enumerate(found)
    ][start : start + MAX_CLAIMS]
    for claim in batch:
        claim.hits = await turn.library.search(claim.subject, _PASSAGES)
    await _assign(turn, batch)
    failure = await _rule(turn, batch, text)
    left = len(found) - start - len(batch)
    more = Button(
        turn.t(f"核验其余 {left} 条", f"Check the other {left}"),
        MORE,
        {"text": text, "start": start + len(batch), "origin": turn.origin.model_dump()},
    )
    sources = [citations.source_of(c.number, c.ruling.hit, turn.lang) for c in batch if c.ruling.hit]
    turn.say(
        _report(turn, batch), agent=VERIFIER, remember=True, sources=sources, buttons=[more] if left else []
    )
    if failure:
        turn.report(failure, agent=VERIFIER)


async def _assign(turn: Turn, batch: Sequence[_Claim]) -> None:
    placed, tasks = [], []
    for claim in batch:
        agent = expert_for(claim.text, turn.router) or expert_for(claim.subject, turn.router)
        ranked = turn.router.decide(Query(claim.subject, addressed=True)).candidates
        likeliest = [a for a, _ in ranked if turn.roster.agents[a].kind == "expert"] if claim.hits else []
        if agent or likeliest:
            placed.append(claim)
            tasks.append(Task(agent or likeliest[0], claim.text, confident=agent is not None))
    plan_id = new_plan_id()
    for claim, assessed in zip(placed, await allot(turn, tasks, material=True), strict=True):
        allotment = let_best_try(turn, assessed)
        record(turn, allotment, plan_id, claim.number)
        if allotment.taker:
            claim.agent, claim.remark = allotment.taker.agent, notice(turn, allotment)
        else:
            claim.remark = scored(turn, allotment.assessments[0])


async def _rule(turn: Turn, batch: Sequence[_Claim], message: str) -> ModelError | None:
    """One call for each expert. After a failure, the rulings that are paid for stay."""
    by_agent: dict[str, list[_Claim]] = {}
    for claim in batch:
        claim.ruling = claims.compare(claim.text, claim.hits)
        if turn.models.available and claim.agent and claim.hits:
            by_agent.setdefault(claim.agent, []).append(claim)
    for done, (agent, own) in enumerate(by_agent.items()):
        if done >= turn.tuning.assessment.agent_turns:
            for claim in own:
                claim.remark = turn.t("本轮发言次数已满，请单独核验。", "Out of turns: check it by itself.")
            continue
        try:
            await _ask_expert(turn, agent, own, message)
        except ModelError as error:
            if error.failure is Failure.UNUSABLE:
                for claim in own:
                    claim.remark = error.notice.of(turn.lang)
            elif done:
                return error
            else:
                raise
    return None


async def _ask_expert(turn: Turn, agent: str, own: Sequence[_Claim], message: str) -> None:
    profile, model = turn.roster.agents[agent], turn.models.of(agent)
    assert model
    hits = list(dict.fromkeys(hit for claim in own for hit in claim.hits))
    request = prompts.paragraphs(
        prompts.material("passages", prompts.numbered(hits)),
        prompts.material("message_that_makes_the_claims", shorten(message, 1500)),
        prompts.material("claims", "\n".join(f"{claim.number}. {claim.text}" for claim in own)),
    )
    prompt = Prompt(prompts.system_prompt(turn, profile, claims.BRIEF), request, profile.model)
    findings = {finding.claim: finding for finding in (await ask_json(model, prompt, Findings)).findings}
    for claim in own:
        if ruling := claim.number in findings and claims.check(findings[claim.number], hits):
            claim.ruling = ruling
        else:
            claim.remark = turn.t(
                "模型没有给出能对上原文的依据，不予采信。",
                "The model gave no source that matches the library's text.",
            )


def _entry(turn: Turn, claim: _Claim) -> str:
    ruling = claim.ruling
    who = turn.name_of(claim.agent) if claim.agent else turn.t("没有对口的专家", "no expert fits")
    rows = [f"{claim.number}. {claim.text}", f"{_MARKS[ruling.mark].of(turn.lang)} · {who}"]
    rows += [claim.remark, citations.check(ruling.reason, claim.hits, turn.lang).text]
    if ruling.hit:
        closest = turn.t("最接近的原文：", "Closest text: ") if ruling.mark == "unknown" else ""
        rows.append(f"{closest}“{shorten(ruling.quote, 200)}” — {ruling.hit.citation(turn.lang)}")
    elif not claim.hits:
        rows.append(turn.t("资料库里没有相关内容。", "The library has nothing on this."))
    return "\n".join(filter(None, rows))


def _report(turn: Turn, batch: Sequence[_Claim]) -> str:
    counts = Counter(claim.ruling.mark for claim in batch)
    heading = "  ".join(f"{_MARKS[mark].of(turn.lang)} {counts[mark]}" for mark in _MARKS if counts[mark])
    if not turn.models.available:
        heading = (
            turn.t(
                "未配置模型：只有与原文逐字一致的才算有依据，其余请对照原文自行判断。\n",
                "No model is set: only an exact match counts as support. Judge the rest yourself.\n",
            )
            + heading
        )
    return "\n\n".join([heading, *(_entry(turn, claim) for claim in batch)])


COMMAND = Command(
    "verify",
    Text("逐条核验一段话", "Check a message's claims"),
    verify,
    Text(
        "/verify 一段话，或用 /verify 回复一条消息\n单发 /verify 核验上一条",
        "/verify TEXT, or /verify as a reply\nAlone, it checks the last message",
    ),
    agent=VERIFIER,
    prose=True,
)
