"""The words in which times are written. Each token is a pattern, and the slots of a time that it fills."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from yuanzhuo.core.numerals import to_int

Unit = Literal["second", "day", "month", "working", "trading"]
Cycle = Literal["day", "working", "trading", "week", "month"]
LAST_DAY = 31


class Day(NamedTuple):
    """`form` says how `a`, `b` and `c` are meant."""

    form: Literal["ahead", "date", "either", "year", "month", "weekday", "next", "deadline"]
    a: int | None = None  # days, years, months or weeks from now; for a date, its year
    b: int = 0  # a month, or a weekday from Monday's 0
    c: int = 0  # a day of the month


class Clock(NamedTuple):
    hour: int
    minute: int
    exact: bool  # 03:00 and 15:00 need no word for the part of the day


_N = r"(?:\d{1,4}|[零〇一二两三四五六七八九十百]{1,5})"
_SMALL = r"(?:\d{1,2}|[二三四五]?十[一二三四五六七八九]?|[零〇]?[一二两三四五六七八九]|零)"
_WEEK = "(?:周|星期|礼拜)"
_WEEKDAY = "[一二三四五六日天1-7]"
_DAYS_EN = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAY_EN = rf"(?:{'|'.join(_DAYS_EN)}|mon|tues?|wed|thu(?:rs)?|fri|sat|sun)s?\b"
_MONTHS_EN = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTH_EN = rf"(?:{'|'.join(_MONTHS_EN)}|sept|{'|'.join(name[:3] for name in _MONTHS_EN)})\b\.?"
_ONE_TO_TEN = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS_EN = {word: count for count, word in enumerate(_ONE_TO_TEN, 1)}
_OF_MONTH = r"[日号](?![楼线文馆门厅]|地块)"
_UNITS: dict[str, tuple[int, Unit]] = {
    r"工作日|(?:working|business|work) ?days?": (1, "working"),
    r"交易日|trading days?": (1, "trading"),
    r"秒钟?|sec(?:ond)?s?|s": (1, "second"),
    r"分钟?|min(?:ute)?s?|m": (60, "second"),
    r"刻钟": (900, "second"),
    r"小时|钟头|h(?:ou)?rs?|h": (3600, "second"),
    r"天|自然日|days?|d": (1, "day"),
    r"周|星期|礼拜|weeks?|w": (7, "day"),
    r"(?<=[个半])月|months?": (1, "month"),
    r"(?<!\d\d)年|years?": (12, "month"),
}
_AMOUNT = (
    rf"(\d{{1,4}}\.\d\d?|{_N}|半|half an? |an? |(?:{'|'.join(_COUNTS_EN)}) ) ?个?(半)?个? ?"
    rf"({'|'.join(_UNITS)})(?![a-z])(半(?![小个]))?"
)
LENGTH = rf"(?P<length>(?:{_AMOUNT}(?: ?(?:零|又|and )? ?(?=[\d一-十两半]))?){{1,3}})"
_DEADLINE = r"(?:(?:截止|到期)(?:日期?|时间)?|(?:the )?(?:deadline|ddl|due date))"
_AHEAD = {
    "大后天": 3, "后天": 2, "(?:the )?day after tomorrow": 2, "明[天日儿]|明(?=[早晚])|tomorrow": 1,
    "今[天日儿]|今(?=[早晚夜])|today|(?=tonight)|this(?= (?:morning|afternoon|evening))": 0,
    "昨[天日]|yesterday": -1, "前天": -2,
}  # fmt: skip
_PERIODS = {
    "dawn": "凌晨",
    "morning": "早[上晨]|上午|一大?早|清晨|(?<=[今明每])早|早(?=[\\d六七八九十])|(?:in the )?morning",
    "noon": "中午",
    "afternoon": "下午|午后|(?:in the )?afternoon",
    "night": "傍晚|晚[上间]|夜[里间]|半夜|(?<=[今明每])[晚夜]|晚(?=[\\d六七八九十])|tonight|(?:in the "
    ")?evening|night",
}
_STEPS = {"下下": 2, "下": 1, "本": 0, "这": 0, "今": 0, "明": 1, "去": -1, "上": -1, "this": 0, "last": -1}

Slots = dict[str, object]
TOKENS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], Slots]]] = []


def _token(pattern: str, read: Callable[[re.Match[str]], Slots]) -> None:
    TOKENS.append((re.compile(pattern), read))


def _always(slots: Slots) -> Callable[[re.Match[str]], Slots]:
    return lambda _: slots


def _weekday(word: str) -> int:
    if word.isdecimal():
        return int(word) - 1
    if word.isascii():
        return [name[:3] for name in _DAYS_EN].index(word[:3])
    return min("一二三四五六日天".index(word), 6)


def _month(word: str) -> int:
    return [name[:3] for name in _MONTHS_EN].index(word[:3]) + 1


def _weekly(match: re.Match[str]) -> Slots:
    days: list[int] = []
    for through, word in re.findall(rf"([到至~-]?){_WEEK}?({_WEEKDAY}|{_WEEKDAY_EN})", match[1]):
        day = _weekday(word)
        days += [(days[-1] + n + 1) % 7 for n in range((day - days[-1]) % 7)] if through and days else [day]
    return {"cycle": ("week", tuple(sorted(set(days))))}


def length_in(match: re.Match[str], sign: int = 1) -> tuple[tuple[float, Unit], ...]:
    amounts = []
    for count, half, word, late_half in re.findall(_AMOUNT, match["length"]):
        size, unit = next(found for pattern, found in _UNITS.items() if _names_unit(pattern, word))
        count = count.strip()
        if count.startswith(("半", "half")):
            number = 0.5
        elif count[0].isdecimal():
            number = float(count)
        else:
            number = _COUNTS_EN.get(count, 1) if count.isascii() else to_int(count)
        amounts.append((sign * size * (number + 0.5 * bool(half or late_half)), unit))
    return tuple(amounts)


def _names_unit(pattern: str, word: str) -> bool:
    return bool(re.compile(pattern).fullmatch(f"个{word}", 1))


def _chinese_clock(match: re.Match[str]) -> Slots:
    minute = {"半": 30, "一刻": 15, "三刻": 45}.get(match[2] or "") or to_int(match[3] or match[4] or "0")
    hour = to_int(match[1])
    return {"clock": Clock(hour, minute, hour > 12 or hour == 0 or match[1][0] == "0")}


def _clock(match: re.Match[str]) -> Slots:
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
    if half and 1 <= hour <= 12:
        return {"clock": Clock(hour % 12 + 12 * (half == "p"), minute, True)}
    return {"clock": Clock(hour, minute, hour > 12 or match[1][0] == "0")}


def _slashed(match: re.Match[str]) -> Slots:
    """Chinese puts the month first. In English 3/4 could be either."""
    first, second = int(match[1]), int(match[2])
    if match.string.isascii() and first != second and max(first, second) <= 12:
        return {"day": Day("either", None, first, second)}
    return {"day": Day("date", None, *((second, first) if first > 12 else (first, second)))}


def _year(word: str | None) -> int | None:
    return None if not word else to_int(word) + (2000 if len(word) == 2 else 0)


_token(r"北京时间|beijing time", lambda m: {"beijing": True})
_token(
    r"每一?[天日]|天天|每(?=[早晚])|every ?day|daily|every(?= (?:morning|evening|night))",
    lambda m: {"cycle": ("day", ())},
)
_token(r"每个?工作日|every (?:work(?:ing)?|business) ?day", lambda m: {"cycle": ("working", ())})
_token(r"每个?交易日|every trading day", lambda m: {"cycle": ("trading", ())})
_token(r"every weekday", lambda m: {"cycle": ("week", (0, 1, 2, 3, 4))})
_token(
    rf"每个?{_WEEK}的?{_WEEK}?({_WEEKDAY}(?:[、,和及到至~-]?{_WEEK}?{_WEEKDAY}(?![点时:\d]|十.?点))*)(?!次)",
    _weekly,
)
_token(rf"every ({_WEEKDAY_EN}(?:(?:, ?| and ){_WEEKDAY_EN})*)", _weekly)
_token(
    rf"每个?月的?(?:({_SMALL}){_OF_MONTH}|月?[底末]|最后一天)|every month on the (\d\d?)(?:st|nd|rd|th)",
    lambda m: {"cycle": ("month", (to_int(m[1] or m[2] or str(LAST_DAY)),))},
)
_token(
    rf"{LENGTH} before {_DEADLINE}",
    lambda m: {"day": Day("deadline"), "shift": length_in(m, -1)},
)
_token(rf"提前 ?{LENGTH}", lambda m: {"shift": length_in(m, -1), "lead": True})
_token(rf"{LENGTH} before\b", lambda m: {"shift": length_in(m, -1), "lead": True})
_token(
    rf"(?:{_DEADLINE} ?)?(?:[之以往]?前|倒推)的?[第推数]? ?{LENGTH}",
    lambda m: {"shift": length_in(m, -1), "lead": True},
)
_token(rf"{_DEADLINE}(?:当天|那天)", lambda m: {"day": Day("deadline")})
_token(
    rf"(?:[之以往]?后|之?日?起算?|开始|加上?|\+|再?过|in )的?[第推数算]? ?{LENGTH}(?:[之以]?[后内])?",
    lambda m: {"shift": length_in(m)},
)
_token(rf"{LENGTH} ?(?:[之以]?后|(?=[之以]?内)|later|from now|after|from)", lambda m: {"shift": length_in(m)})
_token(rf"{LENGTH}[之以]?前", lambda m: {"shift": length_in(m, -1)})
_token(r"下一?个?(?:工作日|(交易日))", lambda m: {"shift": ((1, "trading" if m[1] else "working"),)})
_token(
    r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)(?:t(?=\d)|[日号])?",
    lambda m: {"day": Day("date", int(m[1]), int(m[3]), int(m[4]))},
)
_token(r"(20\d\d)([01]\d)([0-3]\d)(?!\d)", lambda m: {"day": Day("date", *map(int, m.groups()))})
_token(
    rf"(?:(?:(\d{{4}}|\d\d|二[零〇][零〇一-九]{{2}})|([今明去])) ?年 ?)?({_SMALL}) ?月份? ?"
    rf"(?:({_SMALL}) ?{_OF_MONTH}|(\d\d?)(?![\d点时:])|([底末]))",
    lambda m: {
        "day": Day(
            "year" if m[2] else "date",
            _STEPS[m[2]] if m[2] else _year(m[1]),
            to_int(m[3]),
            -1 if m[6] else to_int(m[4] or m[5]),
        )
    },
)
_token(
    rf"(?:(下下|[下本这上])个?月的?)?({_SMALL}) ?(?:号|(?<=\d)日){_OF_MONTH[4:]}",
    lambda m: {"day": Day("month", _STEPS.get(m[1]), 0, to_int(m[2]))},
)
_token(
    r"(?:(下下|[下本这上])个?月?)?月(?:[底末]|最后一天)",
    lambda m: {"day": Day("month", _STEPS.get(m[1], 0), 0, -1)},
)
_token(
    rf"({_MONTH_EN}) (\d\d?)(?:st|nd|rd|th)?\b(?!:)(?:,? (\d{{4}}))?",
    lambda m: {"day": Day("date", _year(m[3]), _month(m[1]), int(m[2]))},
)
_token(
    rf"(\d\d?)(?:st|nd|rd|th)? (?:of )?({_MONTH_EN})(?:,? (\d{{4}}))?",
    lambda m: {"day": Day("date", _year(m[3]), _month(m[2]), int(m[1]))},
)
_token(r"(\d\d?)[/-](\d\d?)(?![\d/点时:%年个天.-]|分钟|小时| ?[ap]m)[日号]?", _slashed)
# 9.24 is a date only before a word that follows dates. Elsewhere it is a figure, or half past an hour.
_token(
    r"(?<![午上早晚天])(1[0-2]|0?[1-9])\.(3[01]|[12]\d|0?[1-9])"
    rf"(?:{_OF_MONTH}|(?= ?(?:[上中下]午|[早晚]上|\d\d?[点:]|之?前(?!后)|以来|受理|申报|收到|上市|提醒)))",
    lambda m: {"day": Day("date", None, int(m[1]), int(m[2]))},
)
for _words, _days in _AHEAD.items():
    _token(_words, _always({"day": Day("ahead", _days)}))
_token(
    rf"(下下|[下本这上])?个?{_WEEK}(?:的?{_WEEK})?({_WEEKDAY})",
    lambda m: {"day": Day("weekday", _STEPS.get(m[1]), _weekday(m[2]))},
)
_token(
    rf"(?:(this|next|last) )?({_WEEKDAY_EN})",
    lambda m: {"day": Day("next" if m[1] == "next" else "weekday", _STEPS.get(m[1]), _weekday(m[2]))},
)
for _name, _words in _PERIODS.items():
    _token(_words, _always({"period": _name}))
_token(
    rf"({_SMALL}) ?[点时](?:钟|整|(半|[一三]刻)钟?| ?({_SMALL}) ?分(?![红派析配享])钟?"
    r"|([0-5]\d|[二三四五]?十五?|[零〇][一-九])(?![\d份个人家号日万亿]))?",
    _chinese_clock,
)
_token(r"(\d\d?)(?:[:.](\d\d))? ?([ap])\.?m\b\.?", _clock)
_token(r"(\d\d?): ?(\d\d)(?::00)?()(?![\d:])", _clock)
_token(r"(?<=at )(\d\d?)()()(?: o'?clock)?(?= |$)", _clock)
_token(r"noon\b", lambda m: {"clock": Clock(12, 0, True)})
