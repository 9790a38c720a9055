import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.library.samples import rules
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.library import limits
from yuanzhuo.library.library import Library
from yuanzhuo.library.preparing import prepare
from yuanzhuo.library.terms import fold, index_terms, phrase_terms
from yuanzhuo.library.thesaurus import load_thesaurus
from yuanzhuo.llm import Failure, ModelError

NOTE = "# 备忘\n\n青龙仓库的消防整改预计三月完成。".encode()


@pytest.fixture(autouse=True)
def no_child_processes(monkeypatch):
    """They take longer to start than these tests to run. The commands' tests use real ones."""

    async def here(function, *args, seconds):
        return prepare(*args)

    monkeypatch.setattr("yuanzhuo.library.adding.in_process", here)


@pytest.fixture
async def library(database):
    library = Library(database)
    await library.add("sse.md", rules("上海"))
    return library


async def files(library, question, chat=None, **options):
    return [hit.file for hit in await library.search(question, chat, **options)]


async def test_questions_as_people_put_them(library):
    asked = {
        "发起人的份额要锁多久？": "第一条",
        "一年分几次红，必须派息吗": "第四条",
        "上市第一天會漲停嗎": "第三条",
        "How long is the sponsor's lock-up?": "第一条",
        "６０个月": "第一条",
        "示例办法第2条": "第二条",
    }
    assert {question: (await library.search(question))[0].article for question in asked} == asked


async def test_no_hits_for_what_the_library_is_not_about(library):
    for question in ("今天中午吃什么", "", "的", "what is the weather like", "明天上午去市场买一些水果"):
        assert await library.search(question) == []


async def test_query_syntax_in_a_question_is_only_text(library):
    for question in ('质押" OR "', "质押' & !(:*", "质押 NEAR(*) \\ \0 %_ \ud800", "啊" * 50_000 + "质押"):
        assert [hit.article for hit in await library.search(question)] == ["第一条"]


@given(st.text())
def test_terms_hold_nothing_that_either_index_would_read_as_syntax(text):
    folded = fold(text)
    for term in (*index_terms(folded), *phrase_terms(folded)):
        assert all(character.isalnum() or character in "%./" or not character.isascii() for character in term)
    assert set(phrase_terms(folded)) <= index_terms(folded)


def test_figures_compare_however_they_are_written():
    assert fold("百分之八十、三分之二、二十年、一千人") == fold("80 %、2/3、20 年、1,000人")


async def test_twins_are_one_hit_led_by_the_exchange_that_is_named(library):
    await library.add("szse.md", rules("深圳"))
    for name, first, second in (("上交所", "sse.md", "szse.md"), ("深交所", "szse.md", "sse.md")):
        (hit,) = await library.search(f"{name}的路演资料保存多久")
        assert (hit.file, hit.twin.file, hit.twin.article) == (first, second, "第二条")
    assert hit.citation() == "《深圳证券交易所示例办法》第二条"


async def test_articles_that_differ_in_a_figure_are_not_twins(library):
    await library.add("szse.md", rules("深圳", first_day="20%"))
    assert sorted(await files(library, "涨跌幅")) == ["sse.md", "szse.md"]


async def test_a_citation_names_the_annex(library):
    await library.add("b.md", "# 指引\n\n第一条 正文。\n\n附件2\n\n第一条 冷链仓库须有资质。".encode())
    assert (await library.search("冷库"))[0].citation(Lang.EN) == "《指引》附件2 第一条"


async def test_an_upload_is_its_own_chats_alone(library):
    upload = (await library.add("../x/备忘.md", NOTE, "a")).entry
    assert await files(library, "青龙仓库", "a") == ["备忘.md"]
    assert await files(library, "质押", "a") == ["sse.md"]
    assert await files(library, "质押", "a", document=upload.id) == []
    for other in ("b", None):
        assert await files(library, "青龙仓库", other) == []
        assert await files(library, "青龙仓库", other, document=upload.id) == []
        assert [entry.file for entry in await library.documents(other)] == ["sse.md"]
        for attempt in (library.read, library.remove):
            with pytest.raises(UserError):
                await attempt(upload.id, other)
    with pytest.raises(UserError):
        await library.remove("sse.md", "a")


async def test_the_same_bytes_twice_change_nothing_even_at_once(library):
    results = await asyncio.gather(*(library.add(name, NOTE) for name in ("a.md", "b.md", "c.md")))
    assert sorted(added.new for added in results) == [False, False, True]
    assert len(await library.documents()) == 2


async def test_two_files_of_one_name_are_both_kept_and_removed_by_number(library):
    second = (await library.add("sse.md", NOTE)).entry
    with pytest.raises(UserError, match="Several"):
        await library.remove("sse.md")
    await library.remove(second.id)
    assert await files(library, "青龙仓库") == []
    assert await files(library, "质押") == ["sse.md"]


