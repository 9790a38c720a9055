import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from tests.support.group import CHAT, OWNER, Group
from yuanzhuo.core.errors import UserError
from yuanzhuo.storage import chats, funds_schema, history, inbox, records
from yuanzhuo.storage.changes import Changes, commit
from yuanzhuo.storage.database import open_database
from yuanzhuo.storage.schema import metadata


async def test_the_migrations_build_exactly_the_schema(database):
    def differences(connection):
        # The search index is derived from the tables, and differs by dialect.
        def declared(_, name, kind, reflected, twin):
            return (
                twin is not None
                or not reflected
                or not name.startswith(("library_index", "history_index", "lexemes"))
            )

        context = MigrationContext.configure(connection, opts={"include_object": declared})
        assert funds_schema.metadata is metadata  # a start does not load its tables
        return compare_metadata(context, metadata)

    async with database.read() as connection:
        assert await connection.run_sync(differences) == []


async def test_a_newer_format_is_refused(database, database_url, tmp_path):
    async with database.write() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UserError, match="newer Yuanzhuo"):
        async with open_database(tmp_path / "data", database_url):
            pass


async def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "yuanzhuo.db").write_bytes(b"not a database" * 100)
    with pytest.raises(UserError, match="restore a backup"):
        async with open_database(tmp_path):
            pass


async def test_a_turn_is_committed_once_and_whole(database):
    await inbox.add(database, [inbox.Arrival("1", "a", b"{}")] * 2, 0)
    [waiting] = await inbox.pending(database, "a")

    def turn(key):
        return Changes(handled=[waiting.seq], documents={("kind", key): records.Record("{}")})

    await commit(database, "a", turn("first"), 0)
    with pytest.raises(inbox.AlreadyHandledError):
        await commit(database, "a", turn("second"), 0)
    assert list(await records.latest(database, "a", "kind", "", None)) == ["first"]
    assert not await inbox.pending(database, "a")


async def test_a_supergroup_inherits_settings_history_files_and_permission(database_url, one_router):
    async with Group(database_url=database_url) as group:
        notes = ("笔记.md", "# 青鸟项目\n\n青鸟项目的围墙是紫色的。".encode())
        await group.send("/blacklist add 请问", admin=True)
        said = await group.send("项目代号是青鸟")
        await group.send(file=notes)
        await group.send("/help", chat="-1009", user=OWNER)
        await group.send("/ask", chat="-1009", user=OWNER, file=notes)
        for _ in range(2):
            await chats.move(group.database, CHAT, "-1009")
            await group.send("迟到的消息")
        assert "请问" in (await group.send("/blacklist", chat="-1009")).text
        moved = said.incoming.key._replace(chat="-1009")
        assert "项目代号是青鸟" in [line.text for line in await history.recent(group.database, moved, 10)]
        library = group.panel.services.library
        assert [hit.file for hit in await library.search("青鸟项目的围墙", "-1009")][:1] == ["笔记.md"]
        assert "笔记.md" not in [entry.file for entry in await library.documents(CHAT)]
