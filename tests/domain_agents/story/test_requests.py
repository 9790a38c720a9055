import pytest

from tests.support.scripted_model import ScriptedModel
from yuanzhuo.domain_agents.story.references import leading_segment
from yuanzhuo.domain_agents.story.requests import Request, listed, read_request, signs_off


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("接著寫吧！", {"wish": "next"}),
        ("接着写，让侦探开一个新故事", {"wish": "next", "words": "让侦探开一个新故事"}),
        ("续写，别让船长死", {"wish": "next", "words": "别让船长死"}),
        ("续写：雾散了。", {"wish": "add", "words": "雾散了。"}),
        ("Please continue the story", {"wish": "next"}),
        ("開個新故事吧", {"wish": "new"}),
        ("开个新故事：新娘不见了", {"wish": "new", "words": "新娘不见了"}),
        ("Start a new story about a lighthouse", {"wish": "new", "words": "a lighthouse"}),
        ("请把第二十三段删了吧", {"wish": "delete", "segment": 23}),
        ("把第４段移到ｂ２", {"wish": "move", "segment": 4, "branch": "b2"}),
        ("第4段改成：天亮了。", {"wish": "edit", "segment": 4, "words": "天亮了。"}),
        ("现在故事讲到哪了？", {"wish": "status"}),
        ("别删掉第4段", None),
        ("删掉第4段的最后一句", None),
        ("删掉第4段，不对，是第3段", None),
        ("开个新故事，算了", None),
        ("结束故事之前先吃饭", None),
        ("我们来写个科幻故事吧", None),
        ("吧", None),
    ],
)
def test_only_a_whole_listed_phrase_is_understood_without_a_model(text, expected):
    assert listed(text) == (expected and Request(**expected))


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("船靠了岸。（全文完）", True),
        ("They sailed.\nTHE END.", True),
        ("他还没说完", False),
        ("It was the end.", False),
    ],
)
def test_signing_off(text, ends):
    assert signs_off(text) is ends


@pytest.mark.parametrize(("wish", "words"), [("edit", ""), ("new", ""), ("add", "改得好看点")])
async def test_words_that_the_member_never_wrote_are_dropped(wish, words):
    model = ScriptedModel({"wish": wish, "words": "模型自己编的话", "segment": 0, "branch": None})
    assert await read_request(model, "改得好看点", None, None) == Request(wish=wish, words=words)


@pytest.mark.parametrize(
    ("args", "expected"), [("３ 名字", (3, "名字")), ("#3好", (3, "好")), ("1984年", (None, "1984年"))]
)
def test_a_segment_before_other_arguments(args, expected):
    assert leading_segment(args) == expected
