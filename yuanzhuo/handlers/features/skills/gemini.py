"""/gemini: a question for the second endpoint."""

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.handlers.experts import answers, prompts
from yuanzhuo.handlers.experts.given_text import given_text, request_in
from yuanzhuo.handlers.turn.feature import Command, Task
from yuanzhuo.handlers.turn.notes import transcript
from yuanzhuo.handlers.turn.turn import Turn

GEMINI = "gemini-cli-integration"
_VARIABLES = "YUANZHUO_GEMINI__BASE_URL, YUANZHUO_GEMINI__API_KEY, YUANZHUO_GEMINI__MODEL"


async def gemini(turn: Turn, args: str) -> None:
    endpoint = turn.models.gemini
    if endpoint is None:
        raise UserError(
            f"未配置 Gemini 接口。部署者可以设置 {_VARIABLES}（Gemini 的 OpenAI 兼容地址、密钥和模型名）。"
            "现在可以用 /ask 问各位专家。",
            f"No Gemini endpoint is set. The host can set {_VARIABLES} (Gemini's OpenAI-compatible address, "
            "a key and a model). Meanwhile, /ask reaches the experts.",
        )
    question = given_text(turn, args)
    if not question:
        raise UserError("请写上问题：/gemini 问题", "Give a question: /gemini QUESTION")
    # This is another provider, so it reads its own earlier exchanges and not the group's talk.
    lines = await turn.memory.recall()
    answered = {line.message_id for line in lines if line.agent == GEMINI}
    own = [line for line in lines if line.message_id in answered]
    request = prompts.paragraphs(
        prompts.material("earlier_messages", transcript(own, turn.roster, turn.tuning.chat.memory_chars)),
        prompts.replied_to(turn) if args else "",
        f"Question: {question[: answers.QUESTION_CHARACTERS]}",
    )
    turn.memory.question = question
    await prompts.speak(turn, GEMINI, "Answer the last question.", request, endpoint)


async def when_called(turn: Turn, task: Task) -> None:
    await gemini(turn, request_in(turn, task))


COMMAND = Command(
    "gemini",
    Text("向 Gemini 提问", "Ask Gemini"),
    gemini,
    Text("/gemini 问题", "/gemini QUESTION"),
    agent=GEMINI,
    prose=True,
)
