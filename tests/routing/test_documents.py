"""A panel that learns from documents alone."""

import pytest

from tests.support.handbooks import BEES, LEAVE
from yuanzhuo.config.roster import load_roster
from yuanzhuo.routing.decision import ChatRules, Query
from yuanzhuo.routing.evaluation.hearing import faults, hearing
from yuanzhuo.routing.router import Router

HR, KEEPER = "id: hr\nname: 人事\n", "id: keeper\nname: 蜂农\n"


def panel(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_roster(folder)


def who(roster, *texts, cache=None):
    router = Router(roster, cache).for_chat(ChatRules())
    return [router.decide(Query(text)).agent for text in texts]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
def test_one_named_expert_and_a_library_are_a_panel(tmp_path, encoding):
    roster = panel(tmp_path, {"a.yaml": KEEPER, "library/手册.TXT": BEES.encode(encoding)})
    texts = ("蜂王多久换一次", "蜂螨一直治不了", "蜂箱搬完了", "晚上吃什么？", "折现率一般取多少？")
    assert who(roster, *texts) == ["keeper", "keeper", None, None, None]


def test_each_expert_may_name_its_documents_and_the_rest_are_the_coordinators(tmp_path):
    files = {
        "hr.yaml": HR + "documents: [制度]",
        "keeper.yaml": KEEPER + "documents: [Bees.md]",
        "library/制度/休假.md": LEAVE,
        "library/bees.md": BEES,
        "library/锅炉.md": "锅炉水位计每班冲洗。锅炉安全阀每年校验，水位计和安全阀失灵须停炉。",
    }
    texts = ("陪产假有几天", "什么时候可以摇蜜", "锅炉的安全阀多久校验")
    assert who(panel(tmp_path, files), *texts) == ["hr", "keeper", "coordinator"]


def test_a_changed_document_is_learned_again(tmp_path):
    cache, texts = tmp_path / "cache", ("蜂王多久换一次", "陪产假有几天")
    assert who(panel(tmp_path, {"a.yaml": HR, "library/a.md": BEES}), *texts, cache=cache) == ["hr", None]
    assert who(panel(tmp_path, {"library/a.md": LEAVE}), *texts, cache=cache) == [None, "hr"]


def test_the_panels_own_chatter_overrules_its_documents(tmp_path):
    assert who(panel(tmp_path, {"a.yaml": KEEPER, "library/a.md": BEES}), "摇蜜机能借吗") == ["keeper"]
    assert who(panel(tmp_path, {"panel.yaml": "not_for_us: [摇蜜机能借一下吗]"}), "摇蜜机能借吗") == [None]


def test_what_makes_a_panel_deaf_is_named(tmp_path):
    files = {
        "hr.yaml": HR + "documents: [休假.md]",
        "keeper.yaml": KEEPER + "documents: [bees]",
        "library/bees.md": BEES * 3,
        "library/scan.pdf": b"%PDF-1.4 broken",
    }
    unreadable, missing, deaf = faults(panel(tmp_path, files))
    assert unreadable.startswith("library/scan.pdf teaches nothing")
    assert missing == "hr names 休假.md, which is not in library/"
    assert deaf.startswith("hr will be deaf")
    assert hearing(load_roster()) == ([], None)


def test_examples_that_teach_nothing_of_one_another_are_a_warning(tmp_path):
    examples = "examples: [猫砂怎么挑, 护照哪里办, 吉他如何调弦, 轮胎多久换, 茶叶能冷冻吗, 鱼缸为何发绿]"
    (warning,), estimate = hearing(panel(tmp_path, {"a.yaml": HR + examples}))
    assert "deaf to many questions" in warning
    assert estimate.right.total == 6
