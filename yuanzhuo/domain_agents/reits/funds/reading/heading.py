"""Whose filing this is, of what kind, and for which period. The file's name has no say."""

import re

from yuanzhuo.core.numerals import to_int
from yuanzhuo.domain_agents.reits.fields import Unsuited
from yuanzhuo.domain_agents.reits.funds.filing import DIVIDEND, MONTHLY, REPORT, Filing
from yuanzhuo.domain_agents.reits.funds.names import CODE, asset_type_in
from yuanzhuo.domain_agents.reits.funds.periods import HALF, MONTH, QUARTER, YEAR, Period
from yuanzhuo.domain_agents.reits.readers.pages import DAY, Pages, printed_day
from yuanzhuo.domain_agents.reits.readers.report import after, founding_day, stated_period
from yuanzhuo.domain_agents.reits.readers.statement import loose

_TITLE_CHARACTERS = 200
_FRONT_CHARACTERS = 40_000  # past the longest table of contents
_YEAR = r"(?P<year>20\d\d|二[〇○◯零o0][〇○◯零o0一二三四五六七八九]{2})年?"
_TITLE = re.compile(
    rf"{_YEAR}(?:度?第?(?P<quarter>[1-4一二三四])季度?报告|度?(?P<half>中期|半年度)报告|年?度报告"
    r"|(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])月[份度]?[^\d,。]{0,12}?(?:[运经]营"
    r"|车流量|通行费))"
    r"(?!的?(?:提示性|更正|补充|摘要|业绩说明|点评|问询))"
)
_DIVIDEND = re.compile(r"(?:收益分配|分红)的?公告")
_FULL_NAME = re.compile(r"[\u4e00-\u9fff]{4,30}?(?:证券投资|信托)基金")
_SHORT_NAME = r"(?:[为是][\s:]*)?[“\"]?(\S.{1,30}?\s*reit)"  # in a table's cell, or in a sentence
_ASSET = re.compile(loose("(?:基础设施|不动产|资产)项目名称") + r"[ ]*:[ ]*(\S.{1,60})")


class NoFiling(Unsuited):
    """The document is of some other kind."""


def squeezed(text: str) -> str:
    return "".join(text.split())


def _period(title: re.Match[str]) -> Period:
    year = to_int(re.sub("[○◯o0]", "〇", title["year"]) if title["year"][0] == "二" else title["year"])
    if title["quarter"]:
        return Period(year, to_int(title["quarter"]) * QUARTER, QUARTER)
    if title["month"]:
        return Period(year, to_int(title["month"]), MONTH)
    return Period(year, 6, HALF) if title["half"] else Period(year, 12, YEAR)


def _code(front: str) -> str:
    labelled = after("(?:基金主?|交易|证券|reits?\\s*)代码", r"(\d{6})(?!\d)", front)
    anywhere = set(re.findall(rf"(?<![\d,.]){CODE}(?![\d,]|\.\d)", front[:3000]))
    return labelled or (anywhere.pop() if len(anywhere) == 1 else "")


def _names(front: str, opening: str) -> list[str]:
    short = [after(label, _SHORT_NAME, front) for label in ("场内简称", "(?:基金|reits\\s*)简称")]
    full = _FULL_NAME.search(opening.rpartition("公司关于")[2][:_TITLE_CHARACTERS])
    names = [squeezed(name).upper() for name in (*short, full[0] if full else "")]
    return list(dict.fromkeys(name for name in names if re.fullmatch(r"\w+", name)))


def _confirmed_period(file: str, cover: str, front: str) -> Period:
    """A running head or the opening notice may be left over from the report before, so two must agree."""
    titles, stated = [_period(title) for title in _TITLE.finditer(cover)], stated_period(front)
    dated = {printed_day(day) for day in re.findall(DAY, cover)}
    for period in reversed(titles):  # the cover's own title stands under its running head
        if stated is None or period.end in {stated[1], *dated}:
            return period
    assert stated
    raise Unsuited(
        f"{file} 的标题是 {titles[-1]}，正文的报告期却截至 {stated[1]}，无法确定是哪一期。",
        f"The title of {file} says {titles[-1]}, but its text ends the period on {stated[1]}.",
    )


def read_heading(file: str, pages: Pages) -> Filing:
    """A filing with no figures yet. A dividend notice's period is for its reader to fill."""
    opening, front = squeezed(pages.opening), pages.text[:_FRONT_CHARACTERS]
    head = opening[:_TITLE_CHARACTERS]
    title, code = _TITLE.search(head), _code(front)
    if not (title or _DIVIDEND.search(head)) or not code or not re.search("基础设施|不动产|reit", opening):
        raise NoFiling(
            f"{file} 不是公募 REITs 的季报、中报、年报、月度运营公告或分红公告："
            f"没有找到这样的标题和基金代码。",
            f"{file} is not a public REIT's quarterly, half-year, annual or monthly report, or its dividend "
            "notice: it has no such title with a fund's code.",
        )
    filing = Filing(code, "", DIVIDEND, _names(front, opening), founded=founding_day(front))
    filing.asset_type = asset_type_in(after("项目(?:类型|业态)", r"(\S+)", front))
    if title is None or _DIVIDEND.search(head):
        return filing
    period = _period(title)
    if period.months != MONTH:
        period = _confirmed_period(file, head, front)
    filing.period, filing.kind = str(period), MONTHLY if period.months == MONTH else REPORT
    if filing.kind == REPORT:
        names = (squeezed(match[1]).upper() for match in _ASSET.finditer(front.partition("本期收入")[0]))
        filing.assets = {name: {} for name in names if ":" not in name}
    return filing
