"""/academic: a research question, an outline and a method, citing the library and nothing else."""

from collections.abc import Sequence

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, shorten
from yuanzhuo.domain_agents.skills import research
from yuanzhuo.handlers.experts import answers, citations, prompts
from yuanzhuo.handlers.experts.given_text import given_text, request_in
from yuanzhuo.handlers.turn.feature import Command, Task
from yuanzhuo.handlers.turn.notes import Source
from yuanzhuo.handlers.turn.routing import is_continuation
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import Failure, ModelError, Prompt

ACADEMIC = "academic-forge"


async def academic(turn: Turn, args: str) -> None:
    topic = given_text(turn, args)[: answers.QUESTION_CHARACTERS]
    if not topic:
        raise UserError("请写上研究题目：/academic 题目", "Give a topic: /academic TOPIC")
    hits = await turn.library.search(topic, answers.PASSAGES_SHOWN)
    model, profile = turn.models.of(ACADEMIC), turn.roster.agents[ACADEMIC]
    if model is None:
        sources = [citations.source_of(number, hit, turn.lang) for number, hit in enumerate(hits, 1)]
        opening = answers.NO_MODEL.of(turn.lang) + turn.t(
            "这是按题目选出的通用框架。", " It is a general template."
        )
        parts = [opening, research.template(shorten(topic, 100), turn.lang), _sources(turn, sources)]
        turn.say("\n\n".join(parts), agent=ACADEMIC, remember=True, sources=sources)
        return
    passages = prompts.numbered(hits)
    request = prompts.paragraphs(
        prompts.material("passages", passages),
        prompts.material("earlier_messages", await turn.memory.transcript()),
        f"Topic, or a follow-up on the last one: {topic}",
    )
    # Never streamed: a draft would show a reference before it is removed.
    system = prompts.system_prompt(turn, profile, research.BRIEF)
    completion = await model.complete(Prompt(system, request, profile.model))
    text, listed = research.without_references(prompts.spoken_by(turn, ACADEMIC, completion.text), passages)
    text, flagged = research.without_references(citations.check(text, hits, turn.lang).text, passages)
    if not text:
        raise ModelError(Failure.UNUSABLE)
    cited = citations.check(text, hits, turn.lang).sources
    footer = prompts.literal(_sources(turn, cited))
    if removed := listed + flagged:
        footer += turn.t(
            f"\n⚠ 已删去 {removed} 处无法核实的文献引用。",
            f"\n⚠ {removed} unverifiable reference(s) removed.",
        )
    turn.say(
        f"{text}{prompts.cut_off(turn, completion)}\n\n{footer}",
        agent=ACADEMIC,
        markdown=True,
        remember=True,
        sources=cited,
    )


def _sources(turn: Turn, sources: Sequence[Source]) -> str:
    rows = [f"[{source.number}] {source.citation}" for source in sources]
    caution = turn.t(
        "只列资料库里有的资料；学术文献请自行检索。",
        "Only the library's documents are listed: search the literature yourself.",
    )
    return "\n".join([*([turn.t("来源：", "Sources:")] if rows else []), *rows, caution])


async def when_called(turn: Turn, task: Task) -> None:
    if is_continuation(task.text) and not turn.models.available:
        raise UserError(
            "未配置模型，无法展开。可以用 /academic 换一个更具体的题目。",
            "No model is set, so I cannot expand on it. Try /academic with a narrower topic.",
        )
    await academic(turn, request_in(turn, task))


COMMAND = Command(
    "academic",
    Text("研究问题、提纲与方法", "A research question, outline and method"),
    academic,
    Text("/academic 题目", "/academic TOPIC"),
    agent=ACADEMIC,
    prose=True,
)
