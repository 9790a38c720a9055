import pytest
from pydantic import ValidationError

from tests.support.model_server import FakeModel, Raw
from tests.support.scripted_model import failure_of
from yuanzhuo.config.endpoints import ModelSettings
from yuanzhuo.llm import Audio, Failure, Image, Prompt

PICTURE = Prompt("Read it.", "写了什么？", "an agent's model", images=(Image(b"\x89PNG", "image/png"),))
VOICE = Prompt("", "", audio=Audio(b"OggS"))


async def test_a_picture_goes_to_the_vision_model(model, client_with):
    assert (await client_with(vision_model="eyes").complete(PICTURE)).text == model.default
    assert (model.requests[0]["model"], model.images) == ("eyes", [b"\x89PNG"])
    assert "写了什么" in model.prompts[0]


async def test_a_recording_is_transcribed_retried_and_counted(model, client_with):
    model.will_say(Raw({}, 503), " 扩募要多久 ", "")
    client = client_with(transcription_model="ears")
    heard = await client.complete(VOICE)
    assert (heard.text, heard.completion_tokens > 0) == ("扩募要多久", True)
    assert (model.recordings[-1], model.recording_names[-1]) == (b"OggS", "voice.ogg")
    assert await failure_of(client.complete(VOICE)) is Failure.UNUSABLE


@pytest.mark.parametrize("prompt", [PICTURE, VOICE])
async def test_nothing_is_sent_where_no_such_model_is_set(model, client, prompt):
    assert await failure_of(client.complete(prompt)) is Failure.NOT_SET
    assert not model.keys


async def test_another_provider_gets_neither_the_key_nor_the_parameters(model, client_with):
    async with FakeModel().serving() as other:
        client = client_with(
            extra_body={"enable_thinking": False},
            vision_model="eyes",
            vision_base_url=other.url,
            transcription_model="ears",
            transcription_base_url=f"{other.url}/audio/transcriptions",
            transcription_api_key="sk-other",
        )
        await client.complete(PICTURE)
        await client.complete(VOICE)
    assert (model.keys, other.keys) == ([], ["unset", "sk-other"])
    assert "enable_thinking" not in other.requests[0]


def test_half_a_setting_is_refused(model):
    with pytest.raises(ValidationError, match="VISION_MODEL is missing"):
        ModelSettings(**model.settings, vision_api_key="sk-other")
    with pytest.raises(ValidationError, match="beside a chat model"):
        ModelSettings(transcription_model="ears")
