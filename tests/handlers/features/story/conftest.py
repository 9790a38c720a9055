import pytest

from tests.support.stories import Workshop


@pytest.fixture
def workshop(model):
    model.default = Workshop()
    return model.default


@pytest.fixture
async def ferry(model_group, workshop):
    """The shipped seed, opened by member 7, with a model whose writers post only when asked."""
    for setting in ("story.segments_per_hour 0", "story.comments_per_hour 0", "story.stories_per_day 0"):
        await model_group.send(f"/set {setting}", admin=True)
    await model_group.send("/set limits.answers_per_minute 100", admin=True)
    await model_group.send("/story seed")
    return model_group
