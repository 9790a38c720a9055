import asyncio
import stat
import sys
from pathlib import Path

import pytest
from sqlalchemy import text

from tests.handlers.pipeline.test_conversation import CROSS
from tests.support.bot_api import TOKEN, BotApi
from tests.support.group import CHAT, Group
from tests.support.model_server import Raw, capable
from yuanzhuo.cli import run
from yuanzhuo.cli.checks import findings
from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.storage.backup import write_backup
from yuanzhuo.storage.database import open_database
from yuanzhuo.storage.instance import sole_instance, sole_use_of

PROFILE = "id: tax\nname: 税务\ntriggers: [增值税]"


async def yuanzhuo(*args, typed=""):
    pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
    command = (sys.executable, "-m", "yuanzhuo", *map(str, args))
    process = await asyncio.create_subprocess_exec(*command, stderr=asyncio.subprocess.STDOUT, **pipes)
    said, _ = await process.communicate(typed.encode())
    return process.returncode, said.decode()


async def test_init_writes_private_settings_and_keeps_the_rest():
    Path(".env").write_text("OTHER=1\n")
    code, said = await yuanzhuo("init", typed=f"{TOKEN}\nhttp://127.0.0.1:9/v1\nqwen\nsk-a#b c\n42\n")
    assert (code, TOKEN in said) == (0, False)
    assert (await yuanzhuo("init", typed="\n\nglm\n"))[0] == 0
    settings = load_settings()
    assert settings.telegram.token.get_secret_value() == TOKEN
    assert (settings.llm.model, settings.llm.api_key.get_secret_value()) == ("glm", "sk-a#b c")
    assert settings.telegram.owners == {"42"}
    assert Path(".env").read_text().startswith("OTHER=1\n")
    assert stat.S_IMODE(Path(".env").stat().st_mode) == 0o600
    assert "@BotFather. Nothing was written" in (await yuanzhuo("init", typed="oops\n"))[1]


async def test_init_leaves_alone_a_dotenv_that_it_cannot_edit():
    Path(".env").write_bytes("# 设置".encode("gbk"))
    assert await yuanzhuo("init") == (2, "yuanzhuo: Save .env as UTF-8.\n")
    Path(".env").unlink()
    Path(".env").mkdir()
    assert "is a folder" in (await yuanzhuo("init"))[1]
    assert Path(".env").stat().st_mode & stat.S_IXUSR


async def examined(api, model, token=TOKEN, remove_webhook=False):
    telegram = {"token": token, "api_base": api.base, "owners": "1"}
    found = findings(load_settings(telegram=telegram, llm=model.settings), remove_webhook)
    return {subject: f"{verdict} {detail}" async for verdict, subject, detail in found}


async def test_doctor_passes_a_sound_installation(model):
    model.default = capable
    async with BotApi() as api:
        found = await examined(api, model)
    assert {"token", "privacy mode", "webhook", "model", "database", "profiles"} <= set(found)
    assert all(line.startswith("ok") for line in found.values())
    assert not api.called("getUpdates")


async def test_doctor_says_how_to_fix_each_fault(model, tmp_path):
    (tmp_path / "data" / "agents").mkdir(parents=True)
    (tmp_path / "data" / "agents" / "bad.yaml").write_text("id: bad")
    (tmp_path / "data" / "yuanzhuo.db").write_text("garbage" * 100)
    model.default = Raw({}, 401)
    async with BotApi(privacy_mode=True) as api:
        api.webhook = {"url": "https://127.0.0.1/elsewhere"}
        found = await examined(api, model)
        assert (await examined(api, model, remove_webhook=True))["webhook"].startswith("ok")
        assert "@BotFather" in (await examined(api, model, token="1:wrong"))["token"]
    cures = {
        "privacy mode": "/setprivacy",
        "webhook": "--remove-webhook",
        "model": "__API_KEY",
        "database": "restore a backup",
        "profiles": "bad.yaml is not valid: name",
    }
    for subject, cure in cures.items():
        assert cure in found[subject]


async def test_doctor_fails_without_a_token():
    code, said = await yuanzhuo("doctor")
    assert code == 1
    assert "FAIL token" in said
    assert "ok   database" in said


