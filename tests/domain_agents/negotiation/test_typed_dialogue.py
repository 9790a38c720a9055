import pytest

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.negotiation import BUYER, SELLER
from yuanzhuo.domain_agents.negotiation.history_files import fit_files

DIALOGUES = [
    "卖方：我要140万\n买方：最多60万\n卖方：60万太低了，135万\n买方：隔壁才卖90万，我出70万\n"
    "卖方：用了3年，125吧\n买方：80",
    "谈判记录\n\n1. 老王: 开价１４０万\n2. 小李: 60万\n3. 老王: 135万元\n4. 小李: 七十万\n"
    "5. 老王: 1250000\n6. 小李: 80万",
    "[10:01] Ann: I want 140.\n[10:02] Bob: 140? I can do 60\n[10:03] Ann: 135\n[10:04] Bob: Make it 70, "
    "in 30 days\n[10:05] Ann: 125 then\n[10:06] Bob: 80 is my best",
    "老王 2026-03-01 10:01\n140万\n小李 2026-03-01 10:02\n60万\n老王 2026-03-01 10:03\n135万\n"
    "小李 2026-03-01 10:04\n70万\n老王 2026-03-01 10:05\n125万\n小李 2026-03-01 10:06\n80万",
]


def fitted(text, encoding="utf-8"):
    return fit_files([("talks.txt", text.encode(encoding))])


@pytest.mark.parametrize("text", DIALOGUES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030"])
def test_each_sides_offers_are_found(text, encoding):
    fits = fitted(text.replace("\n", "\r\n"), encoding)
    assert (fits[SELLER].found, fits[BUYER].found) == ((140, 135, 125), (60, 70, 80))


def test_a_figure_that_is_no_clear_offer_is_reported():
    [note] = fitted(DIALOGUES[0] + "\n卖方：100到110之间都有人问")[SELLER].notes
    assert "第 7 行" in note.zh


def test_too_few_offers_are_listed():
    with pytest.raises(UserError, match="found: 140, 135, 60"):
        fitted("卖方：140万\n买方：60万\n卖方：135万")
