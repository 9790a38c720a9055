"""A calculator's inputs in a sentence, with all that could not be accounted for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits import flow_fields as flows
from yuanzhuo.domain_agents.reits.fields import BOND, UNIT, Field, Kind
from yuanzhuo.domain_agents.reits.inputs import Calculator
from yuanzhuo.domain_agents.reits.sentences import binding, changes, claims, names, schedules, vocabulary
from yuanzhuo.domain_agents.reits.sentences.sentence import FIGURE, READ, Sentence
from yuanzhuo.domain_agents.reits.sentences.tokens import Token, cut, prepared
from yuanzhuo.domain_agents.reits.values import UNREAD, Doubt, Values

MAX_CHARACTERS, MAX_FIGURES = 8_000, 450
_NAMED_UNIT = r"(?:金额)?单位(?:都?[是为]|[ :=])*(?:(?:人民币)?[十百千]?[万亿]?[美港]?[元份]|[万亿])"
_POINTS = re.compile(r"bp|基点")
_NAMING = ("NAME", "NOUN", "asset")
_CHANGES = ("UP", "DOWN", "GROWS", "SET", "EVERY", "ROUGHLY", "growth")
_PLACE = re.compile(r"位于|地处|坐落|在|叫")


@dataclass
class Reading:
    values: Values = field(default_factory=dict)  # the clauses that were not understood are under UNREAD
    labelled: int = 0  # how many inputs were named, not just placed by their kind
    unused: list[str] = field(default_factory=list)  # figures that fit no input
    rest: str = ""  # the words that the reader does not know
    names: list[str] = field(default_factory=list)
    mentions: int = 0  # how many labels of inputs it holds, with a figure or without

    @property
    def is_whole(self) -> bool:
        return UNREAD not in self.values

    @property
    def is_settled(self) -> bool:
        """No clause was left unread, or kept as a doubt."""
        return not any(isinstance(items[0], Doubt) and items[0].words for items in self.values.values())


def _words(calculator: Calculator) -> list[tuple[str, str]]:
    kinds = {each.kind for each in calculator.fields}
    own = (
        vocabulary.FLOW_WORDS
        if Kind.ONE_OFFS in kinds
        else vocabulary.DATED_WORDS
        if Kind.DATED in kinds
        else {}
    )
    return [
        *own.items(),
        ("TOPIC", calculator.topic),
        ("UNIT", _NAMED_UNIT),
        ("HARMLESS", calculator.harmless),
        *vocabulary.WORDS.items(),
        ("NOUN", vocabulary.NOUNS),
        *(("HARMLESS", words) for words in vocabulary.HARMLESS),
        ("BACKGROUND", vocabulary.BACKGROUND["anywhere"]),
        ("BACKGROUND", "" if calculator.weighs_doubts else vocabulary.BACKGROUND["beside_figures"]),
    ]


def _weigh_background(tokens: list[Token]) -> None:
    """Such a word is harmless unless something is said of it: 市场6%, 发电下降10%, 停车场无抵押."""
    said_of = False
    for token in reversed(tokens):
        if token.role == "BACKGROUND":
            token.role = "UNKNOWN" if said_of else "HARMLESS"
        elif token.role != "HARMLESS" or token.text[0] == ":":
            is_claim = token.field and token.field.subject and token.role not in ("asset", "stage")
            said_of = bool(token.quantity or is_claim) or token.role in _CHANGES


def _set_names_aside(tokens: list[Token], message: str, calculator: Calculator, opening: bool) -> list[str]:
    """A name stands before 项目 or the like, after 位于, or at the opening, ahead of every input."""
    english, found = names.capitalised(message), []
    subjects = "|".join(each.subject for each in calculator.fields if each.subject and each.key != "asset")

    def is_noun(token: Token) -> bool:
        return token.role in ("NOUN", "asset") and not token.keyed

    def is_soft(pair: tuple[Token, Token | None]) -> bool:
        token, after = pair
        lone = (
            len(token.text) == 1 and not token.quantity and not (after and after.quantity)
        )  # the 投 of 国投
        return token.text != " " and (
            token.role in ("UNKNOWN", "HARMLESS") or is_noun(token) or (lone and token.text.isalpha())
        )

    for token in tokens:
        if token.role == "UNKNOWN" and token.text in english:
            token.role = "HARMLESS"
    for soft, pairs in groupby(zip(tokens, [*tokens[1:], None], strict=False), is_soft):
        run = [token for token, _ in pairs]
        unknown = [at for at, token in enumerate(run) if token.role == "UNKNOWN"]
        if not soft or not unknown:
            opening = opening and not any(
                token.quantity or (token.field and not is_noun(token)) for token in run
            )
            continue
        noun = next((at for at in range(unknown[-1], len(run)) if is_noun(run[at])), None)
        start = next(at for at, token in enumerate(run) if token.role != "HARMLESS" or at + 1 == unknown[0])
        end = unknown[-1] + 1 if noun is None else noun
        if noun is None and unknown[0] and _PLACE.fullmatch(run[unknown[0] - 1].text):
            start, end = unknown[0], max(end, unknown[0] + 2)  # the 都 of 在成都 is no particle
        name = run[start:end]
        words = "".join(token.text for token in name)
        is_marked = noun is not None or any(token.text in '“「《"' for token in run[: unknown[0]])
        may_be = is_marked or opening or _PLACE.search("".join(token.text for token in run[: unknown[0] + 2]))
        if may_be and not (subjects and re.search(subjects, words)) and names.is_name(words, is_marked):
            found.append(words + ("" if noun is None else run[noun].text))
            for token in name:
                token.role = token.role if is_noun(token) else "NAME"
    return found


def _drop_the_harmless(sentence: Sentence) -> None:
    for before, token, after in zip(sentence.tokens, sentence.tokens[1:], sentence.tokens[2:], strict=False):
        if before.quantity and after.quantity and token.text in ("的", "-", "—", "to", "*"):
            token.role = (
                "DOWN" if token.text == "-" and _POINTS.search(after.text) else "UNKNOWN"
            )  # 8000万的80%, 6-7%
    for before, token in pairwise(sentence.tokens):
        if token.text == "左右" and before.quantity:
            before.quantity = replace(before.quantity, is_rough=True)
    # A phase or a block is harmless in the one project's name. Elsewhere a figure may be of that part only.
    parts = [token for token in sentence.of("NOUN") if re.fullmatch(vocabulary.PARTS, token.text)]
    in_name = {t for pair in pairwise(sentence.tokens) for t in pair if all(e.role in _NAMING for e in pair)}
    sentence.refuse(parts if len({token.text for token in parts}) > 1 else set(parts) - in_name)
    for token in sentence.of("UNIT"):
        sentence.put(UNIT, [re.sub(r"^.*单位(?:都?[是为]|[ :=])*", "", token.text)], [token])
    sentence.drop(sentence.of("HARMLESS", "NOUN", "NAME"))
    for phrase in sentence.find(f"FROM {FIGURE} SET"):
        sentence.drop(phrase.tokens)


def _settle_signs(sentence: Sentence) -> None:
    """What stands just before a figure may be part of it."""
    for at, (before, token) in reversed(list(enumerate(pairwise(sentence.tokens), 1))):
        if not token.quantity:
            continue
        gap = sentence.text[before.end : token.start]
        if before.role == "ROUGHLY":
            token.quantity = replace(token.quantity, is_rough=True)
            sentence.drop([before])
        elif before.role == "TOPIC" and re.fullmatch("[是为有]?", gap) and token.text[0] != "-":
            sentence.refuse([token])  # 估值13亿 is a result, and no input
        elif before.role == "UP" and at > 1 and sentence.tokens[at - 2].keyed:
            sentence.drop([before])
        elif token.role == "PERCENT" and token.text[0] == "-" and _is_a_move(before, token):
            token.quantity = replace(token.quantity, value=-token.quantity.value, said=token.text[1:])
            sentence.tokens.insert(at, Token("DOWN", token.start, token.start, "-"))
    sentence.drop(sentence.of("SET"))


def _is_a_move(before: Token, minus: Token) -> bool:
    """`现金流-10%` and `折现率-50bp` are falls, but `增长-2%` is a rate."""
    if before.is_label and before.field and not before.keyed:
        return before.field is flows.RATE or before.field.kind is not Kind.RATE or "bp" in minus.text
    return before.role == "PERCENT" and "bp" in minus.text


def _reject_bad_keys(sentence: Sentence) -> None:
    for phrase in sentence.find("UNKNOWN EQUALS"):
        if re.match("[a-z_]", key := phrase.tokens[0].text):
            keys = " ".join(sentence.fields)
            raise UserError(f"没有 {key} 这个参数。可用：{keys}", f"There is no input {key}. Use: {keys}")


def _settle_labels(sentence: Sentence, calculator: Calculator, sought: set[Field | None]) -> None:
    """A label with no figure is harmless where its input is known or needed anyway, or is asked about."""
    needed = {each for needs in calculator.enough for each in needs} - {
        flows.TERMINAL,
        flows.CAP_RATE,
    } | sought
    for token in sentence.tokens:
        if not (token.is_label and (wanted := token.field)):
            continue
        if token.keyed and wanted.key not in sentence.values and wanted.kind is not Kind.DATED:
            typed = sentence.text[token.end :].split(" ")[0][:30]
            raise UserError(
                f"{wanted.name.zh}“{typed}”读不懂，请写成 {wanted.example.zh} 这样。",
                f'I cannot read "{typed}" as the {wanted.name.en}. Write it like {wanted.example.en}.',
            )
        if wanted.subject and wanted not in sought:
            sentence.refuse([token])  # 二期刚投运 says something, though not a figure
            continue
        is_known = wanted.key in sentence.values or wanted.key in sentence.earlier
        if wanted.kind not in (Kind.DATE, Kind.YEARS, Kind.PART) and not is_known and wanted not in needed:
            sentence.values[wanted.key] = (Doubt(),)
        sentence.take([token])


def _read_flows(sentence: Sentence) -> list[changes.Change]:
    has_term = sentence.of("TERM", "SPAN") or flows.YEARS.key in sentence.earlier
    for phrase in sentence.find("horizon (?:GROWS|growth) PERCENT") if has_term else ():
        sentence.refuse(phrase.tokens)  # it is the growth after those years, not in them
    schedules.name_costs(sentence)
    changes.read_rate_sum(sentence)
    schedules.read_one_offs(sentence)
    schedules.read_sale(sentence)
    schedules.read_term(sentence)
    moves = changes.read_changes(sentence)
    schedules.read_growth(sentence)
    schedules.read_staged_flows(sentence)
    schedules.read_periods(sentence)
    for phrase in sentence.find("UNCHANGED") if sentence.is_follow_up else ():
        sentence.take(phrase.tokens)
    return moves


def _withdraw(sentence: Sentence, unsure: set[Token], moves: list[changes.Change], unmoved: Values) -> None:
    """Half of 前三年现金流打七折 or of 不要按年中折现 must not take effect when the rest is confirmed."""
    keys = {move.wanted.key for move in moves if move.last in unsure}
    for key in keys | ({flows.LEVEL.key} if flows.CASH_FLOW.key in keys else set()):
        sentence.values.pop(key, None)
        sentence.values |= {key: unmoved[key]} if key in unmoved else {}
    if any(token.field is flows.TIMING for token in unsure):
        sentence.values.pop(flows.TIMING.key, None)


def read(
    calculator: Calculator, message: str, asked: Sequence[Field] = (), earlier: Values | None = None
) -> Reading:
    """`asked` are the inputs that a figure with no label may be. A follow-up has `earlier` ones."""
    if (
        len(message) > MAX_CHARACTERS
        or len(re.findall(r"\d+(?:[-./]\d+|,\d{3}\b){0,3}", message)) > MAX_FIGURES
    ):
        raise UserError(
            f"算式最长 {MAX_CHARACTERS:,} 字、{MAX_FIGURES} 个数，更多数据请发表格。",
            f"A request may have {MAX_CHARACTERS:,} characters and {MAX_FIGURES} figures. "
            "Send more data as a table.",
        )
    text, fields = prepared(message), calculator.fields
    has_flows, has_claims = flows.ONE_OFFS in fields, any(each.key == "opened" for each in fields)
    # A discount rate may be built on the bond's yield, though a valuation has no such input.
    tokens = list(cut(text, (*fields, *[BOND] * (has_flows and BOND not in fields)), _words(calculator)))
    _weigh_background(tokens)
    found = _set_names_aside(tokens, message, calculator, opening=earlier is None)
    mentions = sum(token.is_label and len(token.text) > 1 for token in tokens)
    sentence = Sentence(text, tokens, fields, earlier)
    _drop_the_harmless(sentence)
    _settle_signs(sentence)
    _reject_bad_keys(sentence)
    sought = {p.tokens[0].field for p in sentence.find(f"(?:{'|'.join(sentence.fields)}) ASK")}
    sentence.drop(sentence.of("TOPIC", *(() if has_claims else ("ASK", "SUPPOSE", "ROUGHLY"))))
    binding.read_several_assets(sentence)
    if has_flows:
        moves = _read_flows(sentence)
        sentence.refuse(token for token in sentence.of("bond") if "bond" not in sentence.fields)
    else:
        sentence.drop(sentence.of("EVERY", "TOTAL", "UNCHANGED"))
        moves = changes.read_changes(sentence)
    if has_claims:
        claims.read_years(sentence)
    binding.read_choices(sentence)
    binding.read_dates(sentence)
    binding.read_labelled(sentence)
    open_to = asked or (calculator.unlabelled if earlier is None else ())
    binding.place_unlabelled(sentence, [each for each in open_to if each not in sought])
    if {flows.SHARE.key, flows.COST.key} <= (sentence.earlier | sentence.values).keys() and "=" not in text:
        # Are the flows and the price those of the share, or of the whole?
        sentence.refuse(token for token in sentence.tokens if token.field is flows.SHARE)
    unmoved = dict(sentence.values)
    for move in moves:
        changes.apply(sentence, move)
    _settle_labels(sentence, calculator, sought)
    unused = [token.text for token in sentence.tokens if token.quantity and token.role != READ]
    rest = "".join(
        t.text for t in sentence.tokens if t.role not in (READ, "ASK") and not t.quantity and t.text.isalnum()
    )
    if has_claims:
        claims.weigh(sentence)
    elif (
        calculator.describes_a_file
        and not unused
        and not re.search(vocabulary.LOADED, rest)
        and not any(t.quantity for t in tokens)
    ):
        sentence.take(sentence.tokens)
    labelled = sum(items != (Doubt(),) for items in sentence.values.values()) - sentence.placed
    if unread := [c for c in sentence.clauses() if any(token.role != READ for token in c)]:
        sentence.values[UNREAD] = tuple(Doubt(sentence.words_of(clause)) for clause in unread)
        _withdraw(sentence, {token for clause in unread for token in clause}, moves, unmoved)
    return Reading(sentence.values, labelled, unused, rest, found, mentions)
