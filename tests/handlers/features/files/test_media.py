import pytest
from sqlalchemy import update

from tests.library.samples import picture, word
from tests.support.group import CHAT, Group
from yuanzhuo.core.messages import ChatKey, Incoming, Member, Quote, Upload
from yuanzhuo.library import limits, ocr
from yuanzhuo.storage.library_schema import documents

PHOTO, VOICE = (
    Upload("photo.jpg", "photo", kind="picture"),
    Upload("voice.ogg", "voice", kind="voice", seconds=4),
)
QUESTION = "原始权益人的份额要锁定多久？"


@pytest.fixture
async def sensing(one_router, model):
    async with Group(llm={**model.settings, "vision_model": "eyes", "transcription_model": "ears"}) as group:
        yield group


async def send(group, text, *uploads, admin=False, **fields):
    """Each upload comes with its bytes. With None, fetching it fails the test."""
    group._files.update({upload.ref: data for upload, data in uploads if data})
    first, *more = (upload for upload, _ in uploads)
    fields |= {"sent_at": group.now, "file": first, "more_files": tuple(more)}
    return await group._handle(
        Incoming(ChatKey(CHAT), Member("7", admin=admin), text, next(group._ids), **fields)
    )


async def test_a_picture_goes_to_the_vision_model_once_and_is_cited_as_ocr(sensing, model):
    model.will_say("建筑面积52300平方米")
    model.will_say("52300平方米[1]")
    sent = await send(sensing, "面积是多少？", (PHOTO, picture("图")), mention=True)
    assert "识别出：\n建筑面积52300平方米" in sent.replies[0].text
    assert "OCR" in sent.replies[-1].text
    await sensing.send("那层数呢？", reply_to=sent.message, mention=True)
    assert len(model.images) == 1
    assert "OCR" in (await sensing.send("/library search 建筑面积52300")).text


async def test_an_unaddressed_picture_or_recording_is_never_fetched(sensing, model):
    for upload in (PHOTO, VOICE):
        assert (await send(sensing, "午饭到了", (upload, None))).replies == []
    assert "图片没有读" in (await send(sensing, QUESTION, (PHOTO, None))).text
    assert model.images == model.recordings == []


async def test_with_no_way_to_read_it_the_member_is_told_how(group, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    (alone,) = (await send(group, "这张图说了什么", (PHOTO, None), mention=True)).replies
    assert "VISION_MODEL" in alone.text
    told, answer = (await send(group, QUESTION, (PHOTO, None), mention=True)).replies
    assert "VISION_MODEL" in told.text
    assert "60个月" in answer.text
    assert "TRANSCRIPTION_MODEL" in (await send(group, "", (VOICE, None), private=True)).text


async def test_a_voice_message_is_a_question_and_never_a_command(sensing, model):
    model.will_say(QUESTION)
    model.will_say("六十个月。")
    heard, answer = (await send(sensing, "", (VOICE, b"ogg"), private=True)).replies
    assert QUESTION in heard.text
    assert "六十个月" in answer.text
    assert model.recordings == [b"ogg"]
    model.will_say("/mute")
    await send(sensing, "", (VOICE, b"ogg"), mention=True, admin=True)
    assert (await sensing.send(QUESTION)).replies


async def test_recordings_sent_together_are_all_heard_and_a_file_among_them_is_named(sensing, model):
    model.will_say("NOI 4200万", "资本化率6%，估值多少")
    second = Upload("voice.ogg", "second", kind="voice", seconds=4)
    sent = await send(sensing, "", (VOICE, b"1"), (PHOTO, None), (second, b"2"), private=True)
    assert "70,000.00" in sent.text
    assert "没有读 photo.jpg" in sent.text


async def test_a_reply_to_an_album_says_that_one_item_was_read(sensing, model):
    model.will_say("租金111万元")
    sensing._files["photo"] = picture("图")
    quote = Quote("1", "", file=PHOTO, in_album=True)
    asked = Incoming(
        ChatKey(CHAT), Member("7"), "两张图差多少？", "2", sensing.now, mention=True, quote=quote
    )
    assert "只读了你回复的这个" in (await sensing._handle(asked)).text


async def test_a_question_about_a_picture_that_was_never_read_says_so(sensing):
    assert "我没有读它" in (await sensing.send("上面这张图里的租金是多少？", mention=True)).text
    await send(sensing, "", (PHOTO, picture("图")), mention=True)
    assert "我没有读它" not in (await sensing.send("图里的租金是多少？", mention=True)).text


async def test_an_album_is_one_question_about_every_file(group):
    files = [
        (Upload("坏.zip", "z"), None),
        (Upload("东库.docx", "a"), word("东库的押金是五十万元。")),
        (Upload("西库.docx", "b"), word("西库的押金是八十万元。")),
    ]
    sent = await send(group, "押金分别是多少？", *files, mention=True)
    assert "不支持 坏.zip" in sent.text
    for answer in (sent, await group.send("这份文件的押金呢？", mention=True)):
        assert "五十万" in answer.replies[-1].text
        assert "八十万" in answer.replies[-1].text


async def test_what_an_earlier_reader_stored_is_searched_and_then_read_anew(group):
    file = ("押金.md", "冷库的押金是~~六~~五十万元。".encode())
    assert "1 处带删除线" in (await group.send(file=file)).text
    async with group.database.write() as connection:
        await connection.execute(update(documents).values(reader=0))
    assert "五十万" in (await group.send("/library search 冷库押金")).text
    assert "已重新读取" in (await group.send(file=file, user="8")).text
    assert "没有改动" in (await group.send(file=file)).text
    assert (await group.send("/library")).text.count("押金.md") == 1
    assert "只有上传者" in (await group.send("/library remove 押金.md", user="8")).text


async def test_a_chats_uploads_have_a_cap(group, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHAT_PASSAGES", 1)
    await group.send(file=("a.md", "甲库".encode()))
    assert "上限" in (await group.send(file=("b.md", "乙库".encode()))).text
    await group.send("/library remove a.md")
    assert "已加入" in (await group.send(file=("b.md", "乙库".encode()))).text
