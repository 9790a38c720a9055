"""Whether a plain message asks for a calculation, and for which. A question about a concept does not."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.catalogue import CALCULATORS, takes
from yuanzhuo.domain_agents.reits.fields import ASSET, STAGE, Field, Kind
from yuanzhuo.domain_agents.reits.inputs import Calculator
from yuanzhuo.domain_agents.reits.sentences import reading
from yuanzhuo.domain_agents.reits.sentences.reading import MAX_CHARACTERS, Reading
from yuanzhuo.domain_agents.reits.sentences.tokens import as_words, plain
from yuanzhuo.domain_agents.reits.values import UNREAD, Doubt, Quantity, Values

_NAMES = {
    "npv": "dcf", "估值": "dcf", "nav": "pnav", "p/nav": "pnav", "p_nav": "pnav", "check": "eligibility",
    "offer": "offering", "发售": "offering", "price": "chart", "图": "chart",
}  # fmt: skip
_COMPUTE = re.compile(
    r"(?<![打就总预结清决不才还])算(?![了过是法不得数出来的]|.{0,3}[吗么]\W*$)|算出(?!来)|核[对验]"
    r"|(?:^|[,;。 ])求"
    r"|把.{0,8}[折贴]现(?!率)|[复校]核|[校检]验|验证|勾稽|对一?下|检查|估[一个]下?|[画绘]|[做跑][一个下]"
    r"|\b(?:calc(?:ulate)?|compute|work out|check|verify|reconcile|value (?:this|it|the)|run|plot"
    r"|chart|draw)\b"
)
_ASKS = re.compile(
    r"多少|多高|多久|是几|[吗呢?]|是否|能否|(.)不\1|有没有|看[看下一]|\b(?:what(?:'s| is| are)|how much)\b"
)
_POLITE = re.compile(
    r"帮|请|麻烦|劳驾|给我|谁能|^\W*(?:[测计估核]?算|核对|[按用以画]|(?:please|can|could|calc\w*"
    r"|compute|check|plot)\b)"
)
_CONCEPT = re.compile(
    r"怎[么样](?!样|(?:分|安排)?\W*$)|如何(?!(?:安排)?\W*$)|咋|为什么|为何|为啥|什么(?!水平)|一般|通常|原因|是什么|什么是"
    r"|[什啥]么?意思|是啥|哪些"
    r"|区别|口径|公式|方法|原理|含义|定义|依据|合理|合适|[偏太][高低]"
    r"|\b(?:how (?!much|about)|why|explain|mean(?:s|ing)|definition|formula|method|differen|reasonable)"
)
# With no figure beside them, these words ask for a rule or for advice.
_ADVICE = re.compile(
    r"规[定则]|要求|影响|[做写].{0,12}(?:方案|材料|计划)|\b(?:rules?|requirements?|plan|impact)\b"
)
_REPORTED = re.compile(
    r"算[了过的]|算出来|算下来|[我他她]们?(?:回头|稍后|晚点|明天|等会儿?|再|来|去|先|在)+(?:测|计)?算"
    r"|(?<!分)[别不]用?[再要]?算|\bi(?:'ll| will| have)\b"
)
_REFERS = re.compile(
    r"这[个份张]|那[个份张]|刚[才刚]?|上[面传]|文件|附件|表|[季年中]报|报告|\b(?:this|that|it|above"
    r"|file|sheet|workbook|table|report|upload\w*)\b"
)
_CHARTED = re.compile(r"价格|收盘|分[红派]|现金流|[这那]张表|price|dividend|cash flow")
_WHAT_IF = re.compile(r"呢\W*$|的话|如果|假[如设]|要是|[改换调]成|\b(?:what if|(?:what|how) about)\b")
_UNSURE = re.compile(r"[没未待]核[实查]|不确定|待确认|口头|not (?:yet )?(?:verified|sure)")
_MAY_HOLD_INPUTS = re.compile(r"[\d十百千万亿,;、。 ]|.{30}")  # a figure, or room for several facts
_FIGURE_KINDS = frozenset(Kind) - {Kind.CHOICE, Kind.NAME, Kind.DATE, Kind.CODE}
_NEED_A_FILE = frozenset({"dcf", "irr", "xirr", "distributable", "chart", "yield"})
_IN_PLACE_OF_A_FILE = frozenset(
    {"cash_flow", "revenue", "flows", "net_profit", "dpu", "dpu10", "ytd", "distributable"}
)
_MAX_OTHER_WORDS = 6
_MAX_UNNAMED_CHARACTERS = 400  # past this, a message must name its calculator


class Request(NamedTuple):
    calculator: Calculator
    understood: Reading
    uses_file: bool = False


def named(args: str) -> tuple[Calculator, str] | None:
    """The calculator that `/calc ARGS` begins with, by its name or a word for it, and the rest."""
    text = plain(args).strip()
    names = "|".join(sorted(map(re.escape, [*CALCULATORS, *_NAMES]), key=len, reverse=True))
    if match := re.match(rf"({names})(?![a-z_])(?! ?=)(?![\d.]+亿)", text):
        return CALCULATORS[_NAMES.get(match[1], match[1])], text[match.end() :]
    for calculator in CALCULATORS.values():
        if match := re.match(rf"(?:{calculator.title.zh}|{calculator.topic})(?=\s+\D|\s*$|:\D)", text):
            return calculator, text[match.end() :]
    return None


def read(calculator: Calculator, text: str) -> Reading:
    return reading.read(calculator, text)


def switched(calculator: Calculator, message: str) -> Calculator:
    """A valuation and an IRR are of the same flows, so a follow-up may turn from one to the other."""
    if calculator.name not in ("dcf", "irr"):
        return calculator
    text = plain(message)
    if as_words(CALCULATORS["irr"].topic).search(text):
        return CALCULATORS["irr"]
    return CALCULATORS["dcf"] if as_words("dcf|估值|valuation").search(text) else calculator


def redirected(calculator: Calculator, text: str) -> Calculator:
    """An IRR of flows with dates is an XIRR."""
    if calculator.name == "irr" and len(re.findall(r"\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d", plain(text))) > 1:
        return CALCULATORS["xirr"]
    return calculator


def _figures(request: Request) -> int:
    values = request.understood.values
    return sum(
        each.key in values and values[each.key] != (Doubt(),)
        for each in request.calculator.fields
        if each.kind in _FIGURE_KINDS
    )


def _facts(request: Request) -> int:
    """The conditions of an eligibility check that the message speaks of, plainly or not."""
    values = request.understood.values
    return len(
        {each.subject for each in request.calculator.fields if each.subject and each.key in values}
        - {ASSET.subject, STAGE.subject}
    )


def _other_words(understood: Reading) -> int:
    """In characters, where four letters count as one."""
    return len(
        re.sub("[a-z]{1,4}", "x", understood.rest + "".join(understood.names) * (not understood.values))
    )


def has_own_data(request: Request) -> bool:
    values = request.understood.values
    return request.calculator.is_complete(values) or not _IN_PLACE_OF_A_FILE.isdisjoint(values)


def _candidates(message: str, strict: bool) -> list[tuple[Request, bool]]:
    """Each calculator's reading of the text, and whether the text names it. The best comes first."""
    found, text = [], plain(message)
    for calculator in CALCULATORS.values():
        is_named = bool(as_words(calculator.topic).search(text))
        if is_named or (len(text) <= _MAX_UNNAMED_CHARACTERS and re.search(r"\d", text)):
            calculator = redirected(calculator, text) if is_named else calculator
            try:
                found.append((Request(calculator, read(calculator, message)), is_named))
            except UserError:
                if (
                    is_named
                    and strict
                    and calculator.name in ("irr", "xirr")
                    and not re.search("[a-z] ?=", text)
                ):
                    raise

    def merit(candidate: tuple[Request, bool]) -> tuple[bool, bool, int, bool]:
        request, is_named = candidate
        # 折现 and 估值 turn up in requests for other things, so any other name outranks them.
        return (
            has_own_data(request) and is_named,
            is_named,
            _figures(request) - len(request.understood.unused),
            request.calculator.name != "dcf",
        )

    return sorted(found, key=merit, reverse=True)


