"""The passages from which a chat's uploads are learned."""

from tests.support.handbooks import BEES, LEAVE
from yuanzhuo.library.library import Library
from yuanzhuo.storage import added_texts


async def test_a_chat_samples_its_own_documents_and_a_short_one_is_not_crowded_out(database):
    library = Library(database)
    long = "".join(f"## 第{number}节\n\n{LEAVE.partition('制度')[2]}\n" for number in range(30))
    await library.add("long.md", long.encode(), "a")
    await library.add("bees.md", BEES.encode(), "a")
    await library.add("shared.md", LEAVE.encode())
    own, shared = await added_texts.added(database, "a")
    assert (len(own), len(shared)) == (2, 1)
    assert await added_texts.added(database, "b") == ((), shared)
    texts = await added_texts.sample(database, own, 6)
    assert len(texts) == 6
    assert sum("蜂王" in text for text in texts) == 1
