"""The files that come with a request, read as each calculator needs them."""

from pathlib import PurePath

from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.fields import CODE
from yuanzhuo.domain_agents.reits.inputs import Inputs
from yuanzhuo.domain_agents.reits.readers.cells import read_grids
from yuanzhuo.domain_agents.reits.readers.prices import Fund, read_fund
from yuanzhuo.library.tables import TABLE_SUFFIXES

TABLE, REPORT = "table", "report"
SUFFIXES = {TABLE: TABLE_SUFFIXES, REPORT: frozenset({".pdf", ".docx", ".doc", ".txt", ".md"})}


def kind_of(name: str) -> str:
    suffix = PurePath(name).suffix.lower()
    return next((kind for kind, suffixes in SUFFIXES.items() if suffix in suffixes), "")


def latest(inputs: Inputs, kind: str) -> Attachment | None:
    return next((file for file in reversed(inputs.files) if kind_of(file.name) == kind), None)


def fund_in_tables(inputs: Inputs, code: str = "") -> Fund:
    tables = [(file.name, read_grids(file)) for file in inputs.files if kind_of(file.name) == TABLE]
    return read_fund(tables, inputs.word(CODE) or code)
