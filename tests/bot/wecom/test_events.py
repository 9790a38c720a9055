import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.wecom_server import encrypted
from yuanzhuo.bot.wecom.events import without_mention
from yuanzhuo.bot.wecom.files import decrypted


@pytest.mark.parametrize(
    ("typed", "name", "read"),
    [
        ("@圆桌 /help", "", "/help"),
        ("@圆桌/help", "", "/help"),
        ("＠圆桌\u3000估值怎么算", "", "估值怎么算"),
        ("@圆桌，估值怎么算", "", "估值怎么算"),
        ("估值怎么算？@圆桌", "", "估值怎么算？"),
        ("@圆桌", "", ""),
        ("@REITs 助手\u2005估值怎么算", "", "估值怎么算"),
        ("@REITs 助手 /help", "REITs 助手", "/help"),
        ("@张三 @圆桌 /help", "", "/help"),
        ("@张三 你看看 @圆桌 估值怎么算", "圆桌", "@张三 你看看 估值怎么算"),
        ("@圆桌 @法务 抵押怎么办", "", "@法务 抵押怎么办"),
        ("@圆桌 /ignore @ann", "", "/ignore @ann"),
        ("@圆桌 请问 /reset 是什么", "", "请问 /reset 是什么"),
        ("NOI 5000 @6% 发 a@b.cn 好吗 @圆桌 ", "", "NOI 5000 @6% 发 a@b.cn 好吗"),
        ("@圆桌估值怎么算？", "", "@圆桌估值怎么算？"),
        ("@圆桌估值怎么算", "圆桌", "估值怎么算"),
    ],
)
def test_the_robots_mention_is_taken_out_and_nothing_else(typed, name, read):
    assert without_mention(typed, name, private=False) == read


@pytest.mark.parametrize("typed", ["@法务 抵押怎么办", "/ignore @ann", "/help@bot"])
def test_a_private_message_needs_no_mention_so_keeps_its_own(typed):
    assert without_mention(typed, "", private=True) == typed


@given(st.binary(max_size=100), st.binary(min_size=32, max_size=32))
def test_a_file_opens_with_its_key_in_any_spelling(data, key):
    spelt = base64.b64encode(key).decode()
    for aeskey in (spelt, spelt.rstrip("="), key.hex()):
        assert decrypted(encrypted(data, key), aeskey) == data


@pytest.mark.parametrize(("cut", "key"), [(0, b"j" * 32), (5, b"k" * 32), (16, b"k" * 32), (0, b"k" * 7)])
def test_a_wrong_key_or_a_cut_file_is_never_read_as_content(cut, key):
    sealed = encrypted(b"a report of some length, longer than a block", b"k" * 32)
    with pytest.raises(ValueError, match=r"."):
        decrypted(sealed[: len(sealed) - cut], base64.b64encode(key).decode())
