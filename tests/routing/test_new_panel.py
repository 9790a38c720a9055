"""A panel for another field needs only profiles, and its learned model is cached safely."""

import pytest
import yaml

from yuanzhuo.config.roster import load_roster
from yuanzhuo.routing.decision import ChatRules, Query
from yuanzhuo.routing.keywords import training
from yuanzhuo.routing.router import Router

FARM = {
    "crops": (
        "小麦 玉米 施肥 播种 虫害",
        "小麦什么时候播种 玉米叶子发黄怎么办 施肥一亩用多少 蚜虫用什么药 地里积水怎么排 种子要不要拌药 "
        "除草剂什么时候打 倒伏了还能救吗 帮我排一下轮作计划 土壤板结怎么改良",
    ),
    "livestock": (
        "奶牛 母猪 饲料 疫苗 产蛋",
        "奶牛为什么不产奶 母猪不吃料怎么办 饲料怎么配比 小鸡几天打疫苗 产蛋率怎么提高 羊拉稀用什么药 "
        "猪舍多少度合适 牛犊多大断奶 帮我算下育肥成本 圈舍多久消毒一次",
    ),
    "machines": (
        "拖拉机 收割机 柴油 液压 机油",
        "拖拉机打不着火怎么办 收割机怎么保养 柴油冬天用几号 液压升不起来是什么原因 机油多久换一次 "
        "皮带打滑怎么调 旋耕刀怎么换 发动机冒黑烟怎么回事 帮我列一下检修项目 轮胎气压多少合适",
    ),
}


@pytest.fixture
def farm(tmp_path):
    for agent, (triggers, examples) in FARM.items():
        profile = {
            "id": agent,
            "name": agent.title(),
            "triggers": triggers.split(),
            "examples": examples.split(),
        }
        (tmp_path / f"{agent}.yaml").write_text(yaml.safe_dump(profile), "utf-8")
    return load_roster(tmp_path)


def who(router, text):
    return router.for_chat(ChatRules()).decide(Query(text)).agent


def test_three_agents_with_ten_examples_each_are_enough(farm):
    router = Router(farm)
    expected = {
        "玉米追肥用尿素行不行？": "crops",
        "地里蚜虫太多了用什么药好": "crops",
        "母猪产前要打哪些疫苗": "livestock",
        "我家奶牛不吃饲料了，是什么原因": "livestock",
        "收割机的液压油漏了怎么修": "machines",
        "拖拉机我开走了": None,
        "饲料的发票发你邮箱了吗": None,
        "晚上看什么电影？": None,
        "明天多少度": None,
        "折现率一般取多少？": None,
    }
    assert {text: who(router, text) for text in expected} == expected


def test_the_cache_spares_training_until_a_profile_changes(farm, tmp_path, monkeypatch):
    query = Query("小麦怎么施肥")
    first = Router(farm, tmp_path / "cache").for_chat(ChatRules()).decide(query)
    changed = farm.plus([farm.agents["crops"].model_copy(update={"examples": ("水稻怎么育秧",)})])
    monkeypatch.setattr(training, "train", lambda *_: pytest.fail("trained again"))
    assert Router(farm, tmp_path / "cache").for_chat(ChatRules()).decide(query) == first
    with pytest.raises(pytest.fail.Exception):
        Router(changed, tmp_path / "cache")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"junk",
        lambda data: data[: len(data) // 2],
        lambda data: data[:900] + b"x" * 9 + data[909:],
    ],
)
def test_a_damaged_cache_is_rebuilt(farm, tmp_path, damage):
    Router(farm, tmp_path / "cache")
    (stored,) = (tmp_path / "cache").iterdir()
    size = stored.stat().st_size
    stored.write_bytes(damage(stored.read_bytes()))
    assert who(Router(farm, tmp_path / "cache"), "小麦怎么施肥") == "crops"
    assert stored.stat().st_size == size


def test_an_unwritable_cache_is_harmless(farm, tmp_path):
    (tmp_path / "file").touch()
    assert who(Router(farm, tmp_path / "file" / "cache"), "小麦怎么施肥") == "crops"


def test_everyday_words_are_no_sign_of_chatter_where_the_documents_are_about_them(tmp_path):
    (tmp_path / "vet.yaml").write_text("id: vet\nname: 诊所助手\n", "utf-8")
    (tmp_path / "library").mkdir()
    (tmp_path / "library/免疫.md").write_text(
        "猫三联预防猫瘟和猫鼻支，幼猫八周龄首免，共三针。母猫绝育手术前禁食八小时，手术后十天拆线。", "utf-8"
    )
    router = Router(load_roster(tmp_path))
    expected = {"猫三联要打几针": "vet", "猫做手术要饿多久": "vet", "小王你家猫今天喂了吗": None}
    assert {text: who(router, text) for text in expected} == expected