def may_use_earlier_file(request: Request, text: str) -> bool:
    """Valuing needs a table, so the last one is meant. A ratio uses one only where told to."""
    return request.calculator.name in _NEED_A_FILE or bool(_REFERS.search(plain(text)))


def guess(args: str, attached: str) -> Request | None:
    """What `/calc` with no calculator's name asks for, going by its inputs or its file."""
    for request, is_named in _candidates(args, strict=True):
        fits = not attached or takes(request.calculator.name, attached)
        if fits and (is_named or _figures(request) >= 2):
            return request
    name = next((name for name in ("dcf", "distributable") if takes(name, attached)), None)
    return Request(CALCULATORS[name], read(CALCULATORS[name], args)) if name else None


class _Tone(NamedTuple):
    addressed: bool
    direct: bool  # addressed, or worded as a request
    computes: bool
    asks: bool
    concept: bool


def _wants_result(request: Request, is_named: bool, tone: _Tone) -> bool:
    """For a message that holds all the inputs. A long paste that has such figures is for an expert."""
    understood = request.understood
    words = _other_words(understood)
    if tone.computes and tone.direct:
        return is_named or (not understood.unused and words <= (20 if _figures(request) >= 3 else 3))
    is_listed = len(understood.values.get("cash_flow", ())) > 1
    if not understood.labelled and not is_listed:
        return False  # stray numbers beside a calculator's name
    is_worked_case = tone.addressed and is_named and tone.asks and _figures(request) >= 4
    if (tone.concept and not is_worked_case) or words > 30 + 4 * len(understood.values):
        return False
    return (is_named and (tone.asks or tone.computes)) or (
        tone.addressed and words <= 6 and (is_named or _figures(request) >= 3)
    )


