import pytest

from tests.support.deal import WEDNESDAY


@pytest.fixture
def group(group):
    group.now = WEDNESDAY
    return group
