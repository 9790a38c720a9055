"""The calculators by name, and the one way in which any of them is run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.arguments import parse
from yuanzhuo.domain_agents.reits.calculators.distributable import DISTRIBUTABLE
from yuanzhuo.domain_agents.reits.calculators.eligibility import ELIGIBILITY
from yuanzhuo.domain_agents.reits.calculators.market import CHART
from yuanzhuo.domain_agents.reits.calculators.offering import OFFERING
from yuanzhuo.domain_agents.reits.calculators.ratios import LEVERAGE, PRICE_TO_NAV
from yuanzhuo.domain_agents.reits.calculators.returns import IRR, XIRR
from yuanzhuo.domain_agents.reits.calculators.valuation import DCF
from yuanzhuo.domain_agents.reits.calculators.workdays import WORKDAYS
from yuanzhuo.domain_agents.reits.calculators.yields import YIELD
from yuanzhuo.domain_agents.reits.fields import CHOICES_IN_CHINESE, Field, Missing, Unread, Unsuited
from yuanzhuo.domain_agents.reits.funds.calculator_inputs import Held
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs
from yuanzhuo.domain_agents.reits.readers.cells import read_grids
from yuanzhuo.domain_agents.reits.readers.named_values import as_sentences
from yuanzhuo.domain_agents.reits.readers.sources import TABLE, kind_of
from yuanzhuo.domain_agents.reits.sentences.reading import read
from yuanzhuo.domain_agents.reits.values import UNREAD, Doubt, Item, Values, written

CALCULATORS = {
    each.name: each
    for each in (
        *(DCF, IRR, XIRR, YIELD, PRICE_TO_NAV, LEVERAGE),
        *(DISTRIBUTABLE, OFFERING, ELIGIBILITY, CHART, WORKDAYS),
    )
}
# These have no reader of their own, and take a table that lists their inputs by name.
READ_LISTS = frozenset({LEVERAGE.name, OFFERING.name, ELIGIBILITY.name})


_MAX_LISTED_ROWS = 200


@dataclass(frozen=True)
class Answer:
    text: str
    data: dict[str, Any]  # JSON values
    charts: tuple[Attachment, ...]
    workbook: Attachment | None = None  # where one was asked for, of a DCF


def takes(name: str, file_name: str) -> bool:
    kind = kind_of(file_name)
    return kind in CALCULATORS[name].reads or (kind == TABLE and name in READ_LISTS)


def _json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_json(item) for item in value]
    return float(value) if isinstance(value, Decimal) else value


def _listed_inputs(name: str, file: Attachment) -> Values:
    sheets = read_grids(file)
    is_list = sum(len(sheet.rows) for sheet in sheets) <= _MAX_LISTED_ROWS
    sentences = as_sentences(sheets, latest_only=name == LEVERAGE.name) if is_list else ""
    # A statement has many rows that are no input, and the reply shows those that were taken.
    found = read(CALCULATORS[name], sentences).values
    if values := {key: items for key, items in found.items() if key != UNREAD and items != (Doubt(),)}:
        return values
    raise Unsuited(
        f"{file.name} 里没有找到可用的数据：需要一列名称、一列数值，最多 {_MAX_LISTED_ROWS} 行。",
        f"I found no inputs in {file.name}: it needs names beside values, "
        f"in at most {_MAX_LISTED_ROWS} rows.",
    )


def _as_typed(wanted: Field, item: Item, lang: Lang) -> str:
    words = written(item, lang)
    return lang.pick(CHOICES_IN_CHINESE.get(words, words), words) if wanted.choices else words


def as_read(calculator: Calculator, values: Values, lang: Lang) -> str:
    """The inputs that are settled, in a form that can be corrected and sent back."""
    return lang.pick("；", " ").join(
        lang.pick(f"{each.name.zh} ", f"{each.key}=")
        + lang.pick("、", ", ").join(_as_typed(each, item, lang) for item in items)
        for each in calculator.fields
        if (items := values.get(each.key)) and not isinstance(items[0], Doubt)
    )


def _unread(values: Values, lang: Lang) -> str:
    quoted = lang.join([f"“{shorten(written(item, lang), 60)}”" for item in values[UNREAD][:8]])
    return lang.pick(f"没读懂：{quoted}。", f"I did not understand {quoted}.")


def _require_understood(calculator: Calculator, values: Values) -> None:
    if UNREAD in values:
        zh, en = (as_read(calculator, values, lang) for lang in (Lang.ZH, Lang.EN))
        raise Unread(
            _unread(values, Lang.ZH) + "它可能影响结果，所以先不给数。" + f"\n已读到：{zh}" * bool(zh),
            _unread(values, Lang.EN) + " It may matter, so I give no figure." + f"\nI read: {en}" * bool(en),
        )
    for each in calculator.fields:
        if isinstance(doubt := values.get(each.key, ("",))[0], Doubt):
            ask = Missing.these(each)
            if not doubt.words:
                raise ask
            raise Missing(
                f"没读懂“{doubt.words}”是在哪个数上怎么变，请直接给出它的数值。{ask.zh}",
                f'I did not understand "{doubt.words}". Give the figure itself. {ask.en}',
                ask.fields,
            )


def calculate(
    name: str,
    typed: Mapping[str, Any],
    files: Sequence[Attachment] = (),
    lang: Lang = Lang.ZH,
    draw: bool = False,
    held: Held | None = None,
    export: bool = False,
) -> Answer:
    """`typed` holds a reading's values, or what `key=value` takes. Raises Missing to ask for an input,
    and Unread where words were not understood. With files or `draw`, a chat calls it in a child process.
    """
    calculator = CALCULATORS[name]
    values = parse(calculator, typed)
    if not calculator.weighs_doubts:
        _require_understood(calculator, values)
    for file in files:
        if not takes(name, file.name):
            zh, en = (
                ("表格（xlsx、xls 或 csv）", "a table (xlsx, xls or csv)")
                if takes(name, "a.csv")
                else ("基金的定期报告（PDF）", "a fund's report (PDF)")
            )
            raise UserError(
                f"{name} 读不了 {file.name}，需要{zh}。", f"{name} cannot use {file.name}: it needs {en}."
            )
    if files and name in READ_LISTS:
        values = _listed_inputs(name, files[-1]) | values
    inputs = Inputs(calculator.fields, values, files, lang, held)
    try:
        result = calculator.run(inputs)
    except ArithmeticError as error:
        raise UserError(
            "这些数太大或太小，算不出结果，请核对。",
            "These figures are too large or too small to compute with.",
        ) from error
    source = [lang.pick("取自 ", "from ") + files[-1].name] if files and name in READ_LISTS else []
    about = [
        lang.pick("输入：", "Inputs: ") + lang.pick("；", "; ").join(filter(None, source + result.inputs)),
        *([lang.pick("公式：", "Formula: ") + result.formula] if result.formula else []),
        *(lang.pick("注：", "Note: ") + note for note in inputs.notes),
    ]
    blocks = (result.headline, result.details, about, result.closing)
    text = "\n\n".join("\n".join(block) for block in blocks if block)
    if UNREAD in values:
        withheld = lang.pick(
            "它可能影响结论，所以先不判任何一项通过。", " It may matter, so nothing passes yet."
        )
        raise Unread(f"{_unread(values, lang)}{withheld}\n\n{text}")
    data = _json(result.data) | {"notes": inputs.notes}
    charts = tuple(chart() for chart in result.charts) if draw else ()
    return Answer(text, data, charts, result.workbook() if export and result.workbook else None)