def _is_about_earlier_file(request: Request, text: str) -> bool:
    """It points at a file, or says so little else that only a file can be meant."""
    understood = request.understood
    if understood.unused or not may_use_earlier_file(request, text):
        return False
    if request.calculator.name == "chart" and not understood.values and not _CHARTED.search(text):
        return False
    if _REFERS.search(text):
        return _other_words(understood) <= 16
    return _other_words(understood) <= 7 and (understood.is_whole or _figures(request) > 0)


def _wants_file(request: Request, text: str, tone: _Tone, attached: bool) -> bool:
    name = request.calculator.name
    if not attached and not (tone.direct and _is_about_earlier_file(request, text)):
        return False
    if attached and _other_words(request.understood) <= 8 and not tone.asks:
        return True  # the caption is little more than the calculator's name
    if name == "chart":
        return tone.computes or bool(
            re.search(r"图|走势|chart|graph", text) or (attached and request.understood.values)
        )
    points_at_it = attached or bool(_REFERS.search(text))
    return tone.computes or (
        points_at_it and (_figures(request) > 0 or (tone.asks and name in _NEED_A_FILE - {"yield"}))
    )


def recognise(message: str, addressed: bool, attached: str = "") -> Iterator[Request]:
    """Readings of a message, the best first. One that `uses_file` holds only if there is such a file."""
    text = plain(message[: MAX_CHARACTERS + 1])
    if len(text) > MAX_CHARACTERS or (_REPORTED.search(text) and not re.search(r"帮|请|麻烦", text)):
        return
    tone = _Tone(
        addressed,
        addressed or bool(_POLITE.search(text)),
        *(bool(p.search(text)) for p in (_COMPUTE, _ASKS, _CONCEPT)),
    )
    if not (tone.computes or tone.asks or addressed or attached):
        return
    if tone.concept and not _MAY_HOLD_INPUTS.search(text):
        return  # which spares most questions the loading of the reader's dictionary
    for request, is_named in _candidates(message, strict=tone.computes and tone.direct and not tone.concept):
        calculator, values = request.calculator, request.understood.values
        first = values.get("cash_flow", ("",))[0]
        listed = calculator.name == "irr" and isinstance(first, Quantity) and first.value < 0
        if calculator.weighs_doubts and not attached and _facts(request) >= 2:
            if is_named and (tone.asks or tone.computes or addressed) and _describes_a_project(request, tone):
                yield request
        elif calculator.is_complete(values) or listed:
            if _wants_result(request, is_named, tone):
                yield request
        elif not attached and not _figures(request) and _ADVICE.search(text):
            continue
        elif not tone.concept and (is_named or (_figures(request) >= 2 and request.understood.is_whole)):
            fits = takes(calculator.name, attached) if attached else True
            if (
                fits
                and is_named
                and not has_own_data(request)
                and _wants_file(request, text, tone, bool(attached))
            ):
                yield request._replace(uses_file=True)
            if not attached and _wants_asking(request, tone):
                yield request


