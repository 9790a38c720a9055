"""Code and configuration: checked by a parser, and put to the model only when a member asks."""

import re
from typing import TYPE_CHECKING

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment
from yuanzhuo.handlers.experts import answers, prompts
from yuanzhuo.handlers.features.files import intake
from yuanzhuo.handlers.features.files.wording import is_request
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import ModelError

if TYPE_CHECKING:
    from yuanzhuo.domain_agents.skills.source_report import Report

CHARACTERS_FOR_MODEL = 16_000

_FENCE = re.compile(r"```(\w*)[ \t]*\n(.*?)```", re.DOTALL)
_FENCE_SUFFIXES = {"python": ".py", "javascript": ".js", "typescript": ".ts"}
_BRIEFS = {
    intake.CODE: "Answer the question about the code, worst faults first, each with its line and a fix. "
    "The code was not run, so never say that it was. *** stands for a secret that was taken out.",
    intake.CONFIG: "Answer the question about the configuration, briefly. You see its keys, but most values "
    "are hidden in case they are secrets: say so where the answer depends on one.",
}


async def perform(turn: Turn, task: Task) -> None:
    from yuanzhuo.domain_agents.skills.code_reading import read_code
    from yuanzhuo.domain_agents.skills.config_check import check_config

    file, is_new = await _find(turn, task)
    reader = read_code if task.agent == intake.CODE else check_config
    report = await intake.parse(turn, file.name, reader, file.name, file.data)
    question = _FENCE.sub("", task.text)
    if is_new and _FENCE.search(task.text):
        turn.memory.question = question  # pasted text may hold secrets, which later prompts should not recall
    elif is_new:
        intake.keep_open(turn, intake.OpenFile(skill=task.agent))
    asked = not is_new or is_request(question, turn.incoming.addressed)
    text = f"{file.name}{turn.t('：', ': ')}{report.text(turn.lang)}"
    if task.agent == intake.CODE:
        text += turn.t("\n\n只做了静态阅读，没有运行。", "\n\nThe code was only read, not run.")
    if asked and not turn.models.available:
        text = f"{answers.NO_MODEL.of(turn.lang)}\n\n{text}"
    if is_new or not turn.models.available:
        turn.say(text, agent=task.agent, remember=True)
    if asked and turn.models.available:
        try:
            await _review(turn, task.agent, question, report)
        except ModelError as error:
            if not is_new:
                raise
            intake.report_failure(turn, task.agent, error)


def pasted(turn: Turn, text: str) -> Attachment | None:
    """A fenced block as a file, if the fence or the words around it name its language."""
    if fence := _FENCE.search(text):
        for word in re.findall("[a-z]+", f"{fence[1]} {_FENCE.sub('', text)}".lower()):
            name = turn.t("粘贴的内容", "pasted") + _FENCE_SUFFIXES.get(word, f".{word}")
            if (skill := intake.skill_for(turn, name)) and skill.id in _BRIEFS:
                return Attachment(name, fence[2].encode())
    return None


async def _find(turn: Turn, task: Task) -> tuple[Attachment, bool]:
    """The text to read, and whether this message brought it."""
    endings = turn.roster.agents[task.agent].extensions
    upload = intake.upload_at_hand(turn)
    if upload and intake.suffix_of(upload.name) in endings:
        if others := [intake.name_of(other) for other in turn.files.at_hand[1:]]:
            names = turn.lang.join(others)
            turn.say(turn.t(f"⚠ 没有读 {names}，请单独发来。", f"⚠ Not read: {names}. Send each by itself."))
        return await intake.fetch(turn, upload), turn.incoming.file is not None
    fenced = pasted(turn, task.text)
    if fenced and fenced.name.endswith(endings):
        return fenced, True
    if not upload and not _FENCE.search(task.text) and (file := await turn.files.last(*endings)):
        return Attachment(intake.shown_name(file.name), file.data), False
    kinds = turn.lang.join(endings)
    raise UserError(f"请把文件（{kinds}）发到这里。", f"Send the file ({kinds}) here.")


async def _review(turn: Turn, agent: str, question: str, report: "Report") -> None:
    request = (
        prompts.material("file", report.for_model[:CHARACTERS_FOR_MODEL]),
        prompts.material("parser_findings", report.text(turn.lang)),
        prompts.material("earlier_messages", await turn.memory.transcript()),
        f"Question: {question[: answers.QUESTION_CHARACTERS]}",
    )
    text = await prompts.compose(turn, agent, _BRIEFS[agent], "\n\n".join(filter(None, request)))
    if len(report.for_model) > CHARACTERS_FOR_MODEL:
        text += turn.t(
            f"\n\n（文件较长，模型只读了前 {CHARACTERS_FOR_MODEL:,} 个字符。）",
            f"\n\n(The model read only the first {CHARACTERS_FOR_MODEL:,} characters.)",
        )
    turn.say(text, agent=agent, markdown=True, remember=True)
