"""Finding a calculator's inputs in a sentence: `首年现金流8000万，增长2%` or `cash_flow=8000万 growth=2%`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.fields import LIST_SEPARATOR, UNIT, YEARS, Field, Kind
from yuanzhuo.domain_agents.reits.sentences import schedules
from yuanzhuo.domain_agents.reits.sentences.tokens import (
    DATE,
    FUND_CODE,
    MAX_CHARACTERS,
    MAX_FIGURES,
    NOT_A_FIGURE,
    YEAR_NAME,
    Token,
    as_words,
    find_tokens,
    fits,
    plain,
    require_every_year,
    ungroup,
)

_BREAK = re.compile(r"[,;。!?\n]")
_LIST_GAP = re.compile(r"(?:[\s,、;/:和及与]|and|然后|then|分别|[为是])*")
_LEADS_TO_LABEL = re.compile(r" ?(?:的|作为|进行|来|左右)?(?:年化?|每年)?(?:of |in |annual |yearly )?")
_PAID_OUT = re.compile(r"买|投[入资]|支[付出]|认购|申购|\b(?:buy|bought|invest\w*|pa(?:y|id))\b")
_IN_DOUBT = re.compile(
    r"是否|有没有|不确定|不清楚|不知道|未知|待[核确查定]|未核|whether|unknown|not sure|unsure|tbc|tbd|吗"
)
_NAMED_UNIT = re.compile(
    r"(?:金额)?单位(?:都?[是为]|[ :=])*((?:人民币)?[十百千]?[万亿]?[美港]?[元份]|[万亿])"
)
# The name of a figure that no calculator has asked for: an occupancy of 95% is no discount rate.
_OTHER_NAME = re.compile(
    r"(?:(?<!收益|回报)(?<!利)率|通胀|税|费用?|支出|面积|occupancy|vacancy|inflation|tax(?: rate)?"
    r"|margin|cap rate|opex|capex)(?:[ :为是约]|of|is|at){0,4}$"
)
_FILLER = re.compile(
    r"[\W_]|[改换调变][成为到]?|如果|假[如设]|要是|那么?|的话|再|重新|算|试试|看看|帮我|请|按照?"
    r"|[用取是为的呢吧了啊把就好和有约]|大概|左右|每年"
    r"|其[他它余](?:条件|假设|参数)?都?不变|项目|基金|已经?|目前|现在|平均|预计|分别|比例|认购|占|剩余|折现|多少|结果|[计测]算"
    r"|\b(?:what|if|how|about|and|the|is|it|at|to|of|use|try|with|make|change|set|now|ok|please"
    r"|instead|a|for|are|s|calculate|compute)\b"
)


@dataclass
class Understood:
    values: dict[str, str] = field(default_factory=dict)  # by key, as typed
    labelled: int = 0  # how many of them were named, not just placed by their kind
    unused: list[str] = field(default_factory=list)  # figures that fit no input
    rest: str = ""  # the words that are neither inputs nor filler


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


class _Reader:
    """Takes what it understands out of the text, leaving spaces, so that places stay the same."""

    def __init__(self, text: str, fields: Sequence[Field]) -> None:
        self.fields = fields
        self.found = Understood()
        self.chosen: list[tuple[int, int]] = []
        self.text = self._take_names(text)
        self.original = self.text

    def _of(self, kind: Kind) -> list[Field]:
        return [each for each in self.fields if each.kind is kind]

    def _put(self, wanted: Field, value: str, labelled: bool = True) -> None:
        earlier = self.found.values.get(wanted.key)
        if earlier is None:
            self.found.values[wanted.key] = value
            self.found.labelled += labelled
        elif wanted.many:
            self.found.values[wanted.key] += LIST_SEPARATOR + value
        elif earlier != value:
            self.found.unused.append(value)

    def _take_names(self, text: str) -> str:
        text = plain(text)
        for each in self._of(Kind.NAME):
            named = re.search(rf'\b{each.key} ?= ?(?:["“]([^"”]+)["”]|([^\s,;]+))', text)
            if named := named or (_NAMED_UNIT.search(text) if each is UNIT else None):
                self._put(each, named[named.lastindex or 0])
                text = _blank(text, *named.span())
        if any(each is YEARS for each in self.fields):
            text, values = schedules.as_inputs(text)
            for each in self.fields:
                if each.key in values:
                    self._put(each, values[each.key])
        # Dates first: in `2024-01-01,-100` the comma is no part of a number.
        text = DATE.sub(lambda match: f" {match[0]} ", text)
        return re.sub(r"(?<![\d.,-])-?[\d.]+(?:,-?[\d.]+)+", ungroup, text)

    def take_choices(self) -> None:
        for each in self._of(Kind.CHOICE):
            if keyed := re.search(rf"\b{each.key} ?= ?([^\s,;]+)", self.text):
                self._put(each, _chosen(each, keyed[1]))
                self.text = _blank(self.text, *keyed.span())
                continue
            for value, words in each.choices.items():
                matches = list(as_words(words).finditer(self.text))
                is_claim = "yes" in each.choices  # a fact that is only asked about has not been stated
                if matches and not (is_claim and self._is_doubted(matches[0])):
                    self._put(each, value)
                    self.chosen += [match.span() for match in matches]
                    break

    def _is_doubted(self, claim: re.Match[str]) -> bool:
        clause = self._clause(claim.start())
        return bool(_IN_DOUBT.search(clause, max(clause.rfind(":", 0, clause.find(claim[0])), 0)))

    def _clause(self, at: int) -> str:
        return _BREAK.split(self.original[:at])[-1] + _BREAK.split(self.original[at:])[0]

    def take_dates(self) -> None:
        if self._of(Kind.CODE) and (code := FUND_CODE.search(self.text)):
            self._put(self._of(Kind.CODE)[0], code[1] or code[2])
            self.text = _blank(self.text, *code.span())
        dates = list(DATE.finditer(self.text))
        wanted = self._of(Kind.DATE)
        if not wanted and not self._of(Kind.DATED):
            dates = [match for match in dates if not match[0].isdigit()]  # 20250101 is then an amount
        for match in dates:
            self.text = _blank(self.text, *match.span())
        if dates and self._of(Kind.DATED):
            self._take_pairs(dates)
            return
        for match in dates:
            before = self.original[max(match.start() - 12, 0) : match.start()].rstrip(" =:")
            free = [each for each in wanted if each.key not in self.found.values]
            named = [each for each in free if re.search(f"(?:{each.labels or each.key}|{each.key})$", before)]
            if free:
                self._put((named or free)[0], match[0].strip())
        for each in wanted:
            self.text = re.sub(rf"\b{each.key} ?=(?=  )", _spaces, self.text)

    def _take_pairs(self, dates: list[re.Match[str]]) -> None:
        amounts = [
            token
            for token in find_tokens(NOT_A_FIGURE.sub(_spaces, self.text))
            if token.measure is not Kind.RATE
        ]
        if len(amounts) != len(dates):
            raise UserError(
                f"读到 {len(dates)} 个日期和 {len(amounts)} 个金额。请每个日期配一个金额，"
                "如 2024-01-31 -100。",
                f"I read {len(dates)} dates and {len(amounts)} amounts. Give one amount a date: "
                "2024-01-31 -100.",
            )
        starts = [min(day.start(), amount.start) for day, amount in zip(dates, amounts, strict=True)]
        for day, amount, next_start in zip(dates, amounts, [*starts[1:], len(self.text)], strict=True):
            own = _BREAK.split(self.text[min(day.start(), amount.start) : amount.start])[-1]
            after = _BREAK.split(self.text[amount.end : next_start])[0]
            clause = self._clause(amount.start)
            words = clause if len(DATE.findall(clause)) == 1 else own + after
            sign = "-" if _PAID_OUT.search(words) and not amount.text.startswith(("-", "负")) else ""
            self._put(self._of(Kind.DATED)[0], f"{day[0].strip()}@{sign}{amount.text}")
            self.text = _blank(self.text, amount.start, amount.end)

    def _labels(self) -> list[tuple[int, int, Field]]:
        matches = [
            (match.start(), match.end(), each)
            for each in self.fields
            if each.kind not in (Kind.CHOICE, Kind.NAME, Kind.DATE, Kind.CODE)
            for words in (each.key.replace("_", "[_ -]?"), each.labels)
            if words
            for match in as_words(words).finditer(self.text)
        ]
        labels: list[tuple[int, int, Field]] = []
        for label in sorted(matches, key=lambda label: (label[0], -label[1])):
            if not labels or label[0] >= labels[-1][1]:
                labels.append(label)
        return labels

    def take_figures(self, asked: Sequence[Field]) -> None:
        labels = self._labels()
        for start, end, _ in labels:
            # The word may be a figure's measure as well as a label: `30 years`, `700m units`.
            if not re.fullmatch(r"years|days|units|shares", self.text[start:end]) or self._is_keyed(end):
                self.text = _blank(self.text, start, end)
        if unknown := re.search(r"([a-z_][a-z_\d]*) ?=", self.text):
            keys = " ".join(each.key for each in self.fields)
            raise UserError(
                f"没有 {unknown[1]} 这个参数。可用：{keys}", f"There is no input {unknown[1]}. Use: {keys}"
            )
        self.text = YEAR_NAME.sub(_spaces, NOT_A_FIGURE.sub(_spaces, self.text))
        free = list(find_tokens(self.text))
        for (start, end, wanted), following in zip(labels, [*labels[1:], None], strict=False):
            run = self._before(free, start, end, wanted) or self._after(
                free, end, following[0] if following else len(self.text), wanted
            )
            if run:
                self._take_run(wanted, run, free, self.original[start : max(end, run[0].start)])
            elif self._is_keyed(end):
                typed = self.original[end:].lstrip(" =").split(" ")[0][:30]
                raise UserError(
                    f"{wanted.name.zh}“{typed}”读不懂，请写成 {wanted.example.zh} 这样。",
                    f'I cannot read "{typed}" as the {wanted.name.en}. Write it like {wanted.example.en}.',
                )
        self._place(free, asked)

    def _is_keyed(self, end: int) -> bool:
        return self.original[end : end + 2].lstrip().startswith("=")

    def _before(self, free: list[Token], start: int, end: int, wanted: Field) -> list[Token]:
        """`6.5%的折现率`, `2% growth`."""
        for token in free:
            if token.start < start and token.end <= end and fits(token, wanted) and not self._is_keyed(end):
                has_own = (
                    re.match(r"[ :为是]*[-\d]", self.original[end:])
                    and token.measure is None
                    and not token.scaled
                )
                if not has_own and _LEADS_TO_LABEL.fullmatch(self.original[token.end : start]):
                    return [token]
        return []

    def _after(self, free: list[Token], end: int, limit: int, wanted: Field) -> list[Token]:
        ahead = [token for token in free if end <= token.start < limit]
        first = next((n for n, token in enumerate(ahead[:2]) if fits(token, wanted)), None)
        if first is None:
            return []
        gap = self.text[end : ahead[first].start].strip(" :\n")
        return (
            [] if _BREAK.search(gap) or len(" ".join(gap.split())) > 20 else self._run(ahead[first:], wanted)
        )

    def _run(self, tokens: list[Token], wanted: Field) -> list[Token]:
        run = tokens[:1]
        for token in tokens[1:] if wanted.many else ():
            if not fits(token, wanted) or not _LIST_GAP.fullmatch(self.text[run[-1].end : token.start]):
                break
            run.append(token)
        return run

    def _take_run(self, wanted: Field, run: list[Token], free: list[Token], label: str = "") -> None:
        for token in run:
            falls = re.search(wanted.negated_by, label) and not token.text.startswith(("-", "负"))
            self._put(wanted, "-" * bool(falls) + token.text, bool(label))
            self.text = _blank(self.text, token.start, token.end)
            free.remove(token)
        if len(run) > 1:
            require_every_year(self.original[max(run[0].start - 12, 0) : run[-1].end])

    def _place(self, free: list[Token], asked: Sequence[Field]) -> None:
        """A figure with no label goes where only one input could take it, or to the one asked for."""
        for token in [t for t in free if _OTHER_NAME.search(self.original, max(t.start - 20, 0), t.start)]:
            self.found.unused.append(token.text)
            free.remove(token)
        while free:
            token = free[0]
            fitting = [f for f in self.fields if f.key not in self.found.values and fits(token, f)]
            wanted = [each for each in asked if each in fitting]
            if not wanted and token.measure in (Kind.YEARS, Kind.DAYS, Kind.UNITS, Kind.COUNT):
                wanted = [each for each in fitting if each.kind is token.measure and not each.needs_label][:1]
            rivals = [other for other in free if wanted and fits(other, wanted[0])]
            if wanted and (wanted[0].many or len(rivals) <= len(wanted)):
                self._take_run(wanted[0], self._run(free, wanted[0]), free)
            else:
                for other in rivals or [token]:
                    if other.text != f"{self.found.values.get(YEARS.key)}年":  # the term, said twice
                        self.found.unused.append(other.text)
                    free.remove(other)


def _chosen(wanted: Field, typed: str) -> str:
    word = {"是": "yes", "true": "yes", "否": "no", "false": "no"}.get(typed, typed).replace("-", "_")
    for value, words in wanted.choices.items():
        if word == value or (word not in wanted.choices and as_words(words).search(typed)):
            return value
    values = " / ".join(wanted.choices)
    raise UserError(f"{wanted.key} 只能是 {values}。", f"{wanted.key} must be one of {values}.")


def understand(text: str, fields: Sequence[Field], asked: Sequence[Field] = ()) -> Understood:
    """`asked` are the inputs that a figure with no label may be, in order."""
    if len(text) > MAX_CHARACTERS or len(re.findall(r"\d+(?:[-./]\d+|,\d{3}\b){0,3}", text)) > MAX_FIGURES:
        raise UserError(
            f"算式最长 {MAX_CHARACTERS:,} 字、{MAX_FIGURES} 个数，更多数据请发表格。",
            f"A request may have {MAX_CHARACTERS:,} characters and {MAX_FIGURES} figures. "
            "Send more data as a table.",
        )
    reader = _Reader(text, fields)
    reader.take_choices()
    reader.take_dates()
    reader.take_figures(asked)
    for span in reader.chosen:
        reader.text = _blank(reader.text, *span)
    reader.found.rest = _FILLER.sub("", reader.text)
    return reader.found
