"""How the assets did: occupancy, rent, collections, traffic and output.

Reports since 2024 have a regulated table of them. Earlier ones have prose, of which only a clause that
says nothing but whose figure it is, and the figure, is believed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from yuanzhuo.domain_agents.reits.funds.filing import Figure, Filing
from yuanzhuo.domain_agents.reits.funds.names import asset_names
from yuanzhuo.domain_agents.reits.funds.periods import HALF, QUARTER, Period
from yuanzhuo.domain_agents.reits.funds.reading.heading import squeezed
from yuanzhuo.domain_agents.reits.readers.pages import Pages
from yuanzhuo.domain_agents.reits.readers.statement import loose, to_decimal

WHOLE = ""  # the subject that is all of the fund's assets

_RENT = r"元/(?:(?:平方米|平米|平|m2|㎡)[/·*]?[天日月]|[天日月]/(?:平方米|平米|平|m2|㎡))"
_POWER = r"[万亿]?(?:千瓦时|kwh|度)"


class _Indicator(NamedTuple):
    key: str
    name: str
    unit: str


_INDICATORS = (
    _Indicator("average_occupancy", "平均出租率", "%"),
    _Indicator("occupancy", "(?:时点)?(?:出租|租赁)率", "%"),
    _Indicator("collection_rate", "(?:租金)?收缴率", "%"),
    _Indicator("rent", "(?:平均)?(?:签约)?(?:合同)?月?租金(?:单价|水平)?(?!收)|平均单价", _RENT),
    _Indicator("daily_traffic", "日均(?:断面)?(?:自然|收费)车流量", "万?(?:辆次?|车次)(?:/[日天])?"),
    _Indicator("toll_revenue", "(?:通行|路)费收入", "[万亿]?元"),
    _Indicator("power_generated", "发电量", _POWER),
    _Indicator("power_sold", "(?:上网|结算|售)电量", _POWER),
    _Indicator("treated", "(?:生活垃圾|污水)?(?:实际)?处理量|处理(?:生活垃圾|污水)", "万?(?:吨|立方米)"),
)
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_CELL = rf"(?:-?{_NUMBER}%?|-{{1,2}}|/|不适用)"
_CELLS = re.compile(rf"(?<=[^\d\s])\s+({_NUMBER})%?\s+({_CELL})\s+({_CELL})(?:\s*个百分点)?(?!\S)")
_ROW_START = re.compile(r"(?<!\S)\d\d?\s+(?=[\u4e00-\u9fff])")
_HEADING = r"(?m)^[ ]*4\.{}(?![\d.])[^\n.]*$"
_LONGEST_CLAUSE = 300
_FULL_LINE = 38
_LINE_END = re.compile(r"[ ]*\n")
_COMPANY = re.compile(
    r"项目名称[ ]*:[ ]*(\S.{1,60})\n\D{0,12}?公司名称\s*(\S[^,、]{3,40}?有限(?:责任)?公司)[ ]*\n"
)
_WHEN = re.compile(r"(?:(20\d\d)年)?(?:(\d\d?)月(?:(\d\d?)日)?[末底]?|(?<=年)[末底])")
_FILLER = re.compile(
    r"截[至止]|本?报告期[内末]?|本?期[内末]|本?季度?[内末]|本季度|本基金|持有|基础设施|不动产|项目|公司"
    r"|资产|[整总]体"
    r"|园区|合计|实现|完成|在租租约|其中|的|[两二三四五六七八九十\d]+[个家]"
)
_ALL = re.compile(r"[整总]体|合计|本基金|[两二三四五六七八九十\d]+[个家](?:基础设施|不动产)?项目")
_ELSEWHERE = re.compile(
    r"预[测计]|假设|目标|[去上]年|同期|行业|市场|全[市国省]|周边|累计|剔除|若|如果|\d[-至~]\d+月"
    r"|[1-4一二三四]季度|半年|全年|年度"
)


def _figure(indicator: _Indicator, value: Decimal, unit: str, page: int | None) -> Figure | None:
    if unit == "%":
        return (
            Figure(value / 100, page)
            if 1 < value <= (120 if indicator.key == "collection_rate" else 100)
            else None
        )
    if indicator.key == "rent":
        return Figure(value, page, "month" if "月" in unit else "day")
    return Figure(value * {"万": 10**4, "亿": 10**8}.get(unit[0], 1), page)


def _section(text: str, number: str, following: str) -> tuple[int, int] | None:
    """A heading in the table of contents has dots after it, and is passed over."""
    start = re.search(_HEADING.format(number), text)
    end = start and re.compile(_HEADING.format(following)).search(text, start.end())
    return (start.end(), end.start()) if start and end else None


def _table(pages: Pages, start: int, end: int) -> Iterator[tuple[str, Figure]]:
    """A row is a number, a name, its meaning, a unit, two figures, and the change between them."""
    for cells in _CELLS.finditer(pages.text, start, end):
        words, start = pages.text[start : cells.start()], cells.end()
        value, before, change = (
            to_decimal(c.rstrip("%")) if re.search(r"\d", c) else None for c in cells.groups()
        )
        assert value is not None
        on_year = value / before - 1 if before else None
        if before and on_year is not None and change is not None:
            slack = (
                Decimal("0.06") + 1 / before
            )  # the two figures were rounded after the change was worked out
            if min(abs(on_year * 100 - change), abs(value - before - change)) > slack:
                continue
        rows = [squeezed(words[number.end() :]) for number in _ROW_START.finditer(words)]
        for row, indicator in ((row, indicator) for row in rows for indicator in _INDICATORS):
            name = re.match(rf"(?:报告)?(?:期[内末])?的?(?:{indicator.name})(?!占|增|变|同比)", row)
            unit = re.search(rf"(?<![/百千十])({indicator.unit})(?:\([^()]*\))?$", row)
            if (
                name
                and unit
                and (figure := _figure(indicator, value, unit[1], pages.page_at(cells.start(1))))
            ):
                yield indicator.key, figure._replace(on_year=on_year)
                break


def _tables(pages: Pages, assets: Sequence[str]) -> Iterator[tuple[str, str, Figure]]:
    if whole := _section(pages.text, r"1\.2", r"1\.3"):
        yield from ((WHOLE, *row) for row in _table(pages, *whole))
    if len(assets) != 1 and (each := _section(pages.text, r"1\.3", r"(?:1\.4|2)")):
        titles = list(
            re.compile(loose("项目名称") + r"[ ]*:(?!.*名称)[ ]*(\S.{1,60})").finditer(pages.text, *each)
        )
        for title, end in zip(titles, [*(title.start() for title in titles[1:]), each[1]], strict=False):
            name = re.sub(r"^\d+[、.]", "", squeezed(title[1]).upper())
            name = next((asset for asset in assets if name.lower() in asset_names(asset)), name)
            yield from ((name, *row) for row in _table(pages, title.end(), end))


def _is_other_time(clause: str, period: Period) -> bool:
    return any(
        int(year or period.year) != period.year
        or int(month or 12) != period.month
        or int(day or period.end.day) != period.end.day
        for year, month, day in _WHEN.findall(clause)
    ) or bool(re.search(r"20\d\d年", _WHEN.sub("", clause)))


def _ends_short_line(text: str, at: int) -> bool:
    """A full line that happens to end with its sentence does not end the paragraph."""
    return bool(_LINE_END.match(text, at)) and at - text.rfind("\n", 0, at) < _FULL_LINE


def _names(pages: Pages, assets: Sequence[str], prose: str) -> dict[str, str]:
    """An asset goes by its name, by that of a company that holds only it, and by their stated short forms."""
    names = {name: asset for asset in assets for name in asset_names(asset)}
    held = defaultdict(set)
    for asset, company in _COMPANY.findall(pages.text.partition("本期收入")[0]):
        held[squeezed(company)].add(squeezed(asset).upper())
    names |= {company: min(own) for company, own in held.items() if len(own) == 1 and own <= {*assets}}
    for name, asset in list(names.items()):
        short = re.search(re.escape(name) + r"\((?:以下)?简称:?[“\"](\w{3,12})[”\"]", prose)
        if short and _FILLER.sub("", short[1]):
            names[short[1]] = asset
    return names


def _own_words(period: Period) -> re.Pattern[str]:
    quarter = period.month // QUARTER
    words = {QUARTER: f"(?:第?[{quarter}{'一二三四'[quarter - 1]}]|当)季度", HALF: "上半年"}.get(
        period.months, "全年|年度"
    )
    return re.compile(rf"(?:{period.year}年)?(?<![前上去])(?:{words})[内末]?")


def _prose(pages: Pages, assets: Sequence[str], period: Period) -> Iterator[tuple[str, str, Figure]]:
    span = _section(pages.text, "1", r"(?:1\.2|2)")
    places = [at for at in range(*span) if not pages.text[at].isspace()] if span else []
    text = "".join(pages.text[at] for at in places)
    names, own_period = _names(pages, assets, text), _own_words(period)
    named = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)")
    subject, elsewhere = WHOLE if len(assets) == 1 else None, False
    subjects: set[str | None] = set()  # of the sentence so far
    for clause in re.finditer(r"((?:[^,;。:]|(?<=\d),(?=\d{3}))+)([,;。:]?)", text):
        words = clause[1]
        if len(words) > _LONGEST_CLAUSE:  # a table, or something else that is no prose
            subject = None
            continue
        mentioned = {names[name] for name in named.findall(words)}
        if len(assets) != 1 and len(mentioned) == 1:
            subject = mentioned.pop()
        elif len(assets) != 1 and (mentioned or _ALL.search(words)):
            # After an asset's name, 整体 may mean all of that asset.
            is_all = _ALL.search(re.sub("[整总]体|合计", "", words) if subject else words)
            subject = WHOLE if is_all else None
        elif "其中" in words:
            subject = None
        plain = own_period.sub("", re.sub(r"\([^()]*\)", "", named.sub("", words)))
        elsewhere = elsewhere or bool(_ELSEWHERE.search(plain)) or _is_other_time(plain, period)
        bare = _FILLER.sub("", _WHEN.sub("", plain))
        bare = re.sub(r"([日月])租金(.*元/平方米)$", r"租金\2/\1", bare)
        for indicator in _INDICATORS if subject is not None and not elsewhere else ():
            pattern = rf"(?:{indicator.name})(?:约?为|达到?)?({_NUMBER})({indicator.unit})"
            # Tolls in prose come with and without tax, and before and after clearing.
            if indicator.key != "toll_revenue" and (said := re.fullmatch(pattern, bare)):
                page = pages.page_at(places[clause.start() + words.rfind(said[1])])
                if subject is not None and (figure := _figure(indicator, to_decimal(said[1]), said[2], page)):
                    yield subject, indicator.key, figure
        subjects.add(subject)
        if clause[2] == "。":
            # The next sentence is about the same asset only within a paragraph that is about no other.
            ends_paragraph = _ends_short_line(pages.text, places[clause.end() - 1] + 1)
            if len(assets) == 1:
                subject = WHOLE
            elif len(subjects - {None}) > 1 or (subject and ends_paragraph):
                subject = None
            subjects, elsewhere = set(), False


def read_operations(pages: Pages, filing: Filing) -> None:
    assets = list(filing.assets)
    found = list(_tables(pages, assets)) or _prose(pages, assets, Period.parse(filing.period))
    readings = defaultdict(list)
    for subject, key, figure in found:
        readings[subject, key].append(figure)
    for (subject, key), figures in readings.items():
        if len({figure.value for figure in figures}) == 1:  # two values are two things under one name
            (filing.assets.setdefault(subject, {}) if subject else filing.figures)[key] = figures[0]
