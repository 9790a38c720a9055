import pytest

from yuanzhuo.config.endpoints import ModelSettings
from yuanzhuo.llm.client import Client


@pytest.fixture
async def client_with(model, monkeypatch):
    """Makes clients of the loopback model, whose pauses before a retry are a hundredth as long."""
    from yuanzhuo.llm import openai_endpoint

    short = {failure: [pause / 100 for pause in pauses] for failure, pauses in openai_endpoint.PAUSES.items()}
    monkeypatch.setattr(openai_endpoint, "PAUSES", short)
    clients = []

    def make(**settings):
        clients.append(Client(ModelSettings(**model.settings | settings)))
        return clients[-1]

    yield make
    for made in clients:
        await made.close()


@pytest.fixture
def client(client_with):
    return client_with()