async def test_a_document_is_read_back_in_order(library):
    document = await library.read((await library.documents())[0].id, "any chat")
    assert [passage.article for passage in document.passages] == ["第一条", "第二条", "第三条", "第四条"]
    assert [heading.text for heading in document.outline] == ["第一章 发售", "第二章 交易"]


async def test_refusals_leave_the_library_as_it_was(library, monkeypatch):
    async def too_slow(*args, seconds):
        raise TimeoutError

    with pytest.raises(UserError, match="100 MB"):
        await library.add("big.txt", bytes(limits.MAX_FILE_BYTES + 1))
    monkeypatch.setattr("yuanzhuo.library.adding.in_process", too_slow)
    with pytest.raises(UserError, match="too complex"):
        await library.add("slow.pdf", b"%PDF-")
    assert len(await library.documents()) == 1


async def test_shipped_files_follow_upgrades_and_give_way_to_official_texts(database, tmp_path):
    sheet = tmp_path / "sheet.md"
    sheet.write_text("# 速查\n\n## 质押\n\n限售期间不得质押。", encoding="utf-8")
    assert await files(Library(database, shipped=tmp_path), "质押") == ["sheet.md"]
    sheet.write_text("# 速查\n\n限售份额不得质押。\n\n## 杠杆\n\n上限为140%。", encoding="utf-8")
    library = Library(database, shipped=tmp_path)
    await library.add("sse.md", rules("上海"))
    assert await files(library, "限售期间能质押吗") == ["sse.md", "sheet.md"]
    assert await files(library, "杠杆上限") == ["sheet.md"]
    assert len(await library.documents()) == 2
    with pytest.raises(UserError, match="built in"):
        await library.remove("sheet.md")


async def test_a_fitting_summary_is_not_buried_under_many_official_passages(database, tmp_path):
    (tmp_path / "sheet.md").write_text("# 速查\n\n限售份额不得质押，另有规定未收录。", encoding="utf-8")
    library = Library(database, shipped=tmp_path)
    for number in range(6):
        await library.add(f"{number}.md", f"# 办法\n\n第{number}类限售份额不得质押。".encode())
    assert (await files(library, "限售份额能质押吗")).index("sheet.md") == 2


async def test_a_panel_brings_its_own_thesaurus(library, database, tmp_path):
    (tmp_path / "thesaurus.txt").write_text("路演 < 跑码头，吆喝\n", encoding="gbk")
    assert await files(library, "跑码头") == []
    assert await files(Library(database, shipped=tmp_path), "跑码头") == ["sse.md"]


def test_a_mistake_in_a_thesaurus_is_given_its_line(tmp_path):
    (tmp_path / "thesaurus.txt").write_text("[synonyms]\na < b\n", encoding="utf-8")
    with pytest.raises(UserError, match="line 2"):
        load_thesaurus(tmp_path)


class TopicEmbedder:
    """Knows one thing: that 甜头 means 收益分配."""

    def __init__(self, name="topics", reply=None):
        self.name, self.reply, self.texts = name, reply, []

    async def embed(self, texts):
        self.texts += texts
        if isinstance(self.reply, Exception):
            raise self.reply
        return self.reply or [
            [1.0, 0.0] if "甜头" in text or "收益分配" in text else [0.0, 1.0] for text in texts
        ]


async def test_an_embedder_set_later_covers_what_was_there_and_embeds_it_once(library, database):
    assert await library.search("甜头") == []
    for name, calls in (("topics", 5), ("topics", 1), ("another", 5)):
        embedder = TopicEmbedder(name)
        assert [hit.article for hit in await Library(database, embedder).search("甜头")] == ["第四条"]
        assert len(embedder.texts) == calls


async def test_vectors_of_one_chat_never_answer_another(database):
    library = Library(database, TopicEmbedder())
    await library.add("own.md", rules("上海"), "a")
    await library.add("备忘.md", NOTE)
    assert await files(library, "甜头", "a") == ["own.md"]
    assert await files(library, "甜头", "b") == []


@pytest.mark.parametrize("reply", [ModelError(Failure.UNAVAILABLE), [[1.0], [1.0, 2.0]], [[float("nan")]]])
async def test_a_failing_embedder_breaks_nothing_and_is_left_alone(database, reply):
    embedder = TopicEmbedder(reply=reply)
    library = Library(database, embedder)
    assert (await library.add("sse.md", rules("上海"))).new
    assert await files(library, "质押") == ["sse.md"]
    assert len(embedder.texts) == 4


async def test_a_document_that_the_embedder_refuses_does_not_switch_it_off(database):
    class Choosy(TopicEmbedder):
        async def embed(self, texts):
            if any("青龙" in text for text in texts):
                raise ModelError(Failure.FILTERED)
            return await super().embed(texts)

    library = Library(database, Choosy())
    await library.add("sse.md", rules("上海"))
    await library.add("备忘.md", NOTE)
    assert await files(library, "甜头") == ["sse.md"]
