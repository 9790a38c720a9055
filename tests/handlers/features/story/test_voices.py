"""A group's style and its own writers."""

from tests.support.group import OTHER_CHAT
from tests.support.stories import draft

GUEST = "8"


async def test_a_style_and_an_own_writer_reach_the_prompt_in_their_chat_alone(ferry, workshop):
    assert "发起人" in (await ferry.send("/story style 全用文言", user=GUEST)).text
    await ferry.send("/story style 第一人称，短句")
    await ferry.send("/story writer add 阿飞：写武侠，爱用对白", user=GUEST)
    await ferry.restart()
    workshop.drafts += [draft(1), draft(2)]
    assert (await ferry.send("/story next 阿飞")).text.startswith("【阿飞】")
    assert "第一人称，短句" in workshop.briefs[-1] and "爱用对白" in workshop.briefs[-1]
    await ferry.send("/story seed", chat=OTHER_CHAT)
    assert "第一人称" not in workshop.briefs[-1]
    assert "阿飞" not in (await ferry.send("/story writers", chat=OTHER_CHAT)).text


async def test_an_own_writer_takes_no_name_in_use_and_goes_by_right(ferry):
    for name in ("冷砚", "故事工坊"):
        assert "已经有" in (await ferry.send(f"/story writer add {name}：写诗")).text
    await ferry.send("/story writer add Old Fay: writes comedy", user=GUEST)
    for user, stays in (("9", True), (GUEST, False)):
        await ferry.send("/story writer remove old fay", user=user)
        assert ("Old Fay" in (await ferry.send("/story writers")).text) is stays
