"""Pictures and voice messages that are addressed to the panel. Others are never fetched."""

import mimetypes

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import detect, shorten
from yuanzhuo.core.messages import Incoming, Upload
from yuanzhuo.handlers.features.files import documents, intake, vision, wording
from yuanzhuo.handlers.pipeline.dispatch import converse
from yuanzhuo.handlers.turn.feature import Feature, Listener, Task
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library import limits
from yuanzhuo.llm import Audio, Prompt

LONGEST_SECONDS = 300
_LARGEST_RECORDING = 20 * limits.MEGABYTE


def _sent_to_us(message: Incoming) -> Upload | None:
    if not message.addressed:
        return None
    quote = message.quote
    return message.file or (quote.file if quote and not quote.from_panel else None)


def _is_picture(message: Incoming, _: str) -> bool:
    return (upload := _sent_to_us(message)) is not None and intake.is_picture(upload)


def _is_voice(message: Incoming, _: str) -> bool:
    return (upload := _sent_to_us(message)) is not None and upload.kind == "voice"


async def _go_on_with(turn: Turn, words: str) -> None:
    turn.files.put_into_words(words)
    await converse(turn, turn.incoming, turn.routing.consider(turn.incoming))


async def _look(turn: Turn) -> None:
    text, upload = turn.incoming.text, turn.files.at_hand[0]
    turn.memory.question = text
    problem = intake.refusal(turn, upload) or vision.obstacle(turn, intake.name_of(upload))
    if problem is None:
        turn.routing.give_to(intake.NOTES, turn.t("发给我们的图片", "a picture sent to the panel"))
        await documents.perform(turn, Task(intake.NOTES, text))
    elif wording.stands_alone(text):
        turn.say(problem.text(turn.lang))
        await _go_on_with(turn, text)
    else:
        raise problem


async def _hear(turn: Turn) -> None:
    recordings = [upload for upload in turn.files.at_hand if upload.kind == "voice"]
    model = turn.models.of(COORDINATOR)
    if model is None or not turn.settings.host.llm.transcription_model:
        raise UserError(
            "这条语音没有听：部署者设置 YUANZHUO_LLM__TRANSCRIPTION_MODEL 后才能转写。请先打字提问。",
            "This voice message was not heard: the host can set YUANZHUO_LLM__TRANSCRIPTION_MODEL. "
            "Please type the question for now.",
        )
    seconds, size = sum(r.seconds or 0 for r in recordings), sum(r.size or 0 for r in recordings)
    if seconds > LONGEST_SECONDS or size > _LARGEST_RECORDING:
        raise UserError(
            f"这条语音没有听：上限是 {LONGEST_SECONDS // 60} 分钟、20 MB。",
            f"This voice message was not heard: the limit is {LONGEST_SECONDS // 60} minutes and 20 MB.",
        )
    parts = []
    for upload in recordings:
        recording = await turn.files.fetch(upload)
        audio = Audio(recording.data, mimetypes.guess_type(recording.name)[0] or "audio/ogg")
        async with turn.replies.working():
            parts.append((await model.complete(Prompt("", "", audio=audio))).text.strip())
    heard = "\n".join(parts)
    if turn.tuning.chat.language == "auto" and not turn.incoming.text:
        turn.lang = detect(heard) or turn.lang
    # Shown first, since a misheard figure would otherwise pass for the member's own.
    turn.say(turn.t("听到的是：", "I heard: ") + shorten(heard, 1500))
    if others := ", ".join(intake.name_of(each) for each in turn.files.at_hand if each.kind != "voice"):
        turn.say(
            turn.t(
                f"⚠ 没有读 {others}，请单独发来。", f"⚠ Not read: {others}. Send files without a recording."
            )
        )
    await _go_on_with(turn, "\n".join(filter(None, (turn.incoming.text, heard.lstrip("/／")))))


FEATURE = Feature(
    listeners=(
        Listener("picture", COORDINATOR, _is_picture, _look, standing=True),
        Listener("voice", COORDINATOR, _is_voice, _hear, standing=True),
    )
)
