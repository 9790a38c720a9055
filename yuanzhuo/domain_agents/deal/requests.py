"""Which plain sentences are requests to the team's memory, as against members talking to each other.

Unaddressed, a sentence must be such a request and nothing else: 我明天提醒你 and 小王你记一下 are not ours.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from yuanzhuo.domain_agents.deal import digest, notes, reminders, time_words
from yuanzhuo.domain_agents.deal.cue import CUE
from yuanzhuo.domain_agents.deal.time_words import folded

MOST_CHARACTERS = 2000


class Want(Enum):
    NOTE = auto()
    RECORD = auto()  # the words are /deal's
    REMIND = auto()  # the words are /remind's
    RECALL = auto()
    CHECK = auto()  # 定了吗: unaddressed, only the record may answer it
    SEARCH = auto()
    SUMMARY = auto()
    MEMO = auto()
    COUNT_DAYS = auto()


class Request(NamedTuple):
    want: Want
    words: str = ""


_PLEASE = r"(?:(?:请你?|麻烦你?|帮我们?|帮忙|给我|please|can you|could you)[ ,]*)*"
_END = r"[ 吧呢啊呀来着]*[ .。!?]*$"
_JOT = (
    r"记录?一下(?!午(?![饭餐休])|子(?!公司|基金|项目))|记录?下来?(?=[ ,:]|$)"
    r"|记[到进入](?:项目)?记录里?|记[录住上着](?= ?[:,])|记一[条笔个]"
    r"|记个(?=待办|问题|决定|任务)"
)
_NOTE = re.compile(
    rf"{_PLEASE}(?:{_JOT}|(?:note|record|remember)(?: down| this)?(?: that\b| ?:))[ 哈啊吧]*?[ ,:\n]*(.*)",
    re.DOTALL,
)
_NOTE_LAST = re.compile(rf"(.{{4,}})[,。; \n]{_PLEASE}(?:这[个条点])?先?记录?一下{_END}", re.DOTALL)
_TO_A_PERSON = re.compile(r"[你您@]|大家|各位|同学")
_REMIND = re.compile(
    rf"提醒一?下?(?:我们?|(?P<others>大家|(?![了过的你])(?={notes.PERSON})))(?![了过的说]|们[了过的])"
    r"|\bremind (?:me|us)\b"
)
_DONE = re.compile(r"了[吗没么]?\W*$")
_NOT_A_WISH = re.compile(
    r"[你您他她谁@]|谢|幸[好亏]|多亏|不[用要必]|没有?人?$|别(?!忘)|已经|总是?|一直|老是|[会就都还也又]$"
)
_VAGUE = re.compile(
    rf"{_PLEASE}(?:下+个?(?:周|星期|月初?)|[下这本]?周末|月初|每[两隔个\d][^\s,。你]{{1,5}}"
    r"|(?:.{0,2}节|国庆|中秋|元旦|清明|端午|五一|十一|假期|放假)(?:假期)?之?[前后][^\s,。你]{0,8})"
)
_SET_ONE = re.compile(rf"{_PLEASE}(?:设置?|定|加|建)一?个(.*?)的?提醒[ ,:]*(.*)")
_LIST_REMINDERS = re.compile(
    rf"{_PLEASE}(?:(?:查看|看看|看一?下|列出|list|show)? ?(?:我的|所有的?|my |all )|查看|列出)"
    rf"(?:提醒|reminders){_END}"
    rf"|(?:我|现在)?还?有(?:哪些|什么)提醒{_END}|提醒列表{_END}"
)
_CANCEL = re.compile(
    rf"{_PLEASE}(?:取消|删除|删掉|cancel) ?(?:提醒|reminder)? ?(.{{0,30}}?)的?(?:提醒)?{_END}"
)
_CANCEL_LAST = re.compile(
    rf"{_PLEASE}把?(?:提醒 ?(\d+) ?|(.{{1,30}}?)的?那?个?提醒)(?:取消|删除|删)掉?了?{_END}"
)
_MOVE = re.compile(
    rf"{_PLEASE}(?:把?(?:提醒 ?(\d+) ?|(\S{{1,30}}?)的?那?个?提醒)(?:改|推迟|提前|挪)[到成为至在]"
    rf"|move reminder (\d+) to )(.+?){_END}"
)
_SHOW = re.compile(
    rf"{_PLEASE}(?:看看|看一?下|查看|列出|列一下|显示|show (?:me )?(?:the )?|(?:我们|现在|目前)?还?有"
    r"(?:哪些|什么))"
    rf"(项目记录|deal record|待办(?:事项)?|(?:待解决|未决|遗留)的?问题|决定){_END}"
)
_ISSUES_LIST = re.compile(rf"{_PLEASE}(?:导出|生成|出|整理)一?[份个下]?问题清单{_END}")
_CLOSE = re.compile(rf"(?:关闭 ?#(\d+)|#(\d+) ?已?经?(?:完成|做完|办完|解决|关闭)了?){_END}")
_EDIT = re.compile(r"把? ?#(\d+) ?(?:改为|改成|更正为)[ :]*(.+)", re.DOTALL)
_PAST = r"(?:最后|最终|之前|上次|上回|当时|当初|后来|原来|昨天|前天|上周|上个月|那天)"
_WHAT = r"(?:多少|多久|几.{0,2}|什么(?:时候)?|啥(?:时候)?|哪.{0,3}|谁)"
_WE = r"(?:我们|咱们|大家|会上)?"
_RECALL = [
    re.compile(rf"{_PLEASE}(?:问一?下,?)?{pattern}{_END}")
    for pattern in (
        rf"(.{{2,30}}?),?{_WE}{_PAST}{_WE}是?(?:[决确商敲]?定|说|谈|用(?=的多少))"
        rf"(?:下来)?[的了]?[是为在]?{_WHAT}",
        rf"{_WE}{_PAST}{_WE}(?:[决确商敲]?定|说|谈)(?:下来)?的(.{{2,30}}?)是?{_WHAT}",
        rf"(.{{2,30}}?),?(?:{_PAST}{_WE}是?怎么(?:[决确]?定|说)的|定的是?{_WHAT})",
        r"what (?:(?:did|have) we (?:finally )?(?:decided?|agreed?|settled?)|was (?:decided|agreed)) "
        r"(?:on|about|for) (?:the )?(.{2,60}?)",
        r"wh(?:at|ich) (.{2,60}?) did we (?:finally )?(?:decide|agree|settle)(?: on)?",
    )
]
_CHECK = re.compile(
    rf"(.{{2,30}}?),?(?:{_PAST}?定了(?:吗|没有?)|是?谁在?负责的?){_END}|谁在?负责(.{{2,30}}?){_END}"
)
_DECIDED_LATELY = re.compile(
    rf"{_WE}(.{{2,12}}?){_WE}都?(?:(?:决定|定|讨论|聊)了些?(?:什么|啥|哪些事?)|有(?:什么|哪些)决定){_END}"
)
_SEARCH = re.compile(
    rf"{_PLEASE}(?:(?:搜|查|找|翻)一?下?(?:聊天|历史)记录里?[ ,:]*(?:关于)?(.{{1,40}}?)|{_PAST}?谁说过"
    rf"(.{{2,40}}?)){_END}"
)
_SUMMARY = re.compile(
    rf"{_PLEASE}(?:总结一?下?(.{{2,24}}?)(?:群里|大家|我们)?的?(?:讨论|聊天|消息|群聊"
    r"|[聊说]了(?:什么|啥))?(?:内容|记录)?"
    rf"|summari[sz]e (?:the (?:chat|discussion) )?(.{{3,30}}?)(?:'s (?:chat|discussion))?){_END}"
)
_SUMMARY_LAST = re.compile(
    rf"{_PLEASE}把?(.{{2,24}}?)的(?:讨论|聊天|消息)(?:内容|记录)?,?{_PLEASE}总结一?下{_END}"
)
_MEMO = re.compile(
    rf"{_PLEASE}(?:(?:生成|整理|导出|出|写)成?一?[份个下]?(?:项目)?备忘录|(?:write|make|draft) (?:a|the) "
    rf"(?:deal )?memo){_END}"
)
_DAYS = re.compile(r"工作日|交易日|(?:working|business|trading) day")
_ASKS_DAYS = re.compile(
    r"哪一?天|几号|几月几|什么(?:时候|日期)|(?:多少|几)个?(?:工作|交易)日|是不是(?:工作|交易)日"
    r"|[是算](?:工作|交易)日吗"
    r"|what (?:is|date|day)|when is|how many|^is "
)
_IS_OPEN = re.compile(
    r"(?:是不是|要不要|用不用|[要用是]|正常)?(?:(?P<work>[上补]班|放假|调休)|[开休]市|开盘)[吗么不没]?\W*$"
)
_WHAT_HAPPENED = re.compile(r"(?<=[\d日号天])(?:受理|申报|提交|收到)[^\W\d]{0,4}?(?=之?日?起|之?后)")
_DAYS_FILLER = re.compile(
    rf"{_ASKS_DAYS.pattern}|{_DAYS.pattern}|{_PLEASE}(?:算一?下|请问)|[从自到至距离还有一共之间是的呢啊]"
    r"|[\W]|\b(?:from|to|and|between|until|are|there|is|it|a|s)\b"
)


def _as_typed(text: str, match: re.Match[str]) -> str:
    return text[slice(*match.span(match.lastindex))].strip() if match.lastindex else ""


def _note(text: str, said: str, addressed: bool, replying: bool) -> Request | None:
    if match := _NOTE.match(said):
        words = _as_typed(text, match)
        if replying and re.fullmatch(r"(?:这[个条点句]话?)?[ 吧。.!]*", words):
            return Request(Want.NOTE)
        asks = re.search(r"(?:[吗嘛呗]\W*|吧\?)$|^[就好呗啦了]", folded(words))
        if reminder := _reminder(words, folded(words), addressed):
            return reminder
        return Request(Want.NOTE, words) if addressed or (len(words) >= 4 and not asks) else None
    if replying and re.fullmatch(rf"把?这[个条点句]记录?一?下来?{_END}", said):
        return Request(Want.NOTE)
    if (match := _NOTE_LAST.match(said)) and (addressed or not _TO_A_PERSON.search(said)):
        return Request(Want.NOTE, _as_typed(text, match))
    return None


def _reminder(text: str, said: str, addressed: bool) -> Request | None:
    if _LIST_REMINDERS.match(said):
        return Request(Want.REMIND)
    if not addressed and re.match("把?[你您他她]", said):
        return None
    if match := _MOVE.match(said):
        return Request(Want.REMIND, f"move {match[1] or match[2] or match[3]} {_as_typed(text, match)}")
    if ("提醒" in said or "reminder" in said) and (match := _CANCEL.match(said) or _CANCEL_LAST.match(said)):
        return Request(Want.REMIND, f"cancel {_as_typed(text, match)}")
    if (match := _SET_ONE.match(said)) and (addressed or time_words.find(said)):
        return Request(Want.REMIND, f"{text[slice(*match.span(1))]} {text[slice(*match.span(2))]}".strip())
    verb = _REMIND.search(said) or (addressed and re.search(r"提醒(?![了过的函])", said))
    if not verb:
        return None
    head, tail = said[: verb.start()], said[verb.end() :]
    wish = reminders.read_wish(text)
    if addressed:
        # 提醒我一下分派率门槛是多少 asks for a fact, and 谢谢提醒 for nothing.
        asks = re.search(r"多少|什么|哪些|怎么|如何|\b(?:what|how|why|who)\b", tail) or re.search(
            "谢|thank", head
        )
        plain = (
            _REMIND.match(said, verb.start())
            and len(head) <= 12
            and not _NOT_A_WISH.search(head.replace("你", ""))
        )
        return (
            Request(Want.REMIND, text)
            if (wish.phrase and not re.search("我.{0,8}$", head.replace("帮我", ""))) or (plain and not asks)
            else None
        )
    clause = re.split(r"[,。;!]", head)[-1]
    rest = "".join(clause[a:b] for a, b in _outside(clause)).replace("帮我", "")
    if re.search(r"(?:截止|到期)(?:日期?|时间)?之?(?:前|当天)", clause) and wish.phrase and not wish.unread:
        rest = ""  # 反馈回复截止前3天: what comes first names the deadline
    if _VAGUE.fullmatch(head):  # plainly for us, and the reply asks which day
        return Request(Want.REMIND, text)
    if (
        wish.phrase is None
        or _NOT_A_WISH.search(head)
        or re.sub(r"请|麻烦|记得|帮忙|到时候?|别忘了|please|[ 再]", "", rest)
    ):
        return None
    # 提醒大家明天放假 and 提醒李娜周五交稿 are themselves the reminder, and 小王，明天提醒我 is for 小王.
    announces = verb["others"] is not None and (wish.phrase.start > verb.start() or _DONE.search(tail))
    calls_someone = head != clause and len(head) - len(clause) <= 6
    was_past = wish.phrase.day is not None and (wish.phrase.day.a or 0) < 0
    return None if announces or calls_someone or was_past else Request(Want.REMIND, text)


def _outside(said: str) -> list[tuple[int, int]]:
    """The stretches of a sentence that are no time."""
    edges = [0, *(at for phrase in time_words.find(said) for at in (phrase.start, phrase.end)), len(said)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _record(text: str, said: str) -> Request | None:
    if match := _SHOW.match(said):
        return Request(Want.RECORD, notes.kind_called(match[1].replace("的", "")) or "")
    if _ISSUES_LIST.match(said):
        return Request(Want.RECORD, "excel")
    if match := _CLOSE.match(said):
        return Request(Want.RECORD, f"close {_as_typed(text, match)}")
    if match := _EDIT.match(said):
        return Request(Want.RECORD, f"edit {match[1]} {_as_typed(text, match)}")
    return Request(Want.MEMO) if _MEMO.match(said) else None


def _past(text: str, said: str, addressed: bool) -> Request | None:
    if (
        match := _SUMMARY.match(said) or _SUMMARY_LAST.match(said) or _DECIDED_LATELY.match(said)
    ) and digest.names_a_span(match[match.lastindex or 0]):
        return Request(Want.SUMMARY, _as_typed(text, match))
    if match := _SEARCH.match(said):
        return Request(Want.SEARCH, _as_typed(text, match)) if addressed or "记录" in said else None
    if not addressed and re.search(r"[你您@]", said):
        return None
    for pattern in _RECALL:
        if match := pattern.match(said):
            return Request(
                Want.RECALL,
                re.sub(rf"^(?:(?:我们|咱们|那个|这个|那|{_PAST})的?)+(?=..)", "", _as_typed(text, match)),
            )
    match = _CHECK.match(said)
    return Request(Want.CHECK, _as_typed(text, match)) if match else None


def _whether_open(said: str, addressed: bool) -> Request | None:
    """10月10日上班吗 is for the calendar, though 明天上班吗 may ask a colleague."""
    match = _IS_OPEN.search(said)
    if not (match and re.search(r"[吗么不没?]", match[0])):
        return None
    day = said[: match.start()].removeprefix("请问").strip(" ,")
    phrases = time_words.find(day)
    if len(phrases) != 1 or (phrases[0].start, phrases[0].end) != (0, len(day)):
        return None
    if phrases[0].slots != {"day"} or not (named := phrases[0].day):
        return None
    if match["work"] in ("上班", "放假", "调休") and named.form != "date" and not addressed:
        return None
    return Request(Want.COUNT_DAYS, f"{day}是{'工作' if match['work'] else '交易'}日吗")


def _counting(said: str, addressed: bool) -> Request | None:
    """All of it is dates, a count and the question. 受理后多少个工作日 has no date, and is an expert's."""
    if not (_DAYS.search(said) and (addressed or _ASKS_DAYS.search(said) or "算" in said)):
        return None
    said = _WHAT_HAPPENED.sub("", said)
    stretches = _outside(said)
    rest = " ".join(said[a:b] for a, b in stretches)
    whole = len(stretches) > 1 and not _DAYS_FILLER.sub("", rest)
    return Request(Want.COUNT_DAYS, said) if whole else None


def read_request(text: str, *, addressed: bool, replying: bool = False) -> Request | None:
    """`replying` is to another member's message, which 记一下 then records."""
    if len(text) > MOST_CHARACTERS or not CUE.search(text):
        return None
    text = text.strip()
    said = folded(text)
    if request := _note(text, said, addressed, replying):
        return request
    if len(text) > 300 or (replying and not addressed):
        return None
    return (
        _reminder(text, said, addressed)
        or _record(text, said)
        or _past(text, said, addressed)
        or _counting(said, addressed)
        or _whether_open(said, addressed)
    )
