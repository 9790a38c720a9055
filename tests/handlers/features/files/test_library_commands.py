import pytest

from tests.support.group import OTHER_CHAT

NOTES = ("纪要 v2.md", "# 周会\n\n青禾仓库的消防验收尚未完成。".encode())


async def test_the_list_tells_uploads_from_shared_and_built_in_texts(group):
    await group.panel.services.library.add("手册.md", "# 共用手册\n\n内容。".encode())
    await group.send(file=NOTES)
    said = (await group.send("/library")).text
    order = [
        said.index(part) for part in ("本会话上传", "纪要 v2.md", "共享", "共用手册", "自带", "圆桌规则速查")
    ]
    assert order == sorted(order)


async def test_a_long_list_has_pages(group, monkeypatch):
    monkeypatch.setattr("yuanzhuo.handlers.features.files.library_commands.LISTED_AT_ONCE", 1)
    await group.send(file=NOTES)
    assert "/library list 2" in (await group.send("/library")).text
    assert "圆桌规则速查" in (await group.send("/library list ２")).text
    assert "1 到 2" in (await group.send("/library list 3")).text


async def test_a_search_gives_passages_without_the_model(model_group):
    await model_group.send("/library add", file=NOTES)
    found = await model_group.send("/library 搜索青禾仓库")
    assert "尚未完成" in found.text and found.model_calls == 0


@pytest.mark.parametrize("who", [{"user": "7"}, {"user": "8", "admin": True}])
async def test_the_uploader_or_an_admin_removes_a_file(group, who):
    await group.send(file=NOTES)
    await group.send(file=NOTES, user="8")
    assert "只有上传者" in (await group.send("/library remove 纪要 v2.md", user="8")).text
    assert "已从资料库删除" in (await group.send("/library remove 纪要 V2.md", **who)).text
    assert "尚未完成" not in (await group.send("/library search 青禾仓库")).text
    assert "尚未完成" not in (await group.send("总结一下这份文件", mention=True)).text


async def test_no_admin_removes_what_is_shared_or_another_chats(group):
    library = group.panel.services.library
    shared = (await library.add("手册.md", "共用的内容。".encode())).entry
    theirs = (await library.add(*NOTES, OTHER_CHAT)).entry
    assert "不能在这里删除" in (await group.send(f"/library remove {shared.id}", admin=True)).text
    assert "资料库里没有" in (await group.send(f"/library remove #{theirs.id}", admin=True)).text
    assert {shared, theirs} <= set(await library.documents(OTHER_CHAT))


async def test_a_path_is_never_opened(group, tmp_path):
    (tmp_path / "x.md").write_text("secret")
    assert "发到这里" in (await group.send(f"/library add {tmp_path / 'x.md'}", admin=True)).text
    assert "x.md" not in (await group.send("/library")).text
