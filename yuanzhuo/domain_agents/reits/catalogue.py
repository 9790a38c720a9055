"""The calculators by name, and the one way in which any of them is run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.calculators.distributable import DISTRIBUTABLE
from yuanzhuo.domain_agents.reits.calculators.eligibility import ELIGIBILITY
from yuanzhuo.domain_agents.reits.calculators.market import CHART
from yuanzhuo.domain_agents.reits.calculators.offering import OFFERING
from yuanzhuo.domain_agents.reits.calculators.ratios import LEVERAGE, PRICE_TO_NAV
from yuanzhuo.domain_agents.reits.calculators.returns import IRR, XIRR
from yuanzhuo.domain_agents.reits.calculators.valuation import DCF
from yuanzhuo.domain_agents.reits.calculators.yields import YIELD
from yuanzhuo.domain_agents.reits.fields import Unsuited
from yuanzhuo.domain_agents.reits.inputs import Inputs
from yuanzhuo.domain_agents.reits.readers.cells import read_grids
from yuanzhuo.domain_agents.reits.readers.named_values import as_sentences
from yuanzhuo.domain_agents.reits.readers.sources import TABLE, kind_of
from yuanzhuo.domain_agents.reits.sentences.phrases import understand

CALCULATORS = {
    each.name: each
    for each in (DCF, IRR, XIRR, YIELD, PRICE_TO_NAV, LEVERAGE, DISTRIBUTABLE, OFFERING, ELIGIBILITY, CHART)
}
# These have no reader of their own, and take a table that lists their inputs by name.
READ_LISTS = frozenset({LEVERAGE.name, OFFERING.name, ELIGIBILITY.name})


_MAX_LISTED_ROWS = 200


@dataclass(frozen=True)
class Answer:
    text: str
    data: dict[str, Any]  # JSON values
    charts: tuple[Attachment, ...]


def takes(name: str, file_name: str) -> bool:
    kind = kind_of(file_name)
    return kind in CALCULATORS[name].reads or (kind == TABLE and name in READ_LISTS)


def _json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_json(item) for item in value]
    return float(value) if isinstance(value, Decimal) else value


def _listed_inputs(name: str, file: Attachment) -> dict[str, str]:
    sheets = read_grids(file)
    is_list = sum(len(sheet.rows) for sheet in sheets) <= _MAX_LISTED_ROWS
    sentences = as_sentences(sheets, latest_only=name == LEVERAGE.name) if is_list else ""
    if values := understand(sentences, CALCULATORS[name].fields).values:
        return values
    raise Unsuited(
        f"{file.name} 里没有找到可用的数据：需要一列名称、一列数值，最多 {_MAX_LISTED_ROWS} 行。",
        f"I found no inputs in {file.name}: it needs names beside values, "
        f"in at most {_MAX_LISTED_ROWS} rows.",
    )


def calculate(
    name: str,
    typed: Mapping[str, str],
    files: Sequence[Attachment] = (),
    lang: Lang = Lang.ZH,
    draw: bool = False,
) -> Answer:
    """Raises Missing to ask for an input. With files or `draw`, a chat calls it in a child process."""
    calculator = CALCULATORS[name]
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
        typed = _listed_inputs(name, files[-1]) | dict(typed)
    inputs = Inputs(calculator.fields, typed, files, lang)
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
    text = "\n\n".join("\n".join(block) for block in (result.headline, result.details, about) if block)
    data = _json(result.data) | {"notes": inputs.notes}
    return Answer(text, data, tuple(chart() for chart in result.charts) if draw else ())
