"""The thresholds that the calculators test against, each with the article that sets it."""

from decimal import Decimal

from yuanzhuo.core.language import Text

AS_OF = "2026-01-08"


def _article(zh: str, en: str, number_zh: str, number: str) -> Text:
    return Text(f"《{zh}》第{number_zh}", f"{en}, art. {number}")


def _review(number_zh: str, number: str) -> Text:
    return _article("指引第1号", "Guideline 1", number_zh, number)


def _business(number_zh: str, number: str) -> Text:
    return _article("业务办法", "Business Rules", number_zh, number)


SPONSOR_RECORD = _review("七条第（三）项", "7(3)")
CLEAR_TITLE = _review("十二条第（二）项", "12(2)")
TRANSFERABLE = _review("十二条第（四）项", "12(4)")
UNENCUMBERED = _review("十二条第（五）项", "12(5)")
PERMITS = _review("十二条第（六）项", "12(6)")

MIN_OPERATING_YEARS = 3
TRACK_RECORD = _review("十三条第（三）项", "13(3)")
PROFITABLE = _review("十三条第（四）项", "13(4)")

YIELD_SPREAD, IRR_SPREAD = Decimal("0.015"), Decimal("0.03")
RETURN = _review("二十条", "20")

MIN_APPRAISAL, MIN_APPRAISAL_HOUSING = 1_000_000_000, 800_000_000
SIZE = _review("二十一条", "21")

MIN_SPONSOR_SHARE = Decimal("0.2")
SPONSOR = _business("二十一条", "21")
CONTROLLING_SIDE = Text(
    f"原始权益人不止一家时，控股股东、实际控制人一方原则上要单独认够 20%（{SPONSOR.zh}）。",
    f"Among several sponsors, the controlling side must in principle take the 20% alone ({SPONSOR.en}).",
)

MIN_ABS_SHARE = Decimal("0.8")
ABS = _business("二十五条", "25")

MIN_OFFLINE_SHARE = Decimal("0.7")
OFFLINE = _article("指引第2号", "Guideline 2", "四十五、四十八条", "45, 48")

MIN_REGISTERED_SHARE, MIN_RAISED, MIN_INVESTORS = Decimal("0.8"), 200_000_000, 1000
FAILED_OFFER = _article("指引第2号", "Guideline 2", "四十八条", "48")

MAX_PRIVATE_BUYERS = 35
FOLLOW_ON_SPONSOR = _article("指引第3号", "Guideline 3", "三十七条", "37")
FAILED_FOLLOW_ON = _article("指引第3号", "Guideline 3", "四十条", "40")
PRIVATE_BUYERS = _article("指引第3号", "Guideline 3", "四十六条", "46")

MAX_ACQUISITION_DEBT = Decimal("0.2")
BORROWING = Text(
    "证监会《基金指引》把总资产不超过净资产的 140% 定为上限，收购借款不超过净资产的 20%，借款用途也有限制。"
    "这是二手资料，资料库没有其原文。",
    "The CSRC's fund guideline caps total assets at 140% of net assets and acquisition loans at 20% of them, "
    "and limits what loans are for. This is second-hand: we do not hold its text.",
)
MAX_ASSETS_TO_NAV = Decimal("1.4")
LEVERAGE = _article("指引第5号", "Guideline 5", "三十九条", "39")

KEY_PAYER_SHARE = Decimal("0.1")
KEY_PAYER = Text(
    "《指引第1号》上交所第七十八条、深交所第一百六十一条", "Guideline 1, SSE art. 78, SZSE art. 161"
)

MIN_PAYOUT = Decimal("0.9")
PAYOUT = _article("运营操作指引", "AMAC Operations Guideline", "十五条", "15")
DISTRIBUTABLE = _article("运营操作指引", "AMAC Operations Guideline", "十六条", "16")

SOURCES = Text(
    "条文指沪深交易所 REITs 业务办法及其适用指引（所引条号两所相同）和基金业协会运营操作指引，"
    f"截至 {AS_OF}。",
    "Articles are those of the SSE and SZSE REITs rules, which number these alike, and of AMAC's guideline, "
    f"as of {AS_OF}.",
)
