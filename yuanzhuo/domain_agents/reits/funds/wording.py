"""A sentence to a Question, with no model. It is understood only if every word is accounted for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.core.numerals import to_int
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES, RETURNS
from yuanzhuo.domain_agents.reits.funds.names import ASSET_TYPES, Ambiguous, Directory, Mention
from yuanzhuo.domain_agents.reits.funds.periods import MONTH, QUARTER, YEAR, Period
from yuanzhuo.domain_agents.reits.funds.question import Question, View

LONGEST = 300  # characters: a paragraph is no look-up

_TAKEN = "\0"
_COUNT = r"(\d{1,3}|[一二两三四五六七八九十]{1,3})"
_YEAR = (
    r"(?:(?<![\d.])(?:fy ?)?(?P<year>20[1-4]\d|[23]\d(?= ?年|[qh]\d))(?!\d) ?(?:年度?)?"
    r"|(?P<ago>[今去前]年|(?:this|last) year))"
)
_PART = (
    r"(?:第? ?(?P<quarter>[1-4一二三四]) ?季[度报]?|(?<![a-z])q(?P<q>[1-4])(?!\d)|(?P<half>上半年"
    r"|半年[度报]|中期|中报|(?<![a-z])h1)"
    r"|(?P<late>下半年|(?<![a-z])h2)|(?<!\d)(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]) ?月份?)"
)
_WHEN = (
    re.compile(rf"{_YEAR}[ -]?的?{_PART}"),
    re.compile(rf"{_PART} (?:of )?{_YEAR}"),
    re.compile(r"(?<![\d.])(?P<year>20[1-4]\d)[-/.](?P<month>1[0-2]|0?[1-9])(?!\d)"),
    re.compile(rf"{_YEAR}(?:全年|年?报告?)?"),
    re.compile(rf"(?<![前近]){_PART}"),
)
_DAY = re.compile(r"(?<!\d)20\d\d ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?!\d) ?[日号]?")
_NINE_MONTHS = re.compile(r"前[三3]个?季度|(?<!\d)1 ?[-~至到] ?9 ?月份?")
_JUST_PAST = re.compile(r"上一?个?(季度|月)|last (quarter|month)")
_LAST_FEW = re.compile(
    rf"(?:最?近|过去) ?{_COUNT} ?个?(季度?|月|年|期)|(?:last|past) {_COUNT} (quarter|month|year|period)s"
)
_TOP = re.compile(rf"(?:前|top ?){_COUNT}(?! ?个?[季月\d])[名只个]?|{_COUNT}只")
_LENGTHS = {"季": QUARTER, "q": QUARTER, "月": MONTH, "m": MONTH, "年": YEAR, "y": YEAR}

_CUES = {
    "comparables": r"可比(?:公司|基金|估值|分析)?表?|估值(?:对比|比较)?表|估值(?:对比|比较)|同类|对标"
    r"|中位数|comps|comparables?|peers|median",
    "rank": r"排[名行序]榜?|排[个一]?[下序名]|从[高大]到[低小]|最[高大多好]|更?[高大多](?=[?吗呢的]|$)"
    r"|rank(?:ing|ed)?|highest|largest|best|top",
    "lowest": r"从[低小]到[高大]|最[低小少差]|更?[低小少](?=[?吗呢的]|$)|lowest|smallest|worst",
    "trend": r"[趋走]势图?|变化情况|历史|各期|[画作绘][一个张出制下]{0,3}图?|(?:折线|曲线)?图"
    r"|trends?|history|over time|chart|plot",
    "every": r"[按各逐分每历]个?(季度?|月份?|年度?)|by (quarter|month|year)",
    "length": r"单?(季度|月度|年度)|(quarter|month|year)ly",
    "on_year": r"同比|(?:[比较和与跟])?(?:去|上一?)年同期相?比?|比去年|[和与跟]去年相?比|(?:vs\.?|versus"
    r"|against) last year|yoy|year[- ](?:on|over)[- ]year"
    r"|on the year",
    "previous": r"环比|比上一?个?(?:季度|月|期)|qoq|mom",
    "moves": r"变[化动]率?|增[长速幅减]率?|下[降跌滑]|上?[涨升]幅?|[降跌]幅?|披露(?:阈值|标准|线)?|阈值"
    r"|触发|超过(?: ?[123]0 ?%)?"
    r"|需不?需?要|要不要|changed?|growth",
    "table": r"(?:做|列|出|拉|整理|汇总)成?[一个张份下]{0,2}(?:对比|汇总)?表格?|对比表?|比较|相比"
    r"|比一?[比下]|[多少高低差]了?多少|汇总|表格|compared?|comparison|table|vs\.?|versus",
    "excel": r"(?:导出?|下载)[成为]?|excel(?:表格?|文件)?|xlsx|export|spreadsheet",
    "list": r"列表|清单|名单|有哪些|list|held",
    "range": r"到|至|~|from|to",
    "onwards": r"以[来后]|至今|since",
    "this": r"[这该本][份个只]?(?:基金|报告|[季中年月]报)|本期|它(?!们)|this (?:report|fund)",
    "cost": r"多少钱",
    "fund": r"reits?|基金|funds?",
    "and": r"呢|what about|how about",
    "these": r"[这那][几些两三四五六七八九十\d]+[只份个家]|这些|它们|其中|these",
    "all": r"[几些两三四五六七八九十\d]+[只份个家]|[各每]只?|所有|全部|all",
    "summary": r"(?:主要|关键|核心)?(?:财务|运营|经营)?(?:数据|指标)|业绩|财务|概况|figures|results"
    r"|financials",
}
_FILLER = (
    r"请问?|麻烦|我们|刚才|横向|[一总]共|一[份张个]|[万亿]?元|表|帮(?:我|忙)?|给我?|发我?|告诉我"
    r"|我想?要?|想?知道|[查看问][查看询]?|一下|多少|什么"
    r"|怎么?样|如何|情况|水平|表现|分别|最[近新]"
    r"|一[期次笔]|现在|目前|当前|今天|报告期?|[季年月]报|期末|截[至止]|哪[一]?[只个家支]?|谁|公募|项目"
    r"|资产|整体|板块|类型?|那么?|还有|以及"
    r"|有没有|是否|[做的得了是有为在和与跟及把按从用成再也都吗啊呀吧下个张份末底里中啥比]"
    r"|what(?:'s)?|which|how|much|many|is|was|are|were|has|had|have|did|does|the|an?|of|for|in|on|at|as"
    r"|by|and|with|about|its?|'s"
    r"|show|give|me|make|please|latest|last|current|now|reports?|rate"
)


def _words(pattern: str) -> re.Pattern[str]:
    """English words match only whole."""
    return re.compile(rf"(?:(?<![a-z])|(?![a-z]))(?:{pattern})(?:(?<![a-z])|(?![a-z]))")


_VOCABULARY = [
    *(("measure", key, _words(f"{each.words}|{key}")) for key, each in MEASURES.items()),
    *(("type", key, _words(f"{each.words}|{key}")) for key, each in ASSET_TYPES.items()),
    *(("cue", key, _words(words)) for key, words in _CUES.items()),
    ("filler", "", _words(_FILLER)),
]
_TOPICAL = re.compile(
    "|".join(
        [
            *(each.words for each in MEASURES.values()),
            *(_CUES[key] for key in ("comparables", "table", "list", "summary", "trend", "on_year")),
            "ebitda|多少钱|[涨跌]了",
        ]
    )
)


@dataclass
class Reading:
    question: Question
    mentions: list[Mention] = field(default_factory=list)
    cues: set[str] = field(default_factory=set)
    unread: list[str] = field(default_factory=list)


def may_concern_funds(text: str) -> bool:
    """A quick first look, before anything is loaded."""
    return len(text) <= LONGEST and bool(_TOPICAL.search(normalise(text)))


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + _TAKEN * (end - start) + text[end:]


def _label(found: dict[str, str | None], year: int | None, today: date) -> str:
    """Without a year, `Q3` or `-06`: the latest such period that is held."""
    if found.get("year"):
        year = int(found["year"] or 0) % 2000 + 2000
    elif ago := found.get("ago"):
        year = today.year - {"今": 0, "t": 0, "去": 1, "l": 1, "前": 2}[ago[0]]
    if quarter := found.get("quarter") or found.get("q"):
        return f"{year or ''}Q{to_int(quarter)}"
    if month := found.get("month"):
        return f"{year or ''}-{to_int(month):02}"
    return f"{year or ''}{'H1' if found.get('half') else 'H2' if found.get('late') else ''}"


def take_periods(text: str, today: date) -> tuple[str, list[str]]:
    """The text without its periods, and their labels. A year carries on: 2023年三季度和四季度."""
    found = []
    for pattern in _WHEN:
        for match in pattern.finditer(text):
            found.append((match.start(), match.groupdict()))
            text = _blank(text, *match.span())
    labels: list[str] = []
    for _, parts in sorted(found, key=lambda each: each[0]):
        labels.append(_label(parts, int(labels[-1][:4]) if labels and labels[-1][0] == "2" else None, today))
    for match in _JUST_PAST.finditer(text):
        months = _LENGTHS[(match[1] or match[2])[0]]
        labels.append(str(Period(today.year, -(-today.month // months) * months, months).previous))
        text = _blank(text, *match.span())
    return text, list(dict.fromkeys(labels))


def _tokens(text: str) -> Iterator[tuple[str, str, re.Match[str]]]:
    """From the left, the longest word at each place."""
    at = 0
    while at < len(text):
        matches = [(kind, key, m) for kind, key, words in _VOCABULARY if (m := words.match(text, at))]
        longest = max(matches, key=lambda each: each[2].end(), default=None)
        if longest:
            yield longest
        at = longest[2].end() if longest else at + 1


def _view(cues: set[str], question: Question) -> View:
    if "comparables" in cues:
        return "comparables"
    if cues & {"on_year", "previous"}:
        return "change"
    if cues & {"rank", "lowest"}:
        return "rank"
    if cues & {"trend", "every", "onwards"} or ("range" in cues and len(question.periods) > 1):
        return "trend"
    if "moves" in cues and len(question.periods) <= 2:
        return "change"
    if "list" in cues and not question.measures:
        return "list"
    return "figures"


def _settle_market_words(question: Question, cues: set[str], text: str) -> None:
    """多少钱 and 涨了多少 are about the price only where no other measure is named."""
    if question.measures in ([], ["price"]) and "moves" in cues and not cues & {"on_year", "previous"}:
        if question.measures or re.search("[涨跌]", text):
            question.measures = ["price_return"]
    elif not question.measures and "cost" in cues:
        question.measures = ["price"]
    if question.measures and {*question.measures} <= RETURNS:
        cues.discard("moves")
        if (question.limit or 0) * (question.months or 0) == YEAR:  # 近一年, which a return is anyway
            question.limit = question.months = None
            cues.discard("trend")


def _take_numbers(text: str, question: Question, cues: set[str], today: date) -> str:
    if (day := _DAY.search(text)) and figures.is_date(day[0]):
        question.day, text = figures.parse_date(day[0]), _blank(text, *day.span())
    elif day := re.search("昨天|yesterday", text):
        question.day, text = today - timedelta(1), _blank(text, *day.span())
    if few := _LAST_FEW.search(text):
        count, length = (group for group in few.groups() if group)
        question.limit, question.months = max(to_int(count), 1), _LENGTHS.get(length[0])  # type: ignore[assignment]
        text = _blank(text, *few.span())
        cues.add("trend")
    if so_far := _NINE_MONTHS.search(text):
        text = text[: so_far.start()] + "q3".ljust(len(so_far[0]), _TAKEN) + text[so_far.end() :]
        cues.add("so_far")
    text, question.periods = take_periods(text, today)
    if (top := _TOP.search(text)) and (top[1] or re.search(r"最.的?$", text[: top.start()])):
        question.limit, text = max(to_int(top[1] or top[2]), 1), _blank(text, *top.span())
        cues.add("rank")
    return text


def read(sentence: str, directory: Directory, today: date) -> Reading:
    text = whole = normalise(sentence[:LONGEST])
    reading = Reading(Question(), directory.mentions(text))
    question, cues = reading.question, reading.cues
    for mention in reading.mentions:
        text = _blank(text, mention.start, mention.end)
    # 508056中金普洛斯, and 中金普洛斯(508056), are one fund, and the code settles an ambiguous name.
    sure = {each.codes[0] for each in reading.mentions if len(each.codes) == 1}
    reading.mentions = [each for each in reading.mentions if len(each.codes) == 1 or not sure & {*each.codes}]
    question.funds = list(dict.fromkeys(whole[each.start : each.end] for each in reading.mentions))
    # Words that hold a number or a year are taken before the periods are: 近12个月分派率, 比去年.
    early = [t for t in _tokens(text) if t[1] in ("trailing_yield", "on_year", "previous")]
    for *_, match in early:
        text = _blank(text, *match.span())
    text = _take_numbers(text, question, cues, today)
    for kind, key, match in [*early, *_tokens(text)]:
        if kind == "type" and question.type not in ("", key):
            continue  # a second type stays unread
        text = _blank(text, *match.span())
        if kind == "measure" and key not in question.measures:
            question.measures.append(key)
        elif kind == "type":
            question.type = key
        elif kind == "cue":
            cues.update([key, "all"] if key == "these" else [key])
            if key in ("every", "length"):
                question.months = _LENGTHS[next(filter(None, match.groups()))[0]]  # type: ignore[assignment]
    _settle_market_words(question, cues, whole)
    question.view, question.onwards = _view(cues, question), "onwards" in cues
    question.lowest_first, question.on_previous, question.excel = (
        ("lowest" in cues),
        "previous" in cues,
        "excel" in cues,
    )
    if question.view == "change" and len(question.periods) == 2 and "on_year" not in cues:
        question.on_previous = True
    unread = (directory.whole_word(whole, *word.span()) for word in re.finditer(r"[^\W_]+", text))
    reading.unread = [*dict.fromkeys(unread), *["…"] * (len(sentence) > LONGEST)]
    if "so_far" in cues:
        summed = [key if "_ytd" in key else f"{key}_ytd" for key in question.measures]
        if summed and {*summed} <= MEASURES.keys():
            question.measures = summed
        else:  # reports print no other figure for nine months
            question.periods = []
            reading.unread += _NINE_MONTHS.findall(whole)
    # Ranking changes, and both changes at once, are not offered.
    if question.view == "change" and (cues & {"rank", "lowest"} or cues >= {"on_year", "previous"}):
        reading.unread.append(sentence[:40])
    return reading


def require_understood(reading: Reading, directory: Directory) -> None:
    """For words that can only be about funds. Raises UserError, or Ambiguous for a part of a name."""
    if len(reading.unread) == 1 and (similar := directory.like(reading.unread[0])):
        raise Ambiguous(reading.unread[0], similar)
    if words := "、".join(reading.unread)[:60]:
        raise UserError(
            f"没读懂“{words}”，所以没有查。可以这样问：508056 2023Q3 可供分配金额。/funds help "
            f"列出全部指标。",
            f'I did not understand "{words}", so nothing was looked up. '
            "Ask like this: 508056 2023Q3 revenue. /funds help lists the measures.",
        )