def test_a_worker_without_the_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.setenv("YUANZHUO_TELEGRAM__TOKEN", TOKEN)
    monkeypatch.setenv("YUANZHUO_DATABASE_URL", "postgresql://127.0.0.1:9/db")
    with pytest.raises(UserError, match="postgres extra"):
        run.work()


async def live_a_little(group):
    await group.send("/blacklist add 请问", admin=True)
    await group.send("/use due_diligence")
    await group.send(file=("笔记.md", "# 青鸟项目\n\n青鸟项目的围墙是紫色的。".encode()))
    await group.send(CROSS)


async def assert_it_all_came_along(before, **settings):
    async with Group(**settings) as group:
        group._buttons = before._buttons
        assert "请问" in (await group.send("/blacklist")).text
        assert "/use due_diligence" in (await group.send("/log")).text
        assert (await group.press("邀请法务风控")).agents == ["legal"]
        library = group.panel.services.library
        assert (await library.search("青鸟项目的围墙", CHAT))[0].file == "笔记.md"
        assert (await library.add("新.md", "白鹭项目的屋顶是绿色的。".encode())).new


@pytest.mark.usefixtures("one_router")
async def test_a_backup_taken_while_running_restores_whole(database_url, tmp_path, monkeypatch):
    if database_url:
        monkeypatch.setenv("YUANZHUO_DATABASE_URL", database_url)
    profile = tmp_path / "data" / "agents" / "tax.yaml"
    profile.parent.mkdir(parents=True)
    profile.write_text(PROFILE)
    async with Group() as group:
        await live_a_little(group)
        assert (await yuanzhuo("backup", "saved.zip"))[0] == 0
        await group.send("/blacklist reset", admin=True)
    profile.unlink()
    assert "--force" in (await yuanzhuo("restore", "saved.zip"))[1]
    assert (await yuanzhuo("restore", "saved.zip", "--force"))[0] == 0
    await assert_it_all_came_along(group)
    assert profile.read_text() == PROFILE
    assert len(list((tmp_path / "data").glob("before-restore-*.zip"))) == 1


async def test_restore_mends_a_damaged_database_but_not_under_a_running_bot(one_router, tmp_path):
    async with Group() as group:
        await live_a_little(group)
    await yuanzhuo("backup", "saved.zip")
    with sole_use_of(tmp_path / "data"):
        assert "already running" in (await yuanzhuo("restore", "saved.zip", "--force"))[1]
    Path("cut.zip").write_bytes(Path("saved.zip").read_bytes()[:500])
    assert "is damaged" in (await yuanzhuo("restore", "cut.zip", "--force"))[1]
    (tmp_path / "data" / "yuanzhuo.db").write_text("garbage" * 100)
    assert (await yuanzhuo("restore", "saved.zip"))[0] == 0
    await assert_it_all_came_along(group)


async def test_a_mistyped_name_harms_nothing(database, tmp_path):
    Path("notes.txt").write_text("mine")
    with pytest.raises(UserError, match="is no backup"):
        await write_backup(database, tmp_path / "data", Path("notes.txt"))
    assert Path("notes.txt").read_text() == "mine"
    for _ in range(2):
        await write_backup(database, tmp_path / "data", Path("nightly.zip"))


async def test_the_run_lock_is_taken_again_when_its_connection_is_lost(postgres_url, tmp_path):
    held = (
        "FROM pg_locks JOIN pg_database ON oid = database "
        "WHERE locktype = 'advisory' AND datname = current_database()"
    )
    async with open_database(tmp_path, postgres_url) as database, sole_instance(database, tmp_path):
        async with database.read() as connection, asyncio.timeout(30):
            assert await connection.scalar(text(f"SELECT pg_terminate_backend(pid, 5000) {held}"))
            while not await connection.scalar(text(f"SELECT count(*) {held}")):
                await asyncio.sleep(0.2)
        with pytest.raises(UserError, match="already uses"):
            async with sole_instance(database, tmp_path):
                pass


async def test_one_command_moves_sqlite_to_postgresql(one_router, postgres_url):
    async with Group() as group:
        await live_a_little(group)
    assert (await yuanzhuo("move-to-postgres", postgres_url))[0] == 0
    await assert_it_all_came_along(group, database_url=postgres_url)
    assert "already holds" in (await yuanzhuo("move-to-postgres", postgres_url))[1]
