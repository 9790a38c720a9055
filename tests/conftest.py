import os
import uuid
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.group import Group
from tests.support.model_server import FakeModel
from yuanzhuo import app
from yuanzhuo.storage.database import open_database

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cache_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def isolated_settings(monkeypatch, tmp_path, cache_dir):
    """No test sees the developer's settings or data, or can reach anything but loopback."""
    for name in list(os.environ):
        if name.startswith("YUANZHUO_") and not name.startswith("YUANZHUO_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("YUANZHUO_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("YUANZHUO_CACHE_DIR", str(cache_dir))
    monkeypatch.setenv("YUANZHUO_TELEGRAM__API_BASE", "http://127.0.0.1:9")
    monkeypatch.setenv("YUANZHUO_WECOM__URL", "ws://127.0.0.1:9")
    monkeypatch.setenv("YUANZHUO_DINGTALK__API_BASE", "http://127.0.0.1:9")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def postgres_url():
    """A new, empty database on the server that YUANZHUO_TEST_POSTGRES names."""
    server = os.environ.get("YUANZHUO_TEST_POSTGRES")
    if not server:
        pytest.skip("needs a PostgreSQL server in YUANZHUO_TEST_POSTGRES")
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    yield f"{server.rsplit('/', 1)[0]}/{name}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
async def database(database_url, tmp_path):
    async with open_database(tmp_path / "data", database_url) as opened:
        yield opened


@pytest.fixture
async def model():
    async with FakeModel().serving() as fake:
        yield fake


@pytest.fixture(scope="session")
def shipped_router(cache_dir, tmp_path_factory):
    from yuanzhuo.config.settings import Settings

    return app.build_router(
        Settings.model_construct(cache_dir=cache_dir, data_dir=tmp_path_factory.mktemp("none"))
    )


@pytest.fixture
def one_router(monkeypatch, shipped_router):
    """The router is immutable, so tests of the shipped panel need not each build their own."""
    monkeypatch.setattr(app, "build_router", lambda _: shipped_router)


@pytest.fixture
async def group(one_router):
    """A group with no model."""
    async with Group() as opened:
        yield opened


@pytest.fixture
async def model_group(one_router, model):
    """A group whose model is the `model` fixture."""
    async with Group(llm=model.settings) as opened:
        yield opened
