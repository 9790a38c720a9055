import asyncio

import pytest

from yuanzhuo.core.retrying import Backoff, retry


@pytest.fixture
def pauses(monkeypatch):
    taken = []

    async def sleep(seconds):
        taken.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    return taken


async def fifth_time(attempt):
    if attempt < 5:
        raise OSError(attempt)
    return "done"


async def test_pauses_double_up_to_the_longest_unless_one_is_asked_for(pauses):
    def asked(error):
        return 9 if error.args == (2,) else None

    assert await retry(fifth_time, when=lambda _: True, asked=asked, backoff=Backoff(1, 3)) == "done"
    assert pauses == [1, 9, 2, 3]


@pytest.mark.parametrize(("passing", "last"), [(True, 3), (False, 1)])
async def test_the_last_attempt_or_a_lasting_fault_is_raised(pauses, passing, last):
    with pytest.raises(OSError, match=str(last)):
        await retry(fifth_time, when=lambda _: passing, attempts=3)
    assert len(pauses) == last - 1