def _describes_a_project(request: Request, tone: _Tone) -> bool:
    """However long it is. A question that only names the conditions is for an expert."""
    stated = [
        items
        for key, items in request.understood.values.items()
        if key != UNREAD and not isinstance(items[0], Doubt)
    ]
    if tone.concept:
        return len(stated) >= 3
    return bool(stated or request.understood.unused) or _facts(request) >= 3


def _wants_asking(request: Request, tone: _Tone) -> bool:
    """For a message that lacks some inputs: whether to ask for them rather than leave it to an expert."""
    if not tone.direct or request.calculator.name == "chart":
        return False
    words = _other_words(request.understood)
    if tone.addressed and request.understood.is_whole and _figures(request) >= 2:
        return True
    if tone.computes:
        return (
            _figures(request) > 0
            and words <= (6 if request.understood.unused and _figures(request) < 2 else 30)
        ) or (tone.addressed and request.understood.is_whole and words <= 6)
    return (
        tone.asks
        and _figures(request) >= 1
        and _figures(request) + len(request.understood.unused) >= 3
        and words <= 20
    )


def follow_up(
    calculator: Calculator, message: str, asked: Sequence[Field], options: Sequence[str], earlier: Values
) -> Reading | None:
    """The inputs in a message that only answers our question or changes a figure, or else None."""
    text = plain(message).strip(" .。!")
    if len(text) > 500 or _CONCEPT.search(text):
        return None
    if len(asked) == 1 and asked[0].kind is Kind.NAME:
        word = re.sub(r"^(?:[用选是按]|use |第(?=\d))|[吧个行列项]$", "", text).strip()
        if word.isdigit() and 1 <= int(word) <= len(options):
            return Reading({asked[0].key: (word,)})
        is_option = len(word) > 1 and any(word in plain(option) for option in options)
        if is_option or (
            not options and re.fullmatch(r"[百千]?[万亿]?[元份]|[万亿]|yuan|[mb]illion|thousand", word)
        ):
            return Reading({asked[0].key: (word,)})
    understood = reading.read(calculator, message, asked, earlier)
    said = {key: items for key, items in understood.values.items() if key != UNREAD and items != (Doubt(),)}
    only_doubts = all(isinstance(item, Doubt) for items in said.values() for item in items)
    if calculator.weighs_doubts and only_doubts and _ASKS.search(text):
        return None  # a question about a rule states no fact about the project
    if understood.is_whole and said:
        # A figure with no label, such as 25年呢, must be nearly all of the message.
        is_bare = len(re.sub(r"[\W\d万亿元年]", "", text)) < _MAX_OTHER_WORDS
        return understood if understood.labelled or asked or is_bare else None
    # It was not wholly understood, so it is answered only if it is plainly about this calculation.
    words = _other_words(understood)
    if calculator.weighs_doubts:
        is_about_it = (said and words <= 20) or (words <= 10 and _UNSURE.search(text))
        return understood if is_about_it and not _ASKS.search(text) else None
    if not (understood.unused or understood.labelled):
        return None
    is_correction = re.fullmatch("[不再又加减多少]+", understood.rest) and re.search(r"\d[年%]", text)
    room = 12 if _WHAT_IF.search(text) else 6 if understood.mentions or is_correction else -1
    return understood if words <= room else None
